/* `tickwell check`: the order of its work, and its verdict. docs/check.md is the manual. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <tickwell/math.h>

#include "assets/names.h"
#include "base/text.h"
#include "command.h"
#include "desync.h"
#include "fields.h"
#include "random_order.h"
#include "request.h"
#include "translations.h"

/* Plays are taken this many at a time, which bounds the disk that they use and brings the first fault early.
 */
enum { PLAYS_AT_ONCE = 16 };

typedef struct Check {
    tw_check_request request;
    tw_heap heap, batch_heap;
    tw_report report;
    tw_project project;
    tw_check_build builds[TW_TARGET_COUNT];
    TW_GROWING(const char *) recordings;
    TW_GROWING(const char *) folders; /* To look in for them. */
    int listed_folder;
} Check;

/* The first folder is the project's own, of which only tests/ is entered. A link below that may be a loop. */
static void note_recording(void *user, const char *name) {
    Check *check = user;
    const char *path = tw_heap_print(&check->heap, "%s/%s", check->folders.items[check->listed_folder], name);
    char real[TW_MAX_PATH];
    tw_os_file_info info;
    if (name[0] == '.' || !tw_os_stat(path, &info)) {
        return;
    }
    if (!info.folder && tw_name_ends(name, ".twr")) {
        *tw_grow(&check->heap, &check->recordings) = path;
    } else if (info.folder && tw_os_full_path(path, real, NULL) &&
               (check->listed_folder == 0 ? strcmp(name, "tests") == 0 : strcmp(real, path) == 0)) {
        *tw_grow(&check->heap, &check->folders) = tw_heap_print(&check->heap, "%s", real);
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void find_recordings(Check *check) {
    *tw_grow(&check->heap, &check->folders) = check->project.folder;
    for (; check->listed_folder < check->folders.count; check->listed_folder++) {
        tw_os_list(check->folders.items[check->listed_folder], note_recording, check, NULL);
    }
    if (check->recordings.count > 0) {
        qsort(check->recordings.items, (size_t)check->recordings.count, sizeof(const char *), compare_paths);
    }
}

static bool choose_targets(Check *check, tw_error *error) {
    const tw_engine *engine = &check->project.engine;
    for (tw_target target = 0; target < TW_TARGET_COUNT; target++) {
        tw_error why;
        check->builds[target].target = target;
        if (!check->request.targets[target] ||
            (tw_target_can_build(engine, target, &why) && tw_target_can_run(engine, target, &why))) {
            continue;
        }
        if (check->request.targets_chosen) {
            return tw_fail(error, "can't check on %s: %s", tw_target_name(target), why.message);
        }
        printf("skipping %s: %s\n", tw_target_name(target), why.message);
        check->request.targets[target] = false;
    }
    return true;
}

/* False for a program that has no state to replay, such as one that only opens a window. */
static bool read_code(Check *check, tw_examination *exam, const tw_built_game *game) {
    tw_error why;
    if (tw_code_read(&exam->code, &check->heap, game->objects.items, game->objects.count, &why)) {
        return tw_code_calls(&exam->code, "tw_run") || tw_code_calls(&exam->code, "tw_runner_open");
    }
    exam->partial = true;
    tw_report_add(
        &check->report,
        (tw_finding){
            TW_NOTE,
            {0},
            "writable globals and statics, and calls such as rand, show only if runs happen to differ",
            why.message,
            "check on Linux as well, with a tickwell built where libdw-dev is installed"});
    return true;
}

/* False if the state's layout makes it pointless to compare runs. */
static bool inspect_code(Check *check, tw_examination *exam) {
    const bool comparable = tw_check_layout(exam);
    tw_code_check(&exam->code, &check->report);
    return comparable;
}

static void inspect_source(Check *check, tw_examination *exam, const tw_built_game *game) {
    tw_functions functions = {0};
    if (!tw_functions_read(&functions, &check->heap, game->objects.items, game->objects.count)) {
        exam->partial = true;
        tw_report_add(
            &check->report,
            (tw_finding){TW_NOTE,
                         {0},
                         "two random calls in one statement show only if a run reaches them",
                         "this compiler does not keep the preprocessed source, as gcc and clang do"});
    }
    tw_random_order_check(&functions, &exam->code, &check->report);
}

typedef TW_GROWING(tw_playthrough) Plays;

/* Where a project has several games, a recording is for those whose name its own starts with. */
static bool is_for(const Check *check, const char *recording, const char *game) {
    return check->builds[TW_TARGET_NATIVE].games.count == 1 ||
           tw_text_starts(strrchr(recording, '/') + 1, game);
}

static void report_unplayed(Check *check) {
    const tw_check_build *reference = &check->builds[TW_TARGET_NATIVE];
    for (int i = 0; i < check->recordings.count; i++) {
        int game = 0;
        while (game < reference->games.count &&
               !is_for(check, check->recordings.items[i], reference->games.items[game].name)) {
            game++;
        }
        if (game == reference->games.count) {
            tw_report_add(&check->report,
                          (tw_finding){TW_NOTE,
                                       {check->recordings.items[i]},
                                       "no game plays it",
                                       .fix = "start its name with that of the game that it is for"});
        }
    }
}

/* A match costs about as much as two runs alone. */
static uint64_t count_matches(const Check *check, const tw_examination *exam) {
    return exam->game.online_players > 0 ? (check->request.runs + 1) / 2 : 0;
}

static Plays list_plays(Check *check, const tw_examination *exam) {
    const char *game = exam->setup.game;
    Plays plays = {0};
    for (int i = 0; i < check->recordings.count; i++) {
        const char *path = check->recordings.items[i];
        if (is_for(check, path, game)) {
            tw_grow(&check->heap, &plays)->recording = path;
        }
    }
    for (uint64_t run = 0; run < check->request.runs; run++) {
        uint64_t seed = check->request.seed + run;
        *tw_grow(&check->heap, &plays) = (tw_playthrough){
            tw_heap_print(&check->heap, "%s/%s-seed-%" PRIu64 ".twr", exam->recordings_folder, game, seed),
            true, seed, (uint32_t)check->request.ticks};
    }
    for (uint64_t match = 0; match < count_matches(check, exam); match++) {
        uint64_t seed = check->request.seed + match;
        *tw_grow(&check->heap, &plays) = (tw_playthrough){
            tw_heap_print(&check->heap, "%s/%s-match-%" PRIu64 ".twr", exam->recordings_folder, game, seed),
            true, seed, (uint32_t)check->request.ticks, true};
    }
    return plays;
}

static bool has_game(Check *check, tw_check_build *build, const char *game) {
    tw_error why;
    if (!build->tried && !tw_check_build_make(build, &check->heap, &check->project, &why)) {
        tw_report_add(&check->report, (tw_finding){TW_FAULT,
                                                   {0},
                                                   tw_heap_print(&check->heap, "%s", why.message),
                                                   .fix = "mend it, or leave that target out with --target"});
    }
    return build->made && tw_check_build_game(build, game) != NULL;
}

/* A build that reads garbage, or does not agree with itself, can't be compared with another. */
static bool compare(Check *check, tw_examination *exam, const tw_playthrough *plays, int count) {
    if (!tw_inspect_plays(exam, plays, count) || !tw_follow_plays(exam, exam->reference, plays, count)) {
        return false;
    }
    /* What hides from a snapshot would only show again in a rollback. */
    bool agree = tw_restore_plays(exam, plays, count) && tw_roll_back_plays(exam, plays, count);
    for (tw_target target = 0; target < TW_TARGET_COUNT; target++) {
        if (check->request.targets[target] && has_game(check, &check->builds[target], exam->setup.game)) {
            agree = tw_follow_plays(exam, &check->builds[target], plays, count) && agree;
        }
    }
    return agree;
}

static void tell_success(Check *check, const tw_examination *exam, Plays plays, uint64_t ticks) {
    const char *game = exam->setup.game;
    tw_heap *heap = &check->heap;
    const uint64_t matches = count_matches(check, exam);
    const char *runs = tw_count_of(heap, check->request.runs, "random run");
    printf("%s: no faults%s in %s%s (%s), with %s", game,
           exam->partial ? " of those that can be told here" : "",
           tw_count_of(heap, (uint64_t)plays.count - check->request.runs - matches, "recording"),
           matches == 0 ? tw_heap_print(heap, " and %s", runs)
                        : tw_heap_print(heap, ", %s and %" PRIu64 " %s", runs, matches,
                                        matches == 1 ? "match" : "matches"),
           tw_count_of(heap, ticks, "tick"), check->builds[TW_TARGET_NATIVE].name);
    for (tw_target target = 0; target < TW_TARGET_COUNT; target++) {
        if (check->request.targets[target] && tw_check_build_game(&check->builds[target], game) != NULL) {
            printf(", %s", check->builds[target].name);
        }
    }
    puts("");
    fflush(stdout);
}

static tw_examination examination_of(Check *check, const char *game) {
    const char *folder = tw_heap_print(&check->heap, "%s/build/check", check->project.folder);
    return (tw_examination){{&check->batch_heap, &check->project, game,
                             tw_heap_print(&check->heap, "%s/runs", folder),
                             .patience = (int)check->request.patience},
                            &check->report,
                            .reference = &check->builds[TW_TARGET_NATIVE],
                            .recordings_folder = folder};
}

static bool check_game(Check *check, const tw_built_game *game, tw_error *error) {
    tw_examination exam = examination_of(check, game->name);
    const int faults_before = check->report.faults;
    if (!read_code(check, &exam, game)) {
        printf("skipping %s: it calls neither tw_run nor tw_runner_open, so it has nothing to replay\n",
               game->name);
        return true;
    }
    if (!tw_trial_setup_clear(&exam.setup, error)) {
        return false;
    }
    const bool comparable = inspect_code(check, &exam);
    inspect_source(check, &exam, game);
    tw_translations translations;
    tw_translations_begin(&translations, &exam);
    Plays plays = list_plays(check, &exam);
    uint64_t ticks = 0;
    bool sound = true;
    for (int first = 0; first < plays.count && sound; first += PLAYS_AT_ONCE) {
        int count = tw_min_int(plays.count - first, PLAYS_AT_ONCE);
        if (!tw_trial_setup_clear(&exam.setup, error)) {
            tw_words_free(&translations.words);
            return false;
        }
        sound = tw_lead_plays(&exam, plays.items + first, &count);
        sound = comparable && (count == 0 || compare(check, &exam, plays.items + first, count)) && sound;
        for (int i = 0; i < count; i++) {
            ticks += plays.items[first + i].length;
            tw_translations_note_play(&translations, &plays.items[first + i]);
        }
        tw_heap_free(&check->batch_heap);
    }
    tw_translations_check(&translations);
    if (!comparable) {
        tw_report_add(&check->report,
                      (tw_finding){TW_NOTE, exam.game_place,
                                   "runs will be compared once the state's layout is mended"});
    }
    if (check->report.faults == faults_before && sound) {
        tell_success(check, &exam, plays, ticks);
    }
    return tw_trial_setup_clear(&exam.setup, error);
}

static bool check_project(Check *check, tw_error *error) {
    tw_check_build *reference = &check->builds[TW_TARGET_NATIVE];
    if (!tw_project_open(&check->project, check->request.folder, error) || !choose_targets(check, error) ||
        !tw_check_build_make(reference, &check->heap, &check->project, error)) {
        return false;
    }
    find_recordings(check);
    report_unplayed(check);
    for (int i = 0; i < reference->games.count; i++) {
        if (!check_game(check, &reference->games.items[i], error)) {
            return false;
        }
    }
    const tw_report *report = &check->report;
    if (report->accepted > 0) {
        printf("%s accepted by \"" TW_ACCEPTANCE "\"\n",
               tw_count_of(&check->heap, (uint64_t)report->accepted, "finding"));
    }
    fflush(stdout);
    return report->faults == 0 ||
           tw_fail(error, "the check found %s", tw_count_of(&check->heap, (uint64_t)report->faults, "fault"));
}

static bool explain_desync(Check *check, tw_error *error) {
    const tw_desync *desync = tw_desync_read(&check->heap, check->request.desync, error);
    if (desync == NULL || !tw_project_open(&check->project, check->request.folder, error) ||
        !tw_check_build_make(&check->builds[TW_TARGET_NATIVE], &check->heap, &check->project, error)) {
        return false;
    }
    tw_examination exam = examination_of(check, NULL);
    return tw_trial_setup_clear(&exam.setup, error) && tw_desync_report(desync, &exam, error) &&
           tw_trial_setup_clear(&exam.setup, error) && tw_fail(error, "the check found 1 fault");
}

static tw_outcome run(int count, char **arguments, tw_error *error) {
    Check check = {0};
    if (!tw_check_request_parse(&check.request, count, arguments, error)) {
        return TW_WRONG_CALL;
    }
    tw_report_open(&check.report, &check.heap);
    bool passed =
        check.request.desync[0] != NULL ? explain_desync(&check, error) : check_project(&check, error);
    tw_heap_free(&check.batch_heap);
    tw_heap_free(&check.heap);
    return passed ? TW_DONE : TW_FAILED;
}

const tw_command tw_command_check = {
    "check",
    "[DIR] [--target LIST] [--runs N] [--ticks N] [--seed N] [--patience SECONDS] [--desync A B]",
    "Tells whether a game keeps the rules of replay, and what to change if not.",
    "It names writable globals, calls such as rand and sinf, two random calls in one statement, and\n"
    "pointers, padding and NaN in state. Then it plays the game's recordings (*.twr, also under tests/) and\n"
    "random input, with the engine's assertions and under Valgrind, restores snapshots in fresh processes,\n"
    "and compares other builds, tick by tick. An online game also plays matches against itself, with\n"
    "rollbacks and unlike settings. For a game with translations, it lists missing strings and glyphs.\n"
    "It works in DIR/build/check.\n\n"
    "  --target LIST        The builds to compare with: gcc, clang, windows, web and arm64, with\n"
    "                       commas between, or none. By default, all whose tools are installed.\n"
    "  --runs N             How many runs of random input; 4 by default.\n"
    "  --ticks N            How long each is; 3600 by default.\n"
    "  --seed N             The seed of the first; 1 by default.\n"
    "  --patience SECONDS   How long a tick may take before it counts as a hang; 10 by default.\n"
    "  --desync A B         In place of all that, names what differs between two machines'\n"
    "                       desync-N.state files.\n\n"
    "To accept a global, a call or a field, write \"" TW_ACCEPTANCE "\" in a comment on its line,\n"
    "or alone on the line before.\n",
    run,
};
