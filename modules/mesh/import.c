#include "mesh/import.h"

#include <stdarg.h>
#include <string.h>

#include <tickwell/debug.h>

#include "base/hash.h"
#include "base/text.h"
#include "formats/format.h"
#include "formats/picture.h"
#include "formats/reader.h"

enum { MOST_WARNINGS = 8 };

typedef struct model_format {
    const char *name, *signature;
    bool (*import)(tw_import *import, const tw_buffer *file);
} model_format;

static const model_format FORMATS[] = {
    {"glb", "glTF", tw_import_with_assimp}, {"md3", "IDP3", tw_import_md3},
    {"bsp", "IBSP", tw_import_bsp},         {"gltf", NULL, tw_import_with_assimp},
    {"obj", NULL, tw_import_with_assimp},   {"3ds", NULL, tw_import_with_assimp},
    {"skin", NULL, tw_import_md3_skin}};

static const model_format *find_format(const char *path, const tw_buffer *file) {
    const tw_reader reader = {file->bytes, file->size};
    for (int i = 0; i < TW_COUNT(FORMATS); i++) {
        if (FORMATS[i].signature != NULL && tw_reader_has(&reader, 0, FORMATS[i].signature)) {
            return &FORMATS[i];
        }
    }
    for (int i = 0; i < TW_COUNT(FORMATS); i++) {
        if (tw_name_ends(path, tw_path_print(".%s", FORMATS[i].name).text)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

const char *tw_model_format(const char *path, const tw_buffer *file) {
    const model_format *format = find_format(path, file);
    return format != NULL ? format->name : NULL;
}

bool tw_model_import(const tw_mounts *mounts, const char *path, const tw_buffer *file, tw_model_data *model,
                     tw_buffer *sources, tw_error *error) {
    const model_format *format = find_format(path, file);
    if (format == NULL) {
        return tw_fail(error, "%s: not a model in a known format (OBJ, glTF, GLB, 3DS, MD3 or BSP)", path);
    }
    tw_error cause = {"the file is empty"};
    tw_import import = {mounts, path, tw_path_folder(path), model, &cause, sources};
    model->format = format->name;
    const bool ok = file->size > 0 && format->import(&import, file) && tw_model_finish(model, &cause);
    if (ok && import.warning_count > MOST_WARNINGS) {
        tw_warn("%s: and %d more like those", path, import.warning_count - MOST_WARNINGS);
    }
    tw_buffer_free(&import.pictures);
    return ok || tw_fail(error, "%s: %s", path, cause.message);
}

void tw_import_warn(tw_import *import, const char *format, ...) {
    char text[TW_MAX_PATH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    /* A name from a file must not steer the terminal. */
    for (char *letter = text; *letter != '\0'; letter++) {
        *letter = (char)((unsigned char)*letter < ' ' ? '?' : *letter);
    }
    if (import->warning_count++ < MOST_WARNINGS) {
        tw_warn("%s: %s", import->path, text);
    }
}

static int hex_digit(char letter) {
    static const char digits[] = "0123456789abcdef";
    const char *digit = letter >= '0' ? strchr(digits, letter | 32) : NULL;
    return digit != NULL ? (int)(digit - digits) : -1;
}

/* glTF names files by URI. */
static tw_model_path unescaped(const char *name) {
    tw_model_path plain = {0};
    for (size_t length = 0; *name != '\0' && length + 1 < sizeof plain.text; name++, length++) {
        plain.text[length] = *name;
        if (name[0] == '%' && hex_digit(name[1]) >= 0 && hex_digit(name[2]) >= 0) {
            plain.text[length] = (char)(hex_digit(name[1]) * 16 + hex_digit(name[2]));
            name += 2;
        }
    }
    return plain;
}

static bool find_as_spelt(const tw_import *import, const char *name, tw_model_path *found) {
    tw_model_path folder = import->folder;
    for (int above = 0; above <= import->folders_above; above++) {
        if (tw_files_find(import->mounts, folder.text, name, found)) {
            return true;
        }
        folder = tw_path_print("%s../", folder.text);
    }
    const char *last = tw_path_name(name);
    return last[0] != '\0' && (tw_files_find(import->mounts, import->folder.text, last, found) ||
                               tw_files_find(import->mounts, import->folder.text,
                                             tw_path_print("textures/%s", last).text, found));
}

bool tw_import_find(const tw_import *import, const char *name, tw_model_path *found) {
    tw_buffer text = {0};
    if (tw_buffer_print(&text, "%s", name) && text.size > 0) {
        name = tw_text_trim((char *)text.bytes);
    }
    const bool is_found = find_as_spelt(import, name, found) ||
                          (strchr(name, '%') != NULL && find_as_spelt(import, unescaped(name).text, found));
    tw_buffer_free(&text);
    return is_found;
}

bool tw_import_read(tw_import *import, const char *path, tw_buffer *contents, tw_error *error) {
    char name[TW_MAX_NAME];
    if (import->sources != NULL && tw_name_clean(path, name, NULL)) {
        tw_buffer_append(import->sources, &(tw_id){tw_id_of(name)}, sizeof(tw_id));
    }
    return tw_files_read(import->mounts, path, contents, error);
}

bool tw_import_decode_text(tw_import *import, const char *path, const tw_buffer *file, tw_buffer *text) {
    tw_error error;
    const bool decoded = tw_text_decode_keeping_bytes(path, file->bytes, file->size, text, &error);
    if (!decoded) {
        tw_import_warn(import, "%s. It is left out.", error.message);
    }
    return decoded;
}

bool tw_import_read_text(tw_import *import, const char *name, tw_buffer *text) {
    tw_model_path path;
    tw_buffer file = {0};
    const bool ok = tw_files_find(import->mounts, import->folder.text, name, &path) &&
                    tw_import_read(import, path.text, &file, NULL) &&
                    tw_import_decode_text(import, path.text, &file, text) && text->size > 0;
    tw_buffer_free(&file);
    return ok;
}

uint32_t tw_import_bitmap(tw_import *import, const tw_bitmap *bitmap, tw_sampling sampling) {
    tw_model_texture *texture = TW_MODEL_ADD(import->model->textures, 1, NULL);
    if (texture == NULL || !tw_model_texture_fill(texture, bitmap, sampling)) {
        tw_import_warn(import, "not enough memory for a texture; drawing without it");
        return TW_NO_ROW;
    }
    return import->model->textures.count - 1;
}

/* Quake leaves the extension out, or gives one that the file does not have. */
static bool read_picture(tw_import *import, const char *name, tw_buffer *contents, tw_error *error) {
    static const char *const extensions[] = {"tga", "jpg", "png"};
    if (!tw_utf8_is_valid(name)) {
        char shown[TW_SHOWN_TEXT];
        return tw_fail(error, "%s: its name in the model is not UTF-8", tw_utf8_shown(name, shown));
    }
    tw_model_path path;
    bool is_found = tw_import_find(import, name, &path);
    for (int i = 0; !is_found && i < TW_COUNT(extensions); i++) {
        is_found = tw_import_find(import, tw_path_print("%s.%s", tw_path_stem(name).text, extensions[i]).text,
                                  &path);
    }
    return is_found ? tw_import_read(import, path.text, contents, error)
                    : tw_fail(error, "%s: not found", name);
}

typedef struct known_picture {
    uint64_t key;
    uint32_t texture;
} known_picture;

uint32_t tw_import_texture(tw_import *import, const char *name, const tw_bytes *file, tw_sampling sampling) {
    const uint64_t way = (uint64_t)sampling.across << 16 | (uint64_t)sampling.down << 8 | sampling.nearest;
    known_picture picture = {tw_hash(name, strlen(name), way), TW_NO_ROW};
    const known_picture *known = (const known_picture *)(const void *)import->pictures.bytes;
    for (size_t i = 0; i < import->pictures.size / sizeof *known; i++) {
        if (known[i].key == picture.key) {
            return known[i].texture;
        }
    }
    tw_buffer read = {0};
    tw_bitmap bitmap = {0};
    tw_error error;
    if ((file != NULL || read_picture(import, name, &read, &error)) &&
        tw_picture_decode(name, file != NULL ? file->bytes : read.bytes,
                          file != NULL ? file->size : read.size, &bitmap, &error)) {
        picture.texture = tw_import_bitmap(import, &bitmap, sampling);
    } else {
        tw_import_warn(import, "texture %s; drawing without it", error.message);
    }
    tw_bitmap_destroy(&bitmap);
    tw_buffer_free(&read);
    tw_buffer_append(&import->pictures, &picture, sizeof picture);
    return picture.texture;
}
