/* 3D models, under or over sprites. A game that calls none of this links none of it.
 *
 *     tw_begin_3d(gfx, &(tw_view_3d){.eye = {0, 2, 5}, .target = {0, 1, 0}});
 *     tw_draw_model(gfx, &(tw_model){"knight.glb", .animation = "walk", .time = tw_time(gfx)});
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
typedef struct tw_view_3d {
    tw_vec3 eye;
    tw_vec3 target;      /**< What is in the middle of the view. If it is `eye`, the view is along -z. */
    tw_vec3 up;          /**< Zero is +y. */
    float field_of_view; /**< From top to bottom; 60 degrees if zero. */
    float nearest;       /**< What is nearer is cut away; 0.01 if zero. Nothing is too far. */
    tw_rect viewport;    /**< The part of the canvas to draw in; zero is all of it. */
    tw_vec3 sun;         /**< The direction towards it. Zero is over the camera's left shoulder. */
    tw_color sunlight;   /**< Zero is a light grey. */
    tw_color ambient;    /**< Zero is a dark grey. */
} tw_view_3d;

/** Starts a view with an empty depth buffer, for all models until the next call. It takes its place among the
 * sprites here and now, in the present layer and clip, and is clear where it has no model. */
void tw_begin_3d(tw_gfx *gfx, const tw_view_3d *view);

typedef struct tw_model {
    const char *path; /**< A file in assets/, or a name given to tw_set_mesh or tw_open_model. */
    tw_vec3 position;
    /** About x, y and z: pitch, yaw and roll. Roll comes first and yaw last. */
    tw_vec3 rotation;
    tw_vec3 scale;         /**< {0, 0, 0} means {1, 1, 1}. */
    const char *animation; /**< NULL is the first that the file has. */
    double time;           /**< Seconds into it. */
    bool once;             /**< Holds the end of the animation, and does not start again. */
    tw_color tint;         /**< Multiplies the colours and the opacity; zero is white. */
    const char *texture;   /**< A picture in assets/ to take the place of the model's own. It repeats. */
    bool unlit;
    const struct tw_model *parent; /**< What it is fixed to, and placed in. That is not drawn by this. */
    const char *joint;             /**< A node, bone or MD3 tag of the parent; NULL is its origin. */
} tw_model;

void tw_draw_model(tw_gfx *gfx, const tw_model *model);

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

typedef struct tw_mesh_vertex {
    tw_vec3 position;
    tw_vec2 uv;     /**< From 0 to 1 across the texture, from its top left. */
    tw_vec3 normal; /**< Zero is the mean of the triangles that share the vertex. */
    tw_color color; /**< Zero is white. */
} tw_mesh_vertex;

typedef struct tw_mesh {
    const tw_mesh_vertex *vertices;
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
