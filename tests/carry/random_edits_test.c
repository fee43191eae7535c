/* Random structs, edited at random, through the compiler and the field table as a game's would go. */
#include "carry/rig.h"

#include "carry/random_edits.h"

static int checked;

bool is_zero(const void *bytes, size_t size) {
    const uint8_t *first = bytes;
    return first[0] == 0 && memcmp(first, first + 1, size - 1) == 0;
}

void check_survivor(bool holds, int line) {
    if (!holds) {
        fail_msg("after.c:%d does not hold\n%s%s", line, tw_buffer_text(&report.changes),
                 tw_buffer_text(&report.losses));
    }
    checked++;
}

TEST(every_field_that_survives_an_edit_keeps_its_value) {
    int edits = 0;
    for (; before_edits[edits].type != NULL; edits++) {
        begin_with(root_type(TW_ROOT_LOOSE, before_edits[edits].type),
                   root_type(TW_ROOT_LOOSE, after_edits[edits].type));
        assert_int_equal(before.game.state_size, before_edits[edits].size);
        assert_int_equal(after.game.state_size, after_edits[edits].size);
        before_edits[edits].run(old);
        EACH_WAY(way) {
            carry(way);
            after_edits[edits].run(carried);
        }
    }
    assert_true(edits > 0 && checked > 10 * edits);
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(every_field_that_survives_an_edit_keeps_its_value)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
