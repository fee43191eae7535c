#include "run/recorded_edits.h"

#include <stdio.h>
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "base/text.h"
#include "sim/state.h"

enum { MOST_NAMED = 4 };

size_t tw_recorded_edit_from(const tw_playback *playback, uint32_t tick) {
    size_t low = 0;
    for (size_t high = tw_recorded_edit_count(playback); low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (tw_recorded_edit_at(playback, middle)->tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

tw_edit tw_recorded_edit_read(const tw_playback *playback, size_t index) {
    const tw_recorded_edit *listed = tw_recorded_edit_at(playback, index);
    tw_edit edit = {.path = "", .value = ""};
    tw_edit_read((tw_bytes){playback->file.bytes + listed->data_at, listed->data_size}, &edit);
    return edit;
}

bool tw_recorded_edits_list(tw_playback *playback, const tw_journal_context *place, uint32_t tick) {
    size_t kept = tw_recorded_edit_count(playback);
    while (kept > 0 && tw_recorded_edit_at(playback, kept - 1)->entry_at >= place->size) {
        kept--;
    }
    playback->edits.size = kept * sizeof(tw_recorded_edit);
    tw_journal_reader reader = {playback->file.bytes, playback->file.size, place->size, .context = *place};
    for (;;) {
        tw_recorded_edit listed = {tick, reader.context.checksum, reader.at};
        tw_entry entry;
        tw_edit edit;
        if (!tw_journal_read(&reader, &entry) || entry.kind == TW_ENTRY_END) {
            return true;
        }
        tick += entry.kind == TW_ENTRY_TICK;
        if (tw_entry_is_edit(&entry)) {
            listed.data_at = (size_t)((const uint8_t *)entry.message.data - reader.bytes);
            listed.data_size = entry.message.size;
            if (!tw_edit_read((tw_bytes){entry.message.data, entry.message.size}, &edit) ||
                !tw_buffer_append(&playback->edits, &listed, sizeof listed)) {
                return false;
            }
        }
    }
}

static void name_fields(const tw_playback *playback, char *names, size_t size) {
    const char *named[MOST_NAMED];
    int count = 0;
    for (size_t i = 0; i < tw_recorded_edit_count(playback); i++) {
        const char *path = tw_recorded_edit_read(playback, i).path;
        int same = 0;
        while (same < count && strcmp(named[same], path) != 0) {
            same++;
        }
        const size_t used = strlen(names);
        char shown[TW_SHOWN_TEXT];
        if (same == MOST_NAMED) {
            snprintf(names + used, size - used, " and more");
            return;
        }
        if (same == count) {
            snprintf(names + used, size - used, "%s%s", count > 0 ? ", " : "", tw_utf8_shown(path, shown));
            named[count++] = path;
        }
    }
}

bool tw_recorded_edits_admit(const tw_playback *playback, bool is_shipped, tw_error *error) {
    if (tw_recorded_edit_count(playback) == 0) {
        return true;
    }
    char names[(MOST_NAMED + 1) * TW_SHOWN_TEXT] = "";
    name_fields(playback, names, sizeof names);
    if (is_shipped) {
        return tw_fail(
            error, "a shipped game plays no recording that has edits from the inspector; this one sets %s",
            names);
    }
    tw_warn("%s: the recording has edits from the inspector, which set %s", playback->name, names);
    return true;
}

static bool apply(const tw_playback *playback, tw_sim *sim, const tw_edit *edit, tw_error *error) {
    const tw_game *game = tw_game_of(sim);
    if (tw_edit_by_path != NULL && game->internal.fields != NULL) {
        return tw_edit_by_path(sim, edit->path, edit->value, error);
    }
    const bool is_same_code = !playback->reloaded && playback->header.state_version == TW_STATE_VERSION &&
                              playback->header.state_size == game->state_size;
    return (is_same_code && tw_edit_by_place(sim, edit, NULL)) ||
           tw_fail(error, "only a build with the timeline can find that field");
}

void tw_recorded_edits_apply(tw_playback *playback, tw_sim *sim) {
    const uint32_t tick = tw_sim_steps(sim);
    for (size_t i = tw_recorded_edit_from(playback, tick);
         i < tw_recorded_edit_count(playback) && tw_recorded_edit_at(playback, i)->tick == tick; i++) {
        const tw_edit edit = tw_recorded_edit_read(playback, i);
        tw_error cause;
        if (!apply(playback, sim, &edit, &cause)) {
            char shown[TW_SHOWN_TEXT];
            tw_error loss;
            tw_fail(&loss, "the edit of %s at tick %u is left out: %s", tw_utf8_shown(edit.path, shown), tick,
                    cause.message);
            TW_WARN_ONCE("%s", loss.message);
            playback->difference = playback->difference.message[0] != '\0' ? playback->difference : loss;
        }
        /* A tick's place in the recording is after its edits, so that they stay if it is cut there. */
        if (playback->reader.at == tw_recorded_edit_at(playback, i)->entry_at) {
            tw_journal_read(&playback->reader, &(tw_entry){0});
        }
    }
}
