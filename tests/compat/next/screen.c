/* A game: a canvas that widens, cursors, links and dropped files. */
#include "../0.1/expect.h"

static void start(tw_sim *sim) {
    static const tw_cursor_picture_desc sight = TW_CURSOR_PICTURE_INIT(.path = "sight", .hot_spot = {1, 1});
    tw_set_cursor_picture(sim, TW_ANY_PLAYER, &sight);
    tw_set_cursor_picture(sim, 0, &TW_CURSOR_PICTURE(.path = "sight", .frame = 1, .scale = 2));
    tw_set_player_cursor(sim, 0, TW_CURSOR_HAND);
    tw_capture_mouse(sim, 0, true);
    EXPECT(!tw_mouse_is_captured(sim, 0));
    EXPECT(tw_open_link(sim, 0, "https://example.com"));
}

static void update(tw_sim *sim) {
    tw_dropped_file file;
    EXPECT(!tw_dropped_file_at(sim, 0, &file) && TW_MAX_SHARED_DROP_SIZE < TW_MAX_DROPPED_SIZE);
    EXPECT(tw_canvas_size(sim).x == 100 && tw_player_safe_area(sim, 0).x == -25);
}

static void draw(tw_gfx *gfx) {
    EXPECT(tw_screen_area(gfx).width == 150 && tw_safe_area(gfx).x == -25);
    puts("passed");
}

TW_GAME(int, .width = 100, .height = 50, .widens = true, .drops = TW_DROPS(.shares_online = true),
        .start = start, .update = update, .draw = draw)
