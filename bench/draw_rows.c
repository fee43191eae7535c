/* Runs each drawing workload on the engine and its peers in turn, and checks that they drew the same picture.
 */
#include "bench.h"
#include "draw.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TURNS = 4, ROUNDS_IN_TURN = 5, PIXELS = TARGET_WIDTH * TARGET_HEIGHT, MAX_ENTRANTS = 4 };
enum { GL_ANY_SAMPLES_PASSED = 0x8C2F, GL_QUERY_WAIT = 0x8E13 };

/* How far a peer's picture may be from ours, as the mean over all colour bytes. SDL's software renderer puts
 * a turned sprite up to a pixel or two from its place. */
#define USUAL_TOLERANCE 2.0
#define TURNED_TOLERANCE 8.0

typedef struct Row {
    const char *name;
    Workload work;
    int threads; /* If not zero, the peer is ourselves on one thread, and the clock is the wall's. */
    int fewer;   /* If not zero, the peer is ourselves with this many sprites. */
} Row;

static const Row ROWS[] = {
    {"soft-blend", {10000}},
    {"soft-tint", {10000, .tinted = true}},
    {"soft-turn", {10000, .turned = true}},
    {"soft-sparse", {1000, .sparse = true}},
    {"soft-threads", {10000, .turned = true}, .threads = 2},
    {"soft-8", {10000, .side = 8}},
    {"soft-256", {40, .side = 256}},
    {"soft-sheets", {2000, .sheets = 64}},
    {"soft-opaque", {1000, .opaque = true}},
    {"soft-add", {2000, .additive = true}},
    {"soft-flip", {2000, .flipped = true}},
    {"soft-scale", {2000, .scaled = true}},
    {"soft-scale-linear", {2000, .scaled = true, .linear = true}},
    {"soft-turn-linear", {2000, .turned = true, .linear = true}},
    {"soft-million", {1000000, .tinted = true, .additive = true, .side = 8}, .fewer = 10000},
    {"gl-sprite", {100000, .tinted = true, .turned = true, .gl = true}},
    {"gl-batch", {100000, .tinted = true, .turned = true, .gl = true, .batched = true}},
    {"gl-sheets", {100000, .tinted = true, .turned = true, .sheets = 64, .gl = true}},
    {"gl-million", {1000000, .tinted = true, .turned = true, .gl = true}, .fewer = 10000},
};

typedef struct Entrant {
    const Painter *painter;
    int threads;
    double least;
    tw_color *picture;
    unsigned draw_calls;
} Entrant;

#define GL_CALL(name, parameters) ((void(*) parameters)painter->gl_function(self, name))

/* Makes the driver take every upload and command but draw nothing, until the context is closed. */
static void skip_gl_drawing(const Painter *painter, void *self) {
    unsigned query = 0;
    GL_CALL("glGenQueries", (int, unsigned *))(1, &query);
    GL_CALL("glBeginQuery", (unsigned, unsigned))(GL_ANY_SAMPLES_PASSED, query);
    GL_CALL("glEndQuery", (unsigned))(GL_ANY_SAMPLES_PASSED);
    GL_CALL("glBeginConditionalRender", (unsigned, unsigned))(query, GL_QUERY_WAIT);
}

static bool take_turn(Entrant *entrant, const Row *row, const Scene *scene) {
    const Painter *painter = entrant->painter;
    void *self = painter->open(scene, entrant->threads);
    if (self == NULL) {
        return false;
    }
    bool is_drawn = true;
    if (entrant->picture == NULL) {
        entrant->picture = calloc(PIXELS, sizeof(tw_color));
        is_drawn = entrant->picture != NULL && painter->paint(self, scene, entrant->picture);
    }
    if (row->work.gl) {
        skip_gl_drawing(painter, self);
    }
    double (*const now)(void) = row->threads > 0 ? bench_wall_seconds : bench_cpu_seconds;
    for (int round = 0; round < ROUNDS_IN_TURN && is_drawn; round++) {
        const double start = now();
        is_drawn = painter->paint(self, scene, NULL);
        if (row->work.gl) {
            GL_CALL("glFinish", (void))();
        }
        entrant->least = fmin(entrant->least, now() - start);
    }
    if (row->work.gl) {
        GL_CALL("glEndConditionalRender", (void))();
    }
    entrant->draw_calls = painter->draw_calls != NULL ? painter->draw_calls(self) : 0;
    painter->close(self);
    return is_drawn;
}

static double mean_difference(const tw_color *a, const tw_color *b) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        sum += abs(a[i].r - b[i].r) + abs(a[i].g - b[i].g) + abs(a[i].b - b[i].b);
    }
    return sum / (3 * PIXELS);
}

/* Returns how many there are, ourselves first; zero if a peer is missing. */
static int find_entrants(const Row *row, Entrant entrants[MAX_ENTRANTS]) {
    static const char *const modules[] = {"bench_pixman.so", "bench_sdl2.so", "bench_sdl3.so"};
    int count = 0;
    if (row->threads > 0) {
        entrants[count++] = (Entrant){&our_painter, row->threads, INFINITY};
    }
    entrants[count++] = (Entrant){&our_painter, 1, INFINITY};
    for (int i = 0; i < TW_COUNT(modules) && row->threads == 0; i++) {
        void *module = dlopen(bench_beside(modules[i]), RTLD_NOW | RTLD_LOCAL);
        const Painter *painter = module != NULL ? dlsym(module, "peer_painter") : NULL;
        if (painter == NULL) {
            fprintf(stderr, "%s: a peer is missing; `make bench` installs them (%s)\n", row->name, dlerror());
            return 0;
        }
        if (painter->has_gl || !row->work.gl) {
            entrants[count++] = (Entrant){painter, 1, INFINITY};
        }
    }
    return count;
}

static bool judge(const Row *row, const Entrant *entrants, int count) {
    const double scale = row->work.gl ? 1e9 / row->work.count : 1e3;
    const char *unit = row->work.gl ? "ns" : "ms";
    const bool is_exact = row->work.gl || !(row->work.turned || row->work.scaled);
    const double tolerance = row->threads > 0 ? 0 : is_exact ? USUAL_TOLERANCE : TURNED_TOLERANCE;
    double fastest = INFINITY;
    for (const Entrant *peer = entrants + 1; peer < entrants + count; peer++) {
        const double difference = mean_difference(entrants[0].picture, peer->picture);
        fprintf(stderr, "# %s: %s takes %.2f %s; its picture differs by %.2f of 255\n", row->name,
                peer->painter->name, peer->least * scale, unit, difference);
        if (difference > tolerance) {
            fprintf(stderr, "%s: that is not the same picture\n", row->name);
            return false;
        }
        fastest = fmin(fastest, peer->least);
    }
    bench_report(row->name, entrants[0].least * scale, fastest * scale, unit);
    if (row->work.gl && row->work.sheets > 0) {
        printf("%s-calls\t%u\n", row->name, entrants[0].draw_calls);
    }
    return true;
}

/* The same work with few sprites and with many. Only the clock is of use here, so no picture is taken. */
static bool run_growth_row(const Row *row) {
    static tw_color no_picture;
    Scene many = scene_create(row->work);
    Scene few = many;
    few.work.count = row->fewer;
    Entrant large = {&our_painter, 1, INFINITY, &no_picture};
    Entrant small = large;
    bool is_sound = true;
    for (int turn = 0; turn < TURNS && is_sound; turn++) {
        is_sound = take_turn(&large, row, &many) && take_turn(&small, row, &few);
    }
    if (is_sound) {
        bench_report(row->name, large.least * 1e9 / many.work.count, small.least * 1e9 / few.work.count,
                     "ns");
    }
    scene_destroy(&many);
    return is_sound;
}

static bool run_row(const Row *row) {
    Entrant entrants[MAX_ENTRANTS];
    const int count = find_entrants(row, entrants);
    Scene scene = scene_create(row->work);
    bool is_sound = count > 0;
    for (int turn = 0; turn < TURNS * count && is_sound; turn++) {
        is_sound = take_turn(&entrants[turn % count], row, &scene);
        if (!is_sound) {
            fprintf(stderr, "%s: %s could not draw\n", row->name, entrants[turn % count].painter->name);
        }
    }
    is_sound = is_sound && judge(row, entrants, count);
    for (int i = 0; i < count; i++) {
        free(entrants[i].picture);
    }
    scene_destroy(&scene);
    return is_sound;
}

bool bench_drawing(void) {
    bool is_sound = true;
    for (int i = 0; i < TW_COUNT(ROWS); i++) {
        is_sound = (!bench_wants(ROWS[i].name) || (ROWS[i].fewer > 0 ? run_growth_row : run_row)(&ROWS[i])) &&
                   is_sound;
    }
    return is_sound;
}
