#include "run/journal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "sim/state.h"

/* As in PNG, the high byte and the line ends show a file that was sent as text. */
static const uint8_t magic[8] = {0x89, 'T', 'W', 'R', '\r', '\n', 0x1A, '\n'};

/* An entry's first byte has its tag in the high four bits. The low four are a player and a flag, unless
 * the tag says otherwise. There is no tag zero, so the zeroes that a power cut leaves are no entries. */
enum {
    TAG_TICK = 1,
    TAG_ACTION,
    TAG_KEY,
    TAG_AXES,
    TAG_CONNECTED = TAG_AXES + TW_AXIS_COUNT / 2,
    TAG_OTHER,
    TAG_AXES_NEAR,
    TAG_STICK_CLOSE = TAG_AXES_NEAR + TW_AXIS_COUNT / 2 /* And all the tags after it. */
};

/* A thumb mostly goes on as it was going, so a pair of axes is coded by how far it is from that guess. Two
 * sticks that never rest would otherwise take 1.5 MB an hour. */
enum { NEAR_MISS = 7, CLOSE_MISS = 2, CLOSE_SPAN = 2 * CLOSE_MISS + 1, CLOSE_STICKS = 2 };

/* The low four bits after TAG_OTHER. */
enum {
    POINTER,
    WHEEL,
    TEXT,
    FOCUS_LOST,
    FOCUS_GAINED,
    CLOSE,
    MESSAGE,
    DATA,
    START,
    CHECK,
    END,
    RELOAD,
    PAD,
    POINTER_OUT,
    POINTER_IN,
    EXTENDED
};

/* The byte after EXTENDED. PLAYER and EARLIER stand before an entry, in that order, and say more of it. */
enum { EARLIER, REPEAT, LIMIT, PLAYER, OUTDATED };

/* Whole first bytes, beyond those of the close sticks. The last is followed by any later kind of change, with
 * all its fields. */
enum { FIRST_FINGER = 0xF2, MOTION = FIRST_FINGER + TW_MAX_FINGERS, SPELT_OUT };

_Static_assert(FIRST_FINGER == (TAG_STICK_CLOSE << 4) + CLOSE_STICKS * CLOSE_SPAN * CLOSE_SPAN &&
                   MOTION == 0xFC && TW_CHANGE_FINGER == 11,
               "recordings have these numbers");

enum { FLAG = 8, LAST_CODEPOINT = 0x10FFFF, SHORTEST_REPEAT = 32 };

static uint32_t add_to_checksum(uint32_t checksum, uint8_t byte) {
    return (checksum ^ byte) * 16777619U + 1;
}

static int guess(const tw_journal_axis *axis) {
    int next = axis->value + axis->step;
    return next < -TW_AXIS_MAX ? -TW_AXIS_MAX : next > TW_AXIS_MAX ? TW_AXIS_MAX : next;
}

static tw_journal_axis *axes_of(tw_journal_context *context, const tw_change *change) {
    return &context->axes[change->player][(size_t)change->code * 2];
}

static void follow_axes(tw_journal_axis axes[2], const tw_change *change) {
    axes[0] = (tw_journal_axis){(int16_t)change->x, (int16_t)(change->x - axes[0].value)};
    axes[1] = (tw_journal_axis){(int16_t)change->y, (int16_t)(change->y - axes[1].value)};
}

tw_journal_header tw_journal_header_of(const tw_sim *sim, uint64_t seed) {
    const tw_game *game = tw_game_of(sim);
    tw_journal_header header = {TW_STATE_VERSION, seed, (uint32_t)game->tick_rate, game->state_size};
    snprintf(header.title, sizeof header.title, "%s", game->title);
    header.action_count = tw_sim_actions(sim)->count;
    memcpy(header.actions, tw_sim_actions(sim)->ids, sizeof header.actions);
    return header;
}

typedef struct Writer {
    tw_journal_context *context;
    tw_buffer *bytes;
} Writer;

static void put_bytes(Writer writer, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        writer.context->checksum = add_to_checksum(writer.context->checksum, ((const uint8_t *)bytes)[i]);
    }
    writer.context->size += size;
    tw_buffer_append(writer.bytes, bytes, size);
}

static void put_fixed(Writer writer, uint64_t value, int size) {
    for (int i = 0; i < size; i++) {
        put_bytes(writer, &(uint8_t){(uint8_t)(value >> (8 * i))}, 1);
    }
}

static void put_tag(Writer writer, int tag, int low) {
    put_fixed(writer, (uint32_t)(tag << 4 | low), 1);
}

static void put_extended(Writer writer, int which) {
    put_tag(writer, TAG_OTHER, EXTENDED);
    put_fixed(writer, (uint32_t)which, 1);
}

static void put_number(Writer writer, uint32_t value) {
    for (; value >= 0x80; value >>= 7) {
        put_fixed(writer, value | 0x80, 1);
    }
    put_fixed(writer, value, 1);
}

/* Takes two's complement, so that differences may wrap. */
static void put_signed(Writer writer, uint32_t value) {
    put_number(writer, (value << 1) ^ (0U - (value >> 31)));
}

void tw_journal_write_header(tw_journal_context *context, tw_buffer *bytes, const tw_journal_header *header) {
    Writer writer = {context, bytes};
    put_bytes(writer, magic, sizeof magic);
    put_number(writer, TW_JOURNAL_VERSION);
    put_number(writer, header->state_version);
    put_fixed(writer, header->seed, 8);
    put_number(writer, header->tick_rate);
    put_number(writer, header->state_size);
    put_number(writer, (uint32_t)strlen(header->title));
    put_bytes(writer, header->title, strlen(header->title));
    put_number(writer, (uint32_t)header->action_count);
    for (int action = 0; action < header->action_count; action++) {
        put_fixed(writer, header->actions[action], 4);
    }
    put_fixed(writer, context->checksum, 4);
}

static void put_axes(Writer writer, const tw_change *change) {
    tw_journal_axis *axes = axes_of(writer.context, change);
    int x = change->x - guess(&axes[0]);
    int y = change->y - guess(&axes[1]);
    int miss = abs(x) > abs(y) ? abs(x) : abs(y);
    if (miss <= CLOSE_MISS && change->player == 0 && change->code < CLOSE_STICKS) {
        int code = (change->code * CLOSE_SPAN + x + CLOSE_MISS) * CLOSE_SPAN + y + CLOSE_MISS;
        put_fixed(writer, (uint32_t)((TAG_STICK_CLOSE << 4) + code), 1);
    } else if (miss <= NEAR_MISS) {
        put_tag(writer, TAG_AXES_NEAR + change->code, change->player);
        put_fixed(writer, (uint32_t)(x + NEAR_MISS) << 4 | (uint32_t)(y + NEAR_MISS), 1);
    } else {
        put_tag(writer, TAG_AXES + change->code, change->player);
        put_fixed(writer, (uint32_t)(change->x + TW_AXIS_MAX), 1);
        put_fixed(writer, (uint32_t)(change->y + TW_AXIS_MAX), 1);
    }
    follow_axes(axes, change);
}

static void put_change(Writer writer, const tw_change *change) {
    const tw_player_input *before = &writer.context->input.players[change->player];
    int flag = change->x != 0 ? FLAG : 0;
    switch (change->kind) {
    case TW_CHANGE_ACTION:
        put_tag(writer, TAG_ACTION, flag | change->player);
        put_fixed(writer, (uint32_t)change->code, 1);
        break;
    case TW_CHANGE_KEY:
        put_tag(writer, TAG_KEY, flag | change->code >> 8);
        put_fixed(writer, (uint32_t)change->code, 1);
        break;
    case TW_CHANGE_AXES:
        put_axes(writer, change);
        break;
    case TW_CHANGE_CONNECTED:
        put_tag(writer, TAG_CONNECTED, flag | change->player);
        break;
    case TW_CHANGE_PAD:
        put_tag(writer, TAG_OTHER, PAD);
        put_fixed(writer, (uint32_t)(change->player << 1 | (flag != 0)), 1);
        break;
    case TW_CHANGE_CROSSING:
        put_tag(writer, TAG_OTHER, flag != 0 ? POINTER_IN : POINTER_OUT);
        break;
    case TW_CHANGE_POINTER:
        put_tag(writer, TAG_OTHER, POINTER);
        put_signed(writer, (uint32_t)change->x - (uint32_t)before->pointer_x);
        put_signed(writer, (uint32_t)change->y - (uint32_t)before->pointer_y);
        break;
    case TW_CHANGE_WHEEL:
        put_tag(writer, TAG_OTHER, WHEEL);
        put_signed(writer, (uint32_t)change->x);
        put_signed(writer, (uint32_t)change->y);
        break;
    case TW_CHANGE_TEXT:
        put_tag(writer, TAG_OTHER, TEXT);
        put_number(writer, (uint32_t)change->x);
        break;
    case TW_CHANGE_FOCUS:
        put_tag(writer, TAG_OTHER, flag != 0 ? FOCUS_GAINED : FOCUS_LOST);
        break;
    case TW_CHANGE_CLOSE:
        put_tag(writer, TAG_OTHER, CLOSE);
        break;
    case TW_CHANGE_FINGER:
        put_fixed(writer, (uint32_t)(FIRST_FINGER + change->code), 1);
        put_signed(writer, (uint32_t)change->x - (uint32_t)before->fingers[change->code].x);
        put_signed(writer, (uint32_t)change->y - (uint32_t)before->fingers[change->code].y);
        break;
    default:
        put_fixed(writer, change->kind == TW_CHANGE_MOTION ? MOTION : SPELT_OUT, 1);
        if (change->kind != TW_CHANGE_MOTION) {
            put_fixed(writer, (uint32_t)(change->kind - TW_CHANGE_FINGER) << 4 | (uint32_t)change->code, 1);
        }
        put_signed(writer, (uint32_t)change->x);
        put_signed(writer, (uint32_t)change->y);
    }
}

static void put_message(Writer writer, const tw_message *message) {
    tw_journal_repeats *repeats = message->size >= SHORTEST_REPEAT ? writer.context->repeats : NULL;
    const uint64_t hash = repeats != NULL ? tw_hash(message->data, message->size, 0) : 0;
    const size_t slot = (size_t)(hash % TW_COUNT(repeats->slots));
    const bool repeated =
        repeats != NULL && repeats->slots[slot].hash == hash && repeats->slots[slot].size == message->size;
    if (repeated) {
        put_extended(writer, REPEAT);
    } else {
        put_tag(writer, TAG_OTHER, MESSAGE);
    }
    put_fixed(writer, message->name, 4);
    put_number(writer, message->size);
    if (repeated) {
        put_number(writer, repeats->slots[slot].at);
        return;
    }
    if (repeats != NULL && writer.context->size < UINT32_MAX) {
        repeats->slots[slot].hash = hash;
        repeats->slots[slot].at = (uint32_t)writer.context->size;
        repeats->slots[slot].size = message->size;
    }
    put_bytes(writer, message->data, message->size);
}

tw_bytes tw_journal_end_mark(void) {
    static const uint8_t mark[] = {TAG_OTHER << 4 | END};
    return (tw_bytes){mark, sizeof mark};
}

tw_bytes tw_journal_limit_mark(void) {
    static const uint8_t mark[] = {TAG_OTHER << 4 | EXTENDED, LIMIT, TAG_OTHER << 4 | END};
    return (tw_bytes){mark, sizeof mark};
}

/* The others are player 0's, unless PLAYER stands before them. */
static bool codes_its_player(tw_change_kind kind) {
    return kind == TW_CHANGE_ACTION || kind == TW_CHANGE_AXES || kind == TW_CHANGE_CONNECTED ||
           kind == TW_CHANGE_PAD;
}

static void put_player(Writer writer, int player) {
    put_extended(writer, PLAYER);
    put_fixed(writer, (uint32_t)player, 1);
}

void tw_journal_write(tw_journal_context *context, tw_buffer *bytes, const tw_entry *entry) {
    Writer writer = {context, bytes};
    if (entry->is_outdated) {
        put_extended(writer, OUTDATED);
    }
    switch (entry->kind) {
    case TW_ENTRY_CHANGE:
        if (entry->change.player != 0 && !codes_its_player(entry->change.kind)) {
            put_player(writer, entry->change.player);
        }
        if (entry->change.earlier) {
            put_extended(writer, EARLIER);
        }
        put_change(writer, &entry->change);
        tw_input_state_apply(&context->input, &entry->change);
        break;
    case TW_ENTRY_MESSAGE:
        if (entry->message.player != TW_ANY_PLAYER) {
            put_player(writer, entry->message.player);
        }
        put_message(writer, &entry->message);
        break;
    case TW_ENTRY_DATA:
        put_tag(writer, TAG_OTHER, DATA);
        put_fixed(writer, entry->message.name, 4);
        put_fixed(writer, entry->hash, 8);
        break;
    case TW_ENTRY_TICK:
        put_tag(writer, TAG_TICK, (int)(entry->hash & 15));
        tw_input_state_count_tick(&context->input);
        break;
    case TW_ENTRY_CHECK:
        put_tag(writer, TAG_OTHER, CHECK);
        put_fixed(writer, entry->hash, 4);
        put_fixed(writer, context->checksum, 4);
        break;
    case TW_ENTRY_START:
    case TW_ENTRY_END:
        put_tag(writer, TAG_OTHER, entry->kind == TW_ENTRY_START ? START : END);
        break;
    case TW_ENTRY_LIMIT:
        put_extended(writer, LIMIT);
        break;
    case TW_ENTRY_RELOAD:
        put_tag(writer, TAG_OTHER, RELOAD);
        break;
    }
}

/* After the first fault, reading gives zeroes and the status stays. */
static void require(tw_journal_reader *reader, bool holds, tw_journal_status otherwise) {
    if (!holds && reader->status == TW_JOURNAL_OK) {
        reader->status = otherwise;
    }
}

static const uint8_t *get_bytes(tw_journal_reader *reader, size_t size) {
    require(reader, size <= reader->size - reader->at, TW_JOURNAL_CUT);
    if (reader->status != TW_JOURNAL_OK) {
        return NULL;
    }
    const uint8_t *bytes = reader->bytes + reader->at;
    for (size_t i = 0; i < size; i++) {
        reader->context.checksum = add_to_checksum(reader->context.checksum, bytes[i]);
    }
    reader->at += size;
    reader->context.size += size;
    return bytes;
}

static uint64_t get_fixed(tw_journal_reader *reader, int size) {
    const uint8_t *bytes = get_bytes(reader, (size_t)size);
    uint64_t value = 0;
    for (int i = 0; bytes != NULL && i < size; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}

static uint32_t get_number(tw_journal_reader *reader) {
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        uint32_t byte = (uint32_t)get_fixed(reader, 1);
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    require(reader, false, TW_JOURNAL_DAMAGED);
    return 0;
}

static uint32_t get_signed(tw_journal_reader *reader) {
    uint32_t value = get_number(reader);
    return (value >> 1) ^ (0U - (value & 1));
}

static int below(tw_journal_reader *reader, uint64_t value, int limit) {
    require(reader, value < (uint64_t)limit, TW_JOURNAL_DAMAGED);
    return reader->status == TW_JOURNAL_OK ? (int)value : 0;
}

static void get_checksum(tw_journal_reader *reader) {
    uint32_t expected = reader->context.checksum;
    require(reader, get_fixed(reader, 4) == expected, TW_JOURNAL_DAMAGED);
}

bool tw_journal_read_header(tw_journal_reader *reader, tw_journal_header *header, tw_error *error) {
    *header = (tw_journal_header){0};
    const uint8_t *start = get_bytes(reader, sizeof magic);
    if (start == NULL || memcmp(start, magic, sizeof magic) != 0) {
        return tw_fail(error, "%s",
                       reader->size == 0 ? "the file is empty" : "this is not a Tickwell recording");
    }
    uint32_t version = get_number(reader);
    if (version > TW_JOURNAL_VERSION) {
        return tw_fail(error, "the recording has format %u, from a newer Tickwell; this one reads up to %d",
                       version, TW_JOURNAL_VERSION);
    }
    header->state_version = get_number(reader);
    header->seed = get_fixed(reader, 8);
    header->tick_rate = get_number(reader);
    header->state_size = get_number(reader);
    int title_length = below(reader, get_number(reader), TW_JOURNAL_TITLE);
    for (int i = 0; i < title_length; i++) {
        header->title[i] = (char)get_fixed(reader, 1);
    }
    header->action_count = below(reader, get_number(reader), TW_MAX_ACTIONS + 1);
    for (int action = 0; action < header->action_count; action++) {
        header->actions[action] = (tw_id)get_fixed(reader, 4);
    }
    get_checksum(reader);
    return reader->status == TW_JOURNAL_OK ||
           tw_fail(error, "the recording's header is %s",
                   reader->status == TW_JOURNAL_CUT ? "cut short" : "damaged");
}

static void get_other(tw_journal_reader *reader, int which, tw_entry *entry) {
    tw_change *change = &entry->change;
    switch (which) {
    case POINTER:
    case WHEEL:
        change->kind = which == POINTER ? TW_CHANGE_POINTER : TW_CHANGE_WHEEL;
        change->x = (int32_t)get_signed(reader);
        change->y = (int32_t)get_signed(reader);
        break;
    case TEXT:
        *change = (tw_change){TW_CHANGE_TEXT, .x = below(reader, get_number(reader), LAST_CODEPOINT + 1)};
        break;
    case FOCUS_LOST:
    case FOCUS_GAINED:
        *change = (tw_change){TW_CHANGE_FOCUS, .x = which == FOCUS_GAINED};
        break;
    case PAD: {
        int both = below(reader, get_fixed(reader, 1), 2 * TW_MAX_PLAYERS);
        *change = (tw_change){TW_CHANGE_PAD, .player = both >> 1, .x = both & 1};
        break;
    }
    case POINTER_OUT:
    case POINTER_IN:
        *change = (tw_change){TW_CHANGE_CROSSING, .x = which == POINTER_IN};
        break;
    case CLOSE:
        change->kind = TW_CHANGE_CLOSE;
        break;
    case MESSAGE:
        entry->kind = TW_ENTRY_MESSAGE;
        entry->message.name = (tw_id)get_fixed(reader, 4);
        entry->message.size = get_number(reader);
        entry->message.data = get_bytes(reader, entry->message.size);
        break;
    case DATA:
        entry->kind = TW_ENTRY_DATA;
        entry->message.name = (tw_id)get_fixed(reader, 4);
        entry->hash = get_fixed(reader, 8);
        break;
    case CHECK:
        entry->kind = TW_ENTRY_CHECK;
        entry->hash = get_fixed(reader, 4);
        get_checksum(reader);
        break;
    case RELOAD:
        entry->kind = TW_ENTRY_RELOAD;
        break;
    default:
        entry->kind = which == START ? TW_ENTRY_START : TW_ENTRY_END;
        require(reader, which == START || which == END, TW_JOURNAL_DAMAGED);
    }
}

static void get_axes(tw_journal_reader *reader, int first, tw_change *change) {
    int tag = first >> 4;
    *change = (tw_change){TW_CHANGE_AXES};
    if (tag >= TAG_STICK_CLOSE) {
        int code =
            below(reader, (uint32_t)(first - (TAG_STICK_CLOSE << 4)), CLOSE_STICKS * CLOSE_SPAN * CLOSE_SPAN);
        change->code = code / (CLOSE_SPAN * CLOSE_SPAN);
        change->x = code / CLOSE_SPAN % CLOSE_SPAN - CLOSE_MISS;
        change->y = code % CLOSE_SPAN - CLOSE_MISS;
    } else if (tag >= TAG_AXES_NEAR) {
        int misses = (int)get_fixed(reader, 1);
        change->player = below(reader, (uint32_t)first & 15, TW_MAX_PLAYERS);
        change->code = tag - TAG_AXES_NEAR;
        change->x = (misses >> 4) - NEAR_MISS;
        change->y = (misses & 15) - NEAR_MISS;
    } else {
        change->player = below(reader, (uint32_t)first & 15, TW_MAX_PLAYERS);
        change->code = tag - TAG_AXES;
        change->x = (int)get_fixed(reader, 1) - TW_AXIS_MAX;
        change->y = (int)get_fixed(reader, 1) - TW_AXIS_MAX;
    }
    tw_journal_axis *axes = axes_of(&reader->context, change);
    if (tag >= TAG_AXES_NEAR) {
        change->x += guess(&axes[0]);
        change->y += guess(&axes[1]);
    }
    require(reader, abs(change->x) <= TW_AXIS_MAX && abs(change->y) <= TW_AXIS_MAX, TW_JOURNAL_DAMAGED);
    follow_axes(axes, change);
}

static void get_later_kind(tw_journal_reader *reader, int first, tw_change *change) {
    *change = (tw_change){TW_CHANGE_MOTION};
    if (first < MOTION) {
        *change = (tw_change){TW_CHANGE_FINGER, .code = first - FIRST_FINGER};
    } else if (first != MOTION) {
        require(reader, first == SPELT_OUT, TW_JOURNAL_DAMAGED);
        const int both = below(reader, get_fixed(reader, 1), (TW_CHANGE_AREA - TW_CHANGE_FINGER + 1) << 4);
        require(reader, both >> 4 != 0, TW_JOURNAL_DAMAGED);
        *change = (tw_change){(tw_change_kind)(TW_CHANGE_FINGER + (both >> 4)), .code = both & 15};
    }
    change->x = (int32_t)get_signed(reader);
    change->y = (int32_t)get_signed(reader);
}

static void get_plain(tw_journal_reader *reader, int first, tw_entry *entry) {
    int tag = first >> 4;
    uint32_t low = (uint32_t)first & (FLAG - 1);
    *entry = (tw_entry){TW_ENTRY_CHANGE, .change.x = (first & FLAG) != 0};
    tw_change *change = &entry->change;
    if (tag == TAG_TICK) {
        *entry = (tw_entry){TW_ENTRY_TICK, .hash = (uint32_t)first & 15};
    } else if (tag == TAG_OTHER) {
        get_other(reader, first & 15, entry);
    } else if (tag == TAG_KEY) {
        change->kind = TW_CHANGE_KEY;
        change->code = below(reader, low << 8 | get_fixed(reader, 1), TW_KEY_COUNT);
    } else if (first >= FIRST_FINGER) {
        get_later_kind(reader, first, change);
    } else if (tag >= TAG_AXES && tag != TAG_CONNECTED) {
        get_axes(reader, first, change);
    } else {
        require(reader, tag != 0, TW_JOURNAL_DAMAGED);
        change->player = below(reader, low, TW_MAX_PLAYERS);
        if (tag == TAG_ACTION) {
            change->kind = TW_CHANGE_ACTION;
            change->code = below(reader, get_fixed(reader, 1), TW_MAX_ACTIONS);
        } else {
            change->kind = TW_CHANGE_CONNECTED;
        }
    }
}

static void get_extended(tw_journal_reader *reader, int which, tw_entry *entry) {
    if (which == EARLIER) {
        get_plain(reader, (int)get_fixed(reader, 1), entry);
        require(reader, entry->kind == TW_ENTRY_CHANGE, TW_JOURNAL_DAMAGED);
        entry->change.earlier = true;
    } else if (which == OUTDATED) {
        get_plain(reader, (int)get_fixed(reader, 1), entry);
        require(reader, entry->kind == TW_ENTRY_TICK || entry->kind == TW_ENTRY_CHECK, TW_JOURNAL_DAMAGED);
        entry->is_outdated = true;
    } else if (which == REPEAT) {
        *entry = (tw_entry){TW_ENTRY_MESSAGE, .message.name = (tw_id)get_fixed(reader, 4)};
        entry->message.size = get_number(reader);
        const uint64_t at = get_number(reader);
        require(reader, at + entry->message.size <= reader->at, TW_JOURNAL_DAMAGED);
        entry->message.data = reader->status == TW_JOURNAL_OK ? reader->bytes + at : NULL;
    } else {
        *entry = (tw_entry){TW_ENTRY_LIMIT};
        require(reader, which == LIMIT, TW_JOURNAL_DAMAGED);
    }
}

static void move_from(tw_change *change, int32_t x, int32_t y) {
    change->x = (int32_t)((uint32_t)x + (uint32_t)change->x);
    change->y = (int32_t)((uint32_t)y + (uint32_t)change->y);
}

/* Gives the change its player, and the pointer or a finger its place, which is coded as a move. */
static void complete_change(tw_journal_reader *reader, int player, tw_change *change) {
    change->player = player != TW_ANY_PLAYER && !codes_its_player(change->kind) ? player : change->player;
    const tw_player_input *before = &reader->context.input.players[change->player];
    if (change->kind == TW_CHANGE_POINTER) {
        move_from(change, before->pointer_x, before->pointer_y);
    } else if (change->kind == TW_CHANGE_FINGER) {
        move_from(change, before->fingers[change->code].x, before->fingers[change->code].y);
    }
    require(reader, change->kind < TW_CHANGE_FINGER || tw_change_is_in_range(change), TW_JOURNAL_DAMAGED);
    if (reader->status == TW_JOURNAL_OK) {
        tw_input_state_apply(&reader->context.input, change);
    }
}

bool tw_journal_read(tw_journal_reader *reader, tw_entry *entry) {
    enum { EXTENDED_TAG = TAG_OTHER << 4 | EXTENDED };
    int player = TW_ANY_PLAYER;
    int first = (int)get_fixed(reader, 1);
    int which = first == EXTENDED_TAG ? (int)get_fixed(reader, 1) : 0;
    if (which == PLAYER) {
        player = below(reader, get_fixed(reader, 1), TW_MAX_PLAYERS);
        first = (int)get_fixed(reader, 1);
        which = first == EXTENDED_TAG ? (int)get_fixed(reader, 1) : 0;
    }
    if (first == EXTENDED_TAG) {
        get_extended(reader, which, entry);
    } else {
        get_plain(reader, first, entry);
    }
    entry->message.player = player;
    if (reader->status == TW_JOURNAL_OK && entry->kind == TW_ENTRY_CHANGE) {
        complete_change(reader, player, &entry->change);
    } else if (reader->status == TW_JOURNAL_OK && entry->kind == TW_ENTRY_TICK) {
        tw_input_state_count_tick(&reader->context.input);
    }
    return reader->status == TW_JOURNAL_OK;
}
