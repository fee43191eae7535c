/* `tickwell asset`: shows what the engine's own loaders make of a file. */
#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "command.h"
#include "formats/aseprite.h"
#include "formats/format.h"
#include "formats/picture.h"
#include "formats/sound.h"
#include "map.h"
#include "model.h"
#include "platform/file.h"
#include "platform/os.h"

#define MAX_FILE_SIZE ((size_t)INT32_MAX)

typedef struct request {
    const char *paths[2];
    int frame;
    int time; /* In milliseconds. */
    const char *animation;
} request;

typedef struct asset {
    tw_file_type type;
    tw_aseprite sprite; /* Of a still picture, only the sheet and the size. */
    tw_pcm pcm;
    tw_map_asset map;
    tw_model_data model; /* It has a format if it is one. */
} asset;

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

static bool parse(int count, char **arguments, int path_count, request *wanted, tw_error *error) {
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

static bool decode(const char *path, const tw_buffer *file, int frame, asset *loaded, tw_error *error) {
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

static void unload(asset *loaded) {
    tw_aseprite_free(&loaded->sprite);
    tw_pcm_free(&loaded->pcm);
    tw_map_asset_free(&loaded->map);
    tw_model_free(&loaded->model);
}

static bool load(const char *path, int frame, asset *loaded, tw_error *error) {
    tw_buffer file = {0};
    loaded->type.kind = TW_FILE_PICTURE;
    bool ok = tw_is_archive_path(path) ? tw_model_open(path, &loaded->model, error)
                                       : tw_file_read(path, MAX_FILE_SIZE, &file, error) &&
                                             decode(path, &file, frame, loaded, error);
    tw_buffer_free(&file);
    if (!ok) {
        unload(loaded);
    }
    return ok;
}

/* A name from a file must not break the line, or steer the terminal. */
static void print_name(const char *key, const char *name) {
    printf("%s: ", key);
    for (; *name != '\0'; name++) {
        putchar((unsigned char)*name < ' ' ? '?' : *name);
    }
}

static void print_animation(const tw_aseprite *sprite) {
    static const char *const directions[] = {"forward", "reverse", "ping-pong", "ping-pong reverse"};
    printf("layers: %d\ndurations:", sprite->layer_count);
    for (int i = 0; i < sprite->frame_count; i++) {
        printf(" %d", sprite->durations[i]);
    }
    printf("\ntags: %d\n", sprite->tag_count);
    for (int i = 0; i < sprite->tag_count; i++) {
        const tw_aseprite_tag *tag = &sprite->tags[i];
        print_name("tag", tag->name);
        printf(", frames %d to %d, %s", tag->first, tag->last, directions[tag->direction]);
        printf(tag->repeats > 0 ? ", %d times\n" : "\n", tag->repeats);
    }
    for (int i = 0; i < sprite->slice_count; i++) {
        const tw_aseprite_slice *key = &sprite->slices[i];
        print_name("slice", key->name);
        printf(", from frame %d, %dx%d at %d %d", key->frame, key->bounds.width, key->bounds.height,
               key->bounds.x, key->bounds.y);
        if (key->center.width > 0) {
            printf(", centre %dx%d at %d %d", key->center.width, key->center.height, key->center.x,
                   key->center.y);
        }
        printf(key->has_pivot ? ", pivot %d %d\n" : "\n", key->pivot_x, key->pivot_y);
    }
}

static void print_picture(const tw_aseprite *sprite) {
    printf("width: %d\nheight: %d\nframes: %d\n", sprite->width, sprite->height,
           sprite->frame_count > 0 ? sprite->frame_count : 1);
    if (sprite->frame_count > 0) {
        print_animation(sprite);
    }
}

static void print_sound(const tw_pcm *pcm) {
    size_t count = pcm->frames * (size_t)pcm->channels;
    double peak = 0;
    double energy = 0;
    for (size_t i = 0; i < count; i++) {
        double sample = pcm->samples[i];
        peak = fmax(peak, fabs(sample));
        energy += sample * sample;
    }
    printf("rate: %d\nchannels: %d\nframes: %d\n", pcm->rate, pcm->channels, (int)pcm->frames);
    printf("seconds: %.3f\npeak: %.6f\nrms: %.6f\n", (double)pcm->frames / pcm->rate, peak,
           count > 0 ? sqrt(energy / (double)count) : 0);
}

static void print_map(const tw_map_data *data) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    static const char *const kinds[] = {"tiles", "objects", "image", "group"};
    const tw_map *map = &data->map;
    printf("kind: map\nformat: tmx\norientation: %s\ninfinite: %s\n", orientations[map->orientation],
           data->infinite ? "yes" : "no");
    printf("columns: %d\nrows: %d\ntile width: %d\ntile height: %d\n", map->cells.width, map->cells.height,
           data->grid.width, data->grid.height);
    printf("width: %.0f\nheight: %.0f\n", (double)map->bounds.width, (double)map->bounds.height);
    printf("tilesets: %d\nobjects: %d\nlayers: %d\n", data->tileset_count, map->objects.count,
           map->layer_count);
    for (int i = 0; i < map->layer_count; i++) {
        print_name("layer", map->layers[i].name);
        printf(", %s%s\n", kinds[map->layers[i].kind], map->layers[i].visible ? "" : ", hidden");
    }
}

static tw_outcome info(int count, char **arguments, tw_error *error) {
    request wanted = {0};
    asset loaded = {0};
    if (!parse(count, arguments, 1, &wanted, error)) {
        return TW_WRONG_CALL;
    }
    if (!load(wanted.paths[0], TW_ALL_FRAMES, &loaded, error)) {
        return TW_FAILED;
    }
    if (loaded.model.format != NULL) {
        tw_model_asset_print(&loaded.model, print_name);
    } else if (loaded.map.data != NULL) {
        print_map(loaded.map.data);
    } else if (loaded.type.kind == TW_FILE_SOUND) {
        printf("kind: sound\nformat: %s\n", loaded.type.format);
        print_sound(&loaded.pcm);
    } else {
        printf("kind: picture\nformat: %s\n", loaded.type.format);
        print_picture(&loaded.sprite);
    }
    unload(&loaded);
    return TW_DONE;
}

static bool encode(const request *wanted, asset *loaded, tw_buffer *bytes, tw_error *error) {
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
    request wanted = {0};
    asset loaded = {0};
    if (!parse(count, arguments, 2, &wanted, error)) {
        return TW_WRONG_CALL;
    }
    if (!load(wanted.paths[0], wanted.frame, &loaded, error)) {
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
    unload(&loaded);
    return outcome;
}

const tw_command tw_command_asset_info = {
    "asset info", "FILE", "Describes a picture, a sound, a map or a model, in `key: value` lines.",
    "The whole file is decoded, so success means that a game can load it.\n"
    "Pictures: PNG, JPEG, TGA, BMP and Aseprite. Sounds: WAV and Ogg Vorbis. Maps: TMX.\n"
    "Models: OBJ, glTF, GLB, 3DS, MD3 and BSP, also inside an archive: pak0.pk3/maps/dm1.bsp.\n",
    info};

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
