/* `tickwell asset info`: describes a file. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "asset.h"
#include "command.h"
#include "font_info.h"
#include "slot_info.h"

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

static void print_terrains(const tw_tileset *tileset) {
    for (int i = 0; i < tileset->wang_set_count; i++) {
        const tw_wang_set *set = &tileset->wang_sets[i];
        print_name("wang set", set->name);
        printf(", %s, %d tiles\n",
               set->places == TW_EDGE_PLACES     ? "edge"
               : set->places == TW_CORNER_PLACES ? "corner"
                                                 : "mixed",
               set->tile_count);
        for (int color = 1; color <= set->color_count; color++) {
            print_name("terrain", set->colors[color].name);
            printf(tw_wang_meet(set, (unsigned)color, (unsigned)color) ? "\n" : ", no tiles\n");
        }
    }
}

static void print_tileset(const tw_map_data *data) {
    const tw_tileset *tileset = data->tilesets[0];
    int count = 0;
    int shaped = 0;
    for (uint32_t id = 0; id < tileset->count; id++) {
        const tw_tile_data *tile = tw_tileset_tile(tileset, id);
        count += tile != NULL;
        shaped += tile != NULL && tile->info.shapes.count > 0;
    }
    printf("kind: tileset\nformat: tsx\ntile width: %d\ntile height: %d\n", data->grid.width,
           data->grid.height);
    printf("tiles: %d\ntiles with shapes: %d\n", count, shaped);
    print_terrains(tileset);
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
    for (int i = 0; i < data->tileset_count; i++) {
        print_terrains(data->tilesets[i]);
    }
}

static tw_outcome info(int count, char **arguments, tw_error *error) {
    tw_asset_request wanted = {0};
    tw_loaded_asset loaded = {0};
    if (!tw_asset_request_parse(count, arguments, 1, &wanted, error)) {
        return TW_WRONG_CALL;
    }
    const char *extension = strrchr(wanted.paths[0], '.');
    if (extension != NULL && strcmp(extension, ".slot") == 0) {
        return tw_slot_file_print(wanted.paths[0], print_name, error) ? TW_DONE : TW_FAILED;
    }
    if (tw_is_font_file(wanted.paths[0])) {
        return tw_font_file_print(wanted.paths[0], print_name, error) ? TW_DONE : TW_FAILED;
    }
    if (!tw_loaded_asset_open(wanted.paths[0], TW_ALL_FRAMES, &loaded, error)) {
        return TW_FAILED;
    }
    if (loaded.model.format != NULL) {
        tw_model_asset_print(&loaded.model, print_name);
    } else if (loaded.map.data != NULL) {
        (loaded.map.data->is_tileset ? print_tileset : print_map)(loaded.map.data);
    } else if (loaded.type.kind == TW_FILE_SOUND) {
        printf("kind: sound\nformat: %s\n", loaded.type.format);
        print_sound(&loaded.pcm);
    } else {
        printf("kind: picture\nformat: %s\n", loaded.type.format);
        print_picture(&loaded.sprite);
    }
    tw_loaded_asset_free(&loaded);
    return TW_DONE;
}

const tw_command tw_command_asset_info = {
    "asset info", "FILE", "Describes a picture, a sound, a font, a map or a model, in `key: value` lines.",
    "The whole file is decoded, so success means that a game can load it.\n"
    "Pictures: PNG, JPEG, TGA, BMP and Aseprite. Sounds: WAV and Ogg Vorbis. Maps: TMX and TSX.\n"
    "Models: OBJ, glTF, GLB, 3DS, MD3 and BSP, also inside an archive: pak0.pk3/maps/dm1.bsp.\n"
    "Fonts: TTF, OTF, TTC and BMFont, with each face's weights, and a pixel font's own size.\n"
    "It also lists the fields of a saved game, NAME.slot.\n",
    info};
