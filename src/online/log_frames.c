#include "online/log_frames.h"

#include <stdio.h>

#include "net/protocol.h"
#include "run/admission.h"
#include "sim/messages.h"

void tw_encode_frame(tw_journal_context *context, const tw_frame *frame, tw_buffer *bytes) {
    for (size_t i = 0; tw_frame_change(frame, i) != NULL; i++) {
        tw_journal_write(context, bytes, &(tw_entry){TW_ENTRY_CHANGE, .change = *tw_frame_change(frame, i)});
    }
    for (size_t i = 0; tw_frame_message(frame, i) != NULL; i++) {
        tw_journal_write(context, bytes,
                         &(tw_entry){TW_ENTRY_MESSAGE, .message = *tw_frame_message(frame, i)});
    }
}

/* As far as it makes sense, and is within the limits. */
static void decode(tw_logged_machine *machine, tw_bytes bytes, tw_frame *sent) {
    tw_journal_reader *reader = &machine->reader;
    reader->bytes = bytes.bytes;
    reader->size = bytes.size;
    reader->at = 0;
    reader->status = TW_JOURNAL_OK;
    tw_frame_clear(sent);
    tw_entry entry;
    for (size_t at = 0; at < reader->size && tw_journal_read(reader, &entry); at = reader->at) {
        /* A recording may repeat a message by its place, which would let a few bytes stand for megabytes. */
        const bool is_spelt_out = entry.kind == TW_ENTRY_MESSAGE && entry.message.size <= reader->at - at;
        if (entry.kind == TW_ENTRY_CHANGE && machine->changes < TW_MAX_SENT_CHANGES) {
            machine->changes++;
            tw_frame_add_change(sent, entry.change);
        } else if (is_spelt_out && machine->messages < TW_MAX_SENT_MESSAGES &&
                   entry.message.size <= TW_MAX_SENT_FRAME - machine->message_bytes) {
            machine->messages++;
            machine->message_bytes += entry.message.size;
            tw_frame_add_message(sent, entry.message);
        }
    }
}

static void add_piece(tw_logged_machine *machine, tw_bytes piece) {
    machine->has_sent_too_much =
        machine->has_sent_too_much || machine->pieces.size + piece.size > TW_MAX_SENT_FRAME;
    if (!machine->has_sent_too_much && piece.size > 0) {
        tw_buffer_append(&machine->pieces, piece.bytes, piece.size);
    }
}

static void take_input(tw_log_frames *frames, tw_logged_machine *machine, tw_bytes input) {
    if (machine->pieces.size > 0) {
        add_piece(machine, input);
        input = (tw_bytes){machine->pieces.bytes, machine->pieces.size};
    }
    decode(machine, machine->has_sent_too_much ? (tw_bytes){0} : input, &frames->sent);
    machine->pieces.size = 0;
    machine->has_sent_too_much = false;
    size_t first = frames->frame.changes.size / sizeof(tw_change);
    tw_admit(&frames->frame, &frames->sent, machine->seats, machine->seats == frames->host);
    for (; tw_frame_change(&frames->frame, first) != NULL; first++) {
        tw_input_state_apply(&frames->input, tw_frame_change(&frames->frame, first));
    }
}

/* A button that is let go is a release like any other, but a pointer that goes home has not moved. */
static void add_rest(void *frame, const tw_change *change) {
    tw_change rest = *change;
    rest.earlier = change->kind == TW_CHANGE_POINTER;
    tw_frame_add_change(frame, rest);
}

static void set_seats(tw_log_frames *frames, tw_roles seats, bool is_taken) {
    const tw_input_state before = frames->input;
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        if ((seats & tw_role_of_player(player)) != 0) {
            frames->input.players[player] = (tw_player_input){.crossing = TW_CROSSED_OUT};
            tw_frame_add_change(&frames->frame, (tw_change){TW_CHANGE_CONNECTED, player, .x = is_taken});
            tw_frame_add_change(&frames->frame, (tw_change){TW_CHANGE_PAD, player});
        }
    }
    tw_input_state_compare(&before, &frames->input, add_rest, &frames->frame);
}

/* A machine's second player is "Ann 2". */
static void name_seats(tw_frame *frame, tw_roles seats, tw_bytes given) {
    int count = 0;
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        if ((seats & tw_role_of_player(player)) == 0) {
            continue;
        }
        const size_t room = TW_MAX_PLAYER_NAME - (++count > 1 ? 3 : 1);
        tw_name name = tw_name_from((tw_bytes){given.bytes, given.size < room ? given.size : room});
        const size_t length = strlen(name.text);
        if (count > 1 && length > 0) {
            memcpy(name.text + length, (char[]){' ', (char)('0' + count), '\0'}, 3);
        }
        tw_frame_add_message(
            frame, (tw_message){tw_id_of(TW_ROOM_MESSAGE), (uint32_t)strlen(name.text), name.text, player});
    }
}

static void take_seating(tw_log_frames *frames, tw_logged_machine *machine, const tw_record *record) {
    tw_reader body = tw_reader_of(record->body);
    const bool is_taken = record->kind == TW_RECORD_SEATED;
    const tw_roles seats = is_taken ? tw_read_u8(&body) : machine->seats;
    set_seats(frames, seats, is_taken);
    if (is_taken) {
        name_seats(&frames->frame, seats, tw_read_rest(&body));
    } else if (frames->host == seats) {
        frames->host = 0;
    }
    tw_buffer_free(&machine->pieces);
    *machine = (tw_logged_machine){is_taken ? seats : 0, .changes = machine->changes,
                                   .messages = machine->messages, .message_bytes = machine->message_bytes};
}

static bool has_all_memory(const tw_frame *frame) {
    return !frame->changes.failed && !frame->messages.failed && !frame->message_bytes.failed;
}

static const tw_frame *read_until(tw_log_frames *frames, tw_bytes log, tw_record_kind last,
                                  tw_own_records *own) {
    bool has_memory = true;
    tw_record record;
    for (uint32_t at = frames->at; tw_record_read(log, &frames->at, &record) && record.kind != last;
         at = frames->at) {
        tw_logged_machine *machine = &frames->machines[record.seat];
        const bool is_own =
            (own->seats & (0 - own->seats)) == tw_role_of_player(record.seat) && at >= own->since;
        if (record.kind == TW_RECORD_SEATED || record.kind == TW_RECORD_LEFT) {
            take_seating(frames, machine, &record);
            own->is_seated = is_own ? record.kind == TW_RECORD_SEATED : own->is_seated;
        } else if (record.kind == TW_RECORD_HOST) {
            frames->host = machine->seats;
        } else if (record.kind == TW_RECORD_PIECE) {
            add_piece(machine, record.body);
        } else if (record.kind == TW_RECORD_INPUT && last == TW_RECORD_TICK) {
            take_input(frames, machine, record.body);
            own->inputs += is_own && own->is_seated;
        }
        has_memory = has_memory && !machine->pieces.failed;
    }
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++) {
        frames->machines[seat].changes = frames->machines[seat].messages =
            frames->machines[seat].message_bytes = 0;
    }
    return has_memory && has_all_memory(&frames->frame) && has_all_memory(&frames->sent) ? &frames->frame
                                                                                         : NULL;
}

const tw_frame *tw_log_first_frame(tw_log_frames *frames, tw_bytes log, tw_bytes sent, const tw_game *game,
                                   tw_own_records *own) {
    decode(&frames->machines[0], sent, &frames->sent);
    tw_admit_start(&frames->frame, &frames->sent, game);
    return read_until(frames, log, TW_RECORD_BEGIN, own);
}

const tw_frame *tw_log_next_frame(tw_log_frames *frames, tw_bytes log, tw_own_records *own) {
    tw_frame_clear(&frames->frame);
    return read_until(frames, log, TW_RECORD_TICK, own);
}

void tw_log_frames_free(tw_log_frames *frames) {
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++) {
        tw_buffer_free(&frames->machines[seat].pieces);
    }
    tw_frame_free(&frames->frame);
    tw_frame_free(&frames->sent);
    memset(frames, 0, sizeof *frames);
}
