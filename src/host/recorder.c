#include "host/recorder.h"

#include <errno.h>
#include <string.h>

#include <tickwell/debug.h>

#include "platform/os.h"

enum { TICKS_PER_CHECK = 60, USUAL_TICK_BYTES = 16384 };

static void add(tw_recorder *recorder, tw_entry entry) {
    tw_journal_write(&recorder->context, &recorder->bytes, &entry);
}

static bool is_on(const tw_recorder *recorder) {
    return recorder->file != NULL || recorder->copy != NULL;
}

static void write_out(tw_recorder *recorder, const tw_buffer *bytes) {
    if (recorder->file != NULL && recorder->failure == 0 &&
        (bytes->failed || fwrite(bytes->bytes, 1, bytes->size, recorder->file) != bytes->size ||
         fflush(recorder->file) != 0)) {
        recorder->failure = bytes->failed || errno == 0 ? ENOMEM : errno;
        tw_warn("%s: the recording stops here: %s", recorder->path, strerror(recorder->failure));
    }
}

static void flush(tw_recorder *recorder) {
    write_out(recorder, &recorder->bytes);
    if (recorder->copy != NULL) {
        tw_buffer_append(recorder->copy, recorder->bytes.bytes, recorder->bytes.size);
    }
    tw_buffer_clear(&recorder->bytes);
}

static void add_queued(tw_recorder *recorder, const tw_sim *sim) {
    const tw_change *changes = (const tw_change *)(const void *)sim->changes.bytes;
    for (size_t i = 0; i < sim->changes.size / sizeof *changes; i++) {
        add(recorder, (tw_entry){TW_ENTRY_CHANGE, .change = changes[i]});
    }
    for (int i = 0; tw_message_at(sim, i) != NULL; i++) {
        add(recorder, (tw_entry){TW_ENTRY_MESSAGE, .message = *tw_message_at(sim, i)});
    }
}

bool tw_recorder_open(tw_recorder *recorder, const char *path, const tw_sim *sim, uint64_t seed,
                      tw_error *error) {
    *recorder = (tw_recorder){.file = tw_os_open(path, "wb", error), .path = path};
    if (recorder->file == NULL) {
        return false;
    }
    tw_journal_header header = tw_journal_header_of(sim, seed);
    tw_buffer_reserve(&recorder->bytes, USUAL_TICK_BYTES);
    tw_journal_write_header(&recorder->context, &recorder->bytes, &header);
    return true;
}

void tw_recorder_start(tw_recorder *recorder, const tw_sim *sim) {
    if (is_on(recorder)) {
        add_queued(recorder, sim);
        add(recorder, (tw_entry){TW_ENTRY_START});
        flush(recorder);
    }
}

void tw_recorder_tick(tw_recorder *recorder, const tw_sim *sim) {
    if (!is_on(recorder)) {
        return;
    }
    uint64_t hash = tw_sim_hash(sim);
    if (tw_tick(sim) % TICKS_PER_CHECK == 0) {
        add(recorder, (tw_entry){TW_ENTRY_CHECK, .hash = hash});
    }
    add_queued(recorder, sim);
    add(recorder, (tw_entry){TW_ENTRY_TICK, .hash = hash});
    flush(recorder);
}

void tw_recorder_data(tw_recorder *recorder, const char *path, uint64_t hash) {
    if (is_on(recorder)) {
        add(recorder, (tw_entry){TW_ENTRY_DATA, .message.name = tw_id_of(path), .hash = hash});
    }
}

void tw_recorder_reload(tw_recorder *recorder) {
    if (is_on(recorder)) {
        add(recorder, (tw_entry){TW_ENTRY_RELOAD});
        flush(recorder);
    }
}

void tw_recorder_continue(tw_recorder *recorder, tw_buffer *copy, tw_journal_context context) {
    recorder->copy = copy;
    recorder->context = context;
    tw_buffer_clear(&recorder->bytes);
    tw_buffer_reserve(&recorder->bytes, USUAL_TICK_BYTES);
    /* Opening it again is C's only way to shorten a file. */
    if (recorder->file != NULL && ftell(recorder->file) > 0) {
        FILE *emptied = tw_os_open(recorder->path, "wb", NULL);
        recorder->failure = emptied != NULL ? 0 : errno != 0 ? errno : EIO;
        if (emptied != NULL) {
            fclose(recorder->file);
            recorder->file = emptied;
        }
    }
    write_out(recorder, copy);
}

bool tw_recorder_close(tw_recorder *recorder, const tw_sim *sim, tw_error *error) {
    recorder->copy = NULL;
    if (recorder->file == NULL) {
        tw_buffer_free(&recorder->bytes);
        return true;
    }
    if (sim != NULL) {
        add(recorder, (tw_entry){TW_ENTRY_CHECK, .hash = tw_sim_hash(sim)});
    }
    add(recorder, (tw_entry){TW_ENTRY_END});
    flush(recorder);
    if (fclose(recorder->file) != 0 && recorder->failure == 0) {
        recorder->failure = errno;
    }
    recorder->file = NULL;
    tw_buffer_free(&recorder->bytes);
    return recorder->failure == 0 ||
           tw_fail(error, "%s: can't write the recording: %s", recorder->path, strerror(recorder->failure));
}
