/* A window program: its cursor, its mouse, text entry and links. */
#include "../0.1/expect.h"

int main(int argc, char **argv) {
    const tw_window_config config = {.width = 100, .height = 50, .widens = true, .takes_drops = true};
    tw_window *window = tw_window_open_with_flags(&config, argc, argv);
    tw_color dot = TW_WHITE;
    tw_window_set_cursor_picture(window, &(tw_bitmap){&dot, 1, 1}, NULL, tw_v2(0, 0));
    tw_window_set_cursor(window, TW_CURSOR_TEXT);
    tw_window_capture_mouse(window, true);
    while (tw_window_next_frame(window)) {
        tw_window_show_text_entry(window, &(tw_text_entry){.selection = "word"});
        tw_window_copy_text(window, "word");
        EXPECT(tw_screen_area(tw_window_gfx(window)).x == -25);
        EXPECT(tw_window_mouse_motion(window).x == 0 && !tw_window_open_link(window, "https://example.com"));
        puts("passed");
    }
    return tw_window_close(window);
}
