/* The OpenGL renderer. The list's items go to the card as they are, in one upload, and each is an instance of
 * one quad. A run takes one draw call, and one more each time its sprites change page. */
#include <string.h>

#include "render/gl/atlas.h"
#include "render/gl/shaders.h"
#include "render/stage.h"

/* Asking for errors stalls a browser, so frames that allocate nothing ask only now and then. */
enum { FRAMES_BETWEEN_CHECKS = 120 };

typedef struct gl_renderer {
    tw_renderer base;
    tw_backend *backend;
    tw_gl gl;
    tw_gl_program programs[TW_PROGRAM_COUNT];
    unsigned vertex_array, corner_buffer, item_buffer;
    unsigned canvas_framebuffer, canvas_texture; /* For a pixel-perfect game. */
    int canvas_width, canvas_height;
    size_t most_items;
    int frames_to_check;
    tw_gl_atlas atlas;
} gl_renderer;

/* GL counts rows from the bottom of what it draws on. */
static tw_area flipped(tw_area area, int target_height) {
    return (tw_area){area.x, target_height - area.y - area.height, area.width, area.height};
}

static void set_scissor(const tw_gl *gl, tw_area area) {
    gl->Scissor(area.x, area.y, area.width, area.height);
}

static void clear(const tw_gl *gl, tw_area area, tw_color color) {
    set_scissor(gl, area);
    gl->ClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

static tw_gl_view set_viewport(const tw_gl *gl, tw_area area) {
    gl->Viewport(area.x, area.y, area.width, area.height);
    return (tw_gl_view){.size = {(float)area.width, (float)area.height},
                        .corner = {(float)area.x, (float)(area.y + area.height)}};
}

static void use_program(const gl_renderer *renderer, int kind, const tw_gl_view *view) {
    float floats[sizeof *view / sizeof(float)];
    memcpy(floats, view, sizeof floats);
    renderer->gl.UseProgram(renderer->programs[kind].id);
    renderer->gl.Uniform4fv(renderer->programs[kind].view, TW_COUNT(floats) / 4, floats);
}

static const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers. */
}

static void draw_quads(gl_renderer *renderer, size_t count) {
    renderer->gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (int)count);
    renderer->base.draw_calls++;
}

static void draw_items(gl_renderer *renderer, size_t first, size_t count) {
    const tw_gl *gl = &renderer->gl;
    const size_t start = first * sizeof(tw_item);
    gl->VertexAttribPointer(TW_ATTRIBUTE_ITEM_FRONT, 4, GL_FLOAT, false, sizeof(tw_item),
                            buffer_offset(start));
    gl->VertexAttribIPointer(TW_ATTRIBUTE_ITEM_BACK, 4, GL_UNSIGNED_INT, sizeof(tw_item),
                             buffer_offset(start + sizeof(tw_item) / 2));
    draw_quads(renderer, count);
}

static bool fits_one_page(const tw_gl_atlas *atlas, const tw_draw_list *list) {
    for (size_t i = 1; i < list->sheet_count; i++) {
        if (tw_gl_atlas_texture(atlas, list->sheets[i].index) !=
            tw_gl_atlas_texture(atlas, list->sheets[0].index)) {
            return false;
        }
    }
    return true;
}

static void draw_sprites(gl_renderer *renderer, const tw_item *items, const tw_draw_run *run, bool one_page) {
    const size_t end = run->first + run->count;
    for (size_t first = run->first, next; first < end; first = next) {
        const unsigned texture = tw_gl_atlas_texture(&renderer->atlas, items[first].sprite.sheet);
        next = one_page ? end : first + 1;
        while (next < end && tw_gl_atlas_texture(&renderer->atlas, items[next].sprite.sheet) == texture) {
            next++;
        }
        renderer->gl.BindTexture(GL_TEXTURE_2D, texture);
        draw_items(renderer, first, next - first);
    }
}

static void upload_items(gl_renderer *renderer, const tw_draw_list *list) {
    const tw_gl *gl = &renderer->gl;
    if (list->item_count > renderer->most_items) {
        renderer->most_items = list->item_count;
        renderer->frames_to_check = 0;
    }
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->item_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)(list->item_count * sizeof(tw_item)), list->items,
                   GL_STREAM_DRAW);
}

static void draw_stage(gl_renderer *renderer, const tw_draw_list *list, const tw_stage *stage,
                       tw_area viewport) {
    const tw_gl *gl = &renderer->gl;
    tw_gl_view view = set_viewport(gl, viewport);
    view.pixel_perfect = list->pixel_perfect ? 1.0f : 0.0f;
    clear(gl, viewport, list->background);
    upload_items(renderer, list);
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->EnableVertexAttribArray(TW_ATTRIBUTE_ITEM_FRONT);
    gl->EnableVertexAttribArray(TW_ATTRIBUTE_ITEM_BACK);
    const bool one_page = fits_one_page(&renderer->atlas, list);
    for (const tw_draw_run *run = list->runs; run < list->runs + list->run_count; run++) {
        const tw_area clip = flipped(tw_stage_clip(stage, run), stage->height);
        set_scissor(gl, (tw_area){viewport.x + clip.x, viewport.y + clip.y, clip.width, clip.height});
        view.transform = tw_stage_transform(stage, run);
        use_program(renderer, (int)run->kind, &view);
        if (run->kind == TW_ITEM_SPRITE) {
            draw_sprites(renderer, list->items, run, one_page);
        } else {
            draw_items(renderer, run->first, run->count);
        }
    }
    gl->DisableVertexAttribArray(TW_ATTRIBUTE_ITEM_FRONT);
    gl->DisableVertexAttribArray(TW_ATTRIBUTE_ITEM_BACK);
    gl->Disable(GL_BLEND);
}

static bool draw_canvas(gl_renderer *renderer, const tw_draw_list *list, const tw_stage *stage,
                        tw_error *error) {
    const tw_gl *gl = &renderer->gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, renderer->canvas_framebuffer);
    if (renderer->canvas_width != stage->width || renderer->canvas_height != stage->height) {
        gl->DeleteTextures(1, &renderer->canvas_texture);
        renderer->canvas_texture = 0;
        renderer->canvas_width = 0;
        if (!tw_gl_create_picture(gl, stage->width, stage->height, &renderer->canvas_texture, error)) {
            return false;
        }
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                 renderer->canvas_texture, 0);
        renderer->canvas_width = stage->width;
        renderer->canvas_height = stage->height;
    }
    gl->BindTexture(GL_TEXTURE_2D, 0); /* WebGL refuses to draw on a texture that a shader might read. */
    draw_stage(renderer, list, stage, (tw_area){0, 0, stage->width, stage->height});
    return true;
}

static void enlarge_canvas(gl_renderer *renderer, tw_area box) {
    const tw_gl_view view = set_viewport(&renderer->gl, box);
    use_program(renderer, TW_PROGRAM_ENLARGE, &view);
    renderer->gl.BindTexture(GL_TEXTURE_2D, renderer->canvas_texture);
    draw_quads(renderer, 1);
}

static bool draw_window(gl_renderer *renderer, const tw_draw_list *list, tw_area window, tw_error *error) {
    const tw_gl *gl = &renderer->gl;
    const tw_stage stage = tw_stage_of(list, window.width, window.height);
    const tw_area box = flipped(stage.box, window.height);
    gl->BindVertexArray(renderer->vertex_array);
    gl->Enable(GL_SCISSOR_TEST);
    if (!tw_gl_atlas_update(&renderer->atlas, gl, list, error) ||
        (list->pixel_perfect && !draw_canvas(renderer, list, &stage, error))) {
        return false;
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    if (box.width < window.width || box.height < window.height) {
        clear(gl, window, TW_BLACK);
    }
    if (list->pixel_perfect) {
        set_scissor(gl, box);
        enlarge_canvas(renderer, box);
    } else {
        draw_stage(renderer, list, &stage, box);
    }
    gl->Disable(GL_SCISSOR_TEST);
    return true;
}

static bool read_window(const tw_gl *gl, tw_area window, tw_bitmap *capture, tw_error *error) {
    if (!tw_bitmap_create(capture, window.width, window.height, error)) {
        return false;
    }
    gl->ReadPixels(0, 0, window.width, window.height, GL_RGBA, GL_UNSIGNED_BYTE, capture->pixels);
    tw_color *top = capture->pixels;
    tw_color *bottom = top + (ptrdiff_t)(window.height - 1) * window.width;
    for (int y = 0; y < (window.height + 1) / 2; y++) {
        for (int x = 0; x < window.width; x++) {
            const ptrdiff_t rows = (ptrdiff_t)y * window.width;
            const tw_color upper = top[rows + x];
            const tw_color lower = bottom[x - rows];
            top[rows + x] = TW_RGBA(lower.r, lower.g, lower.b, 255);
            bottom[x - rows] = TW_RGBA(upper.r, upper.g, upper.b, 255);
        }
    }
    return true;
}

static bool draw(tw_renderer *base, const tw_draw_list *list, tw_bitmap *capture, tw_error *error) {
    gl_renderer *renderer = (gl_renderer *)base;
    const tw_window_info info = renderer->backend->window_info(renderer->backend);
    const tw_area window = {0, 0, info.width, info.height};
    base->draw_calls = 0;
    if (list->failed || list->item_count > INT32_MAX / sizeof(tw_item)) {
        return tw_render_out_of_memory(error);
    }
    if (window.width > 0 && window.height > 0 && !draw_window(renderer, list, window, error)) {
        return false;
    }
    if (--renderer->frames_to_check < 0 || capture != NULL) {
        renderer->frames_to_check = FRAMES_BETWEEN_CHECKS;
        if (!tw_gl_check(&renderer->gl, error)) {
            return false;
        }
    }
    return capture == NULL || read_window(&renderer->gl, window, capture, error);
}

static void present(tw_renderer *base) {
    tw_backend *backend = ((gl_renderer *)base)->backend;
    backend->present_gl(backend);
}

static void destroy(tw_renderer *base) {
    gl_renderer *renderer = (gl_renderer *)base;
    const tw_gl *gl = &renderer->gl;
    tw_gl_atlas_free(&renderer->atlas, gl);
    gl->DeleteTextures(1, &renderer->canvas_texture);
    gl->DeleteFramebuffers(1, &renderer->canvas_framebuffer);
    gl->DeleteBuffers(1, &renderer->item_buffer);
    gl->DeleteBuffers(1, &renderer->corner_buffer);
    gl->DeleteVertexArrays(1, &renderer->vertex_array);
    gl->UseProgram(0);
    for (int kind = 0; kind < TW_PROGRAM_COUNT; kind++) {
        gl->DeleteProgram(renderer->programs[kind].id);
    }
    tw_free(renderer, sizeof *renderer);
}

static bool create_objects(gl_renderer *renderer, tw_error *error) {
    static const tw_vec2 corners[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    const tw_gl *gl = &renderer->gl;
    for (int kind = 0; kind < TW_PROGRAM_COUNT; kind++) {
        if (!tw_gl_program_create(gl, kind, &renderer->programs[kind], error)) {
            return false;
        }
    }
    gl->GenVertexArrays(1, &renderer->vertex_array);
    gl->GenBuffers(1, &renderer->corner_buffer);
    gl->GenBuffers(1, &renderer->item_buffer);
    gl->GenFramebuffers(1, &renderer->canvas_framebuffer);
    gl->BindVertexArray(renderer->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->corner_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    gl->VertexAttribPointer(TW_ATTRIBUTE_CORNER, 2, GL_FLOAT, false, 0, NULL);
    gl->EnableVertexAttribArray(TW_ATTRIBUTE_CORNER);
    gl->VertexAttribDivisor(TW_ATTRIBUTE_ITEM_FRONT, 1);
    gl->VertexAttribDivisor(TW_ATTRIBUTE_ITEM_BACK, 1);
    gl->Disable(GL_DITHER);
    return tw_gl_check(gl, error);
}

tw_renderer *tw_renderer_create_gl(tw_backend *backend, tw_error *error) {
    tw_gl gl = {0};
    if (!tw_gl_load(&gl, backend, error)) {
        return NULL;
    }
    gl_renderer *renderer = tw_alloc(sizeof *renderer);
    if (renderer == NULL) {
        tw_render_out_of_memory(error);
        return NULL;
    }
    renderer->base = (tw_renderer){.destroy = destroy, .draw = draw, .present = present};
    renderer->backend = backend;
    renderer->gl = gl;
    if (!create_objects(renderer, error)) {
        destroy(&renderer->base);
        return NULL;
    }
    return &renderer->base;
}
