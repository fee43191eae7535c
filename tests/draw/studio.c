#include "studio.h"

#include <stdlib.h>
#include <string.h>

#include "render/soft/soft.h"

static const tw_sheet_data *get_sheet(void *user, uint32_t index) {
    studio *room = user;
    index -= TW_FIRST_ASSET_SHEET;
    if (index >= (uint32_t)room->sheet_count) {
        return NULL;
    }
    room->evicted[index] = false;
    return &room->sheets[index];
}

static uint32_t resident_revision(void *user, uint32_t index) {
    const studio *room = user;
    index -= TW_FIRST_ASSET_SHEET;
    return room->evicted[index] ? 0 : room->sheets[index].revision;
}

static void begin_frame(studio *room) {
    tw_gfx_begin(room->gfx, NULL, 0, 1);
    tw_set_screen(room->gfx);
}

static tw_renderer *create_renderer(tw_backend *backend, const studio_desc *desc, tw_error *error) {
    const int threads = desc->threads > 0 ? desc->threads : 1;
    if (desc->gl) {
        return tw_renderer_create_gl(backend, error);
    }
    return desc->kernels != NULL ? tw_renderer_create_soft_with(backend, threads, desc->kernels, error)
                                 : tw_renderer_create_soft(backend, threads, error);
}

studio *studio_open(studio_desc desc) {
    tw_error error;
    tw_backend *backend = tw_backend_create_headless(&error);
    assert_non_null(backend);
    const tw_window_desc window = {.title = "Test",
                                   .width = desc.width,
                                   .height = desc.height,
                                   .window_width = desc.window_width > 0 ? desc.window_width : desc.width,
                                   .window_height = desc.window_height > 0 ? desc.window_height : desc.height,
                                   .gl = desc.gl};
    if (!backend->open_window(backend, &window, &error)) {
        backend->destroy(backend);
        assert_true(desc.gl);
#ifdef TEST_CROSS_COMPILED
        does_not_apply(error.message);
#else
        fail_msg("%s", error.message);
#endif
        return NULL;
    }
    studio *room = tw_alloc(sizeof *room);
    room->backend = backend;
    room->renderer = create_renderer(backend, &desc, &error);
    if (room->renderer == NULL) {
        fail_msg("%s", error.message);
    }
    const tw_game game = {.width = desc.width,
                          .height = desc.height,
                          .pixel_perfect = desc.pixel_perfect,
                          .background = desc.background};
    room->gfx = tw_gfx_create(
        &game, (tw_sheet_source){.user = room, .get = get_sheet, .resident = resident_revision}, NULL);
    assert_non_null(room->gfx);
    begin_frame(room);
    return room;
}

void studio_close(studio *room) {
    tw_bitmap_destroy(&room->picture);
    for (int i = 0; i < room->sheet_count; i++) {
        tw_bitmap_destroy(&room->sheets[i].bitmap);
    }
    tw_gfx_destroy(room->gfx);
    room->renderer->destroy(room->renderer);
    room->backend->destroy(room->backend);
    tw_free(room, sizeof *room);
}

tw_sheet studio_add_sheet(studio *room, int frame_width, int frame_height, int count, tw_filter filter) {
    assert_true(room->sheet_count < MAX_TEST_SHEETS && count <= MAX_TEST_FRAMES);
    const int slot = room->sheet_count++;
    for (int i = 0; i < count; i++) {
        room->frames[slot][i] = (tw_area){i * frame_width, 0, frame_width, frame_height};
    }
    room->sheets[slot] =
        (tw_sheet_data){.frames = room->frames[slot], .frame_count = count, .filter = filter, .revision = 1};
    assert_true(tw_bitmap_create(&room->sheets[slot].bitmap, frame_width * count, frame_height, NULL));
    return (tw_sheet){(uint32_t)slot + TW_FIRST_ASSET_SHEET};
}

tw_sheet_data *studio_sheet(studio *room, tw_sheet sheet) {
    return &room->sheets[sheet.index - TW_FIRST_ASSET_SHEET];
}

tw_color color_of(char letter) {
    return TW_RGBA(strchr("ryw", letter) ? 255 : 0, strchr("gyw", letter) ? 255 : 0,
                   strchr("bw", letter) ? 255 : 0, letter == '.' ? 0 : 255);
}

tw_sheet studio_add_letters(studio *room, const char *rows, tw_filter filter) {
    const size_t width = strcspn(rows, " ");
    const tw_sheet sheet =
        studio_add_sheet(room, (int)width, (int)((strlen(rows) + 1) / (width + 1)), 1, filter);
    for (tw_color *pixel = studio_sheet(room, sheet)->bitmap.pixels; *rows != '\0'; rows++) {
        if (*rows != ' ') {
            *pixel++ = color_of(*rows);
        }
    }
    return sheet;
}

void studio_shoot(studio *room) {
    tw_error error;
    tw_bitmap_destroy(&room->picture);
    if (!room->renderer->draw(room->renderer, tw_gfx_end(room->gfx), &room->picture, &error)) {
        fail_msg("%s", error.message);
    }
    room->renderer->present(room->renderer);
    begin_frame(room);
}

tw_color studio_pixel(const studio *room, int x, int y) {
    assert_true(tw_bitmap_check(&room->picture, (tw_area){x, y, 1, 1}, NULL));
    return room->picture.pixels[y * room->picture.width + x];
}

int color_distance(tw_color a, tw_color b) {
    return (int)tw_max((float)abs(a.r - b.r), tw_max((float)abs(a.g - b.g), (float)abs(a.b - b.b)));
}

static char letter_of(tw_color color) {
    for (const char *letter = ".rgbyw"; *letter != '\0'; letter++) {
        if (color_distance(color, color_of(*letter)) == 0) {
            return *letter;
        }
    }
    return '?';
}

void check_picture(studio *room, const char *rows, const char *file, int line) {
    char seen[1024] = {0};
    assert_true(strlen(rows) < sizeof seen);
    studio_shoot(room);
    const int period = (int)strcspn(rows, " ") + 1;
    for (int i = 0; rows[i] != '\0'; i++) {
        seen[i] = (char)(rows[i] == ' ' ? ' ' : letter_of(studio_pixel(room, i % period, i / period)));
    }
    _assert_string_equal(seen, rows, file, line);
}

void check_color(tw_color actual, uint32_t hex, int tolerance, const char *file, int line) {
    if (color_distance(actual, TW_RGB(hex)) > tolerance || actual.a != 255) {
        print_error("the colour is %02x%02x%02x with alpha %d, not %06x\n", actual.r, actual.g, actual.b,
                    actual.a, (unsigned)hex);
        _fail(file, line);
    }
}
