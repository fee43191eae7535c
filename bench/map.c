/* The rows `map-draw`, `map-list` and `map-load`. No peer reads Tiled's maps, so each compares a map of 4096
 * by 4096 cells with a small one. The large one repeats the small one, so both show the same picture. */
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include <tickwell/tickwell.h>

#include "formats/format.h"
#include "formats/tmx.h"
#include "render/render.h"

enum { LARGE = 4096, MIDDLING = 512, SMALL = 64, TILE = 16, TILES = 64, ROUNDS = 20, FRAMES = 10, LOADS = 3 };
enum { WIDTH = 640, HEIGHT = 360 };

typedef struct Easel {
    tw_backend *backend;
    tw_renderer *renderer;
    tw_gfx *gfx;
    tw_sheet_data sheet;
} Easel;

static const tw_map_format *format(void) {
    return tw_format_require("tmx", "", NULL);
}

/* Keeps the least time for a cell, in `seconds`. */
static tw_map_data *load(int side, int times, double *seconds) {
    tw_buffer text = {0};
    tw_buffer_print(
        &text,
        "<map width='%d' height='%d' tilewidth='%d' tileheight='%d'><tileset firstgid='1' "
        "tilewidth='%d' tileheight='%d'><image source='t.png'/></tileset><layer><data encoding='csv'>",
        side, side, TILE, TILE, TILE, TILE);
    for (int i = 0; i < side * side; i++) {
        const int tile = 10 + (i % SMALL * 7 + i / side % SMALL * 13) % (TILES - 10);
        tw_buffer_append(&text, (char[]){(char)('0' + tile / 10), (char)('0' + tile % 10), ','}, 3);
    }
    tw_buffer_print(&text, "</data></layer></map>");
    tw_map_data *data = NULL;
    *seconds = INFINITY;
    for (int i = 0; i < times; i++) {
        format()->destroy(data);
        const double start = bench_cpu_seconds();
        data = format()->decode("bench.tmx", (tw_bytes){text.bytes, text.size}, (tw_map_files){0}, NULL);
        *seconds = fmin(*seconds, (bench_cpu_seconds() - start) / side / side);
    }
    tw_buffer_free(&text);
    if (data != NULL) {
        data->pictures->sheet = TW_FIRST_ASSET_SHEET;
    }
    return data;
}

static const tw_sheet_data *only_sheet(void *user, uint32_t index) {
    (void)index;
    return user;
}

static bool easel_open(Easel *e) {
    const tw_game game = {.width = WIDTH, .height = HEIGHT, .pixel_perfect = true};
    e->backend = tw_backend_create_headless(NULL);
    if (e->backend == NULL || !tw_bitmap_create(&e->sheet.bitmap, TILES * TILE, TILE, NULL) ||
        !tw_cut_sheet(&e->sheet, &(tw_cut){.width = TILE}, NULL) ||
        !e->backend->open_window(e->backend, &(tw_window_desc){"Bench", WIDTH, HEIGHT, WIDTH, HEIGHT},
                                 NULL)) {
        return false;
    }
    for (int i = 0; i < TILES * TILE * TILE; i++) {
        e->sheet.bitmap.pixels[i] = TW_RGB(i * 997);
    }
    e->sheet.revision = 1;
    e->renderer = tw_renderer_create_soft(e->backend, 1, NULL);
    e->gfx = tw_gfx_create(&game, (tw_sheet_source){&e->sheet, .get = only_sheet}, NULL);
    return e->renderer != NULL && e->gfx != NULL;
}

static void easel_close(Easel *e) {
    tw_gfx_destroy(e->gfx);
    tw_sheet_free(&e->sheet);
    if (e->renderer != NULL) {
        e->renderer->destroy(e->renderer);
    }
    if (e->backend != NULL) {
        e->backend->destroy(e->backend);
    }
}

/* Each frame is in another part of the large map, so its cells are not in the processor's cache. */
static const tw_draw_list *list_frame(Easel *e, const tw_map *map, int frame) {
    const int copies = map->cells.width / SMALL;
    const tw_vec2 copy = {(float)(frame * 37 % copies), (float)(frame * 11 / 3 % copies)};
    const tw_vec2 within = {400 + (float)(frame % 200) * 1.1f, 300 + (float)(frame % 200) * 2.1f};
    tw_gfx_begin(e->gfx, NULL, 0, 1);
    tw_set_camera(e->gfx, &(tw_camera){tw_vec2_add(tw_vec2_scale(copy, SMALL * TILE), within)});
    tw_draw_map(e->gfx, map, NULL);
    return tw_gfx_end(e->gfx);
}

static bool look_alike(Easel *e, tw_map_data *const maps[2]) {
    tw_bitmap shots[2] = {{0}};
    const bool alike = e->renderer->draw(e->renderer, list_frame(e, &maps[0]->map, 10), &shots[0], NULL) &&
                       e->renderer->draw(e->renderer, list_frame(e, &maps[1]->map, 10), &shots[1], NULL) &&
                       memcmp(shots[0].pixels, shots[1].pixels, sizeof(tw_color) * WIDTH * HEIGHT) == 0;
    tw_bitmap_destroy(&shots[0]);
    tw_bitmap_destroy(&shots[1]);
    return alike;
}

static void time_frames(Easel *e, tw_map_data *const maps[2], const char *row, bool renders) {
    double least[2] = {INFINITY, INFINITY};
    for (int turn = 0; turn < 2 * ROUNDS; turn++) {
        const double start = bench_cpu_seconds();
        for (int frame = 0; frame < FRAMES; frame++) {
            const tw_draw_list *list = list_frame(e, &maps[turn % 2]->map, turn / 2 * FRAMES + frame);
            if (renders) {
                e->renderer->draw(e->renderer, list, NULL, NULL);
            }
        }
        least[turn % 2] = fmin(least[turn % 2], (bench_cpu_seconds() - start) / FRAMES);
    }
    bench_report(row, least[0] * 1e6, least[1] * 1e6, "us");
}

bool bench_maps(void) {
    if (!bench_wants("map-draw") && !bench_wants("map-list") && !bench_wants("map-load")) {
        return true;
    }
    double seconds[3];
    tw_map_data *const maps[] = {load(LARGE, LOADS, &seconds[0]), load(SMALL, 1, &seconds[1]),
                                 load(MIDDLING, ROUNDS, &seconds[2])};
    Easel easel = {0};
    const bool ok = maps[0] != NULL && maps[1] != NULL && maps[2] != NULL && easel_open(&easel) &&
                    look_alike(&easel, maps);
    if (!ok) {
        fprintf(stderr, "map: the maps did not load, or did not give the same picture\n");
    }
    if (ok && bench_wants("map-draw")) {
        time_frames(&easel, maps, "map-draw", true);
    }
    if (ok && bench_wants("map-list")) {
        time_frames(&easel, maps, "map-list", false);
    }
    if (ok && bench_wants("map-load")) {
        bench_report("map-load", seconds[0] * 1e9, seconds[2] * 1e9, "ns");
    }
    easel_close(&easel);
    for (int i = 0; i < TW_COUNT(maps); i++) {
        format()->destroy(maps[i]);
    }
    return ok;
}
