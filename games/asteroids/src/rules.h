/* The numbers of the game. Lengths are canvas units, and times are seconds. */
#ifndef RULES_H
#define RULES_H

#include <tickwell/tickwell.h>

enum { CANVAS_WIDTH = 1280, CANVAS_HEIGHT = 720 };
enum {
    MAX_SHIPS = 4,
    MAX_ROCKS = 256,
    MAX_SHOTS = 12 * MAX_SHIPS,
    MAX_SAUCERS = 4,
    MAX_BOLTS = 32,
    MAX_POWER_UPS = 32
};

typedef struct {
    float low, high;
} Range;

/** A number that power-ups, levels or losses move by `step`, as far as `limit`. */
typedef struct {
    float first, step, limit;
} Scale;

typedef struct {
    tw_rect walls;
    struct {
        float radius, turn_rate, friction, bounciness;
        Scale thrust;
    } ship;
    struct {
        Scale factor;
        float power, least_to_start, drain, recovery;
    } boost;
    struct {
        float strength, flare_time;
        Scale recovery;
    } shield;
    struct {
        float radius, speed, life;
        Scale reload;
    } shot;
    struct {
        Range radius, piece, speed, spin, kick;
        float least_radius;
        int32_t split_points;
    } rock;
    struct {
        float chance, radius, speed, refill;
    } power_up;
    struct {
        Scale rocks, pace, saucers;
        float clearance;
    } level;
    struct {
        float radius, thrust, friction, interval, arrival_distance, orbit, range, reload;
        int32_t first_level, health, points;
    } saucer;
    struct {
        float radius, speed, life, damage;
    } bolt;
    struct {
        float spacing, shelter, more_rocks, return_shield;
        Scale absence;
    } team;
} Rules;

extern const Rules RULES;

static inline float scale_at(Scale scale, int32_t steps) {
    return tw_approach(scale.first, scale.limit, scale.step * (float)steps);
}

#endif
