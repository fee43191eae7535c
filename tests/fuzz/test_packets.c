/* Seeded scripts for the parsers of packets, which have no files to mutate. */
#include "support/support.h"

#include "base/buffer.h"
#include "parsers.h"

TEST(no_packet_crashes_a_relay_or_a_player_or_leaks) {
    static bool (*const targets[])(const uint8_t *, size_t, tw_error *) = {parse_from_player,
                                                                           parse_from_relay, parse_sealed};
    const size_t before = tw_memory_used().bytes;
    for (int seed = 0; seed < 150; seed++) {
        tw_random random = tw_random_seeded((uint64_t)seed);
        tw_buffer script = {0};
        for (int step = 0; step < 40; step++) {
            const uint8_t size = (uint8_t)tw_random_int(&random, 0, step % 4 == 0 ? 80 : 6);
            tw_buffer_append(&script, (uint8_t[]){(uint8_t)tw_random_int(&random, 0, 103), size}, 2);
            for (int i = 0; i < size; i++) {
                tw_buffer_append(&script, &(uint8_t){(uint8_t)(tw_random_bits(&random) >> (i % 2 * 29))}, 1);
            }
        }
        assert_true(targets[seed % TW_COUNT(targets)](script.bytes, script.size, NULL));
        tw_buffer_free(&script);
        assert_int_equal(tw_memory_used().bytes, before);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_packet_crashes_a_relay_or_a_player_or_leaks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
