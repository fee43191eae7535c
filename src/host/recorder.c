#include "host/recorder.h"

#include <errno.h>
#include <string.h>

#include <tickwell/debug.h>

#include "platform/os.h"

enum { TICKS_PER_CHECK = 60, USUAL_TICK_BYTES = 16384 };

static void add(tw_recorder *recorder, tw_entry entry) {
    tw_journal_write(&recorder->context, &recorder->bytes, &entry);
}

static void flush(tw_recorder *recorder) {
    tw_buffer *bytes = &recorder->bytes;
    if (recorder->failure == 0 &&
        (bytes->failed || fwrite(bytes->bytes, 1, bytes->size, recorder->file) != bytes->size ||
         fflush(recorder->file) != 0)) {
        recorder->failure = bytes->failed || errno == 0 ? ENOMEM : errno;
        tw_warn("%s: the recording stops here: %s", recorder->path, strerror(recorder->failure));
    }
    tw_buffer_clear(bytes);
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
    if (recorder->file != NULL) {
        add_queued(recorder, sim);
        add(recorder, (tw_entry){TW_ENTRY_START});
        flush(recorder);
    }
}

void tw_recorder_tick(tw_recorder *recorder, const tw_sim *sim) {
    if (recorder->file == NULL) {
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
    if (recorder->file != NULL) {
        add(recorder, (tw_entry){TW_ENTRY_DATA, .message.name = tw_id_of(path), .hash = hash});
    }
}

bool tw_recorder_close(tw_recorder *recorder, const tw_sim *sim, tw_error *error) {
    if (recorder->file == NULL) {
        return true;
    }
    add(recorder, (tw_entry){TW_ENTRY_CHECK, .hash = tw_sim_hash(sim)});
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
