#include "render/shader/shaders.h"

#include <math.h>
#include <string.h>

#include <tickwell/debug.h>

#include "draw/context.h"
#include "render/soft/soft_part.h"

/* A float that counted on would make motion jerky after some hours. */
#define SECONDS_BEFORE_WRAP 3600.0

tw_shader tw_shader_named(tw_gfx *gfx, const char *path) {
    TW_ASSERT(path != NULL, "the path is NULL");
    tw_store *store = gfx->sim != NULL ? tw_store_of(gfx->sim) : NULL;
    tw_entry *entry = store != NULL ? tw_cache_entry(store, &tw_shader_kind, path) : NULL;
    tw_game_shaders *shaders = entry != NULL ? tw_module_join(gfx, &tw_shader_module) : NULL;
    if (shaders == NULL) {
        return TW_NO_SHADER;
    }
    for (uint32_t index = 1; index <= shaders->count; index++) {
        if (tw_game_shader_at(shaders, index)->entry == entry) {
            return (tw_shader){index};
        }
    }
    if (!tw_array_reserve(&shaders->shaders, (size_t)shaders->count + 1, sizeof(tw_game_shader))) {
        gfx->list.failed = true;
        return TW_NO_SHADER;
    }
    tw_game_shader_at(shaders, ++shaders->count)->entry = entry;
    return (tw_shader){shaders->count};
}

/* NULL for none. */
static tw_game_shader *find_shader(const tw_gfx *gfx, tw_shader shader) {
    const tw_game_shaders *shaders = tw_module_state(&gfx->list, &tw_shader_module);
    const uint32_t count = shaders != NULL ? shaders->count : 0;
    TW_ASSERT(shader.index <= count, "the shader, %lu, did not come from tw_shader_named",
              (unsigned long)shader.index);
    const bool known = shaders != NULL && shader.index > 0 && shader.index <= count;
    return known ? tw_game_shader_at(shaders, shader.index) : NULL;
}

static tw_shader shader_of_binding(const tw_gfx *gfx, size_t binding) {
    const void *data = binding != 0 ? (const char *)gfx->data.items + binding : NULL;
    return (tw_shader){data != NULL ? ((const tw_shader_binding *)data)->shader : 0};
}

static void renew_shader(tw_gfx *gfx) {
    tw_set_shader(gfx, shader_of_binding(gfx, gfx->shader));
}

/* Notes the shader's uniforms as they are now. Zero for no shader. */
static size_t bind(tw_gfx *gfx, tw_shader handle) {
    const tw_game_shader *shader = find_shader(gfx, handle);
    size_t offset = 0;
    tw_shader_binding *binding =
        shader != NULL
            ? tw_module_store(gfx, sizeof *binding + shader->uniform_count * sizeof(size_t), &offset)
            : NULL;
    if (binding == NULL) {
        return 0;
    }
    const tw_content *file = tw_cache_use(tw_store_of(gfx->sim), shader->entry);
    *binding = (tw_shader_binding){handle.index, (const tw_shader_file *)file, shader->uniform_count};
    for (size_t i = 0; i < shader->uniform_count; i++) {
        binding->values[i] = shader->uniforms[i].value;
    }
    tw_game_shaders *shaders = tw_module_state(&gfx->list, &tw_shader_module);
    shaders->last_used = handle.index;
    shaders->seconds = (float)fmod(tw_time(gfx), SECONDS_BEFORE_WRAP);
    gfx->list.shading_module = tw_module_place(&gfx->list, &tw_shader_module);
    gfx->renew_shader = renew_shader;
    return offset;
}

void tw_set_shader(tw_gfx *gfx, tw_shader shader) {
    gfx->shader = bind(gfx, shader);
    tw_draw_list_break(gfx);
}

void tw_set_screen_shader(tw_gfx *gfx, tw_shader shader) {
    gfx->list.screen_shader = bind(gfx, shader);
}

static tw_uniform *find_uniform(tw_game_shader *shader, const char *name) {
    for (size_t i = 0; i < shader->uniform_count; i++) {
        if (strcmp(shader->uniforms[i].name, name) == 0) {
            return &shader->uniforms[i];
        }
    }
    const size_t size = strlen(name) + 1;
    if (shader->uniform_count < TW_MAX_UNIFORMS && size <= TW_MAX_UNIFORM_NAME) {
        memcpy(shader->uniforms[shader->uniform_count].name, name, size);
        return &shader->uniforms[shader->uniform_count++];
    }
    if (!shader->has_refused_a_name) {
        shader->has_refused_a_name = true;
        tw_warn("%s: the uniform \"%s\" is not set: a shader takes at most %d names, of at most %d letters",
                shader->entry->asset.path, name, TW_MAX_UNIFORMS, TW_MAX_UNIFORM_NAME - 1);
    }
    return NULL;
}

/* Gives the value for the caller to fill, or NULL. */
static tw_uniform_value *add_value(tw_gfx *gfx, tw_shader handle, const char *name, tw_value_kind kind,
                                   const void *items, int count, size_t floats_each) {
    TW_ASSERT(name != NULL, "the uniform's name is NULL");
    TW_ASSERT(count >= 0 && (items != NULL || count == 0),
              "the values of \"%s\" are NULL, or their count is negative", name);
    tw_game_shader *shader = find_shader(gfx, handle);
    const bool is_valid = name != NULL && count >= 0 && count <= UINT16_MAX && (items != NULL || count == 0);
    tw_uniform *uniform = shader != NULL && is_valid ? find_uniform(shader, name) : NULL;
    const size_t floats = (size_t)count * floats_each;
    if (uniform == NULL ||
        tw_module_store(gfx, sizeof(tw_uniform_value) + floats * sizeof(float), &uniform->value) == NULL) {
        return NULL;
    }
    if (shader_of_binding(gfx, gfx->shader).index == handle.index) {
        renew_shader(gfx);
    }
    tw_uniform_value *value = (void *)((char *)gfx->data.items + uniform->value);
    *value = (tw_uniform_value){.kind = kind, .count = floats};
    return value;
}

static void set_floats(tw_gfx *gfx, tw_shader shader, const char *name, const void *items, int count,
                       size_t floats_each) {
    tw_uniform_value *value = add_value(gfx, shader, name, TW_VALUE_FLOATS, items, count, floats_each);
    if (value != NULL && count > 0) {
        memcpy(value->floats, items, value->count * sizeof(float));
    }
}

void tw_set_uniform(tw_gfx *gfx, tw_shader shader, const char *name, float value) {
    set_floats(gfx, shader, name, &value, 1, 1);
}

void tw_set_uniform_vec2(tw_gfx *gfx, tw_shader shader, const char *name, tw_vec2 value) {
    set_floats(gfx, shader, name, &value, 1, 2);
}

void tw_set_uniform_color(tw_gfx *gfx, tw_shader shader, const char *name, tw_color value) {
    tw_set_uniform_colors(gfx, shader, name, &value, 1);
}

void tw_set_uniform_floats(tw_gfx *gfx, tw_shader shader, const char *name, const float *values, int count) {
    set_floats(gfx, shader, name, values, count, 1);
}

void tw_set_uniform_vec2s(tw_gfx *gfx, tw_shader shader, const char *name, const tw_vec2 *values, int count) {
    set_floats(gfx, shader, name, values, count, 2);
}

void tw_set_uniform_colors(tw_gfx *gfx, tw_shader shader, const char *name, const tw_color *values,
                           int count) {
    tw_uniform_value *value = add_value(gfx, shader, name, TW_VALUE_COLORS, values, count, 4);
    for (size_t i = 0; value != NULL && i < value->count; i++) {
        value->floats[i] = (float)((const uint8_t *)values)[i] / 255;
    }
}

void tw_set_uniform_texture(tw_gfx *gfx, tw_shader shader, const char *name, const tw_texture *texture) {
    const bool has_sheet = tw_draw_list_use_sheet(gfx, texture->sheet);
    TW_ASSERT(has_sheet || texture->sheet.index == 0 || gfx->list.failed,
              "the sheet, %lu, did not come from tw_sheet_named", (unsigned long)texture->sheet.index);
    tw_uniform_value *value = add_value(gfx, shader, name, TW_VALUE_TEXTURE, NULL, 0, 0);
    if (value != NULL && has_sheet) {
        value->texture = *texture;
    }
}

static void begin_frame(tw_gfx *gfx, void *state) {
    (void)gfx;
    const tw_game_shaders *shaders = state;
    for (uint32_t index = 1; index <= shaders->count; index++) {
        tw_game_shader *shader = tw_game_shader_at(shaders, index);
        for (size_t i = 0; i < shader->uniform_count; i++) {
            shader->uniforms[i].value = 0;
        }
    }
}

static void end_pass(tw_gfx *gfx, void *state) {
    (void)state;
    tw_set_screen_shader(gfx, shader_of_binding(gfx, gfx->list.screen_shader));
}

static void release(void *state) {
    tw_array_free(&((tw_game_shaders *)state)->shaders);
}

static bool tell_of_software(void *state, const tw_soft_pass *canvas) {
    (void)state;
    tw_game_shaders *shaders = tw_module_state(canvas->list, &tw_shader_module);
    if (shaders->last_used != 0 && !shaders->has_told_of_software) {
        shaders->has_told_of_software = true;
        tw_warn("%s: the software renderer draws without shaders; --renderer gl shows them",
                tw_game_shader_at(shaders, shaders->last_used)->entry->asset.path);
    }
    return true;
}

static const tw_soft_module WITHOUT_SHADERS = {.begin_frame = tell_of_software};

const tw_draw_module tw_shader_module = {.gl = &tw_shader_gl,
                                         .soft = &WITHOUT_SHADERS,
                                         .state_size = sizeof(tw_game_shaders),
                                         .release = release,
                                         .begin_frame = begin_frame,
                                         .end_pass = end_pass};
