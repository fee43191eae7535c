/* The least window program, for seeing what it links. */
#include <tickwell/tickwell.h>

int main(void) {
    tw_color pixel = TW_RED;
    tw_window *window = tw_window_open(&(tw_window_config){.kind = TW_WINDOW_PIXELS});
    while (tw_window_next_frame(window)) {
        tw_window_put_pixels(window, &(tw_bitmap){&pixel, 1, 1});
    }
    return tw_window_close(window);
}
