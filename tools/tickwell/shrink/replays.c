#include "replays.h"

#include <string.h>

#include "base/text.h"
#include "platform/file.h"
#include "platform/source_lines.h"

/* Where the project's own calls can't be told from the engine's, this many must be the same. */
enum { CALLS_COMPARED = 6, MAX_FILE_BYTES = 1 << 30 };

bool tw_replayer_clear(tw_replayer *replayer, tw_error *error) {
    tw_heap_free(replayer->setup.heap);
    return tw_trial_setup_clear(&replayer->setup, error);
}

tw_trial tw_replay_of(const tw_replayer *replayer, const char *path, bool compares) {
    return (tw_trial){
        replayer->build,
        {.compares = compares, .witnesses = replayer->draws ? TW_WITNESS_DRAW_TOO : TW_WITNESS_UPDATE},
        {"--replay", path}};
}

const char *tw_replayer_write(const tw_replayer *replayer, const tw_input_list *list,
                              const tw_game_account *game, const uint64_t *hashes, int number,
                              tw_error *error) {
    const char *path = tw_heap_print(replayer->setup.heap, "%s/%d.twr", replayer->setup.folder, number);
    tw_buffer file = {0};
    tw_input_list_write(list, game, hashes, &file);
    const bool written =
        file.failed ? tw_fail(error, "not enough memory") : tw_file_write(path, file.bytes, file.size, error);
    tw_buffer_free(&file);
    return written ? path : NULL;
}

/* NULL bytes if it can't be read. */
static tw_bytes read_file(const tw_replayer *replayer, const tw_trial *trial, const char *ending,
                          tw_heap *heap) {
    tw_buffer file = {0};
    const bool read =
        tw_file_read(tw_trial_file(&replayer->setup, trial, ending), MAX_FILE_BYTES, &file, NULL);
    const size_t size = file.size;
    const uint8_t *bytes = tw_heap_adopt(heap, &file);
    return read ? (tw_bytes){bytes, size} : (tw_bytes){0};
}

tw_ending tw_ending_of(const tw_replayer *replayer, const tw_trial *trial) {
    tw_ending ending = {trial->end, trial->tick, trial->drawing};
    snprintf(ending.status, sizeof ending.status, "%s", trial->status);
    const tw_bytes file = read_file(replayer, trial, "crash", replayer->setup.heap);
    if (trial->end == TW_TRIAL_CRASHED && file.size == sizeof ending.crash) {
        memcpy(&ending.crash, file.bytes, file.size);
        ending.crash.assertion.message[sizeof ending.crash.assertion.message - 1] = '\0';
        ending.is_caught = ending.crash.depth <= TW_FAULT_DEPTH;
    }
    return ending;
}

bool tw_ending_matches(const tw_ending *ending, const tw_ending *model) {
    if (ending->end != model->end || ending->drawing != model->drawing ||
        ending->is_caught != model->is_caught) {
        return false;
    }
    const tw_witness_crash *a = &ending->crash, *b = &model->crash;
    if (!model->is_caught) {
        return strcmp(ending->status, model->status) == 0;
    }
    /* An assertion's message may hold numbers that change as the input does, but the call's name comes first.
     */
    const size_t name_length = strcspn(b->assertion.message, ":") + 1;
    return a->kind == b->kind && strncmp(a->assertion.message, b->assertion.message, name_length) == 0 &&
           a->depth >= b->depth && memcmp(a->addresses, b->addresses, b->depth * sizeof *b->addresses) == 0;
}

typedef struct Place {
    const tw_project *project;
    tw_heap *heap;
    const char *text;
    int index;
} Place;

static void take_line(void *user, int index, const char *function, const char *file, int line) {
    Place *place = user;
    const char *const folders[] = {place->project->folder, place->project->cmake_folder};
    for (int i = 0; i < TW_COUNT(folders) && place->text == NULL; i++) {
        const char *inside = tw_text_starts(file, folders[i]) ? file + strlen(folders[i]) : "";
        if (*inside == '/' && strstr(inside, "/include/tickwell/") == NULL) {
            place->text = tw_heap_print(place->heap, " in %s, at %s:%d", function, inside + 1, line);
            place->index = index;
        }
    }
}

static const char *cause_of(const tw_witness_crash *crash) {
    switch (crash->kind) {
    case TW_FAULT_ADDRESS:
        return "a bad address";
    case TW_FAULT_STACK:
        return "a stack overflow";
    case TW_FAULT_DIVISION:
        return "a division by zero";
    case TW_FAULT_INSTRUCTION:
        return "a trap (an index outside its array, or a signed overflow)";
    default:
        return crash->assertion.message[0] != '\0' ? "a failed assertion" : "a call of abort";
    }
}

const char *tw_ending_explain(const tw_replayer *replayer, tw_heap *heap, tw_ending *ending) {
    if (!ending->is_caught) {
        return ending->end == TW_TRIAL_HUNG ? "a hang" : tw_heap_print(heap, "%s", ending->status);
    }
    tw_witness_crash *crash = &ending->crash;
    Place place = {replayer->setup.project, heap};
    tw_source_lines_find(tw_check_build_game(replayer->build, replayer->setup.game)->program,
                         crash->addresses, (int)crash->depth, take_line, &place);
    /* Where a stack runs out is chance. */
    const uint32_t depth = crash->kind == TW_FAULT_STACK ? 0
                           : place.text != NULL          ? (uint32_t)place.index + 1
                                                         : CALLS_COMPARED;
    crash->depth = depth < crash->depth ? depth : crash->depth;
    return tw_heap_print(heap, "%s%s", cause_of(crash), place.text != NULL ? place.text : "");
}

bool tw_game_account_read(const tw_replayer *replayer, const tw_trial *trial, tw_heap *heap,
                          tw_game_account *game, tw_error *error) {
    *game = (tw_game_account){0};
    const tw_bytes file = read_file(replayer, trial, "game", heap);
    char *names = (char *)read_file(replayer, trial, "actions", heap).bytes;
    tw_journal_reader reader = {file.bytes, file.size};
    if (file.bytes == NULL || names == NULL || !tw_journal_read_header(&reader, &game->header, NULL)) {
        return tw_fail(error, "%s ended before it had begun to play", replayer->setup.game);
    }
    for (tw_entry entry; tw_journal_read(&reader, &entry);) {
        *tw_grow(heap, &game->data) = entry;
    }
    for (int action = 0; action < game->header.action_count; action++) {
        game->actions[action] = names;
        names += strcspn(names, "\n");
        if (*names != '\0') {
            *names++ = '\0';
        }
    }
    return true;
}

const uint64_t *tw_hashes_read(const tw_replayer *replayer, const tw_trial *trial, tw_heap *heap,
                               uint32_t count) {
    const tw_bytes file = read_file(replayer, trial, "hashes", heap);
    return file.size / sizeof(uint64_t) >= count ? (const uint64_t *)(const void *)file.bytes : NULL;
}
