#define _DEFAULT_SOURCE
#include <sys/shm.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "platform/linux/x11.h"

static size_t size_of(const XImage *image) {
    return (size_t)image->bytes_per_line * (size_t)image->height;
}

/* A server on another machine has the extension too, and shows that it can't share only by refusing. */
static bool share_with_server(tw_x11 *x11) {
    tw_x11_pixels *pixels = &x11->window.pixels;
    int id = x11->has_shm && !x11->lost ? shmget(IPC_PRIVATE, size_of(&pixels->image), IPC_CREAT | 0600) : -1;
    if (id < 0) {
        return false;
    }
    void *address = shmat(id, NULL, 0);
    /* Linux keeps it until the last user detaches, so a crash from here on leaves nothing behind. */
    shmctl(id, IPC_RMID, NULL);
    if ((intptr_t)address == -1) {
        return false;
    }
    pixels->segment = (XShmSegmentInfo){.shmid = id, .shmaddr = address, .readOnly = True};
    tw_x11_refused(x11);
    if (!x11->shm.XShmAttach(x11->display, &pixels->segment) || tw_x11_refused(x11)) {
        TW_LOG("the display can't share memory, so pixels go through its socket");
        x11->has_shm = false;
        shmdt(address);
        return false;
    }
    pixels->image.data = address;
    pixels->image.obdata = (XPointer)&pixels->segment;
    return true;
}

static void free_image(tw_x11 *x11) {
    tw_x11_pixels *pixels = &x11->window.pixels;
    if (pixels->shared) {
        if (!x11->lost) {
            x11->shm.XShmDetach(x11->display, &pixels->segment);
        }
        shmdt(pixels->image.data);
    } else {
        tw_free(pixels->image.data, size_of(&pixels->image));
    }
    *pixels = (tw_x11_pixels){.context = pixels->context};
}

static bool create_image(tw_x11 *x11, int width, int height) {
    const int byte_order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? LSBFirst : MSBFirst;
    tw_x11_pixels *pixels = &x11->window.pixels;
    pixels->image = (XImage){
        .width = width,
        .height = height,
        .format = ZPixmap,
        .byte_order = byte_order,
        .bitmap_unit = 32,
        .bitmap_bit_order = byte_order,
        .bitmap_pad = 32,
        .depth = 24,
        .bytes_per_line = width * 4,
        .bits_per_pixel = 32,
        .red_mask = 0xFF0000,
        .green_mask = 0xFF00,
        .blue_mask = 0xFF,
    };
    x11->lib.XInitImage(&pixels->image);
    pixels->shared = share_with_server(x11);
    if (!pixels->shared) {
        pixels->image.data = tw_alloc(size_of(&pixels->image));
    }
    return pixels->image.data != NULL;
}

bool tw_x11_pixels_lock(tw_x11 *x11, tw_surface *surface, tw_error *error) {
    tw_x11_pixels *pixels = &x11->window.pixels;
    int width = x11->window.info.width;
    int height = x11->window.info.height;
    if (x11->window.id == None) {
        return tw_fail(error, "no window is open");
    }
    /* Waiting here and not in present lets the server copy while the game updates. */
    if (pixels->being_read && !x11->lost) {
        x11->lib.XSync(x11->display, False);
    }
    pixels->being_read = false;
    if (pixels->image.data == NULL || pixels->image.width != width || pixels->image.height != height) {
        free_image(x11);
        if (!create_image(x11, width, height)) {
            return tw_fail(error, "not enough memory for a window of %d by %d pixels", width, height);
        }
    }
    *surface = (tw_surface){(uint32_t *)(void *)pixels->image.data, width, height, width};
    return true;
}

void tw_x11_pixels_present(tw_x11 *x11) {
    tw_x11_pixels *pixels = &x11->window.pixels;
    if (pixels->image.data == NULL || x11->lost) {
        return;
    }
    if (pixels->context == NULL) {
        pixels->context = x11->lib.XCreateGC(x11->display, x11->window.id, 0, NULL);
    }
    if (pixels->context == NULL) {
        return;
    }
    unsigned width = (unsigned)pixels->image.width;
    unsigned height = (unsigned)pixels->image.height;
    if (pixels->shared) {
        x11->shm.XShmPutImage(x11->display, x11->window.id, pixels->context, &pixels->image, 0, 0, 0, 0,
                              width, height, False);
    } else {
        x11->lib.XPutImage(x11->display, x11->window.id, pixels->context, &pixels->image, 0, 0, 0, 0, width,
                           height);
    }
    x11->lib.XFlush(x11->display);
    pixels->being_read = pixels->shared;
}

void tw_x11_pixels_close(tw_x11 *x11) {
    free_image(x11);
    if (x11->window.pixels.context != NULL) {
        x11->lib.XFreeGC(x11->display, x11->window.pixels.context);
        x11->window.pixels.context = NULL;
    }
}
