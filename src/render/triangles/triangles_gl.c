/* A run's corners are placed here, as for the software renderer, and go to the card in one upload. Each
 * carries its frame, so only a change of page takes another draw call. */
#include "render/gl/gl_part.h"
#include "render/gl/sampling.h"
#include "render/triangles/triangles.h"

enum { FIRST_VERTICES = 4096 };

/* The attributes `corner`, `front` and `back`. */
typedef struct gl_vertex {
    tw_vec2 position;
    tw_vec2 uv;
    float is_linear, wrap;
    tw_color color;
    uint32_t frame_corner, frame_size; /* 16 bits for each number. */
    uint32_t is_placed;
} gl_vertex;

typedef struct gl_triangles {
    tw_gl_program program;
    unsigned vertex_array, vertex_buffer, index_buffer;
    tw_array vertices, indices;
    size_t vertex_count, index_count;
} gl_triangles;

/* clang-format off */
static const tw_gl_source SOURCE = {
    "SHARED vec4 frame;\n"
    "SHARED vec2 linear_wrap;\n",

    "out vec2 spot;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    spot = front.xy;\n"
    "    linear_wrap = front.zw;\n"
    "    color = bytes_of(back.x) / 255.0;\n"
    "    frame = vec4(back.y & 0xffffu, back.y >> 16, back.z & 0xffffu, back.z >> 16);\n"
    "    place(corner, true);\n"
    "}\n",

    "in vec2 spot;\n"
    "in vec4 color;\n"
    TW_GL_SAMPLING
    "void main() {\n"
    "    bool is_linear = linear_wrap.x != 0.0;\n"
    "    int wrap = int(linear_wrap.y);\n"
    "    result = color * SHADED(tw_read_frame(spot, frame, is_linear, wrap), spot, frame, is_linear, wrap);\n"
    "}\n"};
/* clang-format on */

static bool create_objects(gl_triangles *self, const tw_gl *gl, tw_error *error) {
    gl->GenVertexArrays(1, &self->vertex_array);
    gl->GenBuffers(1, &self->vertex_buffer);
    gl->GenBuffers(1, &self->index_buffer);
    gl->BindVertexArray(self->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, self->vertex_buffer);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->index_buffer);
    gl->VertexAttribPointer(TW_ATTRIBUTE_CORNER, 2, GL_FLOAT, false, sizeof(gl_vertex), NULL);
    gl->VertexAttribPointer(TW_ATTRIBUTE_ITEM_FRONT, 4, GL_FLOAT, false, sizeof(gl_vertex),
                            tw_gl_offset(offsetof(gl_vertex, uv)));
    gl->VertexAttribIPointer(TW_ATTRIBUTE_ITEM_BACK, 4, GL_UNSIGNED_INT, sizeof(gl_vertex),
                             tw_gl_offset(offsetof(gl_vertex, color)));
    gl->EnableVertexAttribArray(TW_ATTRIBUTE_CORNER);
    gl->EnableVertexAttribArray(TW_ATTRIBUTE_ITEM_FRONT);
    gl->EnableVertexAttribArray(TW_ATTRIBUTE_ITEM_BACK);
    return tw_gl_program_create(gl, &SOURCE, &self->program, error);
}

static bool add_batch(gl_triangles *self, const tw_gl_pass *pass, const tw_triangle_batch *batch) {
    if (!tw_array_reserve(&self->vertices, self->vertex_count + batch->vertex_count + FIRST_VERTICES,
                          sizeof(gl_vertex)) ||
        !tw_array_reserve(&self->indices, self->index_count + batch->index_count + FIRST_VERTICES,
                          sizeof(uint32_t))) {
        return false;
    }
    const tw_area frame = tw_gl_atlas_frame(pass->atlas, batch->sheet, batch->frame);
    gl_vertex *vertices = (gl_vertex *)self->vertices.items + self->vertex_count;
    for (size_t i = 0; i < batch->vertex_count; i++) {
        const tw_batch_vertex *vertex = &batch->vertices[i];
        tw_corner corner = {0};
        const bool is_placed = tw_place_corner(&pass->view.transform, vertex->position, &corner);
        vertices[i] =
            (gl_vertex){.position = {(float)corner.x / TW_SUBPIXELS, (float)corner.y / TW_SUBPIXELS},
                        .uv = vertex->uv,
                        .is_linear = batch->is_linear ? 1.0f : 0.0f,
                        .wrap = (float)batch->wrap,
                        .color = vertex->color,
                        .frame_corner = (uint32_t)frame.x | (uint32_t)frame.y << 16,
                        .frame_size = (uint32_t)frame.width | (uint32_t)frame.height << 16,
                        .is_placed = is_placed};
    }
    uint32_t *indices = self->indices.items;
    const uint32_t *from = tw_batch_indices(batch);
    for (const uint32_t *end = from + batch->index_count; from < end; from += 3) {
        if (vertices[from[0]].is_placed && vertices[from[1]].is_placed && vertices[from[2]].is_placed) {
            for (int i = 0; i < 3; i++) {
                indices[self->index_count++] = (uint32_t)self->vertex_count + from[i];
            }
        }
    }
    self->vertex_count += batch->vertex_count;
    return true;
}

static void flush(gl_triangles *self, const tw_gl_pass *pass, unsigned texture) {
    const tw_gl *gl = pass->gl;
    if (self->index_count > 0) {
        gl->BindTexture(GL_TEXTURE_2D, texture);
        gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)(self->vertex_count * sizeof(gl_vertex)),
                       self->vertices.items, GL_STREAM_DRAW);
        gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (ptrdiff_t)(self->index_count * sizeof(uint32_t)),
                       self->indices.items, GL_STREAM_DRAW);
        gl->DrawElements(GL_TRIANGLES, (int)self->index_count, GL_UNSIGNED_INT, NULL);
        pass->renderer->draw_calls++;
    }
    self->vertex_count = self->index_count = 0;
}

static bool draw(void *state, tw_gl_pass *pass, const tw_draw_run *run, tw_error *error) {
    gl_triangles *self = state;
    if (self->vertex_array == 0 && !create_objects(self, pass->gl, error)) {
        return false;
    }
    tw_gl_pass_use_program(pass, run, &self->program);
    pass->gl->BindVertexArray(self->vertex_array);
    pass->gl->BindBuffer(GL_ARRAY_BUFFER, self->vertex_buffer);
    unsigned texture = 0;
    for (size_t i = 0; i < run->count; i++) {
        const tw_triangle_batch *batch = tw_module_data(pass->list, run, i);
        if (tw_gl_atlas_texture(pass->atlas, batch->sheet) != texture) {
            flush(self, pass, texture);
            texture = tw_gl_atlas_texture(pass->atlas, batch->sheet);
        }
        if (!add_batch(self, pass, batch)) {
            return tw_render_out_of_memory(error);
        }
    }
    flush(self, pass, texture);
    return true;
}

static void release(void *state, const tw_gl *gl) {
    gl_triangles *self = state;
    gl->DeleteProgram(self->program.id);
    gl->DeleteBuffers(1, &self->index_buffer);
    gl->DeleteBuffers(1, &self->vertex_buffer);
    gl->DeleteVertexArrays(1, &self->vertex_array);
    tw_array_free(&self->indices);
    tw_array_free(&self->vertices);
}

const tw_gl_module tw_triangles_gl = {.state_size = sizeof(gl_triangles), .release = release, .draw = draw};
