/* The two ways to put a picture in a window: an OpenGL context, and a bitmap that GDI copies. Both are used
 * from the game's thread, and are closed when zeroed. */
#ifndef TW_PLATFORM_WINDOWS_PICTURE_H
#define TW_PLATFORM_WINDOWS_PICTURE_H

#include "platform/platform.h"
#include "platform/windows/win32.h"

typedef struct tw_wgl {
    HGLRC context;
    bool paced;
} tw_wgl;

/* Makes a 3.3 core context current. A window can be given only one in its life. */
bool tw_wgl_open(tw_wgl *gl, HDC target, bool vsync, tw_error *error);
void tw_wgl_close(tw_wgl *gl);
tw_gl_function tw_wgl_function(const char *name);

typedef struct tw_dib {
    HDC source;
    HBITMAP bitmap;
    tw_surface surface;
} tw_dib;

/* Makes `surface` ready to be written, at that size. */
bool tw_dib_lock(tw_dib *dib, int width, int height, tw_error *error);
void tw_dib_present(const tw_dib *dib, HDC target);
void tw_dib_close(tw_dib *dib);

#endif
