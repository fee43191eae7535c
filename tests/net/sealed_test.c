/* The handshake, and a relay's door for desktops. */
#include "support/support.h"

#include "net/client.h"
#include "net/door.h"

typedef struct Hex {
    size_t size;
    uint8_t bytes[80];
} Hex;

static Hex hex(const char *digits) {
    Hex result = {strlen(digits) / 2};
    for (size_t i = 0; i < result.size; i++) {
        unsigned byte;
        assert_int_equal(sscanf(digits + 2 * i, "%2x", &byte), 1);
        result.bytes[i] = (uint8_t)byte;
    }
    return result;
}

static tw_bytes text(const char *characters) {
    return (tw_bytes){(const uint8_t *)characters, strlen(characters)};
}

static tw_key counting_from(int first) {
    tw_key key;
    for (int i = 0; i < TW_KEY_SIZE; i++) {
        key.bytes[i] = (uint8_t)(first + i);
    }
    return key;
}

/* The values are the published vector for this protocol in vectors.txt of the Go package flynn/noise. */
TEST(the_handshake_gives_the_published_vector) {
    const Hex messages[] = {hex("358072d6365880d1aeea329adf9121383851ed21a28e3b75e965d0d2cd166254"
                                "3e44c6b6a0a9a28f5dafb35dfe4f2cf52995fadd57f0a4006d1c"),
                            hex("64b101b1d0be5a8704bd078f9895001fc03e8e9f9522f188dd128d9846d48466"
                                "6e1a02e46e9053fa2a81414fd4a5bd34dbd73cb3a6e1b896bce6"),
                            hex("9cfd3ddea89d9f445475098f834e572ec4a8c5e9be740dd92831ef6cf6fd9e"),
                            hex("5db2eb7c7b37b33cd42fd321e05d9048c9be3efa0ae3a8c76724307e7562ff")};
    const tw_key secret = counting_from(0x01), first = counting_from(0x20), second = counting_from(0x41);
    const tw_key key = tw_public_key(&secret), first_key = tw_public_key(&first);
    tw_noise initiator = tw_noise_begin(text("notsecret"), &key), responder = initiator;
    uint8_t bytes[80];
    assert_true(tw_noise_write(&initiator, &first, &key, text("test_msg_0"), bytes));
    assert_memory_equal(bytes, messages[0].bytes, messages[0].size);
    assert_false(tw_noise_read(&responder, &second, (tw_bytes){messages[0].bytes, messages[0].size}, bytes));
    assert_true(tw_noise_read(&responder, &secret, (tw_bytes){messages[0].bytes, messages[0].size}, bytes));
    assert_memory_equal(bytes, "test_msg_0", 10);
    assert_true(tw_noise_write(&responder, &second, &first_key, text("test_msg_1"), bytes));
    assert_memory_equal(bytes, messages[1].bytes, messages[1].size);
    assert_true(tw_noise_read(&initiator, &first, (tw_bytes){messages[1].bytes, messages[1].size}, bytes));
    tw_key keys[2][2];
    tw_noise_split(&initiator, &keys[0][0], &keys[0][1]);
    tw_noise_split(&responder, &keys[1][0], &keys[1][1]);
    assert_memory_equal(keys[0], keys[1], sizeof keys[0]);
    tw_encrypt(&keys[0][0], 0, (tw_bytes){0}, text("yellowsubmarine"), bytes);
    assert_memory_equal(bytes, messages[2].bytes, messages[2].size);
    tw_encrypt(&keys[0][1], 0, (tw_bytes){0}, text("submarineyellow"), bytes);
    assert_memory_equal(bytes, messages[3].bytes, messages[3].size);
}

TEST(a_sealed_packet_opens_once_and_only_unchanged) {
    static tw_writer packets[100];
    tw_sealer sender = {.sending = counting_from(1)}, receiver = {.receiving = counting_from(1)};
    uint8_t plain[TW_MAX_DATAGRAM];
    for (int i = 0; i < TW_COUNT(packets); i++) {
        tw_write_number(&packets[i], TW_PACKET_DATA, 1);
        assert_true(tw_seal(&sender, &packets[i], text("input")));
    }
    for (size_t bit = 0; bit < 8 * packets[0].size; bit++) {
        tw_writer changed = packets[0];
        changed.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_equal(tw_unseal(&receiver, tw_written(&changed), 1, plain), 0);
    }
    static const int arrivals[][2] = {{1, 5},  {0, 5},  {1, 0},  {0, 0}, {99, 5},
                                      {36, 5}, {36, 0}, {35, 0}, {99, 0}};
    for (int i = 0; i < TW_COUNT(arrivals); i++) {
        assert_int_equal(tw_unseal(&receiver, tw_written(&packets[arrivals[i][0]]), 1, plain),
                         arrivals[i][1]);
    }
}

/* One client, whose datagrams go straight to the door. */
static struct {
    tw_relay *relay;
    tw_door *door;
    tw_key key;
    uint64_t now;
    tw_pipe pipe;
    tw_address address;
    tw_writer last_sent, inbox[64];
    int inbox_count;
    size_t sent_elsewhere;
    bool has_shown_name;
    tw_client client;
} rig;

static void look_for_name(tw_bytes datagram) {
    assert_in_range(datagram.size, 1, 1100);
    for (size_t at = 0; at + 9 <= datagram.size; at++) {
        rig.has_shown_name = rig.has_shown_name || memcmp(datagram.bytes + at, "Annabelle", 9) == 0;
    }
}

static void post(void *user, const tw_address *to, tw_bytes datagram) {
    (void)user;
    look_for_name(datagram);
    if (!tw_address_equals(to, &rig.address)) {
        rig.sent_elsewhere += datagram.size;
    } else if (rig.inbox_count < TW_COUNT(rig.inbox)) {
        rig.inbox[rig.inbox_count].size = 0;
        tw_write_bytes(&rig.inbox[rig.inbox_count++], datagram.bytes, datagram.size);
    }
}

static void send_to_door(tw_pipe *pipe, tw_bytes datagram, uint64_t now) {
    (void)pipe;
    look_for_name(datagram);
    rig.last_sent.size = 0;
    tw_write_bytes(&rig.last_sent, datagram.bytes, datagram.size);
    tw_door_receive(rig.door, &rig.address, datagram, now);
}

static size_t receive_from_door(tw_pipe *pipe, uint8_t bytes[TW_MAX_DATAGRAM], uint64_t now) {
    (void)pipe, (void)now;
    if (rig.inbox_count == 0) {
        return 0;
    }
    const tw_writer *datagram = &rig.inbox[--rig.inbox_count];
    memcpy(bytes, datagram->bytes, datagram->size);
    return datagram->size;
}

static void close_nothing(tw_pipe *pipe) {
    (void)pipe;
}

static tw_pipe *dial(void *user, tw_error *error) {
    (void)user, (void)error;
    rig.pipe = (tw_pipe){send_to_door, receive_from_door, close_nothing, .is_open = true};
    return tw_pipe_seal(&rig.pipe, rig.key.bytes);
}

static void run(int steps) {
    for (int i = 0; i < steps; i++) {
        rig.now += 10 * TW_MILLISECOND;
        tw_client_receive(&rig.client, rig.now);
        tw_client_send(&rig.client, rig.now);
        tw_relay_work(rig.relay, rig.now);
    }
}

static void make_room(void) {
    tw_client_open(&rig.client,
                   (tw_client_desc){dial, NULL, 1, {"Annabelle"}, .tick_rate = 60, .capacity = 2}, rig.now);
}

static int open_door(void **state) {
    (void)state;
    const tw_key secret = counting_from(7);
    memset(&rig, 0, sizeof rig);
    rig.key = tw_public_key(&secret);
    rig.now = 1000 * TW_SECOND;
    rig.address = tw_ipv4(192, 0, 2, 1, 1000);
    rig.relay = tw_relay_create((tw_relay_desc){TW_USUAL_RELAY_LIMITS, 'B', NULL, tw_crypto_random});
    rig.door = tw_door_create(rig.relay, &secret, TW_USUAL_RELAY_LIMITS.peers, (tw_postbox){post});
    return 0;
}

static int close_door(void **state) {
    (void)state;
    tw_client_close(&rig.client, rig.now);
    tw_relay_destroy(rig.relay, rig.now);
    tw_door_destroy(rig.door);
    return tw_memory_used().bytes != 0;
}

TEST(a_room_is_made_and_nothing_goes_in_the_clear) {
    make_room();
    run(20);
    assert_string_equal(rig.client.roster.entries[0].name.text, "Annabelle");
    assert_false(rig.has_shown_name);
}

TEST(a_relay_with_another_key_is_refused) {
    rig.key = tw_public_key(&rig.key);
    make_room();
    run(20);
    assert_contains(rig.client.words.message, "its key is different");
    assert_int_equal(tw_relay_count(rig.relay).peers, 0);
}

TEST(an_unproved_address_costs_no_memory_and_gets_less_than_it_sent) {
    make_room();
    run(2);
    const tw_writer hello = rig.last_sent;
    assert_int_equal(hello.bytes[0], TW_PACKET_HELLO);
    assert_int_equal(tw_relay_count(rig.relay).peers, 1);
    const tw_memory_use before = tw_memory_used();
    for (int kind = 0; kind < 256; kind++) {
        for (size_t size = 1; size < (size_t)2 * TW_HELLO_SIZE; size++) {
            tw_writer datagram = hello;
            datagram.bytes[0] = (uint8_t)kind;
            datagram.bytes[1] += size % 2;
            const tw_address from = tw_ipv4(192, 0, 2, (uint8_t)(1 + size % 3), 1001);
            rig.sent_elsewhere = 0;
            tw_door_receive(rig.door, &from, (tw_bytes){datagram.bytes, size}, rig.now);
            assert_true(rig.sent_elsewhere < size);
        }
    }
    assert_int_equal(tw_memory_used().allocations, before.allocations);
    rig.now += 61 * TW_SECOND;
    tw_door_receive(rig.door, &rig.address, tw_written(&hello), rig.now);
    assert_int_equal(tw_relay_count(rig.relay).peers, 1);
}

TEST(a_connection_follows_a_new_address_once_that_is_proved) {
    make_room();
    run(20);
    tw_client_say(&rig.client, TW_SAY_BEGIN, (tw_bytes){0});
    rig.address = tw_ipv4(198, 51, 100, 9, 2000);
    run(20);
    rig.sent_elsewhere = 0;
    run(500);
    assert_true(rig.client.visits == 1 && rig.client.clock_tick > 100 && rig.sent_elsewhere == 0);

    const tw_address victim = tw_ipv4(203, 0, 113, 1, 53);
    tw_door_receive(rig.door, &victim, tw_written(&rig.last_sent), rig.now);
    run(50);
    assert_int_equal(rig.sent_elsewhere, 0);
}

#define DOOR_TEST(name) cmocka_unit_test_setup_teardown(name, open_door, close_door)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_handshake_gives_the_published_vector),
        cmocka_unit_test(a_sealed_packet_opens_once_and_only_unchanged),
        DOOR_TEST(a_room_is_made_and_nothing_goes_in_the_clear),
        DOOR_TEST(a_relay_with_another_key_is_refused),
        DOOR_TEST(an_unproved_address_costs_no_memory_and_gets_less_than_it_sent),
        DOOR_TEST(a_connection_follows_a_new_address_once_that_is_proved),
    };
    return tw_crypto_start(NULL) ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
}
