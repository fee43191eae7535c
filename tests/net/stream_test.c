/* Links by themselves, and the texts that people type: codes, names and relays. */
#include "support/support.h"

#include "net/link.h"
#include "net/protocol.h"
#include "net/relay_name.h"
#include "online/room_flags.h"

static uint8_t byte_at(uint32_t place) {
    return (uint8_t)(place * 2654435761U >> 24);
}

static void read_log(tw_log_source *source, tw_stream_span span, uint8_t *bytes) {
    assert_in_range(span.end, span.start, source->size);
    for (uint32_t place = span.start; place < span.end; place++) {
        *bytes++ = byte_at(place);
    }
}

/* Holds packets back by chance, which delays, reorders, repeats and loses them. */
typedef struct Way {
    tw_writer held[32];
    size_t bytes_sent;
} Way;

static void carry(tw_link *from, Way *way, tw_link *to, tw_random *random, float loss, uint64_t now) {
    tw_writer packet;
    for (int i = 0; i < 4 && tw_link_next_packet(from, now, &packet); i++) {
        assert_in_range(packet.size, 1, TW_MAX_PACKET);
        way->bytes_sent += packet.size;
        int slot = 0;
        while (slot < TW_COUNT(way->held) - 1 && way->held[slot].size > 0) {
            slot++;
        }
        way->held[slot] = packet;
    }
    for (tw_writer *held = way->held; held < way->held + TW_COUNT(way->held); held++) {
        if (held->size > 0 && tw_random_chance(random, 0.3f)) {
            if (!tw_random_chance(random, loss)) {
                tw_link_receive(to, tw_written(held), now);
            }
            held->size = tw_random_chance(random, 0.1f) ? held->size : 0;
        }
    }
}

TEST(messages_and_a_log_arrive_whole_and_in_order) {
    enum { MESSAGES = 200, LOG_SIZE = 200000 };
    static Way up, down;
    for (uint64_t seed = 0; seed < 6; seed++) {
        tw_random random = tw_random_seeded(seed);
        tw_link game, relay;
        tw_inflow log = {LOG_SIZE};
        tw_log_source source = {LOG_SIZE, read_log};
        uint64_t now = TW_SECOND;
        up = down = (Way){0};
        tw_link_open(&game, true, now);
        tw_link_open(&relay, false, now);
        game.log_in = &log;
        tw_link_send_log(&relay, &source, 0);
        for (int said = 0, heard = 0; heard < MESSAGES || log.receipt.whole < LOG_SIZE;
             now += 5 * TW_MILLISECOND) {
            assert_true(now < 120 * TW_SECOND);
            uint8_t text[TW_MAX_PIECE];
            if (said < MESSAGES) {
                tw_link_say(&game, said,
                            (tw_bytes){memset(text, said, sizeof text), (size_t)said * 37 % sizeof text});
                said++;
            }
            carry(&game, &up, &relay, &random, 0.1f * (float)seed, now);
            carry(&relay, &down, &game, &random, 0.1f * (float)seed, now);
            tw_reader body;
            for (int kind; tw_link_peek(&relay, &kind, &body); tw_link_take(&relay), heard++) {
                assert_int_equal(kind, heard);
                assert_int_equal(body.size, (size_t)heard * 37 % sizeof text);
                assert_memory_equal(body.bytes, memset(text, heard, sizeof text), body.size);
            }
        }
        for (uint32_t place = 0; place < LOG_SIZE; place++) {
            assert_true(log.bytes.bytes[place] == byte_at(place));
        }
        assert_true(down.bytes_sent < (size_t)5 * LOG_SIZE);
        tw_link_close(&game);
        tw_link_close(&relay);
        tw_buffer_free(&log.bytes);
    }
}

TEST(a_span_far_ahead_takes_no_memory) {
    tw_inflow flow = {1000};
    tw_inflow_receive(&flow, 1000, (tw_bytes){(const uint8_t *)"x", 1});
    tw_inflow_receive(&flow, UINT32_MAX, (tw_bytes){(const uint8_t *)"xy", 2});
    assert_null(flow.bytes.bytes);
}

TEST(a_code_is_read_as_people_pass_it_on) {
    static const char *const good[] = {"BCD2345", " bcd-2345\n", "bcd 23 45",
                                       "https://example.org/a/#room=BCD2345"};
    static const char *const bad[] = {"", "BCD234", "BCD23456", "BAD2345", "BCD234\xC3", "BLD2345"};
    tw_room_code code;
    for (int i = 0; i < TW_COUNT(good); i++) {
        assert_true(tw_room_code_read(good[i], &code));
        assert_string_equal(code.text, "BCD2345");
    }
    for (int i = 0; i < TW_COUNT(bad); i++) {
        assert_false(tw_room_code_read(bad[i], &code));
    }
}

TEST(a_name_is_plain_text_cut_between_characters) {
    static const char *const cases[][2] = {{"%s <b>*Ann*", "%s <b>*Ann*"},
                                           {"  A\n\x1B[2Jn\tn ", "A[2Jnn"},
                                           {"\xE2\x80\xAEnnA\xE2\x80\xAC\xFF", "nnA"},
                                           {"ааааааааааааааааа", "ааааааааааааааа"}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        const tw_name name = tw_name_from((tw_bytes){(const uint8_t *)cases[i][0], strlen(cases[i][0])});
        assert_string_equal(name.text, cases[i][1]);
    }
}

#define HALF_KEY "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"
#define KEY HALF_KEY HALF_KEY

TEST(a_relay_is_read_as_it_is_printed) {
    tw_relay_list list = {0};
    tw_error error;
    assert_true(
        tw_relay_list_read(&list, "192.0.2.1:7/" KEY " | relay [2001:db8::1]:65535/" KEY "\r\n", &error));
    assert_int_equal(list.count, 2);
    assert_true(list.names[0].key[31] == 31 && list.names[0].fingerprint[1] == 1);
    assert_string_equal(tw_relay_name_write(&list.names[0]).text, "192.0.2.1:7/" KEY);
    assert_string_equal(tw_relay_name_write(&list.names[1]).text, "[2001:db8::1]:65535/" KEY);
    static const char *const bad[] = {"192.0.2.1:7",          "192.0.2.1/" KEY,
                                      "example.org:7/" KEY,   "192.0.2.1:65536/" KEY,
                                      "192.0.2.1:7/" KEY "0", "192.0.2.1:7/" HALF_KEY};
    for (int i = 0; i < TW_COUNT(bad); i++) {
        assert_false(tw_relay_list_read(&list, bad[i], &error));
        assert_contains(error.message, i == 2 ? "example.org" : "192.0.2.1");
    }
}

TEST(a_bad_network_is_read_or_refused) {
    tw_bad_network network = {0};
    assert_true(tw_bad_network_read("delay=75ms, loss=2.5%,jitter=10", &network, NULL));
    assert_true(network.delay == 75 && network.jitter == 10 && network.loss == 0.025f);
    static const char *const bad[] = {"delay", "delay=-1", "loss=101", "lag=5", "delay=nan", "jitter=5s"};
    for (int i = 0; i < TW_COUNT(bad); i++) {
        tw_error error;
        assert_false(tw_bad_network_read(bad[i], &network, &error));
        assert_contains(error.message, bad[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_and_a_log_arrive_whole_and_in_order),
        cmocka_unit_test(a_span_far_ahead_takes_no_memory),
        cmocka_unit_test(a_code_is_read_as_people_pass_it_on),
        cmocka_unit_test(a_name_is_plain_text_cut_between_characters),
        cmocka_unit_test(a_relay_is_read_as_it_is_printed),
        cmocka_unit_test(a_bad_network_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
