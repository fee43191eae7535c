/* What is past a limit of drawing is told of, once. */
#include "support/support.h"

#include "data/debug_marks.h"
#include "sim/sim.h"

TEST(outlines_past_the_limit_get_one_warning) {
    static tw_debug_marks marks = {.count = TW_MAX_DEBUG_MARKS};
    static const tw_game game = {0};
    tw_sim *sim = tw_sim_create(&game, 1, NULL);
    tw_sim_edit_view(sim)->marks = &marks;
    assert_warns_once(tw_debug_line(sim, tw_v2(0, 0), tw_v2(1, 1), TW_RED), "more than 16384 outlines");
    tw_sim_edit_view(sim)->marks = NULL;
    tw_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(outlines_past_the_limit_get_one_warning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
