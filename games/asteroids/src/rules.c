#include "rules.h"

const Rules RULES = {
    .walls = {-1920, -720, 3840, 1440},
    .ship = {.radius = 24,
             .turn_rate = 5,
             .friction = 1.1f, /* The part of its speed lost, per second. */
             .bounciness = 0.6f,
             .thrust = {480, 20, 720}},
    .boost = {.factor = {2.2f, 0.05f, 2.8f}, .power = 100, .least_to_start = 25, .drain = 40, .recovery = 12},
    .shield = {.strength = 200,
               .flare_time = 0.6f, /* Nothing more can hurt while it flares. */
               .recovery = {1.5f, 0.25f, 4}},
    .shot = {.radius = 5, .speed = 900, .life = 0.8f, .reload = {0.3f, 1.0f / 60, 0.1f}},
    .rock = {.radius = {55, 85},
             .piece = {0.45f, 0.75f}, /* Of the radius of the rock that split. */
             .speed = {45, 105},
             .spin = {0.2f, 1.1f},
             .kick = {25, 70}, /* The speed at which a piece leaves its rock's path. */
             .least_radius = 19,
             .split_points = 1},
    .power_up = {.chance = 0.1f, .radius = 22, .speed = 60, .refill = 0.1f},
    .level = {.rocks = {11, 3, 40},
              .pace = {1, 0.25f, 4}, /* Multiplies the speeds of rocks. */
              .saucers = {1, 1, MAX_SAUCERS},
              .clearance = 300},
    .saucer = {.radius = 34,
               .thrust = 330,
               .friction = 1.2f,
               .interval = 8,
               .arrival_distance = 900,
               .orbit = 280,
               .range = 480,
               .reload = 1.1f,
               .first_level = 3,
               .health = 4,
               .points = 150},
    .bolt = {.radius = 7, .speed = 460, .life = 1.5f, .damage = 20},
    .team = {.spacing = 110,
             .shelter = 2.5f,       /* Nothing hurts a ship for this long after it drops in. */
             .more_rocks = 0.5f,    /* The part of a level's rocks that each further ship adds. */
             .return_shield = 0.5f, /* The part of its shield that a lost ship returns with. */
             .absence = {6, 3, 18}},
};
