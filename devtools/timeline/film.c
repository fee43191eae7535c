#include "timeline/film.h"

enum { FRAME_HUNDREDTHS = 3, WIDEST_CANVAS = 960, WIDEST_WINDOW = 1440, WIDEST_DOUBLED = 480 };

static int64_t hundredths_in(double seconds) {
    return (int64_t)(seconds * 100 + 0.5);
}

bool tw_film_wants(const tw_film *film, double seconds) {
    return film->gif == NULL || hundredths_in(seconds) - film->held_since >= FRAME_HUNDREDTHS;
}

/* Whole factors keep edges sharp and colours few. */
static bool open_film(tw_film *film, tw_area area, const tw_draw_list *list, tw_vec2 units, tw_error *error) {
    int widest = list != NULL ? WIDEST_CANVAS : WIDEST_WINDOW;
    int shrink = (area.width + widest - 1) / widest;
    int width = area.width / shrink;
    int height = (area.height + shrink - 1) / shrink;
    if (list != NULL && list->pixel_perfect) {
        int times = list->canvas.x <= WIDEST_DOUBLED ? 2 : 1;
        width = (int)units.x * times;
        height = (int)units.y * times;
    }
    film->gif =
        tw_bitmap_create(&film->held, width, height, error) ? tw_gif_create(width, height, error) : NULL;
    return film->gif != NULL;
}

static tw_color mean_of(const tw_bitmap *bitmap, tw_area area) {
    uint32_t sums[3] = {0};
    uint32_t count = 0;
    for (int y = area.y; y == area.y || y < area.y + area.height; y++) {
        for (int x = area.x; x == area.x || x < area.x + area.width; x++, count++) {
            tw_color color = bitmap->pixels[(ptrdiff_t)y * bitmap->width + x];
            sums[0] += color.r;
            sums[1] += color.g;
            sums[2] += color.b;
        }
    }
    return count == 1 ? TW_RGBA(sums[0], sums[1], sums[2], 255)
                      : TW_RGBA(sums[0] / count, sums[1] / count, sums[2] / count, 255);
}

static void fit(tw_bitmap *to, const tw_bitmap *from, tw_area area) {
    tw_color *pixel = to->pixels;
    for (int y = 0; y < to->height; y++) {
        int top = y * area.height / to->height;
        int height = (y + 1) * area.height / to->height - top;
        for (int x = 0, left = 0; x < to->width; x++) {
            int right = (x + 1) * area.width / to->width;
            *pixel++ = mean_of(from, (tw_area){area.x + left, area.y + top, right - left, height});
            left = right;
        }
    }
}

/* What shows, less any pixels of the game's that the window's edge cuts. */
static tw_rect picture_of(const tw_fit *fit, const tw_bitmap *window) {
    tw_edges beyond = fit->beyond;
    if (fit->box.width > window->width) {
        beyond.left = beyond.right = beyond.left - 1;
    }
    if (fit->box.height > window->height) {
        beyond.top = beyond.bottom = beyond.top - 1;
    }
    return tw_canvas_and(fit->canvas, beyond);
}

bool tw_film_add(tw_film *film, const tw_bitmap *window, const tw_draw_list *list, double seconds,
                 tw_error *error) {
    tw_area area = {0, 0, window->width, window->height};
    tw_rect units = {0};
    if (list != NULL) {
        const tw_fit placed =
            tw_draw_list_fit(list, (tw_window_shape){window->width, window->height, list->window.unsafe,
                                                     list->window.density});
        units = picture_of(&placed, window);
        area = tw_fit_area_to_pixels(&placed, units);
    }
    int64_t now = hundredths_in(seconds);
    if (film->gif == NULL ? !open_film(film, area, list, tw_rect_size(units), error)
                          : !tw_gif_add(film->gif, &film->held, (int)(now - film->held_since), error)) {
        return false;
    }
    fit(&film->held, window, area);
    film->held_since = now;
    return true;
}

bool tw_film_finish(tw_film *film, tw_buffer *file, tw_error *error) {
    bool whole =
        file == NULL || (film->gif != NULL ? tw_gif_add(film->gif, &film->held, FRAME_HUNDREDTHS, error)
                                           : tw_fail(error, "the run ended before the GIF's first frame"));
    whole = tw_gif_finish(film->gif, whole ? file : NULL, error) && whole;
    tw_bitmap_destroy(&film->held);
    *film = (tw_film){0};
    return whole;
}
