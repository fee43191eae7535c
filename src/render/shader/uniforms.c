#include "render/shader/uniforms.h"

#include <stdio.h>
#include <string.h>

#include <tickwell/debug.h>

/* WebGL 2 promises 16 texture units. It promises only 896 floats, but most cards take this many. */
enum { FIRST_UNIT = TW_UNIT_FRAMES + 1, MOST_TEXTURES = 8, MOST_FLOATS = 4096 };

typedef struct uniform_type {
    unsigned type;
    size_t floats;
    const char *name;
} uniform_type;

static const uniform_type TYPES[] = {{GL_FLOAT, 1, "float"},      {GL_FLOAT_VEC2, 2, "vec2"},
                                     {GL_FLOAT_VEC3, 3, "vec3"},  {GL_FLOAT_VEC4, 4, "vec4"},
                                     {GL_INT, 1, "int"},          {GL_BOOL, 1, "bool"},
                                     {GL_FLOAT_MAT2, 4, "mat2"},  {GL_FLOAT_MAT3, 9, "mat3"},
                                     {GL_FLOAT_MAT4, 16, "mat4"}, {GL_SAMPLER_2D, 0, "sampler2D"}};

static const uniform_type *type_of(const tw_program_uniform *uniform) {
    for (int i = 0; i < TW_COUNT(TYPES); i++) {
        if (TYPES[i].type == uniform->type) {
            return &TYPES[i];
        }
    }
    return NULL;
}

/* NULL if there is none. */
static const char *fault_of(const tw_program_uniforms *uniforms, const tw_program_uniform *uniform,
                            int textures) {
    if (type_of(uniform) == NULL || uniform->location < 0 ||
        (uniform->type == GL_SAMPLER_2D && uniform->length > 1)) {
        return "can't be set: use float, int, bool, vec2 to vec4, mat2 to mat4, an array of those, or "
               "sampler2D";
    }
    if (type_of(uniform)->floats * (size_t)uniform->length > MOST_FLOATS) {
        return "is too long: an array holds at most 4096 numbers";
    }
    return uniforms->count == TW_MAX_UNIFORMS || textures > MOST_TEXTURES
               ? "is one too many: a shader has at most 64, of which 8 may be textures"
               : NULL;
}

bool tw_program_uniforms_find(tw_program_uniforms *uniforms, const tw_gl *gl, unsigned program,
                              const char *path, const tw_shader_file *file, tw_error *error) {
    int count = 0;
    int textures = 0;
    uniforms->count = 0;
    uniforms->checked = 0;
    gl->GetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (int i = 0; i < count; i++) {
        tw_program_uniform uniform = {0};
        gl->GetActiveUniform(program, (unsigned)i, sizeof uniform.name, NULL, &uniform.length, &uniform.type,
                             uniform.name);
        if (strncmp(uniform.name, "tw_", 3) == 0 || strncmp(uniform.name, "gl_", 3) == 0) {
            continue;
        }
        uniform.location = gl->GetUniformLocation(program, uniform.name);
        char *index = strrchr(uniform.name, '[');
        if (index != NULL && strcmp(index, "[0]") == 0) {
            *index = '\0';
            uniform.is_array = true;
        }
        textures += uniform.type == GL_SAMPLER_2D;
        const char *fault = fault_of(uniforms, &uniform, textures);
        if (fault != NULL) {
            return tw_fail(error, "%s:%d: the uniform \"%s\" %s", path,
                           tw_shader_file_find(file, uniform.name), uniform.name, fault);
        }
        uniforms->all[uniforms->count++] = uniform;
    }
    return true;
}

static bool is_first_warning(tw_uniform *given, const tw_shader_file *file) {
    const bool is_first = given->told != file->hash;
    given->told = file->hash;
    return is_first;
}

/* One that the file declares and never reads is no mistake, though the program lacks it. */
static void check_names(tw_program_uniforms *uniforms, tw_game_shader *shader,
                        const tw_shader_binding *binding) {
    for (size_t i = 0; i < binding->value_count; i++) {
        if (binding->values[i] == 0 || (uniforms->checked >> i & 1) != 0) {
            continue;
        }
        uniforms->checked |= (uint64_t)1 << i;
        tw_uniform *given = &shader->uniforms[i];
        bool is_known = tw_shader_file_declares(binding->file, given->name);
        char names[256] = "";
        for (int k = 0; k < uniforms->count; k++) {
            const size_t used = strlen(names);
            snprintf(names + used, sizeof names - used, "%s%s", k == 0 ? "; it uses " : ", ",
                     uniforms->all[k].name);
            is_known = is_known || strcmp(uniforms->all[k].name, given->name) == 0;
        }
        if (!is_known && is_first_warning(given, binding->file)) {
            tw_warn("%s: it has no uniform \"%s\"%s", shader->entry->asset.path, given->name, names);
        }
    }
}

static bool fits(const tw_program_uniform *uniform, const tw_uniform_value *value) {
    const size_t floats = type_of(uniform)->floats;
    if (value->kind == TW_VALUE_TEXTURE || uniform->type == GL_SAMPLER_2D) {
        return value->kind == TW_VALUE_TEXTURE && uniform->type == GL_SAMPLER_2D;
    }
    if (value->kind == TW_VALUE_COLORS) {
        return uniform->type == GL_FLOAT_VEC3 || uniform->type == GL_FLOAT_VEC4;
    }
    /* A driver may cut an array short where the shader stops reading it, so too many are not held against it.
     */
    return value->count % floats == 0 && (uniform->is_array || value->count <= floats);
}

/* NULL if the game has given none that fits. */
static const tw_uniform_value *find_value(const tw_program_uniform *uniform, const tw_draw_list *list,
                                          tw_game_shader *shader, const tw_shader_binding *binding) {
    size_t i = 0;
    while (i < binding->value_count && strcmp(shader->uniforms[i].name, uniform->name) != 0) {
        i++;
    }
    if (i == binding->value_count || binding->values[i] == 0) {
        return NULL;
    }
    const tw_uniform_value *value = (const void *)(list->data + binding->values[i]);
    if (fits(uniform, value)) {
        return value;
    }
    if (is_first_warning(&shader->uniforms[i], binding->file)) {
        char numbers[32];
        snprintf(numbers, sizeof numbers, "%lu number%s", (unsigned long)value->count,
                 value->count == 1 ? "" : "s");
        tw_warn("%s:%d: the uniform \"%s\" is of type %s, but the game gives it %s",
                shader->entry->asset.path, tw_shader_file_find(binding->file, uniform->name), uniform->name,
                type_of(uniform)->name,
                value->kind == TW_VALUE_TEXTURE  ? "a texture"
                : value->kind == TW_VALUE_COLORS ? "a colour"
                                                 : numbers);
    }
    return NULL;
}

static void set_numbers(const tw_gl *gl, const tw_program_uniform *uniform, const tw_uniform_value *value) {
    union {
        float floats[MOST_FLOATS];
        int ints[MOST_FLOATS];
    } numbers;
    const bool drops_alpha =
        value != NULL && value->kind == TW_VALUE_COLORS && uniform->type == GL_FLOAT_VEC3;
    for (size_t i = 0; i < type_of(uniform)->floats * (size_t)uniform->length; i++) {
        const size_t from = drops_alpha ? i + i / 3 : i;
        const float number = value != NULL && from < value->count ? value->floats[from] : 0;
        if (uniform->type == GL_INT) {
            numbers.ints[i] = tw_to_int(number);
        } else {
            numbers.floats[i] = number;
        }
    }
    switch (uniform->type) {
    case GL_INT:
        gl->Uniform1iv(uniform->location, uniform->length, numbers.ints);
        break;
    case GL_FLOAT_VEC2:
        gl->Uniform2fv(uniform->location, uniform->length, numbers.floats);
        break;
    case GL_FLOAT_VEC3:
        gl->Uniform3fv(uniform->location, uniform->length, numbers.floats);
        break;
    case GL_FLOAT_VEC4:
        gl->Uniform4fv(uniform->location, uniform->length, numbers.floats);
        break;
    case GL_FLOAT_MAT2:
        gl->UniformMatrix2fv(uniform->location, uniform->length, false, numbers.floats);
        break;
    case GL_FLOAT_MAT3:
        gl->UniformMatrix3fv(uniform->location, uniform->length, false, numbers.floats);
        break;
    case GL_FLOAT_MAT4:
        gl->UniformMatrix4fv(uniform->location, uniform->length, false, numbers.floats);
        break;
    default:
        gl->Uniform1fv(uniform->location, uniform->length, numbers.floats);
        break;
    }
}

void tw_program_uniforms_set(tw_program_uniforms *uniforms, const tw_gl_pass *pass, tw_game_shader *shader,
                             const tw_shader_binding *binding, tw_shader_textures *textures) {
    const tw_gl *gl = pass->gl;
    check_names(uniforms, shader, binding);
    int unit = FIRST_UNIT;
    for (const tw_program_uniform *uniform = uniforms->all; uniform < uniforms->all + uniforms->count;
         uniform++) {
        const tw_uniform_value *value = find_value(uniform, pass->list, shader, binding);
        if (uniform->type != GL_SAMPLER_2D) {
            set_numbers(gl, uniform, value);
            continue;
        }
        gl->ActiveTexture(GL_TEXTURE0 + (unsigned)unit);
        tw_shader_textures_bind(textures, pass, value != NULL ? &value->texture : &(tw_texture){0});
        gl->ActiveTexture(GL_TEXTURE0 + TW_UNIT_PICTURE);
        gl->Uniform1i(uniform->location, unit++);
    }
}
