#include "rules.h"

/* clang-format off */
const Rules RULES = {
    .hit_box = 0.7f,
    .ship = {.size = {19, 18}, .starts = {{0, 62}, {40, 62}}, .speed = 110, .lives = 3, .max_lives = 5,
             .gone = MILLISECONDS(2000), .invulnerable = MILLISECONDS(2000)},
    .shot = {.size = {5, 13}, .speed = 200},
    .bullet = {.size = {5, 5}, .speed = 50},
    .pickup = {.size = {13, 13}, .speed = 22},
    .nova = {.stock = 2, .max_stock = 4, .damage = 10, .shelter = MILLISECONDS(1200), .speed = 330},
    .level = {.first_threshold = 50, .warp = MILLISECONDS(3000), .boss_every = 3,
              .pace_growth = 1.3f, .max_pace = 30, .bullet_growth = 3, .max_bullet_speed = 90},
    .chain = {.window = MILLISECONDS(1800), .kills_per_step = 25, .max_multiplier = 8},
    .formation = {.first = MILLISECONDS(2000), .interval = MILLISECONDS(8000), .bonus = 3},
    .boss = {.alarm = MILLISECONDS(2500), .entrance = MILLISECONDS(2000), .rest = MILLISECONDS(1200),
             .death = MILLISECONDS(3500), .station = -44, .sway = 85, .health_growth = 0.6f},
    .gift = {.spare_points = 5, .kind_lasts = MILLISECONDS(2500)},
    .pair = {.arrivals = 1.5f, .boss_health = 1.7f, .gift_gap = 44, .rescue_lives = 1},
    .entry_speed = 40,
    .point_blank = 48,
    .flash = MILLISECONDS(70),

    .enemies = {
        /*           size      health points speed per second       spiteful from, gun */
        [DRONE]   = {{17, 15}, 1,     1,     30,   0.6f,  BLAST_SMALL,  8,  {MILLISECONDS(3000), .count = 1}},
        [CRAB]    = {{29, 24}, 5,     10,    15,   0.1f,  BLAST_MEDIUM, 7,  {MILLISECONDS(2200), .count = 1}},
        [CRUISER] = {{43, 40}, 10,    25,    6,    0.03f, BLAST_LARGE,  4,  {MILLISECONDS(2600), .count = 3,
                                                                             .spread = 0.55f}},
        [DART]    = {{15, 17}, 1,     1,     55,   0,     BLAST_SMALL,  10, {MILLISECONDS(6000), .count = 1}},
        [SPINNER] = {{16, 16}, 1,     1,     32,   0,     BLAST_SMALL,  11, {MILLISECONDS(8000), .count = 1}},
    },
    .formations = {
        [PATH_WEDGE] = {.enemy = DART,    .count = 5, .first_level = 1},
        [PATH_SNAKE] = {.enemy = SPINNER, .count = 6, .first_level = 1},
        [PATH_SWOOP] = {.enemy = DART,    .count = 7, .first_level = 2},
        [PATH_WHEEL] = {.enemy = SPINNER, .count = 8, .first_level = 3},
    },
    .weapons = {
        [SPREAD] = {MILLISECONDS(100), .damage = 1, .shots = {1, 2, 3, 4}, .gap = 5, .spread = 0.09f},
        [LANCE]  = {MILLISECONDS(170), .damage = 3, .shots = {1, 1, 2, 3}, .gap = 8, .pierces = true},
        [SEEKER] = {MILLISECONDS(200), .damage = 1, .shots = {1, 2, 3, 4}, .gap = 6, .spread = 0.3f, .turn = 3},
    },
    .bosses = {
        [DREADNOUGHT] = {.size = {112, 56}, .health = 420, .points = 50, .guns = {
            {{MILLISECONDS(1300), 1, .muzzle = {31, 12}}},
            {{MILLISECONDS(1700), 5, 0.5f, .muzzle = {0, 26}}, {MILLISECONDS(2600), 1, .muzzle = {50, 25}}},
            {{MILLISECONDS(1200), 12, TW_PI / 6, .spin = 0.26f}, {MILLISECONDS(1900), 1, .muzzle = {31, 12}}},
        }},
        [LEVIATHAN] = {.size = {96, 56}, .health = 800, .points = 300, .guns = {
            {{MILLISECONDS(1300), 5, 0.5f}},
            {{MILLISECONDS(300), 3, TW_TAU / 3, .spin = 0.47f}, {MILLISECONDS(2200), 1, .muzzle = {24, 20}}},
            {{MILLISECONDS(1000), 12, TW_PI / 6, .spin = 0.2f}, {MILLISECONDS(1500), 3, 0.14f}},
        }},
        [HALO] = {.size = {78, 78}, .health = 1100, .points = 2000, .guns = {
            {{MILLISECONDS(450), 6, TW_PI / 3, .spin = 0.3f}},
            {{MILLISECONDS(900), 14, TW_PI / 7, .spin = 0.22f}, {MILLISECONDS(1600), 1, .muzzle = {26, 0}}},
            {{MILLISECONDS(500), 6, TW_PI / 3, .spin = 0.25f}, {MILLISECONDS(750), 6, TW_PI / 3, .spin = -0.4f}},
        }},
    },
};
/* clang-format on */
