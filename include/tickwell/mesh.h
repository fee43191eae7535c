/* 3D models, under or over sprites. A game that calls none of this links none of it.
 *
 *     tw_begin_3d(gfx, &TW_VIEW_3D(.eye = {0, 2, 5}, .target = {0, 1, 0}));
 *     tw_draw_model(gfx, &TW_MODEL("knight.glb", .animation = "walk", .time = tw_time(gfx)));
 *
 * Unlike the canvas, 3D space has y pointing up, and x to the right for an eye that looks along -z, as in
 * glTF. OBJ, glTF, GLB and 3DS files need Assimp, so a desktop. MD3 models, Quake 3 levels and meshes made in
 * code work everywhere. A model that can't be loaded draws nothing, with one message. */
#ifndef TICKWELL_MESH_H
#define TICKWELL_MESH_H

#include <tickwell/draw.h>

TW_BEGIN_DECLS

typedef struct tw_vec3 {
    float x, y, z;
} tw_vec3;

static inline tw_vec3 tw_v3(float x, float y, float z) {
    tw_vec3 v = {x, y, z};
    return v;
}

static inline tw_vec3 tw_vec3_add(tw_vec3 a, tw_vec3 b) {
    return tw_v3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline tw_vec3 tw_vec3_sub(tw_vec3 a, tw_vec3 b) {
    return tw_v3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline tw_vec3 tw_vec3_scale(tw_vec3 v, float factor) {
    return tw_v3(v.x * factor, v.y * factor, v.z * factor);
}
static inline float tw_vec3_dot(tw_vec3 a, tw_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline tw_vec3 tw_vec3_cross(tw_vec3 a, tw_vec3 b) {
    return tw_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline float tw_vec3_length(tw_vec3 v) {
    return tw_sqrt(tw_vec3_dot(v, v));
}
static inline tw_vec3 tw_vec3_lerp(tw_vec3 from, tw_vec3 to, float t) {
    return tw_v3(tw_lerp(from.x, to.x, t), tw_lerp(from.y, to.y, t), tw_lerp(from.z, to.z, t));
}

/** The zero vector stays zero. */
static inline tw_vec3 tw_vec3_normalize(tw_vec3 v) {
    const float length = tw_vec3_length(v);
    return length > 0 ? tw_v3(v.x / length, v.y / length, v.z / length) : tw_v3(0, 0, 0);
}

/** Where +z goes when it is tipped down by `pitch` and then turned towards +x by `yaw`, as a model is. */
static inline tw_vec3 tw_vec3_facing(float yaw, float pitch) {
    return tw_v3(tw_sin(yaw) * tw_cos(pitch), -tw_sin(pitch), tw_cos(yaw) * tw_cos(pitch));
}

/** tw_smooth, for a point in space. */
static inline tw_vec3 tw_smooth_vec3(const tw_gfx *gfx, const tw_vec3 *field) {
    return tw_v3(tw_smooth_float(gfx, &field->x), tw_smooth_float(gfx, &field->y),
                 tw_smooth_float(gfx, &field->z));
}

/** A perspective camera, and the light on what it sees. */
typedef struct tw_view_3d_desc {
    TW_DESC_MARK;
    tw_vec3 eye;
    tw_vec3 target; /**< What is in the middle of the view. If it is `eye`, the view is along -z. */
    tw_vec3 up;     /**< Zero is +y. */
    float field_of_view TW_DEFAULT(TW_PI / 3); /**< From top to bottom. */
    float nearest TW_DEFAULT(0.01f);           /**< What is nearer is cut away. Nothing is too far. */
    /** The part of the canvas to draw in. Left out, it is all of it. */
    tw_rect viewport TW_DEFAULT({0, 0, TW_AUTO, TW_AUTO});
    tw_vec3 sun; /**< The direction towards it. Zero is over the camera's left shoulder. */
    tw_color sunlight TW_DEFAULT(TW_RGB(0xa0a0a0));
    tw_color ambient TW_DEFAULT(TW_RGB(0x808080));
} tw_view_3d_desc;

#define TW_VIEW_3D(...) TW_VALUE(tw_view_3d_desc, TW_VIEW_3D_INIT(__VA_ARGS__))
#define TW_VIEW_3D_INIT(...)                                                                       \
    TW_FIELDS((.field_of_view = TW_PI / 3, .nearest = 0.01f, .viewport = {0, 0, TW_AUTO, TW_AUTO}, \
               .sunlight = TW_RGB_INIT(0xa0a0a0), .ambient = TW_RGB_INIT(0x808080)),               \
              __VA_ARGS__)

/** Starts a view with an empty depth buffer, for all models until the next call. It takes its place among the
 * sprites here and now, in the present layer and clip, and is clear where it has no model. */
void tw_begin_3d(tw_gfx *gfx, const tw_view_3d_desc *view);

typedef struct tw_model_desc {
    TW_DESC_MARK;
    const char *path; /**< A file in assets/, or a name given to tw_set_mesh or tw_open_model. */
    tw_vec3 position;
    /** About x, y and z: pitch, yaw and roll. Roll comes first and yaw last. */
    tw_vec3 rotation;
    tw_vec3 scale TW_DEFAULT({1, 1, 1});
    const char *animation;              /**< NULL is the first that the file has. */
    double time;                        /**< Seconds into it. */
    bool once;                          /**< Holds the end of the animation, and does not start again. */
    tw_color tint TW_DEFAULT(TW_WHITE); /**< Multiplies the colours and the opacity. */
    const char *texture; /**< A picture in assets/ to take the place of the model's own. It repeats. */
    bool unlit;
    const struct tw_model_desc *parent; /**< What it is fixed to, and placed in. That is not drawn by this. */
    const char *joint;                  /**< A node, bone or MD3 tag of the parent; NULL is its origin. */
} tw_model_desc;

#define TW_MODEL(...) TW_VALUE(tw_model_desc, TW_MODEL_INIT(__VA_ARGS__))
#define TW_MODEL_INIT(...) TW_FIELDS((.scale = {1, 1, 1}, .tint = TW_WHITE_INIT), __VA_ARGS__)

void tw_draw_model(tw_gfx *gfx, const tw_model_desc *model);

typedef struct tw_model_animation {
    const char *name;
    float seconds;
    int frames;       /**< An MD3's own; otherwise 30 to the second. */
    float frame_rate; /**< Frame N is at N / frame_rate seconds. */
} tw_model_animation;

typedef struct tw_model_info {
    int triangles;     /**< Zero if it could not be loaded. */
    tw_vec3 low, high; /**< The corners of a box round it, all through its first animation. */
    const tw_model_animation *animations;
    int animation_count;
    bool is_level;
    tw_vec3 start; /**< Of a level: where a player's eyes start. */
    float start_yaw;
} tw_model_info;

/** All of a model that `update` may read; a hash of it goes into the recording. Its pointers last until the
 * callback returns. */
tw_model_info tw_model_named(const tw_sim *sim, const char *path);

typedef struct tw_mesh_vertex_desc {
    TW_DESC_MARK;
    tw_vec3 position;
    tw_vec2 uv;     /**< From 0 to 1 across the texture, from its top left. */
    tw_vec3 normal; /**< Zero is the mean of the triangles that share the vertex. */
    tw_color color TW_DEFAULT(TW_WHITE);
} tw_mesh_vertex_desc;

#define TW_MESH_VERTEX(...) TW_VALUE(tw_mesh_vertex_desc, TW_MESH_VERTEX_INIT(__VA_ARGS__))
#define TW_MESH_VERTEX_INIT(...) TW_FIELDS((.color = TW_WHITE_INIT), __VA_ARGS__)

typedef struct tw_mesh {
    const tw_mesh_vertex_desc *vertices;
    int vertex_count;
    const uint32_t *indices; /**< Three to a triangle. NULL takes the vertices in order. */
    int index_count;
    bool one_sided; /**< Draws only triangles that are seen to run anticlockwise. */
} tw_mesh;

/** Copies a mesh, which is then the model `path`, as tw_set_picture does a picture; NULL deletes it. It is no
 * part of state. Allocates nothing if the counts stay the same. A bad index gets a message and no model. */
void tw_set_mesh(const tw_sim *sim, const char *path, const tw_mesh *mesh);

/** For viewers and editors: makes a file from outside the assets the model `path`. `file` may lead into an
 * archive, as "pak0.pk3/maps/dm1.bsp" does; an archive alone means its first level or model. */
bool tw_open_model(const tw_sim *sim, const char *path, const char *file, tw_error *error);

TW_END_DECLS

#endif
