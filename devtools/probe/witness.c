#include "probe/witness.h"

#include <stdlib.h>
#include <string.h>

#include "app/screen.h"
#include "app/session.h"
#include "platform/file.h"
#include "platform/watchpoint.h"

typedef struct Witness {
    const char *name;
    const tw_probe_task *task;
    const tw_game *game;
    const tw_flags *flags;
    FILE *hashes;

    tw_session session;
    tw_screen screen;
    tw_journal_context context;
    tw_buffer recording;
    size_t recording_written;
    bool played;
    tw_error error;
} Witness;

/* The handler takes no argument of ours. */
static tw_witness_crash crash;

static void on_assertion(const char *function, const char *message) {
    tw_fail(&crash.assertion, "%s: %s", function, message);
    abort();
}

static bool write_file(Witness *witness, const char *ending, const void *bytes, size_t size) {
    char path[2 * TW_PROBE_NAME];
    snprintf(path, sizeof path, "%s.%s", witness->name, ending);
    FILE *file = tw_os_open(path, "wb", &witness->error);
    if (file == NULL) {
        return false;
    }
    const bool written = fwrite(bytes, 1, size, file) == size;
    return (fclose(file) == 0 && written) || tw_fail(&witness->error, "can't write %s", path);
}

static bool write_buffer(Witness *witness, const char *ending, const tw_buffer *buffer) {
    return buffer->failed ? tw_fail(&witness->error, "not enough memory")
                          : write_file(witness, ending, buffer->bytes, buffer->size);
}

static void note_data(void *user, const char *key, uint64_t hash) {
    Witness *witness = user;
    tw_journal_write(&witness->context, &witness->recording,
                     &(tw_entry){TW_ENTRY_DATA, .message.name = tw_id_of(key), .hash = hash});
}

/* As it goes, since a hang leaves no time at the end. */
static bool write_recording(Witness *witness) {
    const bool is_written = witness->recording_written == witness->recording.size;
    witness->recording_written = witness->recording.size;
    return is_written || write_buffer(witness, "game", &witness->recording);
}

static bool describe_game(Witness *witness) {
    const tw_sim *sim = witness->session.run.sim;
    const tw_journal_header header = tw_journal_header_of(sim, witness->session.run.seed);
    tw_journal_write_header(&witness->context, &witness->recording, &header);
    for (const tw_source_file *source = witness->flags->sources; source != NULL && source->path != NULL;
         source++) {
        note_data(witness, source->path, source->hash);
    }
    tw_buffer names = {0};
    for (int action = 0; action < tw_sim_actions(sim)->count; action++) {
        tw_buffer_print(&names, "%s\n", tw_sim_actions(sim)->rows[action]->name);
    }
    const bool written = write_buffer(witness, "actions", &names) && write_recording(witness);
    tw_buffer_free(&names);
    return written;
}

static bool open_screen(Witness *witness) {
    const tw_game *game = tw_game_of(witness->session.run.sim);
    tw_backend *backend = tw_backend_create_headless(&witness->error);
    return backend != NULL &&
           tw_screen_open(&witness->screen, backend, (tw_window_desc){game->title, game->width, game->height},
                          TW_RENDERER_SOFT, game, tw_store_sheets(witness->session.store), &witness->error);
}

static bool log_bytes(Witness *witness, const uint8_t *bytes, size_t size) {
    return (fwrite(bytes, 1, size, witness->hashes) == size && fflush(witness->hashes) == 0) ||
           tw_fail(&witness->error, "can't write %s.hashes", witness->name);
}

static bool observe(Witness *witness) {
    const uint64_t hash = tw_sim_hash(witness->session.run.sim);
    const size_t early = witness->task->witnesses == TW_WITNESS_DRAW_TOO ? sizeof hash / 2 : 0;
    if (!write_recording(witness) || !log_bytes(witness, (const uint8_t *)&hash, early)) {
        return false;
    }
    if (early > 0) {
        tw_screen_draw_game(&witness->screen, witness->session.run.sim, 1);
    }
    tw_store_end_frame(witness->session.store);
    return log_bytes(witness, (const uint8_t *)&hash + early, sizeof hash - early);
}

static void play(void *user) {
    Witness *witness = user;
    tw_session *session = &witness->session;
    if (!tw_session_prepare(session, witness->game, witness->flags, &witness->error) ||
        !describe_game(witness) ||
        (witness->task->witnesses == TW_WITNESS_DRAW_TOO && !open_screen(witness)) ||
        !tw_session_start(session, &witness->error)) {
        return;
    }
    tw_store_watch_data(session->store, note_data, witness);
    session->run.playback.compares = session->run.playback.compares && witness->task->compares;
    bool going = observe(witness);
    while (going && !tw_session_over(session)) {
        going = tw_session_tick(session, &witness->error) && observe(witness);
    }
    witness->played = going && write_file(witness, "state", &(tw_probe_state){0}, sizeof(tw_probe_state));
}

/* A library is loaded at another address each time, and its callers tell as much. */
static void note_fault(const tw_fault *fault) {
    static char own[TW_MAX_PATH], module[TW_MAX_PATH];
    uint64_t address;
    crash.kind = fault->kind;
    const bool is_located = tw_code_locate(&crash, own, &address);
    for (int i = 0; is_located && i < fault->depth; i++) {
        if (tw_code_locate(fault->trace[i], module, &address) && strcmp(module, own) == 0) {
            crash.addresses[crash.depth++] = address;
        }
    }
}

void tw_witness_play(const char *name, const tw_probe_task *task, const tw_game *game, const tw_flags *flags,
                     FILE *hashes) {
    Witness witness = {name, task, game, flags, hashes};
    tw_fault fault;
    tw_guard_install();
    tw_set_assert_handler(on_assertion);
    if (!tw_guard_call(play, &witness, &fault)) {
        note_fault(&fault);
        write_file(&witness, "crash", &crash, sizeof crash);
        _Exit(EXIT_FAILURE);
    }
    if (!witness.played) {
        fprintf(stderr, "%s\n", witness.error.message);
    }
    _Exit(witness.played ? EXIT_SUCCESS : TW_PROBE_FAILED);
}
