#include "render/shader/textures.h"

enum { IDLE_FRAMES = 300, FIRST_COPIES = 32 };

typedef struct copy {
    tw_texture of;
    tw_gl_surface surface;
    uint32_t revision;
    uint64_t used;           /* The frame. */
    const tw_draw_run *runs; /* Of the stage that used it last. A target may change between two stages. */
} copy;

void tw_shader_textures_begin_frame(tw_shader_textures *textures, const tw_gl *gl) {
    copy *copies = textures->copies.items;
    textures->frame++;
    for (size_t i = textures->count; i-- > 0;) {
        if (copies[i].used + IDLE_FRAMES < textures->frame) {
            tw_gl_surface_free(&copies[i].surface, gl);
            copies[i] = copies[--textures->count];
        }
    }
}

static copy *find_copy(tw_shader_textures *textures, tw_texture wanted) {
    for (size_t i = 0; i < textures->count; i++) {
        copy *held = (copy *)textures->copies.items + i;
        if (held->of.sheet.index == wanted.sheet.index && held->of.frame == wanted.frame &&
            held->of.wrap == wanted.wrap) {
            return held;
        }
    }
    if (!tw_array_reserve(&textures->copies, textures->count + FIRST_COPIES, sizeof(copy))) {
        return NULL;
    }
    copy *added = (copy *)textures->copies.items + textures->count++;
    *added = (copy){wanted};
    return added;
}

static void copy_frame(tw_shader_textures *textures, const tw_gl_pass *pass, tw_texture of, tw_area from) {
    const tw_gl *gl = pass->gl;
    if (textures->reader == 0) {
        gl->GenFramebuffers(1, &textures->reader);
    }
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, textures->reader);
    gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             tw_gl_atlas_texture(pass->atlas, of.sheet.index), 0);
    gl->BlitFramebuffer(from.x, from.y, from.x + from.width, from.y + from.height, 0, 0, from.width,
                        from.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
}

static void refresh(tw_shader_textures *textures, const tw_gl_pass *pass, copy *held,
                    const tw_sheet_data *data) {
    const tw_gl *gl = pass->gl;
    const tw_area from = data != NULL ? tw_gl_atlas_frame(pass->atlas, held->of.sheet.index, held->of.frame)
                                      : (tw_area){0, 0, 1, 1};
    gl->Disable(GL_SCISSOR_TEST);
    if (tw_gl_surface_bind(&held->surface, gl, from.width, from.height, NULL)) {
        if (data != NULL) {
            copy_frame(textures, pass, held->of, from);
        } else {
            gl->ClearColor(0, 0, 0, 0);
            gl->Clear(GL_COLOR_BUFFER_BIT);
        }
        const int filter = data != NULL && tw_draw_list_smooths(pass->list, data) ? GL_LINEAR : GL_NEAREST;
        const int wrap = held->of.wrap == TW_WRAP_REPEAT   ? GL_REPEAT
                         : held->of.wrap == TW_WRAP_MIRROR ? GL_MIRRORED_REPEAT
                                                           : GL_CLAMP_TO_EDGE;
        gl->BindTexture(GL_TEXTURE_2D, held->surface.texture);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    }
    gl->Enable(GL_SCISSOR_TEST);
    gl->BindFramebuffer(GL_FRAMEBUFFER, pass->surface != NULL ? pass->surface->framebuffer : 0);
}

void tw_shader_textures_bind(tw_shader_textures *textures, const tw_gl_pass *pass,
                             const tw_texture *texture) {
    const tw_draw_list *list = pass->list;
    const tw_sheet_data *data = NULL;
    for (size_t i = 0; i < list->sheet_count; i++) {
        data = list->sheets[i].index == texture->sheet.index ? list->sheets[i].data : data;
    }
    tw_texture wanted = *texture;
    wanted.frame = data != NULL ? tw_wrap_frame(texture->frame, data->frame_count) : 0;
    copy *held = find_copy(textures, wanted);
    if (held != NULL) {
        const uint32_t revision = data != NULL ? data->revision : 1;
        const bool is_target = data != NULL && data->bitmap.pixels == NULL;
        if (held->revision != revision ||
            (is_target && (held->used != textures->frame || held->runs != list->runs))) {
            refresh(textures, pass, held, data);
        }
        held->revision = revision;
        held->used = textures->frame;
        held->runs = list->runs;
    }
    pass->gl->BindTexture(GL_TEXTURE_2D, held != NULL ? held->surface.texture : 0);
}

void tw_shader_textures_free(tw_shader_textures *textures, const tw_gl *gl) {
    for (size_t i = 0; i < textures->count; i++) {
        tw_gl_surface_free(&((copy *)textures->copies.items)[i].surface, gl);
    }
    gl->DeleteFramebuffers(1, &textures->reader);
    tw_array_free(&textures->copies);
}
