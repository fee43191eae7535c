/* Plays the roguelite from a slot that can't be trusted, for the fuzzer and for the seeded damage. */
#ifndef TEST_SLOTS_PLAYING_H
#define TEST_SLOTS_PLAYING_H

#include <stdio.h>
#include <stdlib.h>

enum { ENEMIES = 8 };

#include "handling.h"
#include "rogue.h"

/* Reads all that its counts and offsets lead to. */
static inline uint32_t look_around(tw_sim *sim) {
    const Rogue *rogue = tw_state(sim);
    uint32_t sum = (uint32_t)strlen(tw_string_text(sim, rogue->hero.name));
    TW_VECTOR_EACH (const uint32_t, kill, sim, &rogue->hero.kills) {
        sum += *kill;
    }
    TW_DICTIONARY_EACH (const uint32_t, count, sim, &rogue->hero.bag) {
        sum += *count + (uint32_t)strlen(tw_dictionary_key(sim, &rogue->hero.bag, count));
    }
    TW_LIST_EACH (const tw_vec2, spark, &rogue->sparks) {
        sum += spark->x > 0;
    }
    TW_GRID_EACH_CHUNK(chunk, sim, &rogue->scent) {
        sum += *tw_grid_get(sim, &rogue->scent, chunk.x, chunk.y);
    }
    tw_ref scroll = rogue->hero.scrolls;
    for (int i = 0; i < 64 && tw_ref_size(sim, scroll) >= sizeof(Link); i++) {
        scroll = ((const Link *)tw_ref_at(sim, scroll))->next;
    }
    return sum + rogue->hero.is_cursed + (tw_state_at(sim, rogue->map) != NULL);
}

/* Whether it loads, as all of state or as the hero. If so, what comes of it must save and load again. */
static inline bool play_from(tw_bytes file, tw_error *error) {
    tw_sim *sim = tw_sim_create(&rogue_game, 1, NULL);
    Rogue *rogue = tw_state(sim);
    tw_slot_load_struct(sim, "a", &rogue->hero);
    tw_slot_load(sim, "a");
    answer_with(sim, "a", false, file);
    answer_with(sim, "a", true, file);
    tw_sim_step(sim);
    const bool loaded = tw_slot_loaded(sim, "a") || tw_fail(error, "%s", tw_slot_error(sim));
    for (int tick = 0; loaded && tick < 30; tick++) {
        look_around(sim);
        tw_sim_step(sim);
    }
    if (loaded) {
        tw_slot_save(sim, "b");
        tw_slot_load(sim, "b");
        tw_sim_step(sim);
        if (!tw_slot_loaded(sim, "b")) {
            fprintf(stderr, "a state that came from a slot did not survive another: %s\n",
                    tw_slot_error(sim));
            abort();
        }
    }
    tw_sim_destroy(sim);
    return loaded;
}

#endif
