#include "run/recorder.h"

#include <string.h>

enum { TICKS_PER_CHECK = 60, USUAL_TICK_BYTES = 16384 };

static void add(tw_recorder *recorder, tw_entry entry) {
    tw_journal_write(&recorder->context, &recorder->bytes, &entry);
}

bool tw_recorder_is_on(const tw_recorder *recorder) {
    return tw_recording_file_is_live(&recorder->file) || recorder->copy != NULL;
}

/* Where `bytes` start in the recording. */
static size_t settled_size(const tw_recorder *recorder) {
    return recorder->context.size - recorder->bytes.size;
}

static bool is_short_of_memory(const tw_recorder *recorder) {
    return recorder->bytes.failed || recorder->tick.changes.failed;
}

static void write_from(tw_recorder *recorder, size_t at) {
    if (is_short_of_memory(recorder)) {
        tw_recording_file_abandon(&recorder->file);
        if (recorder->copy != NULL) {
            recorder->copy->failed = true;
        }
        return;
    }
    const size_t place = settled_size(recorder) + at;
    const tw_bytes bytes = {recorder->bytes.bytes + at, recorder->bytes.size - at};
    if (recorder->file.seeks) {
        tw_recording_file_write(&recorder->file, place, bytes);
    }
    if (recorder->copy != NULL && !recorder->copy->failed) {
        recorder->copy->size = place;
        tw_buffer_append(recorder->copy, bytes.bytes, bytes.size);
    }
}

/* Writes `bytes`, which may yet grow by `growth`. */
static void write_out(tw_recorder *recorder, size_t growth) {
    tw_recording_file_reserve(&recorder->file, settled_size(recorder), recorder->context.size + growth);
    write_from(recorder, 0);
}

/* A pipe can't be written over, so it gets bytes only once they are final. */
static void settle(tw_recorder *recorder) {
    if (!recorder->file.seeks) {
        tw_recording_file_write(&recorder->file, settled_size(recorder),
                                (tw_bytes){recorder->bytes.bytes, recorder->bytes.size});
    }
    tw_buffer_clear(&recorder->bytes);
}

static void add_notes(tw_recorder *recorder) {
    const tw_entry *notes = (const tw_entry *)(const void *)recorder->notes.bytes;
    for (size_t i = 0; i < recorder->notes.size / sizeof *notes; i++) {
        add(recorder, notes[i]);
    }
    tw_buffer_clear(&recorder->notes);
}

/* In the order in which they came, whatever the order in which they were read. */
static void code_changes(tw_recorder *recorder) {
    const tw_open_tick *tick = &recorder->tick;
    recorder->context = tick->context;
    recorder->bytes.size = tick->at;
    const tw_change *changes = (const tw_change *)(const void *)tick->changes.bytes;
    for (size_t i = 0; i < tick->changes.size / sizeof *changes; i++) {
        const int channel = tw_channel_of(&changes[i]);
        if (!recorder->selective || channel == TW_CHANNEL_WINDOW ||
            tw_bit_at(recorder->reads.read.bits, channel)) {
            add(recorder, (tw_entry){TW_ENTRY_CHANGE, .change = changes[i]});
        }
    }
    add(recorder, tick->mark);
}

static void on_first_read(void *user, int channel) {
    tw_recorder *recorder = user;
    if (!recorder->tick.running) {
        tw_bit_set(recorder->drawn.bits, channel, true);
    } else if (tw_bit_at(recorder->tick.changed.bits, channel)) {
        code_changes(recorder);
        write_from(recorder, recorder->tick.at);
    }
}

static void hold_change(void *user, const tw_change *change) {
    tw_open_tick *tick = user;
    tw_buffer_append(&tick->changes, change, sizeof *change);
    tw_bit_set(tick->changed.bits, tw_channel_of(change), true);
}

static void open_tick(tw_recorder *recorder, const tw_frame *frame, const tw_input_state *input,
                      tw_entry mark) {
    add_notes(recorder);
    for (size_t i = 0; tw_frame_message(frame, i) != NULL; i++) {
        add(recorder, (tw_entry){TW_ENTRY_MESSAGE, .message = *tw_frame_message(frame, i)});
    }
    tw_open_tick *tick = &recorder->tick;
    *tick =
        (tw_open_tick){true, mark, tick->changes, .at = recorder->bytes.size, .context = recorder->context};
    tw_buffer_clear(&tick->changes);
    if (input != NULL) {
        tw_input_state_compare(&recorder->context.input, input, hold_change, tick);
    }
    for (size_t i = 0; tw_frame_change(frame, i) != NULL; i++) {
        hold_change(tick, tw_frame_change(frame, i));
    }
    code_changes(recorder);
    write_out(recorder, tick->changes.size / sizeof(tw_change) * TW_JOURNAL_LONGEST_CHANGE);
}

static void prepare(tw_recorder *recorder, tw_journal_context context) {
    tw_journal_repeats *repeats = recorder->context.repeats;
    recorder->context = context;
    recorder->context.repeats =
        repeats != NULL ? memset(repeats, 0, sizeof *repeats) : tw_alloc(sizeof *repeats);
    recorder->tick.running = false;
    tw_buffer_clear(&recorder->bytes);
    tw_buffer_clear(&recorder->notes);
    tw_buffer_reserve(&recorder->bytes, USUAL_TICK_BYTES);
    tw_buffer_reserve(&recorder->notes, USUAL_TICK_BYTES);
    tw_buffer_reserve(&recorder->tick.changes, USUAL_TICK_BYTES);
}

bool tw_recorder_open(tw_recorder *recorder, const char *path, const tw_sim *sim, uint64_t seed,
                      tw_error *error) {
    *recorder = (tw_recorder){0};
    if (!tw_recording_file_open(&recorder->file, path, error)) {
        return false;
    }
    prepare(recorder, (tw_journal_context){0});
    tw_journal_header header = tw_journal_header_of(sim, seed);
    tw_journal_write_header(&recorder->context, &recorder->bytes, &header);
    return true;
}

tw_input_reads *tw_recorder_reads(tw_recorder *recorder) {
    recorder->reads.on_first_read = on_first_read;
    recorder->reads.user = recorder;
    return recorder->selective ? &recorder->reads : NULL;
}

void tw_recorder_start(tw_recorder *recorder, const tw_frame *frame, const tw_input_state *input) {
    open_tick(recorder, frame, input, (tw_entry){TW_ENTRY_START});
}

void tw_recorder_tick(tw_recorder *recorder, const tw_frame *frame, const tw_input_state *input,
                      uint32_t tick, uint64_t hash) {
    /* One that crashed is still open. */
    tw_recorder_end_tick(recorder);
    if (tick % TICKS_PER_CHECK == 0) {
        add(recorder, (tw_entry){TW_ENTRY_CHECK, .hash = hash});
    }
    open_tick(recorder, frame, input, (tw_entry){TW_ENTRY_TICK, .hash = hash});
}

void tw_recorder_end_tick(tw_recorder *recorder) {
    if (recorder->tick.running) {
        recorder->tick.running = false;
        recorder->reads.read = recorder->drawn;
        settle(recorder);
    }
}

void tw_recorder_begin_picture(tw_recorder *recorder) {
    recorder->reads.read = recorder->drawn = (tw_channel_set){0};
}

void tw_recorder_mark_end(tw_recorder *recorder) {
    if (recorder->file.seeks) {
        tw_recording_file_write(&recorder->file, recorder->context.size, tw_journal_end_mark());
    }
}

void tw_recorder_data(tw_recorder *recorder, const char *path, uint64_t hash) {
    if (tw_recorder_is_on(recorder)) {
        const tw_entry note = {TW_ENTRY_DATA, .message.name = tw_id_of(path), .hash = hash};
        tw_buffer_append(&recorder->notes, &note, sizeof note);
    }
}

static void write_alone(tw_recorder *recorder, tw_entry entry) {
    tw_recorder_end_tick(recorder);
    add_notes(recorder);
    add(recorder, entry);
    write_out(recorder, 0);
    settle(recorder);
}

void tw_recorder_reload(tw_recorder *recorder) {
    if (tw_recorder_is_on(recorder)) {
        write_alone(recorder, (tw_entry){TW_ENTRY_RELOAD});
    }
}

void tw_recorder_continue(tw_recorder *recorder, tw_buffer *copy, tw_journal_context context) {
    recorder->copy = copy;
    prepare(recorder, context);
    tw_recording_file_replace(&recorder->file, (tw_bytes){copy->bytes, copy->size});
}

bool tw_recorder_replace_ending(tw_recorder *recorder, size_t at, tw_bytes ending,
                                tw_journal_context context) {
    tw_buffer *copy = recorder->copy;
    if (!tw_buffer_reserve(copy, ending.size)) {
        return false;
    }
    tw_recorder_end_tick(recorder);
    /* The file is not shortened, which would mean writing all of it. Zeroes at its end are no entries. */
    memset(copy->bytes + at, 0, copy->size - at);
    tw_recording_file_write(&recorder->file, at, (tw_bytes){copy->bytes + at, copy->size - at});
    copy->size = at;
    tw_buffer_append(copy, ending.bytes, ending.size);
    tw_recording_file_reserve(&recorder->file, at, copy->size);
    tw_recording_file_write(&recorder->file, at, ending);

    tw_journal_repeats *repeats = context.repeats = recorder->context.repeats;
    for (int slot = 0; repeats != NULL && slot < TW_COUNT(repeats->slots); slot++) {
        repeats->slots[slot].size = repeats->slots[slot].at < at ? repeats->slots[slot].size : 0;
    }
    recorder->context = context;
    return true;
}

bool tw_recorder_close(tw_recorder *recorder, const uint64_t *hash, tw_error *error) {
    recorder->copy = NULL;
    if (tw_recorder_is_on(recorder) && hash != NULL) {
        write_alone(recorder, (tw_entry){TW_ENTRY_CHECK, .hash = *hash});
    }
    if (tw_recorder_is_on(recorder)) {
        write_alone(recorder, (tw_entry){TW_ENTRY_END});
    }
    const bool whole = tw_recording_file_close(&recorder->file, error);
    tw_free(recorder->context.repeats, sizeof *recorder->context.repeats);
    tw_buffer_free(&recorder->tick.changes);
    tw_buffer_free(&recorder->notes);
    tw_buffer_free(&recorder->bytes);
    recorder->context.repeats = NULL;
    recorder->tick.running = false;
    return whole;
}
