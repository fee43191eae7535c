/* A script lays several moving pictures over each other. Of those, this picks the one that says most. */
#include "base/text.h"
#include "mesh/quake.h"

typedef struct script_place {
    tw_id name;
    size_t body;
} script_place;

typedef struct stage {
    tw_quake_token picture;
    tw_finish finish;
    bool multiplies, clamps, reflects, takes_light;
} stage;

typedef struct script {
    stage first, best;
    int stage_count, best_rank;
    bool is_sky, is_hidden, two_sided, takes_light;
} script;

static tw_id id_of_name(const char *name) {
    tw_model_path plain = tw_path_stem(name);
    for (char *letter = plain.text; *letter != '\0'; letter++) {
        *letter = (char)(*letter == '\\' ? '/' : *letter >= 'A' && *letter <= 'Z' ? *letter + 32 : *letter);
    }
    return tw_id_of(plain.text);
}

static void index_scripts(tw_quake_scripts *scripts, size_t start) {
    const char *all = (const char *)scripts->text.bytes;
    const char *text = all + start;
    tw_quake_token word, name = {0};
    for (int depth = 0; tw_quake_word(&text, &word);) {
        if (word.text[0] == '{' && depth++ == 0) {
            const script_place place = {id_of_name(name.text), (size_t)(text - all)};
            tw_buffer_append(&scripts->index, &place, sizeof place);
        } else if (word.text[0] == '}') {
            depth -= depth > 0;
        } else if (depth == 0) {
            name = word;
        }
    }
}

void tw_quake_scripts_load(tw_quake_scripts *scripts, tw_import *import) {
    tw_model_path folder;
    tw_buffer names = {0};
    import->folders_above = TW_QUAKE_FOLDERS_ABOVE;
    const size_t count = tw_import_find(import, "scripts/", &folder)
                             ? tw_files_list(import->mounts, folder.text, ".shader", &names)
                             : 0;
    for (size_t i = 0; i < count; i++) {
        const size_t start = scripts->text.size;
        tw_buffer file = {0};
        const tw_model_path path = tw_path_print("%s%s", folder.text, tw_listed_name(&names, i));
        /* The zero keeps a script that lacks a brace from running into the next file. */
        if (tw_import_read(import, path.text, &file, NULL) &&
            tw_import_decode_text(import, path.text, &file, &scripts->text) &&
            tw_buffer_append(&scripts->text, "", 1)) {
            index_scripts(scripts, start);
        }
        tw_buffer_free(&file);
    }
    tw_buffer_free(&names);
}

void tw_quake_scripts_free(tw_quake_scripts *scripts) {
    tw_buffer_free(&scripts->index);
    tw_buffer_free(&scripts->text);
}

static bool is(const tw_quake_token *word, const char *text) {
    return tw_text_same(word->text, text);
}

static tw_quake_token next_word(const char **text) {
    tw_quake_token word;
    tw_quake_word(text, &word);
    return word;
}

static void read_blend(const char **text, stage *layer) {
    const tw_quake_token source = next_word(text);
    const bool is_pair = (source.text[0] | 32) == 'g';
    const tw_quake_token target = is_pair ? next_word(text) : source;
    if (layer->finish == TW_FINISH_CUTOUT || (is(&source, "gl_one") && is(&target, "gl_zero"))) {
        return;
    }
    layer->multiplies = is(&source, "filter") || is(&source, "gl_dst_color") || is(&source, "gl_zero");
    layer->finish = !layer->multiplies && (is(&target, "add") || is(&target, "gl_one") ||
                                           is(&target, "gl_one_minus_src_color"))
                        ? TW_FINISH_ADD
                        : TW_FINISH_BLEND;
}

static stage read_stage(const char **text) {
    stage layer = {0};
    for (tw_quake_token word; tw_quake_word(text, &word) && word.text[0] != '}';) {
        if (is(&word, "map") || is(&word, "clampmap") || is(&word, "animmap")) {
            layer.clamps = is(&word, "clampmap");
            if (is(&word, "animmap")) {
                next_word(text);
            }
            layer.picture = next_word(text);
        } else if (is(&word, "blendfunc")) {
            read_blend(text, &layer);
        } else if (is(&word, "alphafunc")) {
            layer.finish = TW_FINISH_CUTOUT;
        }
        layer.reflects |= is(&word, "environment");
        layer.takes_light |= is(&layer.picture, "$lightmap") || is(&word, "vertex") ||
                             is(&word, "exactvertex") || is(&word, "lightingdiffuse");
    }
    return layer;
}

static void add_stage(script *found, const stage *layer, tw_id name) {
    const char *picture = layer->picture.text;
    const int rank = picture[0] == '$' || picture[0] == '*' || picture[0] == '\0' ? 0
                     : layer->reflects                                            ? 1
                     : layer->finish == TW_FINISH_ADD                             ? 2
                     : id_of_name(picture) != name                                ? 3
                                                                                  : 4;
    if (found->stage_count++ == 0) {
        found->first = *layer;
    }
    if (rank > found->best_rank) {
        found->best = *layer;
        found->best_rank = rank;
    }
    found->takes_light |= layer->takes_light;
}

static script read_script(const char *text, tw_id name) {
    script found = {0};
    for (tw_quake_token word; tw_quake_word(&text, &word) && word.text[0] != '}';) {
        if (word.text[0] == '{') {
            const stage layer = read_stage(&text);
            add_stage(&found, &layer, name);
        } else if (is(&word, "cull")) {
            word = next_word(&text);
            found.two_sided = !is(&word, "front");
        } else if (is(&word, "skyparms")) {
            word = next_word(&text);
            found.is_sky = true;
            if (strchr(word.text, '/') != NULL) {
                snprintf(found.best.picture.text, sizeof found.best.picture.text, "%.200s_up", word.text);
                found.best_rank = 4;
            }
        }
        found.is_hidden |= is(&word, "nodraw");
    }
    return found;
}

static bool find_script(const tw_quake_scripts *scripts, const char *name, script *found) {
    const script_place *places = (const script_place *)(const void *)scripts->index.bytes;
    const tw_id id = id_of_name(name);
    for (size_t i = scripts->index.size / sizeof *places; i-- > 0;) {
        if (places[i].name == id) {
            *found = read_script((const char *)scripts->text.bytes + places[i].body, id);
            return true;
        }
    }
    return false;
}

/* A sky is infinitely far, so its picture would look wrong on a wall. It keeps the mean colour. */
static void flatten(const tw_model_data *model, tw_material *material) {
    material->color = TW_RGB(0x7890b0);
    if (material->texture != TW_NO_ROW) {
        const tw_model_texture *texture = &model->textures.rows[material->texture];
        material->color = TW_RGB(texture->texels[texture->count - 1]);
    }
    material->texture = TW_NO_ROW;
    material->finish = TW_FINISH_OPAQUE;
    material->unlit = true;
}

bool tw_quake_material(const tw_quake_scripts *scripts, tw_import *import, const char *name,
                       tw_material *material) {
    script found = {.takes_light = true};
    const bool has_script = find_script(scripts, name, &found);
    if (has_script && !found.is_sky && (found.is_hidden || found.stage_count == 0)) {
        return false;
    }
    const char *picture = has_script ? found.best.picture.text : name;
    const tw_tiling wrap = found.best.clamps ? TW_TILING_CLAMP : TW_TILING_REPEAT;
    *material = (tw_material){
        .texture = picture[0] != '\0' ? tw_import_texture(import, picture, NULL, (tw_sampling){wrap, wrap})
                                      : TW_NO_ROW,
        .finish = found.first.finish,
        .cutoff = 128,
        .one_sided = !found.two_sided,
        .unlit = !found.takes_light};
    material->color = material->texture != TW_NO_ROW ? TW_WHITE : TW_BARE_COLOR;
    if (found.first.multiplies || (material->texture == TW_NO_ROW && material->finish >= TW_FINISH_BLEND)) {
        material->color.a = 96;
    }
    if (found.is_sky) {
        flatten(import->model, material);
    }
    return true;
}
