/* Whatever a stranger can send. The bytes are a script of steps, each a kind, a size and that many bytes, so
 * that a fuzzer reaches every layer and not only the outermost. */
#include <stdlib.h>

#include "net/door.h"
#include "net/machines.h"
#include "net/tally_game.h"
#include "parsers.h"
#include "sim/messages.h"

enum { MOST_STEPS = 48 };

typedef struct Step {
    int kind, detail;
    tw_bytes bytes;
} Step;

static bool next_step(tw_reader *script, int *count, Step *step) {
    const int head = tw_read_u8(script);
    const tw_reader part = tw_read_part(script, tw_read_u8(script));
    *step = (Step){head & 7, head >> 3, {part.bytes, part.size}};
    return !script->overrun && ++*count <= MOST_STEPS;
}

static tw_status never_finish(tw_job *job, void *memory) {
    (void)job, (void)memory;
    return TW_RUNNING;
}

static void receive_result(tw_sim *sim, void *data, const void *result, uint32_t size) {
    (void)data;
    ((Tally *)tw_state(sim))->dice += size > 0 ? ((const uint8_t *)result)[size - 1] : 0;
}

/* It reads all that a machine can send. */
static void update_nosily(tw_sim *sim) {
    Tally *tally = tw_state(sim);
    update_tally(sim);
    if (tw_tick(sim) == 0) {
        tw_run_job(sim, TW_NOW, "job", NULL, 0);
        tw_read_user_file(sim, "rules");
    }
    tw_bytes file;
    tally->dice += tw_user_file_arrived(sim, "rules", &file) && file.size > 0 ? file.bytes[file.size - 1] : 0;
    tally->dice += (uint32_t)tw_saved_int(sim, "level", 0) + (uint32_t)tw_option_int(sim, "lives");
    for (int player = 0; player < SEATS; player++) {
        char bindings[64];
        tw_describe_bindings(sim, player, "a", bindings, sizeof bindings);
        tally->dice += tw_id_of(tw_player_typed(sim, player)) + (tw_player_pointer(sim, player).at.x > 0) +
                       tw_player_key(sim, player, TW_KEY_K).down + (tw_amount(sim, player, "b") > 0);
    }
}

static const tw_game *nosy_game(void) {
    static const tw_job_kind jobs[] = {{"job", .step = never_finish, .receive = receive_result}};
    static const tw_option options[] = {{"lives", TW_OPTION_INT, "3", .low = 1, .high = 9}};
    static tw_game game;
    game = tally_game;
    game.update = update_nosily;
    game.jobs = (tw_job_table)TW_TABLE(jobs);
    game.options = (tw_option_table)TW_TABLE(options);
    game.room_keys = "level|lives|rules";
    return &game;
}

/* A step as an entry of a frame: one of the engine's own messages, whose names a fuzzer would not find. */
static void encode_message(const Step *step, tw_buffer *bytes) {
    static const char *const names[] = {TW_OPTION_MESSAGE,    TW_SAVE_MESSAGE, TW_CAPTURE_MESSAGE,
                                        TW_PRELOADED_MESSAGE, TW_JOB_MESSAGE,  TW_USER_FILE_MESSAGE,
                                        TW_SLOT_LIST_MESSAGE, TW_SLOT_MESSAGE, TW_ROOM_MESSAGE};
    tw_frame frame = {0};
    tw_frame_add_message(&frame, (tw_message){tw_id_of(names[step->detail % TW_COUNT(names)]),
                                              (uint32_t)step->bytes.size, step->bytes.bytes});
    tw_encode_frame(&(tw_journal_context){0}, &frame, bytes);
    tw_frame_free(&frame);
}

/* What a maker starts a match with: the game's description and a seed, and then the first step. */
static void write_start(tw_reader *script, tw_buffer *start) {
    Step step;
    next_step(script, &(int){0}, &step);
    if (step.kind != 0) {
        tw_sim *sim = tw_sim_prepare(nosy_game(), 0, NULL);
        tw_version_write(start, sim, NULL);
        tw_buffer_append(start, &(uint64_t){1}, sizeof(uint64_t));
        tw_sim_destroy(sim);
    }
    if (step.kind > 1) {
        encode_message(&step, start);
    } else if (step.bytes.size > 0) {
        tw_buffer_append(start, step.bytes.bytes, step.bytes.size);
    }
}

static Party party;

static void run_with(tw_client *stranger, int steps) {
    for (int i = 0; i < steps; i++) {
        tw_client_receive(stranger, party.network.now);
        tw_client_send(stranger, party.network.now);
        party_step(&party);
    }
}

static void play_step(tw_client *stranger, const Step *step) {
    tw_buffer bytes = {0};
    encode_message(step, &bytes);
    if (step->kind == 0 && stranger->pipe != NULL && step->bytes.size > 0) {
        stranger->pipe->send(stranger->pipe, step->bytes, party.network.now);
    } else if (step->kind == 1) {
        tw_client_say(stranger, (tw_game_message)step->detail, step->bytes);
    } else if (step->kind == 2 && step->bytes.size > 0) {
        /* A new connection, whose first message this is. */
        tw_link link;
        tw_writer packet;
        tw_pipe *pipe = network_dial(stranger->desc.user, NULL);
        tw_link_open(&link, true, party.network.now);
        tw_link_say(&link, step->detail, step->bytes);
        tw_link_next_packet(&link, party.network.now, &packet);
        pipe->send(pipe, tw_written(&packet), party.network.now);
        pipe->close(pipe);
        tw_link_close(&link);
    } else {
        tw_client_say_input(stranger, stranger->last_input_tick + 1,
                            step->kind < 6 ? step->bytes : (tw_bytes){bytes.bytes, bytes.size});
    }
    tw_buffer_free(&bytes);
}

bool parse_from_player(const uint8_t *bytes, size_t size, tw_error *error) {
    (void)error;
    tw_reader script = {bytes, size};
    tw_buffer start = {0};
    tw_client stranger;
    party_open(&party, 1);
    Line line = {&party.network, tw_ipv4(198, 51, 100, 1, 1)};
    write_start(&script, &start);
    tw_client_open(&stranger,
                   (tw_client_desc){network_dial, &line, 1, .tick_rate = 60, .capacity = SEATS, .wait_for = 2,
                                    .start = {start.bytes, start.size}},
                   party.network.now);
    run_with(&stranger, 4);
    party_add(&party, (MachineDesc){nosy_game(), stranger.desc.code.text, 1});
    run_with(&stranger, 220);
    Step step;
    for (int count = 0; next_step(&script, &count, &step);) {
        play_step(&stranger, &step);
        run_with(&stranger, 8);
    }
    run_with(&stranger, 40);
    tw_client_close(&stranger, party.network.now);
    party_close(&party);
    tw_buffer_free(&start);
    return true;
}

/* On a LAN, the relay is a player's too. This one has no rooms, and says what the script does. */
static struct {
    tw_pipe pipe;
    tw_link link;
    tw_log_source source;
    tw_buffer log;
    tw_bytes raw;
} fake;

static void read_fake_log(tw_log_source *source, tw_stream_span span, uint8_t *bytes) {
    (void)source;
    memcpy(bytes, fake.log.bytes + span.start, span.end - span.start);
}

static void send_to_fake(tw_pipe *pipe, tw_bytes packet, uint64_t now) {
    (void)pipe;
    tw_link_receive(&fake.link, packet, now);
}

static size_t receive_from_fake(tw_pipe *pipe, uint8_t bytes[TW_MAX_DATAGRAM], uint64_t now) {
    (void)pipe;
    tw_writer packet;
    packet.size = 0;
    tw_write_bytes(&packet, fake.raw.bytes, fake.raw.size);
    fake.raw.size = 0;
    fake.source.size = (uint32_t)fake.log.size;
    if (packet.size > 0 || tw_link_next_packet(&fake.link, now, &packet)) {
        memcpy(bytes, packet.bytes, packet.size);
    }
    return packet.size;
}

static void keep_open(tw_pipe *pipe) {
    (void)pipe;
}

static void add_record(tw_record_kind kind, int seat, tw_bytes body) {
    tw_writer writer;
    writer.size = 0;
    tw_record_write(&writer, (tw_record){kind, seat, body});
    tw_buffer_append(&fake.log, writer.bytes, writer.size);
}

static void relay_step(const Step *step) {
    tw_buffer bytes = {0};
    if (step->kind == 0) {
        fake.raw = step->bytes;
    } else if (step->kind == 1) {
        tw_link_say(&fake.link, step->detail, step->bytes);
    } else if (step->kind == 2 && step->bytes.size > 0) {
        tw_buffer_append(&fake.log, step->bytes.bytes, step->bytes.size);
    } else if (step->kind == 3) {
        encode_message(step, &bytes);
        add_record(TW_RECORD_INPUT, 0, (tw_bytes){bytes.bytes, bytes.size});
    } else {
        const tw_record_kind kind = (tw_record_kind)(1 + step->detail % TW_RECORD_NOTE);
        add_record(kind, step->kind - 4, step->bytes);
    }
    add_record(TW_RECORD_TICK, 0, (tw_bytes){0});
    tw_buffer_free(&bytes);
}

bool parse_from_relay(const uint8_t *bytes, size_t size, tw_error *error) {
    (void)error;
    static const uint8_t welcome[TW_CODE_LENGTH + TW_TOKEN_SIZE + 3] = "BBBBBBB0123456789abcdef\1\2";
    tw_reader script = {bytes, size};
    tw_buffer start = {0};
    party_open(&party, 1);
    Machine *machine = party_add(&party, (MachineDesc){nosy_game(), "BBBBBBB", 1});
    tw_client *client = &machine->visit.client;
    client->pipe->close(client->pipe);
    client->pipe = &fake.pipe;
    fake.pipe = (tw_pipe){send_to_fake, receive_from_fake, keep_open, .is_open = true};
    fake.source = (tw_log_source){0, read_fake_log};
    tw_link_open(&fake.link, false, machine->clock_start);
    tw_link_send_log(&fake.link, &fake.source, 0);
    tw_link_say(&fake.link, TW_TELL_WELCOME, (tw_bytes){welcome, sizeof welcome});
    write_start(&script, &start);
    add_record(TW_RECORD_START, 0, (tw_bytes){start.bytes, start.size});
    add_record(TW_RECORD_MADE, 0, (tw_bytes){0});
    add_record(TW_RECORD_SEATED, 0, (tw_bytes){(const uint8_t *)"\1", 1});
    add_record(TW_RECORD_SEATED, 1, (tw_bytes){(const uint8_t *)"\2", 1});
    add_record(TW_RECORD_BEGIN, 0, (tw_bytes){0});
    Step step;
    for (int count = 0; next_step(&script, &count, &step);) {
        relay_step(&step);
        party_run(&party, 0.02);
    }
    party_run(&party, 0.1);
    party_close(&party);
    fake.raw.size = 0;
    tw_link_close(&fake.link);
    tw_buffer_free(&fake.log);
    tw_buffer_free(&start);
    return true;
}

static void weigh_answer(void *allowed, const tw_address *to, tw_bytes datagram) {
    (void)to;
    if (datagram.size >= *(const size_t *)allowed) {
        abort();
    }
}

static void send_nowhere(tw_pipe *pipe, tw_bytes packet, uint64_t now) {
    (void)pipe, (void)packet, (void)now;
}

static size_t receive_raw(tw_pipe *pipe, uint8_t bytes[TW_MAX_DATAGRAM], uint64_t now) {
    (void)pipe, (void)now;
    const size_t size = fake.raw.size;
    if (size > 0) {
        memcpy(bytes, fake.raw.bytes, size);
    }
    fake.raw.size = 0;
    return size;
}

/* Each datagram goes to both ends. The door must answer with less than it was sent. */
bool parse_sealed(const uint8_t *bytes, size_t size, tw_error *error) {
    const tw_key secret = {{1}};
    const tw_address from = tw_ipv4(198, 51, 100, 1, 1);
    size_t allowed = 0;
    tw_crypto_start(error);
    tw_relay *relay = tw_relay_create((tw_relay_desc){{8, 8, 8, 8}, 'B', NULL, tw_crypto_random});
    tw_door *door = tw_door_create(relay, &secret, 8, (tw_postbox){weigh_answer, &allowed});
    tw_pipe datagrams = {send_nowhere, receive_raw, keep_open, .is_open = true};
    tw_pipe *pipe = tw_pipe_seal(&datagrams, tw_public_key(&secret).bytes);
    tw_reader script = {bytes, size};
    Step step;
    for (int count = 0; next_step(&script, &count, &step);) {
        tw_writer datagram;
        uint8_t plain[TW_MAX_DATAGRAM];
        datagram.size = 0;
        tw_write_number(&datagram, TW_PACKET_HELLO + (uint32_t)step.detail, 1);
        if (step.kind == 0) {
            tw_write_number(&datagram, TW_PROTOCOL_VERSION, 1);
            tw_door_make_cookie(door, &from, TW_SECOND, tw_write_room(&datagram, TW_COOKIE_SIZE));
        }
        tw_write_bytes(&datagram, step.bytes.bytes, step.bytes.size);
        allowed = datagram.size;
        fake.raw = tw_written(&datagram);
        pipe->is_open = step.kind == 1;
        tw_door_receive(door, &from, fake.raw, TW_SECOND);
        pipe->receive(pipe, plain, TW_SECOND);
    }
    pipe->close(pipe);
    tw_relay_destroy(relay, TW_SECOND);
    tw_door_destroy(door);
    return true;
}
