/* A relay's rooms and limits, seen by clients that run no game. */
#include "support/support.h"

#include "language/language.h"
#include "net/client.h"
#include "net/network.h"
#include "net/room.h"

typedef struct Guest {
    Line line;
    tw_client client;
    uint32_t next_tick;
} Guest;

static Network network;
static Guest guests[80];
static int guest_count;

static void run(double seconds) {
    for (const uint64_t end = network.now + (uint64_t)(seconds * 1e9); network.now < end;) {
        network_step(&network);
        for (Guest *guest = guests; guest < guests + guest_count; guest++) {
            tw_client_receive(&guest->client, network.now);
            tw_client_say_ready(&guest->client);
            tw_client_send(&guest->client, network.now);
        }
    }
}

/* From the address 192.0.2.`host`. With no code it makes a room for four. */
static Guest *enter(int host, const char *code, int seats) {
    assert_in_range(guest_count, 0, TW_COUNT(guests) - 1);
    Guest *guest = &guests[guest_count++];
    *guest = (Guest){{&network, tw_ipv4(192, 0, 2, (uint8_t)host, (uint16_t)guest_count), {.delay = 10}}};
    tw_client_desc desc = {network_dial, &guest->line, seats, .tick_rate = 60, .capacity = 4};
    snprintf(desc.code.text, sizeof desc.code.text, "%s", code != NULL ? code : "");
    tw_client_open(&guest->client, desc, network.now);
    run(0.1);
    return guest;
}

static const char *code_of(const Guest *guest) {
    return guest->client.desc.code.text;
}

static void assert_is_in(const Guest *guest) {
    assert_string_equal(guest->client.words.message, "");
    assert_int_equal(guest->client.phase, TW_CLIENT_IN_ROOM);
}

#define assert_is_out(guest, words_) \
    assert_contains(tw_phrase_to_text((guest)->client.words.message).message, words_)

static void open_relay(tw_relay_limits limits, FILE *archive) {
    guest_count = 0;
    network_open(&network, 5, limits, archive);
}

static int open_usual_relay(void **state) {
    (void)state;
    open_relay(TW_USUAL_RELAY_LIMITS, NULL);
    return 0;
}

static int close_relay(void **state) {
    (void)state;
    for (int i = 0; i < guest_count; i++) {
        tw_client_close(&guests[i].client, network.now);
    }
    network_close(&network);
    return tw_memory_used().bytes != 0;
}

static void say(Guest *guest, tw_game_message kind, uint32_t count) {
    tw_client_say_count(&guest->client, kind, count);
    run(0.1);
}

TEST(seats_run_out_and_watchers_take_none) {
    Guest *maker = enter(1, NULL, 1);
    assert_int_equal(enter(2, code_of(maker), 2)->client.seats, 0x6);
    assert_is_out(enter(3, code_of(maker), 2), "only 1 free seat.");
    assert_int_equal(enter(3, code_of(maker), 1)->client.seats, 0x8);
    assert_is_out(enter(4, code_of(maker), 1), "That room is full. You can still watch.");
    for (int i = 0; i < TW_MAX_WATCHERS; i++) {
        assert_is_in(enter(10 + i, code_of(maker), 0));
    }
    assert_is_out(enter(5, code_of(maker), 0), "as many watchers as it can take");
    run(2.5);
    assert_int_equal(maker->client.roster.count, 3 + TW_MAX_WATCHERS);
    assert_in_range(maker->client.roster.entries[1].ping, 20, 26);
    const tw_relay_counts counts = tw_relay_count(network.relay);
    assert_true(counts.rooms == 1 && counts.players == 4 && counts.watchers == TW_MAX_WATCHERS);
}

TEST(only_the_host_starts_locks_and_removes) {
    Guest *maker = enter(1, NULL, 1);
    Guest *guest = enter(2, code_of(maker), 1);
    say(guest, TW_SAY_BEGIN, 0);
    say(guest, TW_SAY_LOCK, true);
    say(guest, TW_SAY_REMOVE, maker->client.id);
    assert_is_in(maker);
    assert_int_equal(maker->client.roster.flags, 0);
    say(maker, TW_SAY_REMOVE, guest->client.id);
    assert_is_out(guest, "removed you");
    assert_is_out(enter(2, code_of(maker), 1), "removed you");
    say(maker, TW_SAY_LOCK, true);
    assert_is_out(enter(3, code_of(maker), 0), "locked");
    say(maker, TW_SAY_LOCK, false);
    assert_is_in(enter(3, code_of(maker), 1));
}

TEST(a_dropped_seat_is_kept_for_a_while) {
    Guest *maker = enter(1, NULL, 3);
    Guest *guest = enter(2, code_of(maker), 1);
    guest->line.weather.is_cut_up = true;
    run(1);
    assert_int_equal(maker->client.roster.entries[1].presence, TW_SILENT);
    run(10);
    assert_int_equal(maker->client.roster.entries[1].presence, TW_DROPPED);
    assert_is_out(enter(3, code_of(maker), 1), "A seat is being kept");
    run(30);
    assert_is_in(enter(3, code_of(maker), 1));
    guest->line.weather.is_cut_up = false;
    run(1);
    assert_is_out(guest, "your seat is gone");
}

TEST(a_silent_relay_and_an_abandoned_room_both_end) {
    Guest *maker = enter(1, NULL, 1);
    maker->line.weather.is_cut_up = maker->line.weather.is_cut_down = true;
    run(1);
    assert_true(tw_client_is_in_trouble(&maker->client, network.now));
    run(75);
    assert_is_out(maker, "could not be made again");
    const tw_relay_counts counts = tw_relay_count(network.relay);
    assert_true(counts.rooms == 0 && counts.peers == 0 && counts.log_bytes == 0);
}

TEST(guessing_is_limited_and_then_tells_nothing) {
    Guest *maker = enter(1, NULL, 1);
    for (int i = 0; i < 10; i++) {
        assert_is_out(enter(2, "B222222", 1), "no room with that code");
    }
    assert_is_out(enter(2, "B222222", 1), "Too many wrong codes");
    assert_is_out(enter(2, code_of(maker), 1), "Too many wrong codes");
    assert_is_in(enter(3, code_of(maker), 1));
    run(6);
    assert_is_in(enter(2, code_of(maker), 1));
}

TEST(rooms_and_peers_are_limited_in_all_and_for_each_address) {
    open_relay((tw_relay_limits){6, 3, 3, 2, TW_MAX_ROOM_LOG, TW_MAX_ROOM_LOG}, NULL);
    Guest *maker = enter(1, NULL, 1);
    assert_is_in(enter(1, NULL, 1));
    assert_is_out(enter(1, NULL, 1), "too many requests from your address");
    assert_is_in(enter(1, code_of(maker), 0));
    assert_is_out(enter(1, code_of(maker), 0), "too many requests from your address");
    assert_is_in(enter(2, NULL, 1));
    assert_is_out(enter(3, NULL, 1), "The relay is full");
    assert_is_in(enter(3, code_of(maker), 0));
    assert_is_in(enter(4, code_of(maker), 0));
    assert_is_out(enter(5, code_of(maker), 0), "The relay is full");
}

TEST(a_draining_relay_keeps_its_rooms_and_makes_no_more) {
    Guest *maker = enter(1, NULL, 1);
    tw_relay_drain(network.relay);
    assert_is_out(enter(2, NULL, 1), "shutting down");
    assert_is_in(enter(2, code_of(maker), 1));
    assert_int_equal(maker->client.roster.flags, TW_ROOM_DRAINING);
}

static void send_input(Guest *guest, double seconds, size_t size) {
    uint8_t input[TW_MAX_PIECE];
    for (int i = 0; i < seconds * 60; i++, guest->next_tick++) {
        memset(input, (int)guest->next_tick, size);
        tw_client_say_input(&guest->client, guest->next_tick, (tw_bytes){input, size});
        run(0.018);
    }
}

TEST(a_flood_is_slowed_and_holds_up_nobody) {
    Guest *maker = enter(1, NULL, 1);
    Guest *guest = enter(2, code_of(maker), 1);
    say(maker, TW_SAY_BEGIN, 0);
    send_input(guest, 10, TW_MAX_PIECE);
    const tw_relay_counts counts = tw_relay_count(network.relay);
    assert_in_range(counts.log_bytes, 100000, 145000);
    assert_in_range(counts.ticks, 600, 650);
}

TEST(a_full_log_ends_the_match_in_plain_words) {
    open_relay((tw_relay_limits){8, 8, 8, 8, 20000, 1 << 20}, NULL);
    Guest *maker = enter(1, NULL, 1);
    say(maker, TW_SAY_BEGIN, 0);
    send_input(maker, 5, 100);
    assert_is_out(maker, "the longest that the relay can hold");
}

TEST(an_archived_log_is_sent_whole_and_takes_no_more_memory) {
    FILE *archive = fopen("archive", "w+b");
    open_relay(TW_USUAL_RELAY_LIMITS, archive);
    Guest *maker = enter(1, NULL, 1);
    say(maker, TW_SAY_BEGIN, 0);
    send_input(maker, 5, 300);
    const size_t early = tw_memory_used().bytes - maker->client.log.bytes.capacity;
    send_input(maker, 20, 300);
    assert_in_range(tw_memory_used().bytes - maker->client.log.bytes.capacity, 0, early + 4096);
    const uint32_t size = maker->client.log.receipt.whole;
    Guest *watcher = enter(2, code_of(maker), 0);
    run(1);
    assert_true(size > 400000 && watcher->client.log.receipt.whole >= size);
    assert_memory_equal(watcher->client.log.bytes.bytes, maker->client.log.bytes.bytes, size);
    assert_int_equal(close_relay(NULL), 0);
    fclose(archive);
}

TEST(a_full_archive_ends_the_longest_match_and_no_other) {
    open_relay((tw_relay_limits){8, 8, 8, 8, TW_MAX_ROOM_LOG, 100000}, NULL);
    Guest *quiet = enter(1, NULL, 1);
    Guest *loud = enter(2, NULL, 1);
    say(quiet, TW_SAY_BEGIN, 0);
    say(loud, TW_SAY_BEGIN, 0);
    send_input(loud, 3, TW_MAX_PIECE);
    assert_is_out(loud, "the longest that the relay can hold");
    assert_is_in(quiet);
}

TEST(a_dropped_watcher_returns_to_a_locked_room) {
    Guest *maker = enter(1, NULL, 1);
    Guest *watcher = enter(2, code_of(maker), 0);
    say(maker, TW_SAY_LOCK, true);
    watcher->line.weather.is_cut_up = true;
    run(12);
    watcher->line.weather.is_cut_up = false;
    run(1);
    assert_is_in(watcher);
    watcher->line.weather.is_cut_up = true;
    run(71);
    assert_int_equal(maker->client.roster.count, 1);
}

TEST(a_maker_who_is_cut_off_before_the_room_is_made_is_told) {
    static const uint8_t start[200000];
    Guest *maker = &guests[guest_count++];
    *maker = (Guest){{&network, tw_ipv4(192, 0, 2, 1, 1), {.delay = 50}}};
    const tw_client_desc desc = {network_dial,    &maker->line,  1,
                                 .tick_rate = 60, .capacity = 2, .start = {start, sizeof start}};
    tw_client_open(&maker->client, desc, network.now);
    run(0.11);
    assert_is_in(maker);
    maker->line.weather.is_cut_up = maker->line.weather.is_cut_down = true;
    run(4);
    maker->line.weather = (Weather){0};
    run(1);
    assert_is_out(maker, "was lost");
    assert_int_equal(tw_relay_count(network.relay).rooms, 0);
}

static void report(Guest *guest, uint8_t batch, uint8_t hash) {
    tw_client_say(&guest->client, TW_SAY_HASHES, (tw_bytes){(uint8_t[]){batch, hash, 0}, 3});
    run(0.5);
}

TEST(a_false_hash_costs_only_its_sender) {
    Guest *host = enter(1, NULL, 1);
    Guest *liar = enter(2, code_of(host), 1);
    Guest *honest = enter(3, code_of(host), 1);
    say(host, TW_SAY_BEGIN, 0);
    run(2);
    report(honest, 1, 7);
    report(host, 1 + TW_KEPT_HASH_BATCHES, 7);
    report(liar, 1, 8);
    report(honest, 2, 7);
    report(liar, 2, 8);
    assert_is_in(honest);
    report(host, 2, 7);
    assert_is_out(liar, "Desync at tick 3");
    assert_is_in(honest);
}

#define ROOM_TEST(name) cmocka_unit_test_setup_teardown(name, open_usual_relay, close_relay)

int main(void) {
    const struct CMUnitTest tests[] = {
        ROOM_TEST(seats_run_out_and_watchers_take_none),
        ROOM_TEST(only_the_host_starts_locks_and_removes),
        ROOM_TEST(a_dropped_seat_is_kept_for_a_while),
        ROOM_TEST(a_silent_relay_and_an_abandoned_room_both_end),
        ROOM_TEST(guessing_is_limited_and_then_tells_nothing),
        cmocka_unit_test_teardown(rooms_and_peers_are_limited_in_all_and_for_each_address, close_relay),
        ROOM_TEST(a_draining_relay_keeps_its_rooms_and_makes_no_more),
        ROOM_TEST(a_flood_is_slowed_and_holds_up_nobody),
        cmocka_unit_test_teardown(a_full_log_ends_the_match_in_plain_words, close_relay),
        cmocka_unit_test_teardown(a_full_archive_ends_the_longest_match_and_no_other, close_relay),
        ROOM_TEST(a_dropped_watcher_returns_to_a_locked_room),
        ROOM_TEST(a_maker_who_is_cut_off_before_the_room_is_made_is_told),
        ROOM_TEST(a_false_hash_costs_only_its_sender),
        cmocka_unit_test(an_archived_log_is_sent_whole_and_takes_no_more_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
