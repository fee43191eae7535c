/* 3D views in OpenGL. Models and textures stay on the card for as long as they are drawn; only the points of
 * what bends go up each frame. The shaders follow raster_plan.c and raster_shade.h: change them together. */
#include <string.h>

#include "mesh/draw_item.h"
#include "render/gl/gl_part.h"

enum { FRAMES_TO_KEEP = 600, UNIT_LIGHTMAP = 2 };
enum { POINTS, COATS, INDICES, BUFFERS };
enum { POSITION = 3, NORMAL, UVS, COLOR }; /* After the attributes that every program declares. */

/* The uniform `piece`. */
typedef struct uniforms {
    float to_eye[4][4];
    float for_normals[3][4];
    float color[4];
    float sun[4], sunlight[4], ambient[4];
    float scale[2], shift[2]; /* From the eye's space to GL's. */
    float nearest, finish, cutoff, front;
    float is_lit, is_textured, is_lightmapped, is_one_sided;
} uniforms;

/* clang-format off */
static const tw_gl_source SOURCE = {
    "uniform vec4 piece[14];\n"
    "#define NEAREST piece[12].x\n"
    "#define FINISH int(piece[12].y)\n",

    "layout(location = 3) in vec3 position;\n"
    "layout(location = 4) in vec3 normal;\n"
    "layout(location = 5) in vec4 own_uvs;\n"
    "layout(location = 6) in vec4 own_color;\n"
    "out vec4 uvs, front_color, back_color;\n"
    "out float distance_ahead;\n"
    "vec4 lit(vec3 n) {\n"
    "    vec3 light = piece[10].rgb * (1.0 + " TW_GLSL_OF(TW_AMBIENT_SLOPE) " * (n.y - 1.0)) +\n"
    "                 piece[9].rgb * max(dot(n, piece[8].xyz), 0.0);\n"
    "    return min(own_color * piece[7] * vec4(piece[13].x != 0.0 ? light : vec3(1.0), 1.0), 1.0);\n"
    "}\n"
    "void main() {\n"
    "    vec3 at = mat3(piece[0].xyz, piece[1].xyz, piece[2].xyz) * position + piece[3].xyz;\n"
    "    vec3 n = mat3(piece[4].xyz, piece[5].xyz, piece[6].xyz) * normal;\n"
    "    n *= inversesqrt(max(dot(n, n), 1e-30));\n"
    "    uvs = own_uvs;\n"
    "    front_color = lit(n);\n"
    "    back_color = lit(-n);\n"
    "    distance_ahead = at.z;\n"
    /* A z of zero would do but for the near plane; half of the distance keeps well clear of the far one. */
    "    gl_Position = vec4(at.xy * piece[11].xy + at.z * piece[11].zw, at.z * 0.5 - NEAREST * 1.5, at.z);\n"
    "}\n",

    "uniform highp sampler2D lightmap;\n"
    "in vec4 uvs, front_color, back_color;\n"
    "in float distance_ahead;\n"
    "void main() {\n"
    "    bool is_front = gl_FrontFacing == (piece[12].w > 0.0);\n"
    "    vec4 color = is_front ? front_color : back_color;\n"
    "    if (piece[13].y != 0.0) color *= texture(picture, uvs.xy);\n"
    "    if (piece[13].z != 0.0) color.rgb *= textureLod(lightmap, uvs.zw, 0.0).rgb;\n"
    "    if ((!is_front && piece[13].w != 0.0) || (FINISH == 1 && color.a < piece[12].z)) discard;\n"
    "    if (FINISH < 2) color.a = 1.0;\n"
    "    result = vec4(color.rgb * color.a, FINISH == 3 ? 0.0 : color.a);\n"
    /* A logarithm makes 24 bits as fine far away as near by, so a view needs no far plane. */
    "    gl_FragDepth = log2(distance_ahead / NEAREST) / 48.0;\n"
    "}\n"};
/* clang-format on */

/* Of a model or of a texture. */
typedef struct copy {
    uint32_t serial, revision;
    uint32_t used; /* The frame. */
    unsigned buffers[BUFFERS];
    unsigned texture;
} copy;

typedef struct mesh_gl {
    tw_gl_program program;
    int piece_location;
    unsigned vertex_array, point_buffer;
    tw_array copies; /* In order of serial. */
    size_t copy_count;
    tw_array colors; /* For putting texels in GL's order. */
    uint32_t frame, frame_of_points;
} mesh_gl;

static void delete_copy(const tw_gl *gl, const copy *old) {
    gl->DeleteBuffers(BUFFERS, old->buffers);
    gl->DeleteTextures(1, &old->texture);
}

static void release(void *state, const tw_gl *gl) {
    mesh_gl *self = state;
    for (size_t i = 0; i < self->copy_count; i++) {
        delete_copy(gl, (const copy *)self->copies.items + i);
    }
    tw_array_free(&self->colors);
    tw_array_free(&self->copies);
    gl->DeleteBuffers(1, &self->point_buffer);
    gl->DeleteVertexArrays(1, &self->vertex_array);
    gl->DeleteProgram(self->program.id);
}

static bool create_objects(mesh_gl *self, const tw_gl *gl, tw_error *error) {
    if (!tw_gl_program_create(gl, &SOURCE, &self->program, error)) {
        return false;
    }
    self->piece_location = gl->GetUniformLocation(self->program.id, "piece");
    gl->UseProgram(self->program.id);
    gl->Uniform1i(gl->GetUniformLocation(self->program.id, "lightmap"), UNIT_LIGHTMAP);
    gl->GenBuffers(1, &self->point_buffer);
    gl->GenVertexArrays(1, &self->vertex_array);
    return true;
}

static void drop_unused_copies(mesh_gl *self, const tw_gl *gl) {
    copy *copies = self->copies.items;
    size_t kept = 0;
    for (size_t i = 0; i < self->copy_count; i++) {
        if (self->frame - copies[i].used > FRAMES_TO_KEEP) {
            delete_copy(gl, &copies[i]);
        } else {
            copies[kept++] = copies[i];
        }
    }
    self->copy_count = kept;
}

static bool begin_frame(void *state, const tw_gl_pass *canvas, tw_error *error) {
    mesh_gl *self = state;
    self->frame++;
    drop_unused_copies(self, canvas->gl);
    (void)error;
    return true;
}

/* A new one has revision zero. NULL if memory is short. */
static copy *find_copy(mesh_gl *self, uint32_t serial) {
    if (!tw_array_reserve(&self->copies, self->copy_count + 1, sizeof(copy))) {
        return NULL;
    }
    copy *copies = self->copies.items;
    size_t low = 0;
    for (size_t high = self->copy_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (copies[middle].serial < serial) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == self->copy_count || copies[low].serial != serial) {
        memmove(copies + low + 1, copies + low, (self->copy_count++ - low) * sizeof *copies);
        copies[low] = (copy){serial};
    }
    copies[low].used = self->frame;
    return &copies[low];
}

static int wrap_of(tw_tiling mode) {
    return mode == TW_TILING_CLAMP    ? GL_CLAMP_TO_EDGE
           : mode == TW_TILING_MIRROR ? GL_MIRRORED_REPEAT
                                      : GL_REPEAT;
}

static bool upload_texture(mesh_gl *self, const tw_gl *gl, const tw_model_texture *texture) {
    if (!tw_array_reserve(&self->colors, texture->count, sizeof(tw_color))) {
        return false;
    }
    tw_color *colors = self->colors.items;
    for (size_t i = 0; i < texture->count; i++) {
        const uint32_t texel = texture->texels[i];
        colors[i] = TW_RGBA(texel >> 16, texel >> 8, texel, texel >> 24);
    }
    for (int level = 0; level < texture->level_count; level++) {
        gl->TexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, 1 << tw_level_bits(texture->width_bits, level),
                       1 << tw_level_bits(texture->height_bits, level), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       colors + texture->level_starts[level]);
    }
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                      texture->sampling.nearest ? GL_NEAREST : GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap_of(texture->sampling.across));
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap_of(texture->sampling.down));
    return true;
}

static bool bind_texture(mesh_gl *self, const tw_gl *gl, unsigned unit, const tw_model_texture *texture) {
    copy *kept = texture != NULL ? find_copy(self, texture->serial) : NULL;
    if (kept != NULL && kept->texture == 0) {
        gl->GenTextures(1, &kept->texture);
    }
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(GL_TEXTURE_2D, kept != NULL ? kept->texture : 0);
    if (kept == NULL || kept->revision == texture->revision) {
        return kept != NULL || texture == NULL;
    }
    kept->revision = texture->revision;
    return upload_texture(self, gl, texture);
}

static void fill_buffer(const tw_gl *gl, unsigned target, unsigned buffer, const void *rows, size_t bytes,
                        unsigned use) {
    gl->BindBuffer(target, buffer);
    gl->BufferData(target, (ptrdiff_t)bytes, rows, use);
}

static bool bind_vertices(mesh_gl *self, const tw_gl *gl, const tw_placed_part *piece) {
    const tw_model_data *model = piece->model;
    copy *kept = find_copy(self, model->serial);
    if (kept == NULL) {
        return false;
    }
    if (kept->revision != model->revision) {
        const unsigned use = kept->revision == 0 ? GL_STATIC_DRAW : GL_STREAM_DRAW;
        if (kept->revision == 0) {
            gl->GenBuffers(BUFFERS, kept->buffers);
        }
        fill_buffer(gl, GL_ARRAY_BUFFER, kept->buffers[POINTS], model->points.rows,
                    model->points.count * sizeof(tw_point), use);
        fill_buffer(gl, GL_ARRAY_BUFFER, kept->buffers[COATS], model->looks.rows,
                    model->looks.count * sizeof(tw_vertex_look), use);
        fill_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, kept->buffers[INDICES], model->indices.rows,
                    model->indices.count * sizeof(uint32_t), use);
        kept->revision = model->revision;
    }
    const bool bends = piece->first_point != TW_NO_ROW;
    const size_t point = (bends ? piece->first_point : piece->part->vertices.first) * sizeof(tw_point);
    const size_t look = piece->part->vertices.first * sizeof(tw_vertex_look);
    gl->BindBuffer(GL_ARRAY_BUFFER, bends ? self->point_buffer : kept->buffers[POINTS]);
    gl->VertexAttribPointer(POSITION, 3, GL_FLOAT, false, sizeof(tw_point), tw_gl_offset(point));
    gl->VertexAttribPointer(NORMAL, 3, GL_FLOAT, false, sizeof(tw_point),
                            tw_gl_offset(point + offsetof(tw_point, normal)));
    gl->BindBuffer(GL_ARRAY_BUFFER, kept->buffers[COATS]);
    gl->VertexAttribPointer(UVS, 4, GL_FLOAT, false, sizeof(tw_vertex_look), tw_gl_offset(look));
    gl->VertexAttribPointer(COLOR, 4, GL_UNSIGNED_BYTE, true, sizeof(tw_vertex_look),
                            tw_gl_offset(look + offsetof(tw_vertex_look, color)));
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, kept->buffers[INDICES]);
    return true;
}

#define ROW(v) \
    { (v).x, (v).y, (v).z }

static void set_uniforms(const mesh_gl *self, const tw_gl_pass *pass, const tw_mesh_view *view,
                         const tw_projection *projection, const tw_placed_part *piece) {
    const tw_material *material = &piece->material;
    const tw_vec2 half = {(float)pass->stage.width / 2, (float)pass->stage.height / 2};
    const uniforms values = {
        {ROW(piece->to_eye.x), ROW(piece->to_eye.y), ROW(piece->to_eye.z), ROW(piece->to_eye.origin)},
        {ROW(piece->for_normals.x), ROW(piece->for_normals.y), ROW(piece->for_normals.z)},
        {(float)material->color.r / 255, (float)material->color.g / 255, (float)material->color.b / 255,
         (float)material->color.a / 255},
        ROW(view->sun),
        ROW(view->sunlight),
        ROW(view->ambient),
        .scale = {projection->focus / half.x, projection->focus / half.y},
        .shift = {projection->middle.x / half.x - 1, 1 - projection->middle.y / half.y},
        .nearest = view->nearest,
        .finish = (float)material->finish,
        .cutoff = ((float)material->cutoff - 0.5f) / 255,
        .front = piece->is_mirrored ? -1.0f : 1.0f,
        .is_lit = !material->unlit,
        .is_textured = piece->texture != NULL,
        .is_lightmapped = piece->lightmap != NULL,
        .is_one_sided = material->one_sided};
    float floats[sizeof values / sizeof(float)];
    memcpy(floats, &values, sizeof floats);
    pass->gl->Uniform4fv(self->piece_location, TW_COUNT(floats) / 4, floats);
}

static bool draw_view(mesh_gl *self, const tw_gl_pass *pass, const tw_mesh_view *view, tw_area clip) {
    const tw_gl *gl = pass->gl;
    const tw_projection projection = tw_mesh_view_projection(view, pass->list->canvas, &pass->stage, clip);
    gl->Scissor(pass->viewport.x + projection.area.x,
                pass->viewport.y + pass->stage.height - projection.area.y - projection.area.height,
                projection.area.width, projection.area.height);
    gl->Clear(GL_DEPTH_BUFFER_BIT);
    bool ok = true;
    for (size_t i = 0; ok && projection.area.width > 0 && i < view->piece_count; i++) {
        const tw_placed_part *piece = tw_mesh_view_pieces(tw_scenery_of(pass->list), view) + i;
        ok = bind_vertices(self, gl, piece) && bind_texture(self, gl, UNIT_LIGHTMAP, piece->lightmap) &&
             bind_texture(self, gl, TW_UNIT_PICTURE, piece->texture);
        if (ok) {
            /* Culling only saves work, since the shader drops backs too; it does not know of mirrors. */
            (piece->material.one_sided && !piece->is_mirrored ? gl->Enable : gl->Disable)(GL_CULL_FACE);
            gl->DepthMask(piece->material.finish < TW_FINISH_BLEND);
            set_uniforms(self, pass, view, &projection, piece);
            gl->DrawElements(GL_TRIANGLES, (int)piece->part->indices.count, GL_UNSIGNED_INT,
                             tw_gl_offset(piece->part->indices.first * sizeof(uint32_t)));
            pass->renderer->draw_calls++;
        }
    }
    gl->DepthMask(true);
    return ok;
}

static bool draw(void *state, tw_gl_pass *pass, const tw_draw_run *run, tw_error *error) {
    mesh_gl *self = state;
    const tw_gl *gl = pass->gl;
    const tw_scenery *scenery = tw_scenery_of(pass->list);
    if ((self->program.id == 0 && !create_objects(self, gl, error)) || !tw_gl_pass_use_depth(pass, error)) {
        return false;
    }
    if (self->frame_of_points != self->frame && scenery->point_count > 0) {
        fill_buffer(gl, GL_ARRAY_BUFFER, self->point_buffer, scenery->points.items,
                    scenery->point_count * sizeof(tw_point), GL_STREAM_DRAW);
        self->frame_of_points = self->frame;
    }
    gl->UseProgram(self->program.id);
    gl->BindVertexArray(self->vertex_array);
    for (unsigned attribute = POSITION; attribute <= COLOR; attribute++) {
        gl->EnableVertexAttribArray(attribute);
    }
    gl->Enable(GL_DEPTH_TEST);
    bool ok = true;
    for (size_t i = 0; ok && i < run->count; i++) {
        ok = draw_view(self, pass, tw_run_view(pass->list, run, i), tw_stage_clip(&pass->stage, run));
    }
    gl->Disable(GL_CULL_FACE);
    gl->Disable(GL_DEPTH_TEST);
    return ok || tw_render_out_of_memory(error);
}

const tw_gl_module tw_mesh_gl = {.state_size = sizeof(mesh_gl),
                                 .needs_depth = true,
                                 .release = release,
                                 .begin_frame = begin_frame,
                                 .draw = draw};
