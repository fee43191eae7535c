/* What the GL renderer reads of a game's shaders. A run names a binding in the list's data: a shader, and the
 * values that its uniforms had when the run was drawn. */
#ifndef TW_RENDER_SHADER_SHADERS_H
#define TW_RENDER_SHADER_SHADERS_H

#include <tickwell/shader.h>

#include "base/array.h"
#include "draw/module_items.h"
#include "render/shader/file.h"

enum { TW_MAX_UNIFORMS = 64, TW_MAX_UNIFORM_NAME = 64 };

typedef enum tw_value_kind { TW_VALUE_FLOATS, TW_VALUE_COLORS, TW_VALUE_TEXTURE } tw_value_kind;

typedef struct tw_uniform_value {
    tw_value_kind kind;
    tw_texture texture;
    size_t count; /* Of floats: four for each colour. */
    float floats[];
} tw_uniform_value;

/* A name that the game has set at some time. */
typedef struct tw_uniform {
    char name[TW_MAX_UNIFORM_NAME];
    size_t value;  /* Where its last value in this frame is in the list's data, or zero. */
    uint64_t told; /* The hash of the file as it was when this uniform last got a warning. */
} tw_uniform;

typedef struct tw_game_shader {
    tw_entry *entry;
    tw_uniform uniforms[TW_MAX_UNIFORMS];
    size_t uniform_count;
    uint64_t told; /* Likewise, for a mistake in the file. */
    bool has_refused_a_name;
} tw_game_shader;

typedef struct tw_shader_binding {
    uint32_t shader;            /* From 1. */
    const tw_shader_file *file; /* NULL if it could not be loaded. */
    size_t value_count;
    size_t values[]; /* In the order of the shader's uniforms. */
} tw_shader_binding;

typedef struct tw_game_shaders {
    tw_array shaders; /* Of tw_game_shader. */
    uint32_t count;
    uint32_t last_used; /* Zero until one is. */
    float seconds;
    bool has_told_of_software;
} tw_game_shaders;

extern const tw_draw_module tw_shader_module;
extern const struct tw_gl_module tw_shader_gl;

static inline tw_game_shader *tw_game_shader_at(const tw_game_shaders *shaders, uint32_t index) {
    return (tw_game_shader *)shaders->shaders.items + index - 1;
}

#endif
