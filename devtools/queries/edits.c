#include "queries/edits.h"

#include <string.h>

#include "queries/set_field.h"
#include "run/recorded_edits.h"

/* The recording from the present tick's edits on, written anew. */
typedef struct Ending {
    tw_journal_context context;
    tw_buffer bytes;
    tw_buffer message;
} Ending;

static void add_edit(Ending *ending, const tw_edit *edit) {
    tw_buffer *data = &ending->message;
    tw_buffer_clear(data);
    if (tw_buffer_append(data, &edit->head, sizeof edit->head) &&
        tw_buffer_append(data, edit->bytes, edit->head.size) &&
        tw_buffer_append(data, edit->path, strlen(edit->path) + 1) &&
        tw_buffer_append(data, edit->value, strlen(edit->value) + 1)) {
        const tw_message message = {tw_id_of(TW_EDIT_MESSAGE), (uint32_t)data->size, data->bytes,
                                    TW_ANY_PLAYER};
        tw_journal_write(&ending->context, &ending->bytes, &(tw_entry){TW_ENTRY_MESSAGE, .message = message});
    } else {
        ending->bytes.failed = true;
    }
}

/* Only a member of the game's struct is sure to be in its place whatever went before. */
static void add_later_edit(Ending *ending, const tw_message *message) {
    tw_edit edit;
    tw_edit_read((tw_bytes){message->data, message->size}, &edit);
    edit.head.part = strpbrk(edit.path, "[@*") == NULL ? edit.head.part : TW_EDIT_NOWHERE;
    add_edit(ending, &edit);
}

static void add_future(Ending *ending, const tw_playback *playback) {
    tw_journal_reader reader = {playback->file.bytes, playback->file.size, playback->reader.at,
                                .context = playback->reader.context};
    for (tw_entry entry; tw_journal_read(&reader, &entry);) {
        entry.is_outdated = entry.kind == TW_ENTRY_TICK || entry.kind == TW_ENTRY_CHECK;
        if (tw_entry_is_edit(&entry)) {
            add_later_edit(ending, &entry.message);
        } else {
            tw_journal_write(&ending->context, &ending->bytes, &entry);
        }
    }
}

static bool record(tw_game_run *run, const tw_edit *edit) {
    tw_playback *playback = &run->playback;
    /* A message changes nothing else in the context. */
    tw_journal_context start = playback->reader.context;
    const size_t first = tw_recorded_edit_from(playback, run->tick);
    const size_t end = tw_recorded_edit_from(playback, run->tick + 1);
    if (first < end && tw_recorded_edit_at(playback, first)->entry_at < start.size) {
        start.size = tw_recorded_edit_at(playback, first)->entry_at;
        start.checksum = tw_recorded_edit_at(playback, first)->checksum;
    }
    Ending ending = {start};
    for (size_t i = first; i < end; i++) {
        const tw_edit earlier = tw_recorded_edit_read(playback, i);
        if (strcmp(earlier.path, edit->path) != 0) {
            add_edit(&ending, &earlier);
        }
    }
    add_edit(&ending, edit);
    const tw_journal_context present = ending.context;
    add_future(&ending, playback);
    const bool recorded =
        !ending.bytes.failed && tw_buffer_reserve(&playback->edits, sizeof(tw_recorded_edit)) &&
        tw_recorder_replace_ending(&run->recorder, start.size,
                                   (tw_bytes){ending.bytes.bytes, ending.bytes.size}, ending.context);
    if (recorded) {
        tw_recorded_edits_list(playback, &start, run->tick);
        tw_playback_go_to(playback, &present);
    }
    tw_buffer_free(&ending.message);
    tw_buffer_free(&ending.bytes);
    return recorded;
}

static bool is_printable(const char *path) {
    while ((uint8_t)*path >= ' ') {
        path++;
    }
    return *path == '\0';
}

bool tw_edit_field(tw_rewinder *rewinder, const char *path, const char *value, tw_error *error) {
    tw_game_run *run = rewinder->run;
    if (run->torn) {
        return tw_fail(error, "nothing can be set in a state that a crash has left");
    }
    if (!is_printable(path)) {
        return tw_fail(error, "a path with a control character can't be recorded");
    }
    tw_edit_by_path = tw_set_field;
    tw_buffer bytes = {0};
    tw_edit edit;
    bool is_change = false;
    bool edited = tw_plan_edit(run->sim, path, value, &bytes, &edit, &is_change, error);
    if (edited && is_change) {
        edited = (record(run, &edit) && tw_edit_by_place(run->sim, &edit, tw_grid_write)) ||
                 tw_fail(error, "not enough memory to set %s", path);
        tw_rewinder_revise(rewinder);
    }
    tw_buffer_free(&bytes);
    return edited;
}

size_t tw_edit_count(const tw_rewinder *rewinder) {
    return tw_recorded_edit_count(&rewinder->run->playback);
}

tw_listed_edit tw_edit_at(const tw_rewinder *rewinder, size_t index) {
    const tw_playback *playback = &rewinder->run->playback;
    const tw_edit edit = tw_recorded_edit_read(playback, index);
    return (tw_listed_edit){tw_recorded_edit_at(playback, index)->tick, edit.path, edit.value};
}
