/* The rows `collide-*`: all the hits among moving circles, in time for each body, which stays level if the
 * cost is linear. The peer is the faster of Chipmunk's spatial hash and its tree, which feed the same
 * tw_sweep and must find as many hits. They keep their index between ticks and sort nothing. */
#include "bench.h"

#include <float.h>
#include <stdio.h>

#include <chipmunk/chipmunk.h>

#include <tickwell/tickwell.h>

#define AREA_PER_BODY 900.0f
#define USUAL_RADIUS 4.0f
#define HASH_CELL 24.0

enum { TICKS = 6 };

typedef struct crowd {
    tw_body *bodies;
    int count;
    long hits;
} crowd;

/* Mixed sizes: each doubling of the radius is four times rarer, and one body is a third of the world wide. */
static void scatter(crowd *all, bool is_mixed) {
    tw_random random = tw_random_seeded(1);
    const float side = tw_sqrt(AREA_PER_BODY * (float)all->count);
    for (int i = 0; i < all->count; i++) {
        const float radius = is_mixed ? 2 / tw_sqrt(tw_random_float(&random, 1e-5f, 1)) : USUAL_RADIUS;
        const tw_vec2 at = tw_random_point(&random, (tw_rect){0, 0, side, side});
        all->bodies[i] = (tw_body){.shape = tw_circle(at, is_mixed && i == 0 ? side / 6 : radius),
                                   .motion = tw_random_in_circle(&random, 4),
                                   .id = i};
    }
    all->hits = 0;
}

static void search_ours(crowd *all, void *sim) {
    tw_sim_step(sim);
    tw_space *space = tw_space_create(sim, all->count);
    for (int i = 0; i < all->count; i++) {
        tw_space_add(space, &all->bodies[i]);
    }
    all->hits += tw_space_hits(space, 0, 0).count;
}

static cpBB swept_box(void *object) {
    const tw_body *body = object;
    const cpVect start = cpv(body->shape.position.x, body->shape.position.y);
    const cpVect end = cpvadd(start, cpv(body->motion.x, body->motion.y));
    return cpBBMerge(cpBBNewForCircle(start, body->shape.radius), cpBBNewForCircle(end, body->shape.radius));
}

static cpCollisionID try_pair(void *one, void *other, cpCollisionID id, void *user) {
    const tw_body *a = one;
    const tw_body *b = other;
    tw_contact contact;
    ((crowd *)user)->hits += tw_sweep(a->shape, a->motion, b->shape, b->motion, &contact);
    return id;
}

static void search_peer(crowd *all, void *index) {
    cpSpatialIndexReindexQuery(index, try_pair, all);
}

/* The fastest tick, in nanoseconds for each body. */
static double time_search(crowd *all, void (*search)(crowd *, void *), void *context) {
    double least = DBL_MAX;
    for (int tick = 0; tick < TICKS; tick++) {
        for (tw_body *body = all->bodies; body < all->bodies + all->count; body++) {
            body->shape.position = tw_vec2_add(body->shape.position, body->motion);
        }
        const double before = bench_cpu_seconds();
        search(all, context);
        const double spent = bench_cpu_seconds() - before;
        least = spent < least ? spent : least;
    }
    return least * 1e9 / all->count;
}

static double time_peer(crowd *all, bool is_mixed, cpSpatialIndex *index) {
    scatter(all, is_mixed);
    for (int i = 0; i < all->count; i++) {
        cpSpatialIndexInsert(index, &all->bodies[i], (cpHashValue)i);
    }
    const double time = time_search(all, search_peer, index);
    cpSpatialIndexFree(index);
    return time;
}

static bool compare(const char *row, crowd *all, bool is_mixed, tw_sim *sim) {
    scatter(all, is_mixed);
    const double ours = time_search(all, search_ours, sim);
    const long hits = all->hits;
    const double hash = time_peer(all, is_mixed, cpSpaceHashNew(HASH_CELL, 4 * all->count, swept_box, NULL));
    const long hash_hits = all->hits;
    const double tree = time_peer(all, is_mixed, cpBBTreeNew(swept_box, NULL));
    if (hits == 0 || hits != hash_hits || hits != all->hits) {
        fprintf(stderr, "%s: %ld hits, but Chipmunk's hash finds %ld and its tree %ld\n", row, hits,
                hash_hits, all->hits);
        return false;
    }
    fprintf(stderr, "%s: %ld hits a tick; Chipmunk's hash %.0f ns, its tree %.0f ns\n", row, hits / TICKS,
            hash, tree);
    bench_report(row, ours, hash < tree ? hash : tree, "ns");
    return true;
}

static bool run_row(int count, bool is_mixed) {
    char row[32];
    snprintf(row, sizeof row, "collide-%s%dk", is_mixed ? "mixed-" : "", count / 1000);
    if (!bench_wants(row)) {
        return true;
    }
    const tw_game game = {.state_size = 4, .scratch_size = 3 * TW_SPACE_BYTES * (uint32_t)count};
    const size_t bytes = (size_t)count * sizeof(tw_body);
    crowd all = {.bodies = tw_alloc(bytes), .count = count};
    tw_sim *sim = tw_sim_create(&game, 1, NULL);
    const bool has_memory = sim != NULL && all.bodies != NULL;
    if (!has_memory) {
        fprintf(stderr, "%s: out of memory\n", row);
    }
    const bool is_sound = has_memory && compare(row, &all, is_mixed, sim);
    tw_sim_destroy(sim);
    tw_free(all.bodies, bytes);
    return is_sound;
}

bool bench_collision(void) {
    bool is_sound = true;
    for (int is_mixed = 0; is_mixed < 2; is_mixed++) {
        for (int count = 1000; count <= 100000; count *= 10) {
            is_sound = run_row(count, is_mixed) && is_sound;
        }
    }
    return is_sound;
}
