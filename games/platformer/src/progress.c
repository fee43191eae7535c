/* The saved game: each level's best time and most gems. Finishing a level opens the next. */
#include "state.h"

#include <stdio.h>

typedef struct {
    char text[32];
} Key;

static Key key_of(int level, const char *name) {
    Key key;
    (void)snprintf(key.text, sizeof key.text, "level%d_%s", level + 1, name);
    return key;
}

static int32_t saved_up_to(const tw_sim *sim, Key key, int32_t most) {
    const int64_t value = tw_saved_int(sim, key.text, 0);
    return value >= 0 && value <= most ? (int32_t)value : 0;
}

const char *level_title(const tw_sim *sim, int level) {
    return tw_property_text(tw_map_named(sim, ASSETS[FIRST_MAP + level].path, NULL).properties, "title", "");
}

Record saved_record(const tw_sim *sim, int level) {
    return (Record){saved_up_to(sim, key_of(level, "gems"), GEMS_PER_LEVEL),
                    saved_up_to(sim, key_of(level, "ticks"), INT32_MAX)};
}

int furthest_level(const tw_sim *sim) {
    int level = 0;
    while (level < LEVEL_COUNT - 1 && saved_record(sim, level).time > 0) {
        level++;
    }
    return level;
}

bool save_result(tw_sim *sim, const World *world) {
    const Record best = saved_record(sim, world->level);
    const Key gems = key_of(world->level, "gems");
    const Key ticks = key_of(world->level, "ticks");
    if (world->gems > best.gems) {
        tw_save_int(sim, gems.text, world->gems);
    }
    if (best.time == 0 || world->time < best.time) {
        tw_save_int(sim, ticks.text, world->time);
    }
    return world->time < best.time;
}

void keep_within_tables(State *state) {
    World *world = &state->world;
    state->chosen_level = tw_clamp_int(state->chosen_level, 0, LEVEL_COUNT - 1);
    world->level = tw_clamp_int(world->level, 0, LEVEL_COUNT - 1);
    TW_LIST_EACH (Enemy, enemy, &world->enemies) {
        enemy->kind = tw_clamp_int(enemy->kind, 0, ENEMY_KINDS - 1);
    }
    TW_LIST_EACH (Fixture, fixture, &world->fixtures) {
        fixture->kind = tw_clamp_int(fixture->kind, 0, FIXTURE_KINDS - 1);
    }
    TW_LIST_EACH (Incident, incident, &world->incidents) {
        incident->kind = tw_clamp_int(incident->kind, 0, INCIDENT_KINDS - 1);
    }
}
