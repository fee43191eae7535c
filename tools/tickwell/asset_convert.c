/* `tickwell asset convert`: writes a file as PNG or WAV. */
#include <errno.h>
#include <string.h>

#include "asset.h"
#include "base/text.h"
#include "command.h"
#include "formats/picture.h"
#include "platform/file.h"
#include "platform/os.h"

static bool encode(const tw_asset_request *wanted, tw_loaded_asset *loaded, tw_buffer *bytes,
                   tw_error *error) {
    const bool is_model = loaded->model.format != NULL;
    if (!is_model && loaded->map.data == NULL && wanted->time > 0) {
        return tw_fail(error, "%s: --time is only for maps and models", wanted->paths[0]);
    }
    if (!is_model && wanted->animation != NULL) {
        return tw_fail(error, "%s: --animation is only for models", wanted->paths[0]);
    }
    const tw_model_moment moment = {wanted->animation, wanted->frame, wanted->time};
    if (is_model && !tw_model_asset_draw(&loaded->model, moment, &loaded->sprite.sheet, error)) {
        return tw_fail_in(wanted->paths[0], error);
    }
    if (loaded->map.data != NULL &&
        !tw_map_asset_draw(&loaded->map, wanted->time, &loaded->sprite.sheet, error)) {
        return tw_fail_in(wanted->paths[0], error);
    }
    if (loaded->type.kind == TW_FILE_PICTURE) {
        return tw_png_encode(&loaded->sprite.sheet, bytes, error);
    }
    uint8_t header[TW_WAV_HEADER_SIZE];
    tw_wav_header(&loaded->pcm, header);
    tw_buffer_append(bytes, header, sizeof header);
    tw_buffer_append(bytes, loaded->pcm.samples,
                     loaded->pcm.frames * (size_t)loaded->pcm.channels * sizeof(float));
    return !bytes->failed || tw_fail(error, "not enough memory to encode the sound");
}

/* A name that promises another format would mislead whatever opens the file. */
static bool check_extension(const char *path, tw_file_kind kind, tw_error *error) {
    static const char *const known[] = {".png",      ".jpg",  ".jpeg", ".tga", ".bmp",  ".gif", ".ase",
                                        ".aseprite", ".wav",  ".ogg",  ".mp3", ".flac", ".tmx", ".tsx",
                                        ".obj",      ".gltf", ".glb",  ".3ds", ".md3",  ".bsp", ".pk3"};
    const char *right = kind == TW_FILE_SOUND ? ".wav" : ".png";
    const char *extension = strrchr(path, '.');
    for (int i = 0; extension != NULL && i < TW_COUNT(known); i++) {
        if (tw_text_same(extension, known[i]) && !tw_text_same(extension, right)) {
            return tw_fail(error, "%s: a %s can only be written as %s", path,
                           kind == TW_FILE_SOUND ? "sound" : "picture", right);
        }
    }
    return true;
}

/* Writes beside the target and renames, so that it is either whole or as it was. */
static bool replace_file(const char *path, const tw_buffer *bytes, tw_error *error) {
    tw_os_file_info existing;
    if (tw_os_stat(path, &existing) && existing.folder) {
        return tw_fail(error, "%s: it is a folder", path);
    }
    /* Renaming would put a plain file in the place of a device. */
    if (strncmp(path, "/dev/", 5) == 0 && strncmp(path, "/dev/shm/", 9) != 0) {
        return tw_file_write(path, bytes->bytes, bytes->size, error);
    }
    char draft[TW_MAX_PATH];
    if (snprintf(draft, sizeof draft, "%s.%08x.part", path, (unsigned)tw_os_entropy()) >= (int)sizeof draft) {
        return tw_fail(error, "%s: the path is too long", path);
    }
    FILE *file = tw_os_open(draft, "wb", NULL);
    if (file == NULL) {
        return tw_fail(error, "%s: can't write it: %s", path, strerror(errno));
    }
    bool ok = fwrite(bytes->bytes, 1, bytes->size, file) == bytes->size ||
              tw_fail(error, "%s: can't write it: %s", path, strerror(errno));
    ok = ok && tw_os_sync(file, path, error);
    fclose(file);
    if (!ok || !tw_os_rename(draft, path, error)) {
        tw_os_remove(draft, NULL);
        return false;
    }
    return true;
}

static tw_outcome convert(int count, char **arguments, tw_error *error) {
    tw_asset_request wanted = {0};
    tw_loaded_asset loaded = {0};
    if (!tw_asset_request_parse(count, arguments, 2, &wanted, error)) {
        return TW_WRONG_CALL;
    }
    if (!tw_loaded_asset_open(wanted.paths[0], wanted.frame, &loaded, error)) {
        return TW_FAILED;
    }
    tw_buffer bytes = {0};
    tw_outcome outcome = TW_WRONG_CALL;
    if (check_extension(wanted.paths[1], loaded.type.kind, error)) {
        outcome = encode(&wanted, &loaded, &bytes, error) && replace_file(wanted.paths[1], &bytes, error)
                      ? TW_DONE
                      : TW_FAILED;
    }
    tw_buffer_free(&bytes);
    tw_loaded_asset_free(&loaded);
    return outcome;
}

const tw_command tw_command_asset_convert = {
    "asset convert", "IN OUT [--frame N] [--time MS] [--animation NAME]",
    "Writes a picture, a map or a model as PNG, or a sound as WAV, as the engine reads it.",
    "A picture gets 8 bits a channel and straight alpha. A sound gets unclipped float samples, at its own\n"
    "rate and channel count. A map is drawn at 1:1 on a transparent ground. A model is framed to fit\n"
    "800x600 pixels, and a level is seen from its start; either may be inside an archive, as in\n"
    "pak0.pk3/maps/dm1.bsp. OUT is replaced only once it is complete.\n\n"
    "  --frame N          Which frame of an Aseprite file or a model, counted from 0. The default is 0.\n"
    "                     An MD3 has frames of its own, and other models have 30 to the second.\n"
    "  --time MS          How far a map's or a model's animations have come. The default is 0.\n"
    "  --animation NAME   Which of a model's animations. The default is its first.\n",
    convert};
