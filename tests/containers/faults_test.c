/* The model's game, with calls refused. It compares after every tick that a refused call changed nothing. */
#include "containers/model.h"

#include "sim/private.h"

enum { TICKS = 120 };

/* While `is_armed`, every allocation fails once `spared` have been made. */
static bool is_armed;
static int spared, failures;

static bool fails(void) {
    const bool is_failure = is_armed && spared-- <= 0;
    failures += is_failure;
    return is_failure;
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_tw_alloc_at(size_t size, const char *file, int line);
void *__real_tw_resize_at(void *block, size_t size, size_t new_size, const char *file, int line);

void *__wrap_tw_alloc_at(size_t size, const char *file, int line) {
    return fails() ? NULL : __real_tw_alloc_at(size, file, line);
}

void *__wrap_tw_resize_at(void *block, size_t size, size_t new_size, const char *file, int line) {
    return fails() ? NULL : __real_tw_resize_at(block, size, new_size, file, line);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void play(tw_sim *sim, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        tw_sim_step(sim);
        model_compare(sim);
    }
}

TEST(memory_may_run_out_at_any_allocation_and_come_back) {
    int runs = 0;
    for (failures = 1; failures > 0; runs++) {
        const size_t held = tw_memory_used().bytes;
        tw_sim *sim = tw_sim_create(&model_game, 2, NULL);
        assert_true(tw_sim_keep_history(sim, NULL));
        spared = runs;
        failures = 0;
        is_armed = true;
        play(sim, TICKS);
        is_armed = false;
        play(sim, 10);
        tw_sim_destroy(sim);
        assert_int_equal(tw_memory_used().bytes, held);
    }
    assert_true(runs > 10);
}

TEST(a_heap_at_its_limit_refuses_and_goes_on) {
    for (uint32_t limit = 16; limit < 12000; limit += 16 + limit / 64 * 16) {
        tw_sim *sim = tw_sim_create(&model_game, limit, NULL);
        sim->heap.limit = limit;
        expect_warning();
        play(sim, TICKS);
        check_warning("was refused", __FILE__, __LINE__);
        assert_true(tw_containers_size(sim) <= limit);
        tw_sim_destroy(sim);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_may_run_out_at_any_allocation_and_come_back),
        cmocka_unit_test(a_heap_at_its_limit_refuses_and_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
