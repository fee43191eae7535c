#include "render/gl/gl_part.h"
#include "render/target/targets.h"

typedef struct gl_targets {
    tw_gl_surface surfaces[TW_MAX_TARGETS];
    uint32_t revisions[TW_MAX_TARGETS];
    unsigned copier; /* A framebuffer, for the atlas's pages. */
} gl_targets;

static void clear(const tw_gl *gl, tw_color color) {
    gl->ClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

/* From the bound framebuffer, and turned over, since a sheet starts with its top row. */
static void copy_to_sheet(const gl_targets *self, const tw_gl_pass *pass, int slot) {
    const tw_gl *gl = pass->gl;
    const uint32_t sheet = TW_FIRST_TARGET_SHEET + (uint32_t)slot;
    const tw_area to = tw_gl_atlas_frame(pass->atlas, sheet, 0);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, self->copier);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             tw_gl_atlas_texture(pass->atlas, sheet), 0);
    gl->BlitFramebuffer(0, 0, to.width, to.height, to.x, to.y + to.height, to.x + to.width, to.y,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
    /* Or the page could never be freed. */
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
}

static bool bind(gl_targets *self, const tw_gl *gl, const tw_targets *targets, int slot, tw_error *error) {
    const tw_area size = targets->slots[slot].frame;
    return tw_gl_surface_bind(&self->surfaces[slot], gl, size.width, size.height, error);
}

static bool draw_visit(gl_targets *self, const tw_gl_pass *canvas, const tw_targets *targets, uint32_t number,
                       tw_error *error) {
    const tw_gl *gl = canvas->gl;
    const tw_visit *visit = tw_visit_at(targets, number);
    tw_draw_list list = *canvas->list;
    tw_gl_pass pass = *canvas;
    pass.list = &list;
    pass.stage = tw_visit_narrow(targets, number, &list);
    pass.viewport = pass.stage.box;
    pass.surface = &self->surfaces[visit->slot];
    if (!visit->clears && list.run_count == 0) {
        return true;
    }
    if (!bind(self, gl, targets, visit->slot, error)) {
        return false;
    }
    if (visit->clears) {
        clear(gl, visit->background);
    }
    gl->Enable(GL_SCISSOR_TEST);
    const bool is_drawn = tw_gl_pass_draw(&pass, error);
    gl->Disable(GL_SCISSOR_TEST);
    copy_to_sheet(self, canvas, visit->slot);
    return is_drawn;
}

static bool begin_frame(void *state, const tw_gl_pass *canvas, tw_error *error) {
    gl_targets *self = state;
    const tw_gl *gl = canvas->gl;
    const tw_draw_list *list = canvas->list;
    tw_targets *targets = tw_module_state(list, &tw_target_module);
    if (self->copier == 0) {
        gl->GenFramebuffers(1, &self->copier);
    }
    gl->Disable(GL_SCISSOR_TEST);
    for (const tw_used_sheet *used = list->sheets; used < list->sheets + list->sheet_count; used++) {
        const int slot = tw_target_slot_of(targets, used->index);
        if (slot >= 0 && self->revisions[slot] != used->data->revision) {
            if (!bind(self, gl, targets, slot, error)) {
                return false;
            }
            clear(gl, (tw_color){0});
            copy_to_sheet(self, canvas, slot);
            self->revisions[slot] = used->data->revision;
            targets->slots[slot].has_picture = false;
        }
    }
    for (uint32_t number = targets->first_ended; number != 0; number = tw_visit_at(targets, number)->next) {
        if (!draw_visit(self, canvas, targets, number, error)) {
            return false;
        }
        tw_visit_done(targets, number);
    }
    gl->Enable(GL_SCISSOR_TEST);
    return true;
}

static void release(void *state, const tw_gl *gl) {
    gl_targets *self = state;
    for (int slot = 0; slot < TW_MAX_TARGETS; slot++) {
        tw_gl_surface_free(&self->surfaces[slot], gl);
    }
    gl->DeleteFramebuffers(1, &self->copier);
}

const tw_gl_module tw_target_gl = {
    .state_size = sizeof(gl_targets), .release = release, .begin_frame = begin_frame};
