#include "containers/model.h"

#include "base/hash.h"
#include "sim/private.h"
#include "sim/snapshot.h"

enum { TICKS = 1100 };

TEST(containers_agree_with_plain_arrays) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        tw_sim *sim = tw_sim_create(&model_game, seed, NULL);
        for (int tick = 0; tick < TICKS; tick++) {
            tw_sim_step(sim);
            if (tick % 4 == 0) {
                model_compare(sim);
            }
        }
        tw_sim_destroy(sim);
    }
}

/* As a match does. The other simulation's memory has grown in other steps, and it is read as `draw` would. */
TEST(rolling_back_and_running_again_gives_the_same_hashes) {
    tw_sim *straight = tw_sim_create(&model_game, 9, NULL);
    tw_sim *rolled = tw_sim_create(&model_game, 9, NULL);
    assert_true(tw_sim_keep_history(rolled, NULL));
    for (int tick = 0; tick < TICKS; tick += 5) {
        tw_snapshot *before = tw_snapshot_create(rolled);
        for (int i = 0; i < 7; i++) {
            tw_sim_step(rolled);
        }
        if (tick % 100 == 50) {
            tw_sim_destroy(rolled);
            rolled = tw_sim_create(&model_game, 1, NULL);
        }
        assert_true(tw_sim_restore(rolled, before, NULL));
        tw_snapshot_destroy(before);
        model_compare(rolled);
        for (int i = 0; i < 5; i++) {
            tw_sim_step(rolled);
            tw_sim_step(straight);
            assert_int_equal(tw_sim_hash(rolled), tw_sim_hash(straight));
        }
    }
    tw_sim_destroy(rolled);
    tw_sim_destroy(straight);
}

/* The number is what x86-64 Linux reached. It changes with the heap's layout, which outdates recordings. */
TEST(every_target_reaches_the_same_bytes) {
    tw_sim *sim = tw_sim_create(&model_game, 4, NULL);
    uint64_t hash = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        tw_sim_step(sim);
        const tw_bytes heap = tw_sim_table(sim, TW_TABLE_HEAP);
        hash = tw_hash(heap.bytes, heap.size, hash);
    }
    tw_sim_destroy(sim);
    assert_int_equal(hash, UINT64_C(0xc560180eda5e1952));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(containers_agree_with_plain_arrays),
        cmocka_unit_test(rolling_back_and_running_again_gives_the_same_hashes),
        cmocka_unit_test(every_target_reaches_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
