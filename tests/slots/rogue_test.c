/* A state of every kind of thing, and a large one. */
#include "support/support.h"

enum { ENEMIES = 2000, SAVED_AT = 100, PLAYED_ON = 120 };

#include "handling.h"
#include "rogue.h"

static uint64_t add(uint64_t hash, const void *bytes, size_t size) {
    return tw_hash(bytes, size, hash);
}

/* All that the game can see. The state's own hash also has where the heap put things. */
static uint64_t meaning_of(tw_sim *sim) {
    const Rogue *rogue = tw_state(sim);
    const char *name = tw_string_text(sim, rogue->hero.name);
    uint64_t hash = add(tw_tick(sim) + ((uint64_t)tw_scene_ticks(sim) << 32), name, strlen(name));
    hash = add(hash, tw_rng(sim), sizeof(tw_random));
    hash = add(hash, tw_scene_state(sim), sizeof(Floor));
    hash = add(hash, tw_state_at(sim, rogue->map), (size_t)MAP_SIDE * MAP_SIDE * sizeof(Cell));
    hash = add(hash, &rogue->camera, sizeof rogue->camera + sizeof rogue->waves + sizeof rogue->loot);
    hash = add(hash, rogue->sparks.items, (size_t)rogue->sparks.count * sizeof(tw_vec2));
    TW_POOL_EACH (const Enemy, enemy, &rogue->enemies) {
        hash = add(hash + (uint64_t)(enemy - rogue->enemies.items), enemy, sizeof *enemy);
    }
    TW_VECTOR_EACH (const uint32_t, kill, sim, &rogue->hero.kills) {
        hash = add(hash, kill, sizeof *kill);
    }
    TW_DICTIONARY_EACH (const uint32_t, count, sim, &rogue->hero.bag) {
        hash = add(hash + *count, tw_dictionary_key(sim, &rogue->hero.bag, count), 1);
    }
    for (const Link *link = tw_ref_at(sim, rogue->hero.scrolls); link; link = tw_ref_at(sim, link->next)) {
        hash = add(hash, &link->value, sizeof link->value);
    }
    TW_GRID_EACH_CHUNK(chunk, sim, &rogue->scent) {
        hash = add(hash + (uint64_t)chunk.x, tw_grid_get_chunk(sim, &rogue->scent, chunk.x, chunk.y),
                   TW_CHUNK_CELLS);
    }
    return hash;
}

static void save_at_its_time(tw_sim *sim) {
    const Rogue *rogue = tw_state(sim);
    ((Cell *)tw_state_at(sim, rogue->map))[tw_tick(sim) % (MAP_SIDE * MAP_SIDE)].visits++;
    if (tw_tick(sim) == SAVED_AT) {
        assert_true(tw_slot_save(sim, "run"));
    }
}

TEST(after_a_load_a_run_goes_on_as_if_it_had_never_stopped) {
    static uint64_t expected[PLAYED_ON];
    tw_game game = rogue_game;
    game.update = save_at_its_time;
    tw_sim *first = tw_sim_create(&game, 1, NULL);
    while (tw_tick(first) <= SAVED_AT) {
        tw_sim_step(first);
    }
    const Rogue *rogue = tw_state(first);
    const uint32_t waves = rogue->waves;
    assert_in_range(tw_pool_count(&rogue->enemies), 1500, ENEMIES);
    for (int tick = 0; tick < PLAYED_ON; tick++) {
        tw_sim_step(first);
        expected[tick] = meaning_of(first);
    }
    assert_true(rogue->waves > waves);

    /* One has a past of its own, and the other has only just started. */
    tw_sim *second = tw_sim_create(&game, 2, NULL);
    tw_slot_load(first, "run");
    tw_slot_load(second, "run");
    assert_true(answer_with(second, "run", true, file_of(first, "run")));
    for (int tick = 0; tick < PLAYED_ON; tick++) {
        tw_sim_step(first);
        tw_sim_step(second);
        assert_string_equal(tw_slot_error(second), "");
        assert_int_equal(meaning_of(first), expected[tick]);
        assert_int_equal(meaning_of(second), expected[tick]);
        assert_int_equal(tw_sim_hash(first), tw_sim_hash(second));
    }
    tw_sim_destroy(second);
    tw_sim_destroy(first);
}

typedef struct {
    TW_GRID(uint32_t) cells;
    TW_POOL(Enemy, 100000) enemies;
} Desert;

TEST(a_large_world_with_little_in_it_makes_a_small_file) {
    enum { SIDE = 4096 };
    static const tw_game game = {.state_size = sizeof(Desert)};
    tw_sim *sim = tw_sim_create(&game, 1, NULL);
    Desert *desert = tw_state(sim);
    for (int y = 0; y < SIDE; y += TW_CHUNK_SIDE) {
        for (int x = 0; x < SIDE; x += TW_CHUNK_SIDE) {
            tw_grid_set(sim, &desert->cells, x + 1, y + 2, (uint32_t)(x + y + 1));
        }
    }
    assert_true(tw_slot_save(sim, "desert"));
    assert_in_range(file_of(sim, "desert").size, 1, 1 << 20);
    tw_grid_clear(sim, &desert->cells);
    tw_slot_load(sim, "desert");
    tw_sim_step(sim);
    const int last = SIDE - TW_CHUNK_SIDE;
    assert_int_equal(sizeof(uint32_t) * TW_CHUNK_CELLS * tw_grid_chunk_count(sim, &desert->cells), 64 << 20);
    assert_int_equal(*tw_grid_get(sim, &desert->cells, last + 1, last + 2), 2 * last + 1);
    tw_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_a_load_a_run_goes_on_as_if_it_had_never_stopped),
        cmocka_unit_test(a_large_world_with_little_in_it_makes_a_small_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
