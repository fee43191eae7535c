/* A game's shader becomes one program for each kind of thing that is drawn with it, when that first happens.
 */
#include <tickwell/debug.h>

#include "render/shader/program.h"
#include "render/shader/uniforms.h"

typedef struct variant {
    uint32_t shader;
    tw_gl_program program; /* The last good one. Its id is zero if there has been none. */
    int inputs;
    uint64_t tried; /* The hash of the file that was last compiled. */
    tw_program_uniforms uniforms;
} variant;

typedef struct gl_shaders {
    tw_array variants;
    size_t count;
    tw_shader_textures textures;
    bool as_es;
} gl_shaders;

static variant *find_variant(gl_shaders *self, const tw_gl *gl, uint32_t shader, const tw_gl_source *source) {
    for (size_t i = 0; i < self->count; i++) {
        variant *made = (variant *)self->variants.items + i;
        if (made->shader == shader && made->program.source == source) {
            return made;
        }
    }
    if (!tw_array_reserve(&self->variants, self->count + 1, sizeof(variant))) {
        return NULL;
    }
    if (self->count == 0) {
        self->as_es = gl->is_es || tw_gl_takes_es(gl);
    }
    variant *added = (variant *)self->variants.items + self->count++;
    added->shader = shader;
    added->program.source = source;
    return added;
}

static void compile(const gl_shaders *self, const tw_gl *gl, variant *made, tw_game_shader *shader,
                    const tw_shader_file *file) {
    const char *path = shader->entry->asset.path;
    tw_error error;
    tw_program_uniforms uniforms;
    made->tried = file->hash;
    const unsigned id = tw_shader_program_create(gl, self->as_es, made->program.source, path, file, &error);
    if (id == 0 || !tw_program_uniforms_find(&uniforms, gl, id, path, file, &error)) {
        gl->DeleteProgram(id);
        if (shader->told != file->hash && error.message[0] != '\0') {
            shader->told = file->hash;
            tw_warn("%s; %s", error.message,
                    made->program.id != 0 ? "keeping the last good version" : "drawing without it");
        }
        made->uniforms.checked = UINT64_MAX; /* The file no longer says what the program has. */
        return;
    }
    shader->told = 0;
    gl->DeleteProgram(made->program.id);
    made->program.id = id;
    made->program.view = gl->GetUniformLocation(id, TW_UNIFORM_VIEW);
    made->inputs = gl->GetUniformLocation(id, TW_UNIFORM_INPUTS);
    made->uniforms = uniforms;
    gl->UseProgram(id);
    gl->Uniform1i(gl->GetUniformLocation(id, TW_UNIFORM_FRAMES), TW_UNIT_FRAMES);
}

static bool use_binding(gl_shaders *self, const tw_gl_pass *pass, size_t offset, const tw_gl_source *source) {
    const tw_draw_list *list = pass->list;
    const tw_game_shaders *shaders = tw_module_state(list, &tw_shader_module);
    const tw_shader_binding *binding = (const void *)(list->data + offset);
    tw_game_shader *shader = tw_game_shader_at(shaders, binding->shader);
    variant *made = binding->file != NULL ? find_variant(self, pass->gl, binding->shader, source) : NULL;
    if (made != NULL && made->tried != binding->file->hash) {
        compile(self, pass->gl, made, shader, binding->file);
    }
    if (made == NULL || made->program.id == 0) {
        return false;
    }
    tw_gl_pass_use_program(pass, &(tw_draw_run){0}, &made->program);
    const float inputs[4] = {
        shaders->seconds, pass->view.size.x / tw_canvas_and(list->canvas, pass->stage.beyond).width,
        list->pixel_perfect ? 0.0f : 1.0f, tw_stage_is_uneven(&pass->stage) ? 1.0f : 0.0f};
    pass->gl->Uniform4fv(made->inputs, 1, inputs);
    tw_program_uniforms_set(&made->uniforms, pass, shader, binding, &self->textures);
    return true;
}

static bool use_shader(void *state, const tw_gl_pass *pass, const tw_draw_run *run,
                       const tw_gl_source *source) {
    return use_binding(state, pass, run->shader, source);
}

static bool use_screen_shader(void *state, const tw_gl_pass *pass) {
    tw_gl_pass window = *pass;
    window.surface = NULL;
    return use_binding(state, &window, pass->list->screen_shader, &tw_gl_sources[TW_PROGRAM_ENLARGE]);
}

static bool begin_frame(void *state, const tw_gl_pass *canvas, tw_error *error) {
    (void)error;
    tw_shader_textures_begin_frame(&((gl_shaders *)state)->textures, canvas->gl);
    return true;
}

static void release(void *state, const tw_gl *gl) {
    gl_shaders *self = state;
    for (size_t i = 0; i < self->count; i++) {
        gl->DeleteProgram(((variant *)self->variants.items)[i].program.id);
    }
    tw_shader_textures_free(&self->textures, gl);
    tw_array_free(&self->variants);
}

const tw_gl_module tw_shader_gl = {.state_size = sizeof(gl_shaders),
                                   .release = release,
                                   .begin_frame = begin_frame,
                                   .use_shader = use_shader,
                                   .use_screen_shader = use_screen_shader};
