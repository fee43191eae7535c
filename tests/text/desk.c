#include "desk.h"

#include "base/hash.h"
#include "render/render.h"

enum { WIDTH = 120, HEIGHT = 40 };

tw_sim *sim;
tw_gfx *gfx;
tw_store *store;
static tw_backend *backend;
static tw_renderer *renderer;
static tw_bitmap shot;

static void begin(uint32_t tick) {
    tw_gfx_begin(gfx, sim, tick, 1);
    tw_set_screen(gfx);
}

void desk_open(tw_game game, const char *folder) {
    game.width = WIDTH;
    game.height = HEIGHT;
    sim = tw_sim_create_with_assets(&game, 1, folder, NULL);
    store = tw_sim_view_of(sim)->store;
    gfx = tw_gfx_create(&game, tw_store_sheets(store), NULL);
    backend = tw_backend_create_headless(NULL);
    assert_true(backend->open_window(backend, &(tw_window_desc){.width = WIDTH, .height = HEIGHT}, NULL));
    renderer = tw_renderer_create_soft(backend, 1, NULL);
    begin(0);
}

void desk_open_scripts(void) {
    desk_open((tw_game){.font = "scripts.ttf"}, TEXT_FIXTURES);
}

int desk_close(void **state) {
    if (sim != NULL) {
        tw_bitmap_destroy(&shot);
        renderer->destroy(renderer);
        backend->destroy(backend);
        tw_gfx_destroy(gfx);
        tw_sim_destroy(sim);
        sim = NULL;
    }
    return scratch_end(state);
}

void shoot(uint32_t tick) {
    tw_bitmap_destroy(&shot);
    assert_true(renderer->draw(renderer, tw_gfx_end(gfx), &shot, NULL));
    tw_store_end_frame(store);
    begin(tick);
}

tw_color pixel(int x, int y) {
    return shot.pixels[y * WIDTH + x];
}

static char letter_at(int x, int y) {
    const tw_color c = pixel(x, y);
    const bool is_pure = (uint8_t)(c.r + 8) < 16 && (uint8_t)(c.g + 8) < 16 && (uint8_t)(c.b + 8) < 16;
    return ".rgyb??w"[is_pure ? (c.r > 127) + 2 * (c.g > 127) + 4 * (c.b > 127) : 5];
}

const char *picture(int x, int y, int width, int height) {
    static char letters[(WIDTH + 1) * HEIGHT];
    for (int i = 0; i < (width + 1) * height; i++) {
        letters[i] =
            (char)(i % (width + 1) < width ? letter_at(x + i % (width + 1), y + i / (width + 1)) : ' ');
    }
    letters[(width + 1) * height - 1] = '\0';
    return letters;
}

const char *inks(int y) {
    static char list[4 * WIDTH];
    int size = 0;
    shoot(0);
    list[0] = '\0';
    for (const char *at = picture(0, y, WIDTH, 1); *at != '\0';) {
        const int length = (int)strspn(at, (char[]){*at, '\0'});
        size += *at != '.' ? sprintf(list + size, "%s%c%d", size > 0 ? " " : "", *at, length) : 0;
        at += length;
    }
    return list;
}

uint64_t whole_picture(uint32_t next_tick) {
    shoot(next_tick);
    return tw_hash(shot.pixels, sizeof(tw_color) * WIDTH * HEIGHT, 0);
}
