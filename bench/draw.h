/* The drawing workloads, and what the engine and each peer must do to run one. */
#ifndef BENCH_DRAW_H
#define BENCH_DRAW_H

#include <tickwell/bitmap.h>
#include <tickwell/math.h>

enum { TARGET_WIDTH = 1280, TARGET_HEIGHT = 720, MAX_SHEETS = 64 };

#define BACKGROUND 0x182030

typedef struct Workload {
    int count;
    bool tinted, turned;
    bool sparse; /* Sheets of 8 to 128 pixels, and some sprites off the edge; otherwise one sheet of 32. */
    int side;    /* Of the sheets, if not 32. */
    int sheets;  /* How many, if not one. */
    bool opaque, additive, flipped;
    bool scaled; /* Like the turned ones, but upright. */
    bool linear;
    bool gl;      /* Otherwise in software. */
    bool batched; /* We make one call for all. The peers have no such call. */
} Workload;

typedef struct Scene {
    Workload work;
    tw_bitmap sheets[MAX_SHEETS]; /* Square, with straight alpha. */
    int sheet_count;
    /* Sprite i is of sheet i % sheet_count. */
    tw_vec2 *middles;
    tw_vec2 *scales;
    float *angles;
    tw_color *tints;
} Scene;

Scene scene_create(Workload work);
void scene_destroy(Scene *scene);

typedef void GlFunction(void);

typedef struct Painter {
    const char *name;
    bool has_gl;
    /* NULL, after a message, if it can't. Only one painter is open at a time. */
    void *(*open)(const Scene *scene, int threads);
    void (*close)(void *self);
    /* Clears the target and draws every sprite. With `picture`, it then copies the target there. */
    bool (*paint)(void *self, const Scene *scene, tw_color *picture);
    GlFunction *(*gl_function)(void *self, const char *name);
    unsigned (*draw_calls)(void *self); /* Of the last frame. The peers don't tell. */
} Painter;

extern const Painter our_painter;
/* What each peer's module holds. */
extern const Painter peer_painter;

#endif
