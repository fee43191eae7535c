/* The uniforms of a linked program, and how the game's values reach them. */
#ifndef TW_RENDER_SHADER_UNIFORMS_H
#define TW_RENDER_SHADER_UNIFORMS_H

#include "render/shader/shaders.h"
#include "render/shader/textures.h"

typedef struct tw_program_uniform {
    char name[TW_MAX_UNIFORM_NAME];
    int location;
    unsigned type;
    int length; /* One unless it is an array. */
    bool is_array;
} tw_program_uniform;

/* The author's own, less those that the driver has found no use for. */
typedef struct tw_program_uniforms {
    tw_program_uniform all[TW_MAX_UNIFORMS];
    int count;
    uint64_t checked; /* A bit for each of the game's names that has been looked for in the file. */
} tw_program_uniforms;

/* Fails if the program has a uniform that a game can't set. */
bool tw_program_uniforms_find(tw_program_uniforms *uniforms, const tw_gl *gl, unsigned program,
                              const char *path, const tw_shader_file *file, tw_error *error);
/* Sets every uniform of the program in use, to the binding's value or to zero. */
void tw_program_uniforms_set(tw_program_uniforms *uniforms, const tw_gl_pass *pass, tw_game_shader *shader,
                             const tw_shader_binding *binding, tw_shader_textures *textures);

#endif
