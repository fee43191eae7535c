/* What the drawing tests share: sheets made in memory, and a tw_gfx with a headless window and a renderer. */
#ifndef TEST_STUDIO_H
#define TEST_STUDIO_H

#include "support/support.h"

#include "render/render.h"
#include "render/soft/kernels.h"

enum { MAX_TEST_SHEETS = 80, MAX_TEST_FRAMES = 16 };

typedef struct studio_desc {
    int width, height;
    int window_width, window_height; /* The canvas's if zero. */
    bool pixel_perfect;
    tw_color background;
    bool gl;
    int threads;               /* One if zero. */
    const tw_kernels *kernels; /* The fastest if NULL. */
} studio_desc;

typedef struct studio {
    tw_gfx *gfx;
    tw_backend *backend;
    tw_renderer *renderer;
    tw_sheet_data sheets[MAX_TEST_SHEETS];
    tw_area frames[MAX_TEST_SHEETS][MAX_TEST_FRAMES];
    bool evicted[MAX_TEST_SHEETS];
    int sheet_count;
    tw_bitmap picture;
} studio;

/* Starts a frame in screen coordinates. Only an emulated target may lack GL, which ends the test. */
studio *studio_open(studio_desc desc);
void studio_close(studio *room);

/* A clear sheet of `count` frames side by side, for the caller to paint before it is drawn. */
tw_sheet studio_add_sheet(studio *room, int frame_width, int frame_height, int count, tw_filter filter);
tw_sheet_data *studio_sheet(studio *room, tw_sheet sheet);
/* One frame, with a letter for each texel (see color_of) and a space between rows. */
tw_sheet studio_add_letters(studio *room, const char *rows, tw_filter filter);

/* Draws the frame into `picture`, and starts the next one. */
void studio_shoot(studio *room);
tw_color studio_pixel(const studio *room, int x, int y);

/* r, g, b, y and w are opaque and pure; '.' is black in a picture and clear in a sheet. */
tw_color color_of(char letter);
/* Shoots, and compares the picture's top left corner with rows of letters. */
#define assert_picture(room, rows) check_picture((room), (rows), __FILE__, __LINE__)
#define assert_color(actual, hex, tolerance) check_color((actual), (hex), (tolerance), __FILE__, __LINE__)

void check_picture(studio *room, const char *rows, const char *file, int line);
void check_color(tw_color actual, uint32_t hex, int tolerance, const char *file, int line);
/* The largest difference in red, green or blue. */
int color_distance(tw_color a, tw_color b);

#endif
