/* An OpenGL 3.3 core context with no window system, for the headless back end. */
#ifndef TW_PLATFORM_HEADLESS_OFFSCREEN_H
#define TW_PLATFORM_HEADLESS_OFFSCREEN_H

#include "platform/platform.h"

typedef struct tw_offscreen tw_offscreen;

/* Makes it current, with a default framebuffer of that size. */
tw_offscreen *tw_offscreen_create(int width, int height, tw_error *error);
void tw_offscreen_destroy(tw_offscreen *offscreen);
tw_gl_function tw_offscreen_function(tw_offscreen *offscreen, const char *name);

#endif
