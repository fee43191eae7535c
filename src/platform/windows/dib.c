/* Shows the software renderer's pixels through GDI, from a device-independent bitmap. */
#include "platform/windows/picture.h"

bool tw_dib_lock(tw_dib *dib, int width, int height, tw_error *error) {
    if (dib->bitmap != NULL && dib->surface.width == width && dib->surface.height == height) {
        return true;
    }
    tw_dib_close(dib);
    /* A negative height puts the top row first. */
    BITMAPINFO format = {.bmiHeader = {.biSize = sizeof format.bmiHeader,
                                       .biWidth = width,
                                       .biHeight = -height,
                                       .biPlanes = 1,
                                       .biBitCount = 32,
                                       .biCompression = BI_RGB}};
    void *pixels = NULL;
    dib->source = CreateCompatibleDC(NULL);
    dib->bitmap = CreateDIBSection(dib->source, &format, DIB_RGB_COLORS, &pixels, NULL, 0);
    if (dib->source == NULL || dib->bitmap == NULL) {
        tw_dib_close(dib);
        return tw_fail(error, "there is no memory for a picture of %d by %d pixels", width, height);
    }
    SelectObject(dib->source, dib->bitmap);
    dib->surface = (tw_surface){.pixels = pixels, .width = width, .height = height, .stride = width};
    return true;
}

void tw_dib_present(const tw_dib *dib, HDC target) {
    BitBlt(target, 0, 0, dib->surface.width, dib->surface.height, dib->source, 0, 0, SRCCOPY);
    /* GDI may put a call off, and would then copy the next frame half drawn. */
    GdiFlush();
}

void tw_dib_close(tw_dib *dib) {
    if (dib->source != NULL) {
        DeleteDC(dib->source);
    }
    if (dib->bitmap != NULL) {
        DeleteObject(dib->bitmap);
    }
    *dib = (tw_dib){0};
}
