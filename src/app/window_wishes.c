/* What a program asks of the system round its window: a cursor, the mouse, text entry and links. */
#include <string.h>

#include <tickwell/debug.h>

#include "app/window.h"
#include "base/hash.h"
#include "data/link.h"
#include "platform/os.h"

/* After each frame, since the window's size may have changed. */
static void follow_cursor(tw_window *window) {
    if (window->cursor_picture.pixels != NULL) {
        const tw_fit fit = tw_window_fit(window);
        window->cursor_source.scale = fit.inner.width / fit.canvas.x;
        tw_system_cursor_set_picture(&window->cursor, window->backend, &window->cursor_source);
    } else {
        tw_system_cursor_set_shape(&window->cursor, window->backend, window->cursor_shape);
    }
    tw_system_cursor_capture(&window->cursor, window->backend, window->captures_mouse);
}

void tw_window_set_cursor(tw_window *window, tw_cursor_shape shape) {
    if ((unsigned)shape > TW_CURSOR_HIDDEN) {
        TW_MISUSE(__func__, "there is no cursor %d", (int)shape);
    } else if (window != NULL) {
        window->follow_cursor = follow_cursor;
        window->cursor_shape = shape;
        window->cursor_picture = (tw_bitmap){0};
    }
}

void tw_window_set_cursor_picture(tw_window *window, const tw_bitmap *bitmap, const tw_area *area,
                                  tw_vec2 hot_spot) {
    if (bitmap == NULL || bitmap->pixels == NULL) {
        TW_MISUSE(__func__, "it needs a bitmap; tw_window_set_cursor goes back to a shape");
        return;
    }
    const tw_area part = area != NULL ? *area : (tw_area){0, 0, bitmap->width, bitmap->height};
    tw_error error = {"its area has no pixels"};
    if (!tw_bitmap_check(bitmap, part, &error) || part.width == 0 || part.height == 0) {
        TW_MISUSE(__func__, "%s", error.message);
        return;
    }
    const size_t row_bytes = (size_t)part.width * sizeof(tw_color);
    if (window == NULL || !tw_array_reserve(&window->cursor_pixels, (size_t)part.height, row_bytes)) {
        TW_WARN_ONCE("there is not enough memory for the cursor");
        return;
    }
    tw_color *copy = window->cursor_pixels.items;
    for (ptrdiff_t y = 0; y < part.height; y++) {
        memcpy(copy + y * part.width, bitmap->pixels + (part.y + y) * bitmap->width + part.x, row_bytes);
    }
    window->follow_cursor = follow_cursor;
    window->cursor_picture = (tw_bitmap){copy, part.width, part.height};
    window->cursor_source = (tw_cursor_source){&window->cursor_picture,
                                               {0, 0, part.width, part.height},
                                               hot_spot,
                                               .is_smooth = !window->config.pixel_perfect,
                                               .version = tw_hash(copy, row_bytes * (size_t)part.height, 0)};
}

void tw_window_capture_mouse(tw_window *window, bool captured) {
    if (window != NULL) {
        window->follow_cursor = follow_cursor;
        window->captures_mouse = captured;
    }
}

tw_vec2 tw_window_mouse_motion(const tw_window *window) {
    const tw_fit fit = tw_window_fit(window);
    return tw_vec2_scale(window->motion, fit.canvas.x / tw_max(fit.inner.width, 1));
}

void tw_window_show_text_entry(tw_window *window, const tw_text_entry *entry) {
    if (entry != NULL) {
        tw_wish_for_entry(&window->wishes, entry);
    }
}

void tw_window_copy_text(tw_window *window, const char *text) {
    if (window != NULL && window->is_open && window->backend->copy_text != NULL && text != NULL) {
        window->backend->copy_text(window->backend, text);
    }
}

bool tw_window_open_link(tw_window *window, const char *address) {
    char url[TW_MAX_LINK];
    tw_error error;
    if (!tw_link_encode(address, url, &error)) {
        TW_WARN_ONCE("%s", error.message);
        return false;
    }
    return window != NULL && window->is_open && (window->driver == NULL || !window->driver->steady_time) &&
           tw_link_guard_open(&window->links, window->backend, url, tw_os_now());
}
