/* The OpenGL renderer. The list's items go to the card as they are, in one upload, and each is an instance of
 * one quad. A run takes one draw call, and one more each time its sprites change page. */
#include <string.h>

#include "render/gl/gl_part.h"

/* Asking for errors stalls a browser, so frames that allocate nothing ask only now and then. */
enum { FRAMES_BETWEEN_CHECKS = 120 };

typedef struct gl_renderer {
    tw_renderer base;
    tw_backend *backend;
    tw_gl gl;
    tw_gl_program programs[TW_PROGRAM_COUNT];
    unsigned vertex_array, corner_buffer, item_buffer;
    tw_gl_surface canvas; /* For when the stage can't be the window itself. */
    const tw_gl_module *modules[TW_MAX_MODULES];
    void *states[TW_MAX_MODULES];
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

static void use_program(const tw_gl_pass *pass, const tw_gl_program *program) {
    float floats[sizeof pass->view / sizeof(float)];
    memcpy(floats, &pass->view, sizeof floats);
    pass->gl->UseProgram(program->id);
    pass->gl->Uniform4fv(program->view, TW_COUNT(floats) / 4, floats);
}

void tw_gl_pass_use_program(const tw_gl_pass *pass, const tw_draw_run *run, const tw_gl_program *program) {
    const gl_renderer *renderer = (const gl_renderer *)pass->renderer;
    const size_t shading = pass->list->shading_module;
    if (run->shader == 0 ||
        !renderer->modules[shading]->use_shader(renderer->states[shading], pass, run, program->source)) {
        use_program(pass, program);
    }
}

static void draw_quads(gl_renderer *renderer, size_t count) {
    renderer->gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (int)count);
    renderer->base.draw_calls++;
}

static void draw_items(gl_renderer *renderer, size_t first, size_t count) {
    const tw_gl *gl = &renderer->gl;
    const size_t start = first * sizeof(tw_item);
    gl->VertexAttribPointer(TW_ATTRIBUTE_ITEM_FRONT, 4, GL_FLOAT, false, sizeof(tw_item),
                            tw_gl_offset(start));
    gl->VertexAttribIPointer(TW_ATTRIBUTE_ITEM_BACK, 4, GL_UNSIGNED_INT, sizeof(tw_item),
                             tw_gl_offset(start + sizeof(tw_item) / 2));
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

static bool draw_module_run(gl_renderer *renderer, tw_gl_pass *pass, const tw_draw_run *run,
                            tw_error *error) {
    const tw_gl *gl = &renderer->gl;
    const size_t place = (size_t)run->kind - TW_ITEM_KINDS;
    const bool is_drawn = renderer->modules[place]->draw(renderer->states[place], pass, run, error);
    gl->BindVertexArray(renderer->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->item_buffer);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return is_drawn;
}

static bool draw_run(gl_renderer *renderer, tw_gl_pass *pass, const tw_draw_run *run, bool one_page,
                     tw_error *error) {
    const tw_area clip = flipped(tw_stage_clip(&pass->stage, run), pass->stage.height);
    set_scissor(pass->gl,
                (tw_area){pass->viewport.x + clip.x, pass->viewport.y + clip.y, clip.width, clip.height});
    pass->view.transform = tw_stage_transform(&pass->stage, run);
    if (run->kind >= TW_ITEM_KINDS) {
        return clip.width == 0 || clip.height == 0 || draw_module_run(renderer, pass, run, error);
    }
    tw_gl_pass_use_program(pass, run, &renderer->programs[run->kind]);
    if (run->kind == TW_ITEM_SPRITE) {
        draw_sprites(renderer, pass->list->items, run, one_page);
    } else {
        draw_items(renderer, run->first, run->count);
    }
    return true;
}

bool tw_gl_pass_draw(tw_gl_pass *pass, tw_error *error) {
    gl_renderer *renderer = (gl_renderer *)pass->renderer;
    const tw_gl *gl = pass->gl;
    const tw_draw_list *list = pass->list;
    pass->view = set_viewport(gl, pass->viewport);
    pass->view.pixel_perfect = list->pixel_perfect ? 1.0f : 0.0f;
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->EnableVertexAttribArray(TW_ATTRIBUTE_ITEM_FRONT);
    gl->EnableVertexAttribArray(TW_ATTRIBUTE_ITEM_BACK);
    const bool one_page = fits_one_page(&renderer->atlas, list);
    bool is_drawn = true;
    for (const tw_draw_run *run = list->runs; is_drawn && run < list->runs + list->run_count; run++) {
        if (run->multiplies) {
            gl->BlendFunc(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA);
        }
        is_drawn = draw_run(renderer, pass, run, one_page, error);
        if (run->multiplies) {
            gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        }
    }
    gl->DisableVertexAttribArray(TW_ATTRIBUTE_ITEM_FRONT);
    gl->DisableVertexAttribArray(TW_ATTRIBUTE_ITEM_BACK);
    gl->Disable(GL_BLEND);
    return is_drawn;
}

/* All have their state before any begins, since one may draw the runs of another. */
static bool begin_modules(gl_renderer *renderer, const tw_gl_pass *pass, tw_error *error) {
    const tw_draw_list *list = pass->list;
    for (size_t i = 0; i < list->module_count; i++) {
        const tw_gl_module *module = list->modules[i].module->gl;
        if (renderer->modules[i] == NULL) {
            renderer->states[i] = tw_alloc(tw_state_bytes(module->state_size));
            if (renderer->states[i] == NULL) {
                return tw_render_out_of_memory(error);
            }
            renderer->modules[i] = module;
        }
    }
    for (size_t i = 0; i < list->module_count; i++) {
        const tw_gl_module *module = renderer->modules[i];
        if (module->begin_frame != NULL && !module->begin_frame(renderer->states[i], pass, error)) {
            return false;
        }
    }
    return true;
}

static bool needs_own_canvas(const tw_draw_list *list) {
    for (size_t i = 0; list->module_count > 0 && i < list->run_count; i++) {
        const tw_item_kind kind = list->runs[i].kind;
        if (kind >= TW_ITEM_KINDS && list->modules[kind - TW_ITEM_KINDS].module->gl->needs_depth) {
            return true;
        }
    }
    return list->pixel_perfect || list->screen_shader != 0;
}

static bool draw_canvas(tw_gl_pass *pass, tw_error *error) {
    if (!pass->list->is_overlay) {
        clear(pass->gl, pass->viewport, pass->list->background);
    }
    return tw_gl_pass_draw(pass, error);
}

static void show_canvas(gl_renderer *renderer, tw_gl_pass *pass, tw_area box) {
    const size_t shading = pass->list->shading_module;
    set_scissor(pass->gl, box);
    pass->view = set_viewport(pass->gl, box);
    pass->view.transform.position = tw_v2(-pass->stage.beyond.left, -pass->stage.beyond.top);
    if (pass->list->screen_shader == 0 ||
        !renderer->modules[shading]->use_screen_shader(renderer->states[shading], pass)) {
        use_program(pass, &renderer->programs[TW_PROGRAM_ENLARGE]);
    }
    pass->gl->BindTexture(GL_TEXTURE_2D, renderer->canvas.texture);
    draw_quads(renderer, 1);
}

static bool draw_window(gl_renderer *renderer, const tw_draw_list *list, tw_area window, tw_error *error) {
    const tw_gl *gl = &renderer->gl;
    const tw_stage stage = tw_stage_of(list, window.width, window.height);
    const tw_area box = flipped(stage.box, window.height);
    tw_gl_pass pass = {&renderer->base, gl, &renderer->atlas, list, stage, box};
    gl->BindVertexArray(renderer->vertex_array);
    gl->Enable(GL_SCISSOR_TEST);
    upload_items(renderer, list);
    if (!tw_gl_atlas_update(&renderer->atlas, gl, list, error) || !begin_modules(renderer, &pass, error)) {
        return false;
    }
    if (needs_own_canvas(list)) {
        pass.surface = &renderer->canvas;
        pass.viewport = (tw_area){0, 0, stage.width, stage.height};
        if (!tw_gl_surface_bind(pass.surface, gl, stage.width, stage.height, error) ||
            !draw_canvas(&pass, error)) {
            return false;
        }
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    if (!list->is_overlay && (box.width < window.width || box.height < window.height)) {
        clear(gl, window, TW_BLACK);
    }
    if (pass.surface != NULL) {
        show_canvas(renderer, &pass, box);
    } else if (!draw_canvas(&pass, error)) {
        return false;
    }
    gl->Disable(GL_SCISSOR_TEST);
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
    return capture == NULL || tw_gl_read_window(&renderer->gl, window, capture, error);
}

static void present(tw_renderer *base) {
    tw_backend *backend = ((gl_renderer *)base)->backend;
    backend->present_gl(backend);
}

static void destroy(tw_renderer *base) {
    gl_renderer *renderer = (gl_renderer *)base;
    const tw_gl *gl = &renderer->gl;
    for (int i = TW_MAX_MODULES - 1; i >= 0; i--) {
        const tw_gl_module *module = renderer->modules[i];
        if (module != NULL) {
            if (module->release != NULL) {
                module->release(renderer->states[i], gl);
            }
            tw_free(renderer->states[i], tw_state_bytes(module->state_size));
        }
    }
    tw_gl_atlas_free(&renderer->atlas, gl);
    tw_gl_surface_free(&renderer->canvas, gl);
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
        if (!tw_gl_program_create(gl, &tw_gl_sources[kind], &renderer->programs[kind], error)) {
            return false;
        }
    }
    gl->GenVertexArrays(1, &renderer->vertex_array);
    gl->GenBuffers(1, &renderer->corner_buffer);
    gl->GenBuffers(1, &renderer->item_buffer);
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
