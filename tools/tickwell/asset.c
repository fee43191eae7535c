#include "asset.h"

#include <string.h>

#include "base/text.h"
#include "formats/picture.h"
#include "platform/file.h"

#define MAX_FILE_SIZE ((size_t)INT32_MAX)

/* Gives the value of `--name VALUE` or `--name=VALUE`, and moves `index` past it. */
static const char *take_value(int count, char **arguments, int *index) {
    const char *equals = strchr(arguments[*index], '=');
    return equals != NULL ? equals + 1 : ++*index < count ? arguments[*index] : "";
}

static bool parse_value(int count, char **arguments, int *index, const char *need, int *value,
                        tw_error *error) {
    const char *text = take_value(count, arguments, index);
    uint64_t number = 0;
    if (!tw_text_to_count(text, &number) || number > INT32_MAX) {
        return tw_fail(error, "%s, not \"%s\"", need, text);
    }
    *value = (int)number;
    return true;
}

static bool is_option(const char *word, const char *name) {
    const size_t length = strlen(name);
    return strncmp(word, name, length) == 0 && (word[length] == '\0' || word[length] == '=');
}

bool tw_asset_request_parse(int count, char **arguments, int path_count, tw_asset_request *wanted,
                            tw_error *error) {
    int found = 0;
    bool options = true;
    bool ok = true;
    for (int i = 0; i < count && ok; i++) {
        const char *word = arguments[i];
        if (!options || word[0] != '-') {
            ok = found < path_count || tw_fail(error, "\"%s\" is an argument too many", word);
            wanted->paths[found++ % 2] = word;
        } else if (strcmp(word, "--") == 0) {
            options = false;
        } else if (path_count == 2 && is_option(word, "--frame")) {
            ok = parse_value(count, arguments, &i, "--frame needs a frame's number, counted from 0",
                             &wanted->frame, error);
        } else if (path_count == 2 && is_option(word, "--time")) {
            ok = parse_value(count, arguments, &i, "--time needs a whole number of milliseconds",
                             &wanted->time, error);
        } else if (path_count == 2 && is_option(word, "--animation")) {
            wanted->animation = take_value(count, arguments, &i);
            ok = wanted->animation[0] != '\0' || tw_fail(error, "--animation needs a name");
        } else {
            ok = tw_fail(error, "there is no option \"%s\"", word);
        }
    }
    if (ok && found < path_count) {
        tw_fail(error, "the name of the file to %s is missing", found == 0 ? "read" : "write");
        return false;
    }
    return ok;
}

static bool decode(const char *path, const tw_buffer *file, int frame, tw_loaded_asset *loaded,
                   tw_error *error) {
    loaded->type = tw_file_identify(file->bytes, file->size);
    if (tw_aseprite_matches(file->bytes, file->size)) {
        return tw_aseprite_decode(path, file->bytes, file->size, frame, &loaded->sprite, error);
    }
    /* By its name alone, a picture or a sound is no model. */
    const bool is_other = loaded->type.format != NULL && strcmp(loaded->type.format, "tga") != 0;
    if (!is_other && tw_model_format(path, file) != NULL) {
        loaded->type.kind = TW_FILE_PICTURE;
        return tw_model_import(NULL, path, file, &loaded->model, NULL, error);
    }
    const bool is_map = tw_map_asset_matches(path, file);
    if (!is_map && tw_format_for(loaded->type, loaded->type.kind, path, file->size, error) == NULL) {
        return false;
    }
    if (frame > 0) {
        return tw_fail(error, "%s: there is no frame %d; only Aseprite files and models have several", path,
                       frame);
    }
    if (is_map) {
        loaded->type.kind = TW_FILE_PICTURE;
        return tw_map_asset_load(path, file, &loaded->map, error);
    }
    if (loaded->type.kind == TW_FILE_SOUND) {
        return tw_sound_decode(path, file->bytes, file->size, &loaded->pcm, error);
    }
    bool ok = tw_picture_decode(path, file->bytes, file->size, &loaded->sprite.sheet, error);
    loaded->sprite.width = loaded->sprite.sheet.width;
    loaded->sprite.height = loaded->sprite.sheet.height;
    return ok;
}

void tw_loaded_asset_free(tw_loaded_asset *loaded) {
    tw_aseprite_free(&loaded->sprite);
    tw_pcm_free(&loaded->pcm);
    tw_map_asset_free(&loaded->map);
    tw_model_free(&loaded->model);
}

bool tw_loaded_asset_open(const char *path, int frame, tw_loaded_asset *loaded, tw_error *error) {
    tw_buffer file = {0};
    loaded->type.kind = TW_FILE_PICTURE;
    bool ok = tw_is_archive_path(path) ? tw_model_open(path, &loaded->model, error)
                                       : tw_file_read(path, MAX_FILE_SIZE, &file, error) &&
                                             decode(path, &file, frame, loaded, error);
    tw_buffer_free(&file);
    if (!ok) {
        tw_loaded_asset_free(loaded);
    }
    return ok;
}
