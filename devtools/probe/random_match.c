#include "probe/random_match.h"

#include "app/session.h"
#include "local/seating.h"
#include "net/protocol.h"
#include "online/log_frames.h"
#include "probe/unlike_settings.h"

enum { MOST_MACHINES = 3, MAKER = 0 };

/* Who is seated in each eighth of the match, with a bit for each machine. */
static const uint8_t seating_plan[] = {0x3, 0x7, 0x7, 0x5, 0x7, 0x6, 0x7, 0x7};

/* A stranger chooses theirs, so one is as awkward as the room allows, and one is none. */
static const char *const names[MOST_MACHINES] = {"Ann", "100% \xc3\xa9\xe5\x9c\xb0 %s and a long name", ""};

typedef struct Machine {
    tw_flags flags;
    tw_session session;
    tw_roles seats;
    int first_seat;
    const char *name;
    bool is_seated;
    tw_journal_context sending;
} Machine;

typedef struct Match {
    Machine machines[MOST_MACHINES];
    int count;
    const Machine *host;
    tw_buffer log, sent;
    tw_log_frames frames;
    const tw_frame *frame; /* Of the tick that is being run. */
} Match;

static bool short_of_memory(tw_error *error) {
    return tw_fail(error, "not enough memory for a match");
}

static void add_record(Match *match, tw_record_kind kind, const Machine *machine, tw_bytes body) {
    tw_writer record;
    record.size = 0;
    tw_record_write(&record, (tw_record){kind, machine->first_seat, body});
    tw_buffer_append(&match->log, record.bytes, record.size);
}

static void seat(Match *match, Machine *machine, bool is_seated, uint32_t tick) {
    if (machine->is_seated == is_seated) {
        return;
    }
    tw_writer body;
    body.size = 0;
    tw_write_number(&body, machine->seats, 1);
    tw_write_bytes(&body, machine->name, strlen(machine->name));
    add_record(match, is_seated ? TW_RECORD_SEATED : TW_RECORD_LEFT, machine,
               is_seated ? tw_written(&body) : (tw_bytes){0});
    machine->is_seated = is_seated;
    machine->session.local.seats.first_tick = is_seated ? tick : TW_EVER_SINCE;
    if (is_seated) {
        machine->sending = (tw_journal_context){0};
        tw_local_sit_down(&machine->session.local);
    }
}

static void follow_plan(Match *match, uint32_t tick, uint32_t length) {
    const uint64_t part = (uint64_t)tick * TW_COUNT(seating_plan) / length;
    /* Every other match begins with its maker alone. A lone player stays, since a room's clock stands while
     * nobody is seated. */
    const bool is_alone =
        match->count == 1 || (part == 0 && match->machines[MAKER].session.run.seed % 2 == 0);
    const uint32_t seated = is_alone ? 1 : seating_plan[part];
    for (int i = 0; i < match->count; i++) {
        seat(match, &match->machines[i], (seated >> i & 1) != 0, tick);
    }
}

static void choose_host(Match *match) {
    const Machine *host = match->machines;
    while (!host->is_seated) {
        host++;
    }
    if (host == match->host) {
        return;
    }
    match->host = host;
    add_record(match, TW_RECORD_HOST, host, (tw_bytes){0});
    for (Machine *machine = match->machines; machine < match->machines + match->count; machine++) {
        tw_local_set_host(&machine->session.local, machine == host);
    }
}

static bool send_input(Match *match, Machine *machine, uint32_t tick) {
    tw_local *local = &machine->session.local;
    if (!machine->is_seated) {
        tw_frame_clear(tw_sim_inbox(local->sim));
        return true;
    }
    const tw_frame *own = tw_local_gather(local, tick);
    if (own == NULL) {
        return false;
    }
    tw_buffer_clear(&match->sent);
    tw_encode_frame(&machine->sending, own, &match->sent);
    for (size_t at = 0; at < match->sent.size; at += TW_MAX_PIECE) {
        const bool is_last = match->sent.size - at <= TW_MAX_PIECE;
        add_record(match, is_last ? TW_RECORD_INPUT : TW_RECORD_PIECE, machine,
                   (tw_bytes){match->sent.bytes + at, is_last ? match->sent.size - at : TW_MAX_PIECE});
    }
    return !match->sent.failed;
}

static const tw_frame *read_frame(void *match, uint32_t tick) {
    (void)tick;
    return ((const Match *)match)->frame;
}

/* Each has one seat, and the last has any that are left. */
static bool open_machine(Match *match, int number, const tw_game *game, const tw_flags *flags,
                         tw_error *error) {
    Machine *machine = &match->machines[number];
    machine->flags = *flags;
    machine->flags.record = number == MAKER ? flags->record : NULL;
    tw_session *session = &machine->session;
    if (!tw_session_prepare(session, game, &machine->flags, error)) {
        return false;
    }
    const int players = tw_game_of(session->run.sim)->players;
    match->count = tw_min_int(players, MOST_MACHINES);
    machine->first_seat = number;
    machine->name = names[number];
    for (int player = number; player < (number + 1 < match->count ? number + 1 : players); player++) {
        machine->seats |= tw_role_of_player(player);
    }
    session->run.source = (tw_source){read_frame, .user = match};
    session->local.monkey = tw_random_seeded(~session->run.seed + (uint64_t)number);
    if (number != MAKER) {
        tw_scramble_options(&session->local, &session->local.monkey);
    }
    return tw_local_take_seats(&session->local, machine->seats, number == MAKER, error);
}

static tw_bytes bytes_of(const tw_buffer *buffer) {
    return (tw_bytes){buffer->bytes, buffer->size};
}

/* The maker goes first here and in each tick, so that its recording has the input of a crash. */
static bool start(Match *match, uint32_t length, tw_error *error) {
    tw_session *maker = &match->machines[MAKER].session;
    const tw_frame *room = tw_local_room_frame(&maker->local, error);
    if (room == NULL) {
        return false;
    }
    tw_encode_frame(&(tw_journal_context){0}, room, &match->sent);
    follow_plan(match, 0, length);
    add_record(match, TW_RECORD_BEGIN, match->machines, (tw_bytes){0});
    match->frame = match->log.failed
                       ? NULL
                       : tw_log_first_frame(&match->frames, bytes_of(&match->log), bytes_of(&match->sent),
                                            tw_game_of(maker->run.sim), &(tw_own_records){0});
    tw_session_note_sources(maker);
    bool started = match->frame != NULL || short_of_memory(error);
    for (int i = 0; started && i < match->count; i++) {
        started = tw_session_start_with(&match->machines[i].session, match->frame, error);
    }
    return started;
}

static bool run_tick(Match *match, uint32_t tick, uint32_t length, tw_error *error) {
    follow_plan(match, tick, length);
    choose_host(match);
    bool going = true;
    for (int i = 0; going && i < match->count; i++) {
        going = send_input(match, &match->machines[i], tick);
    }
    add_record(match, TW_RECORD_TICK, match->machines, (tw_bytes){0});
    match->frame = going && !match->log.failed
                       ? tw_log_next_frame(&match->frames, bytes_of(&match->log), &(tw_own_records){0})
                       : NULL;
    going = match->frame != NULL || short_of_memory(error);
    for (int i = 0; going && i < match->count; i++) {
        going = tw_session_tick(&match->machines[i].session, error);
        tw_store_end_frame(match->machines[i].session.store);
    }
    return going;
}

static bool show_progress(FILE *progress, tw_error *error) {
    return (fwrite(&(uint64_t){0}, sizeof(uint64_t), 1, progress) == 1 && fflush(progress) == 0) ||
           tw_fail(error, "can't write how far the match has come");
}

bool tw_random_match_play(const tw_game *game, const tw_flags *flags, FILE *progress, tw_error *error) {
    Match *match = tw_alloc(sizeof *match);
    if (match == NULL) {
        return short_of_memory(error);
    }
    const uint32_t length = (uint32_t)flags->ticks.value;
    int opened = 0;
    bool going = true;
    do {
        going = open_machine(match, opened++, game, flags, error);
    } while (going && opened < match->count);
    going = going && start(match, length, error) && show_progress(progress, error);
    for (uint32_t tick = 0; going && tick < length; tick++) {
        going = run_tick(match, tick, length, error) && show_progress(progress, error);
    }
    going = going && tw_session_finish(&match->machines[MAKER].session, error);
    for (int i = 0; i < opened; i++) {
        tw_local_put_slots_back(&match->machines[i].session.local);
        tw_session_close(&match->machines[i].session);
    }
    tw_log_frames_free(&match->frames);
    tw_buffer_free(&match->sent);
    tw_buffer_free(&match->log);
    tw_free(match, sizeof *match);
    return going;
}
