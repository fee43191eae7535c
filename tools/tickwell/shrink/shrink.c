/* `tickwell shrink`: the order of its work. docs/shrink.md is the manual. */
#include "shrink.h"

#include <string.h>

#include "check/report.h"
#include "platform/file.h"
#include "platform/interrupt.h"
#include "run/playback.h"
#include "run/recording_file.h"
#include "search.h"
#include "words.h"

enum { HASTY_PATIENCE = 1 };

typedef struct Shrink {
    tw_shrink_request request;

    tw_heap heap, batch_heap;
    tw_project project;
    tw_check_build build;
    tw_playback playback;
    tw_replayer replayer;
    tw_game_account game;
    tw_ending crash;
    const char *cause;
    tw_input_list original;
    tw_shrink_search search;

    /* Of the result, once that has crashed as the original did. */
    tw_ending last;
    tw_buffer result;
} Shrink;

static bool open_recording(Shrink *shrink, tw_error *error) {
    tw_buffer file = {0};
    return tw_file_read(shrink->request.recording, TW_MAX_RECORDING, &file, error) &&
           tw_playback_open(&shrink->playback, shrink->request.recording, file, error);
}

static bool choose_game(Shrink *shrink, tw_error *error) {
    const tw_check_build *build = &shrink->build;
    if (shrink->request.game == NULL && build->games.count == 1) {
        shrink->request.game = build->games.items[0].name;
    }
    if (shrink->request.game != NULL && tw_check_build_game(build, shrink->request.game) != NULL) {
        return true;
    }
    const char *names = "";
    for (int i = 0; i < build->games.count; i++) {
        names = tw_heap_print(&shrink->heap, "%s%s%s", names, i > 0 ? ", " : "", build->games.items[i].name);
    }
    return tw_fail(error, "say with --game which game made the recording; the project has %s", names);
}

/* The folder is this run's own, so that several can share a project. */
static bool open_replayer(Shrink *shrink, tw_error *error) {
    const char *folder = tw_heap_print(&shrink->heap, "%s/build/check/shrink-%08x", shrink->project.folder,
                                       (unsigned)tw_os_entropy());
    shrink->replayer = (tw_replayer){{&shrink->batch_heap, &shrink->project, shrink->request.game, folder,
                                      .patience = (int)shrink->request.patience},
                                     &shrink->build};
    return tw_os_make_private_folder(folder, error);
}

/* Drawing takes most of the time, so it is done only for a crash that needs it. */
static bool find_crash(Shrink *shrink, tw_error *error) {
    tw_replayer *replayer = &shrink->replayer;
    char path[TW_MAX_PATH];
    if (!tw_os_full_path(shrink->request.recording, path, error)) {
        return false;
    }
    tw_trial trial = tw_replay_of(replayer, path, false);
    tw_trials_run(&replayer->setup, &trial, 1, "Replaying");
    if (trial.end == TW_TRIAL_STOPPED) {
        replayer->draws = true;
        trial = tw_replay_of(replayer, path, false);
        tw_trials_run(&replayer->setup, &trial, 1, "Replaying, and drawing");
    }
    if (trial.end == TW_TRIAL_STOPPED) {
        return tw_fail(
            error, "%s does not crash or hang %s, so there is nothing to shrink; has the game changed since?",
            shrink->request.recording, shrink->request.game);
    }
    if (trial.end == TW_TRIAL_FAILED) {
        return tw_fail(error, "%s can't play %s: %.*s", shrink->request.game, shrink->request.recording,
                       tw_max_int((int)strlen(trial.last_words) - 1, 0), trial.last_words);
    }
    shrink->crash = tw_ending_of(replayer, &trial);
    shrink->cause = tw_ending_explain(replayer, &shrink->heap, &shrink->crash);
    fprintf(stderr, "It ends in %s.\n", shrink->cause);
    return tw_game_account_read(replayer, &trial, &shrink->heap, &shrink->game, error);
}

static bool crashes_again(Shrink *shrink, const uint64_t *hashes, tw_trial *trial, tw_error *error) {
    tw_replayer *replayer = &shrink->replayer;
    const char *path = tw_replayer_write(replayer, &shrink->search.best, &shrink->game, hashes, 0, error);
    if (path == NULL) {
        return false;
    }
    *trial = tw_replay_of(replayer, path, hashes != NULL);
    tw_trials_run(&replayer->setup, trial, 1, NULL);
    shrink->last = tw_ending_of(replayer, trial);
    return tw_ending_matches(&shrink->last, &shrink->crash) ||
           tw_fail(
               error,
               "%s does not end the same way each time that it is given the same input; \"tickwell check\" "
               "looks for the cause",
               shrink->request.game);
}

/* It plays the best input once to learn its hashes, and then again to see that they hold. */
static bool make_result(Shrink *shrink, tw_error *error) {
    tw_input_list *best = &shrink->search.best;
    tw_trial trial;
    shrink->replayer.setup.patience = (int)shrink->request.patience;
    if (!crashes_again(shrink, NULL, &trial, error) ||
        !tw_game_account_read(&shrink->replayer, &trial, &shrink->heap, &shrink->game, error)) {
        return false;
    }
    const uint64_t *hashes = tw_hashes_read(&shrink->replayer, &trial, &shrink->heap, best->ticks);
    if (hashes == NULL) {
        return tw_fail(error,
                       "%s does not end at the same tick each time; \"tickwell check\" looks for the cause",
                       shrink->request.game);
    }
    tw_input_list_write(best, &shrink->game, hashes, &shrink->result);
    return (!shrink->result.failed || tw_fail(error, "not enough memory")) &&
           crashes_again(shrink, hashes, &trial, error);
}

static bool search(Shrink *shrink, uint64_t patience, tw_error *error) {
    tw_shrink_search_keep(&shrink->search, &shrink->original, &shrink->crash);
    shrink->replayer.setup.patience = (int)patience;
    return tw_shrink_search_run(&shrink->search, error);
}

/* Every try that hangs takes all of the patience, so the search for a hang starts with little. It is made
 * again if that took a slow tick for one. */
static bool shrink_input(Shrink *shrink, tw_error *error) {
    const tw_buffer *file = &shrink->playback.file;
    shrink->original = tw_input_list_read(&shrink->heap, (tw_bytes){file->bytes, file->size}, &shrink->game);
    shrink->search = (tw_shrink_search){&shrink->replayer, &shrink->game, &shrink->crash,
                                        tw_os_now() + shrink->request.seconds * 1000000000};
    const bool is_hasty = shrink->crash.end == TW_TRIAL_HUNG && shrink->request.patience > HASTY_PATIENCE;
    if (is_hasty && search(shrink, HASTY_PATIENCE, error) && make_result(shrink, error)) {
        return true;
    }
    tw_buffer_clear(&shrink->result);
    return search(shrink, shrink->request.patience, error) && make_result(shrink, error);
}

static const char *unused_path(Shrink *shrink) {
    const char *old = shrink->request.recording;
    const size_t length = strlen(old), ending = strlen(".twr");
    const int stem =
        (int)(length > ending && strcmp(old + length - ending, ".twr") == 0 ? length - ending : length);
    const char *path = tw_heap_print(&shrink->heap, "%.*s-shrunk.twr", stem, old);
    tw_os_file_info info;
    for (int number = 2; tw_os_stat(path, &info); number++) {
        path = tw_heap_print(&shrink->heap, "%.*s-shrunk-%d.twr", stem, old, number);
    }
    return path;
}

static void tell(Shrink *shrink, const char *path) {
    const tw_input_list *best = &shrink->search.best;
    const tw_ending *last = &shrink->last;
    const char *message = last->crash.assertion.message;
    tw_heap *heap = &shrink->heap;
    tw_input_list_print(best, &shrink->game);
    printf("%s%s: %s%s%s\n", last->drawing ? "drawing after " : "",
           best->ticks > 0 ? tw_heap_print(heap, "tick %u", best->ticks - 1) : "start", shrink->cause,
           *message != '\0' ? "\n    " : "", message);
    printf("\nWrote %s: %s in %s, from %d in %u.\n", path, tw_count_of(heap, (uint64_t)best->parts, "input"),
           tw_count_of(heap, best->ticks, "tick"), shrink->original.parts, shrink->original.ticks);
    if (shrink->search.is_cut_short) {
        printf("The search was cut short; shrink that recording to go on.\n");
    }
}

/* The file is made first, so that a folder that can't be written costs no search. */
static bool write_shrunk(Shrink *shrink, tw_error *error) {
    const char *path = unused_path(shrink);
    tw_recording_file file;
    if (!tw_recording_file_open(&file, path, error)) {
        return false;
    }
    tw_os_catch_interrupts();
    const bool is_shrunk = shrink_input(shrink, error);
    if (is_shrunk) {
        tw_recording_file_write(&file, 0, (tw_bytes){shrink->result.bytes, shrink->result.size});
    }
    if (!tw_recording_file_close(&file, is_shrunk ? error : NULL) || !is_shrunk) {
        tw_os_remove(path, NULL);
        return false;
    }
    tell(shrink, path);
    return true;
}

bool tw_shrink(const tw_shrink_request *request, tw_error *error) {
    Shrink shrink = {*request, .build.target = TW_TARGET_NATIVE};
    const bool is_ready = open_recording(&shrink, error) &&
                          tw_project_open(&shrink.project, request->folder, error) &&
                          tw_check_build_make(&shrink.build, &shrink.heap, &shrink.project, error) &&
                          choose_game(&shrink, error) && open_replayer(&shrink, error);
    const bool is_done = is_ready && find_crash(&shrink, error) && write_shrunk(&shrink, error);
    if (is_ready && tw_replayer_clear(&shrink.replayer, NULL)) {
        tw_os_remove(shrink.replayer.setup.folder, NULL);
    }
    tw_buffer_free(&shrink.result);
    tw_playback_close(&shrink.playback);
    tw_heap_free(&shrink.search.best_heap);
    tw_heap_free(&shrink.heap);
    return is_done;
}
