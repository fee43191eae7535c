/* The shape of the window that a canvas is fitted to. */
#ifndef TW_APP_WINDOW_SHAPE_H
#define TW_APP_WINDOW_SHAPE_H

#include "data/fit.h"
#include "platform/platform.h"

/* `asked` is what --window gave. If that is a phone, its density and its notch stand in for the window's. */
static inline tw_window_shape tw_window_shape_of(tw_backend *backend, tw_window_shape asked) {
    const tw_window_info window = backend->window_info(backend);
    if (asked.imitates_phone) {
        return (tw_window_shape){window.width, window.height, asked.unsafe, asked.density, true};
    }
    const tw_edges unsafe = {(float)window.unsafe.left, (float)window.unsafe.top, (float)window.unsafe.right,
                             (float)window.unsafe.bottom};
    return (tw_window_shape){window.width, window.height, unsafe, window.density};
}

#endif
