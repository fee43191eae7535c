#include "desync.h"

#include <string.h>

#include "base/hash.h"
#include "fields.h"
#include "online/evidence.h"
#include "platform/file.h"
#include "sim/state.h"

enum { MAX_FILE_BYTES = 1 << 30 };

struct tw_desync {
    const char *paths[2];
    tw_evidence_head heads[2];
    tw_bytes states[2];
};

static bool read_side(tw_desync *desync, int side, tw_heap *heap, tw_error *error) {
    const char *path = desync->paths[side];
    tw_evidence_head *head = &desync->heads[side];
    tw_buffer file = {0};
    if (!tw_file_read(path, MAX_FILE_BYTES, &file, error)) {
        return false;
    }
    const size_t size = file.size;
    const uint8_t *bytes = tw_heap_adopt(heap, &file);
    if (size < sizeof head->mark || memcmp(bytes, TW_EVIDENCE_MARK, sizeof head->mark) != 0) {
        return tw_fail(error, "%s: it is not the state of a desync, which a game names desync-N.state", path);
    }
    if (size < sizeof *head) {
        return tw_fail(error, "%s: it is cut short", path);
    }
    memcpy(head, bytes, sizeof *head);
    if (head->state_version != TW_STATE_VERSION) {
        return tw_fail(error,
                       "%s: it is from another version of Tickwell; use the one that the game was built with",
                       path);
    }
    const tw_bytes state = desync->states[side] = (tw_bytes){bytes + sizeof *head, size - sizeof *head};
    return tw_hash(state.bytes, state.size, 0) == head->checksum ||
           tw_fail(error, "%s: it is damaged or cut short", path);
}

static bool belong_together(const tw_desync *desync, tw_error *error) {
    const char *const *paths = desync->paths;
    const tw_evidence_head *a = &desync->heads[0], *b = &desync->heads[1];
    if (a->title != b->title || a->seed != b->seed || a->state_size != b->state_size) {
        return tw_fail(error, "%s and %s are from different %s", paths[0], paths[1],
                       a->title != b->title ? "games" : "matches");
    }
    if (a->desync_tick != b->desync_tick) {
        return tw_fail(error, "%s and %s are from different desyncs, at ticks %u and %u", paths[0], paths[1],
                       a->desync_tick, b->desync_tick);
    }
    return a->tick == b->tick ||
           tw_fail(
               error,
               "%s has the state of tick %u, and %s that of tick %u, since the desync's own, tick %u, was no "
               "longer kept; replay a recording of the match to that tick on each machine, with "
               "--print-state",
               paths[0], a->tick, paths[1], b->tick, a->desync_tick);
}

tw_desync *tw_desync_read(tw_heap *heap, const char *const paths[2], tw_error *error) {
    tw_desync *desync = tw_heap_take(heap, sizeof *desync);
    *desync = (tw_desync){{paths[0], paths[1]}};
    return read_side(desync, 0, heap, error) && read_side(desync, 1, heap, error) &&
                   belong_together(desync, error)
               ? desync
               : NULL;
}

static bool find_game(const tw_desync *desync, tw_examination *exam, tw_error *error) {
    const tw_evidence_head *head = &desync->heads[0];
    for (int i = 0; i < exam->reference->games.count; i++) {
        exam->setup.game = exam->reference->games.items[i].name;
        tw_describe_game(exam);
        if (exam->game.state_size == 0 || exam->game.title != head->title) {
            continue;
        }
        return exam->game.state_size == head->state_size ||
               tw_fail(error,
                       "%s: its game has %u bytes of state, and %s now has %u; go back to the source that "
                       "was played",
                       desync->paths[0], head->state_size, exam->setup.game, exam->game.state_size);
    }
    return tw_fail(error, "%s: it is from another game: none in %s has its title", desync->paths[0],
                   exam->setup.project->folder);
}

/* As if a trial of that name had left it. */
static bool hand_over(const tw_examination *exam, const tw_trial *trial, tw_bytes state, tw_error *error) {
    tw_buffer file = {0};
    const char *path = tw_trial_file(&exam->setup, trial, "state");
    const bool written = tw_buffer_append(&file, &trial->state, sizeof trial->state) &&
                                 tw_buffer_append(&file, state.bytes, state.size)
                             ? tw_file_write(path, file.bytes, file.size, error)
                             : tw_fail(error, "%s: not enough memory", path);
    tw_buffer_free(&file);
    return written;
}

static void report_differences(const tw_desync *desync, const tw_examination *exam,
                               const tw_differences *differences) {
    tw_heap *heap = exam->setup.heap;
    const tw_evidence_head *head = &desync->heads[0];
    tw_buffer details = {0};
    if (head->tick != head->desync_tick) {
        tw_buffer_print(&details, "that tick was no longer kept, so these are from tick %u:\n", head->tick);
    }
    tw_list_differences(&details, differences, tw_heap_print(heap, "in %s", desync->paths[0]),
                        tw_heap_print(heap, "in %s", desync->paths[1]));
    tw_report_add(
        exam->report,
        (tw_finding){
            TW_FAULT, differences->first[0].place,
            tw_heap_print(heap, "%s differs between the two machines, first at tick %u",
                          differences->first[0].path, head->desync_tick),
            tw_heap_adopt(heap, &details),
            "see what that tick writes to it; \"tickwell check\" without --desync finds most causes"});
}

bool tw_desync_report(const tw_desync *desync, tw_examination *exam, tw_error *error) {
    const tw_trial sides[] = {{.name = "first"}, {.name = "second"}};
    if (!find_game(desync, exam, error) || !hand_over(exam, &sides[0], desync->states[0], error) ||
        !hand_over(exam, &sides[1], desync->states[1], error)) {
        return false;
    }
    if (exam->game.sources != desync->heads[0].sources) {
        tw_report_add(exam->report,
                      (tw_finding){TW_NOTE, exam->game_place, "the source has changed since that match",
                                   .fix = "if state's types have, the names below may be wrong; go back to "
                                          "the source that was played"});
    }
    const tw_differences differences =
        tw_compare_states(exam, (tw_state_file){&sides[0], "state"}, (tw_state_file){&sides[1], "state"});
    if (differences.failure != NULL) {
        return tw_fail(error, "%s can't load %s and %s: %.*s", exam->setup.game, desync->paths[0],
                       desync->paths[1], (int)strcspn(differences.failure, "\n"), differences.failure);
    }
    if (differences.count == 0) {
        return tw_fail(error,
                       "%s and %s hold the same state; one must be from the machine that was put out of "
                       "the match, and the other from one that stayed",
                       desync->paths[0], desync->paths[1]);
    }
    report_differences(desync, exam, &differences);
    return true;
}
