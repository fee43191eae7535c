/* Seeded random yards, judged by geometry of the test's own. */
#include "movement_yard.h"

#include <string.h>

enum { SIDE = 12, STRIDE = SIDE + 1, PLATFORMS = 3 };

/* Whether a point is strictly inside the solid part of a cell; `x` and `y` run from 0 to 16. */
static bool is_solid_at(char letter, double x, double y) {
    switch (letter) {
    case '#':
        return true;
    case '/':
    case 'L':
        return y > 16 - x;
    case '\\':
        return y > x;
    case 'a':
        return y > 16 - x / 2;
    case 'b':
        return y > 8 - x / 2;
    case '7':
        return y < x;
    default:
        return false;
    }
}

static char letter_at(const char *rows, int x, int y) {
    return rows[(y % SIDE + SIDE) % SIDE * STRIDE + (x % SIDE + SIDE) % SIDE];
}

static int cell_of(float coordinate) {
    return (int)tw_floor(coordinate / 16);
}

/* A box meets a cut cell only if a corner of their common part does. */
static bool is_in_wall(const char *rows, tw_rect box) {
    for (int y = cell_of(box.y); y <= cell_of(box.y + box.height); y++) {
        for (int x = cell_of(box.x); x <= cell_of(box.x + box.width); x++) {
            const tw_vec2 at = {box.x - (float)x * 16, box.y - (float)y * 16};
            const double xs[] = {tw_max(at.x, 0), tw_min(at.x + box.width, 16)};
            const double ys[] = {tw_max(at.y, 0), tw_min(at.y + box.height, 16)};
            for (int corner = 0; corner < 4 && xs[0] < xs[1] && ys[0] < ys[1]; corner++) {
                if (is_solid_at(letter_at(rows, x, y), xs[corner % 2], ys[corner / 2])) {
                    return true;
                }
            }
        }
    }
    return false;
}

static Yard *open_random_yard(tw_random *random, char *rows, const char *letters, bool fenced) {
    memset(rows, '|', (size_t)SIDE * STRIDE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const bool is_fence = fenced && (x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0);
            const int pick = is_fence ? 0 : tw_random_int(random, 0, (int)strlen(letters) - 1);
            rows[y * STRIDE + x] = letters[pick];
        }
    }
    Yard *yard = open_yard(rows);
    yard->map.wrap_x = yard->map.wrap_y = !fenced;
    return yard;
}

static tw_mover random_mover(tw_random *random, const char *rows) {
    tw_mover mover = {0};
    do {
        mover.size.x = (float)tw_random_int(random, 1, 100) / 4;
        mover.size.y = (float)tw_random_int(random, 1, 100) / 4;
        mover.position.x = (float)tw_random_int(random, 16, 16 * (SIDE - 1));
        mover.position.y = (float)tw_random_int(random, 16, 16 * (SIDE - 1));
    } while (is_in_wall(rows, tw_rect_around(mover.position, mover.size)));
    mover.gravity = tw_random_chance(random, 0.8f) ? 900.0f : 0.0f;
    mover.step_height = tw_random_chance(random, 0.3f) ? 5.0f : 0.0f;
    return mover;
}

void no_mover_is_ever_inside_a_wall(void **cmocka_state) {
    (void)cmocka_state;
    const tw_rect inside = {16, 16, 16 * (SIDE - 2), 16 * (SIDE - 2)};
    int landings = 0;
    int crushings = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        tw_random random = tw_random_seeded(seed);
        char rows[SIDE * STRIDE + 1] = "";
        const bool fenced = seed % 3 != 0;
        Yard *yard = open_random_yard(&random, rows, "##=/\\ab7Li......................", fenced);
        tw_mover mover = random_mover(&random, rows);
        tw_platform platforms[PLATFORMS] = {
            {.size = {40, 8}}, {.size = {12, 30}}, {.size = {30, 4}, .one_way = true}};
        for (int tick = 0; tick < 400; tick++) {
            for (int index = 0; index < PLATFORMS; index++) {
                const tw_vec2 swing =
                    tw_vec2_polar((float)(tick * (index + 1) + (int)seed * 9) / 25, 20 + 25 * (float)index);
                tw_move_platform(&platforms[index], tw_vec2_add(tw_rect_center(inside), swing));
            }
            if (tw_random_chance(&random, 0.15f)) {
                const float fastest = tw_random_chance(&random, 0.1f) ? 20000.0f : 400.0f;
                mover.velocity = tw_random_in_circle(&random, fastest);
                mover.drops = tw_random_chance(&random, 0.2f);
            }
            tw_move_among(yard->sim, &yard->map, &mover, platforms, PLATFORMS);
            if (is_in_wall(rows, tw_rect_around(mover.position, mover.size)) ||
                (fenced && !tw_rect_contains(inside, mover.position))) {
                fail_msg("seed %d, tick %d: the mover is in a wall, or beyond one", (int)seed, tick);
            }
            landings += mover.on_ground;
            crushings += mover.crushed;
        }
    }
    assert_true(landings > 1000 && crushings > 100);
}

static bool is_point_in_wall(const char *rows, tw_vec2 point) {
    const int x = cell_of(point.x);
    const int y = cell_of(point.y);
    return is_solid_at(letter_at(rows, x, y), point.x - (float)x * 16, point.y - (float)y * 16);
}

void rays_agree_with_marching_along_them(void **cmocka_state) {
    (void)cmocka_state;
    tw_random random = tw_random_seeded(5);
    char rows[SIDE * STRIDE + 1] = "";
    const Yard *yard = open_random_yard(&random, rows, "#/\\ab7L..............", false);
    int hits = 0;
    for (int ray = 0; ray < 500; ray++) {
        const tw_vec2 from = tw_random_in_circle(&random, 300);
        const tw_vec2 to = tw_vec2_add(from, tw_random_in_circle(&random, 80));
        tw_map_hit hit = {.time = 1};
        if (tw_map_raycast(&yard->map, from, to, &hit)) {
            hits++;
            assert_true(is_in_wall(rows, tw_rect_around(hit.point, tw_v2(0.1f, 0.1f))));
        }
        for (int step = 1; step < 200 && hit.time > 0.02f; step++) {
            assert_false(
                is_point_in_wall(rows, tw_vec2_lerp(from, to, (hit.time - 0.01f) * (float)step / 200)));
        }
    }
    assert_in_range(hits, 100, 450);
}
