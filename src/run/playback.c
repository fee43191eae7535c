#include "run/playback.h"

#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/internal/description.h>

#include "run/recorded_edits.h"

static bool only_zeroes_from(const tw_buffer *file, size_t at) {
    while (at < file->size && file->bytes[at] == 0) {
        at++;
    }
    return at == file->size;
}

static bool note_data(tw_playback *playback, const tw_entry *entry) {
    const uint32_t place = playback->data_by_path.count;
    if (!tw_index_reserve(&playback->data_by_path, (size_t)place + 1) ||
        !tw_buffer_append(&playback->data_hashes, &entry->hash, sizeof entry->hash)) {
        return false;
    }
    tw_index_add(&playback->data_by_path, entry->message.name, place);
    return true;
}

static bool survey(tw_playback *playback, tw_error *error) {
    tw_journal_reader reader = playback->reader;
    tw_entry entry = {TW_ENTRY_CHANGE};
    bool started = false;
    bool met_limit = false;
    bool met_edit = false;
    size_t entry_start = reader.at;
    uint32_t checked_ticks = 0;
    while (entry.kind != TW_ENTRY_END && tw_journal_read(&reader, &entry)) {
        if ((entry.kind == TW_ENTRY_START && started) || (entry.kind == TW_ENTRY_TICK && !started)) {
            reader.status = TW_JOURNAL_DAMAGED;
            break;
        }
        started = started || entry.kind == TW_ENTRY_START;
        playback->reloaded = playback->reloaded || entry.kind == TW_ENTRY_RELOAD;
        met_limit = met_limit || entry.kind == TW_ENTRY_LIMIT;
        met_edit = met_edit || tw_entry_is_edit(&entry);
        playback->length += entry.kind == TW_ENTRY_TICK;
        checked_ticks = entry.kind == TW_ENTRY_CHECK ? playback->length : checked_ticks;
        if (entry.kind == TW_ENTRY_DATA && !note_data(playback, &entry)) {
            return tw_fail(error, "not enough memory");
        }
        entry_start = reader.at;
    }
    /* A power cut can leave zeroes where the last writes should be; that is only an early end. */
    if (reader.status != TW_JOURNAL_CUT && !only_zeroes_from(&playback->file, entry_start)) {
        return tw_fail(error, "the recording is damaged after tick %u, at or before byte %zu", checked_ticks,
                       reader.at);
    }
    if (!started) {
        return tw_fail(error, "the recording is cut short before its first tick");
    }
    if (met_edit && !tw_recorded_edits_list(playback, &playback->reader.context, 0)) {
        return tw_fail(error, "%s",
                       playback->edits.failed ? "not enough memory" : "the recording has a damaged edit");
    }
    if (reader.status != TW_JOURNAL_OK) {
        playback->crash_tick = playback->length;
        tw_warn("%s: the recording has no end mark, as after a crash; it holds %u ticks", playback->name,
                playback->length);
    } else if (met_limit) {
        tw_warn("%s: the run went on, but its recording reached its size limit after %u ticks",
                playback->name, playback->length);
    }
    return true;
}

bool tw_playback_open(tw_playback *playback, const char *name, tw_buffer file, tw_error *error) {
    *playback = (tw_playback){.name = name, .file = file, .reader = {file.bytes, file.size}};
    tw_error cause;
    if (!tw_journal_read_header(&playback->reader, &playback->header, &cause) || !survey(playback, &cause) ||
        !tw_recorded_edits_admit(playback, tw_this_executable.name != NULL, &cause)) {
        tw_playback_close(playback);
        return tw_fail(error, "%s: %s", name, cause.message);
    }
    return true;
}

void tw_playback_close(tw_playback *playback) {
    tw_buffer_free(&playback->edits);
    tw_index_free(&playback->data_by_path);
    tw_buffer_free(&playback->data_hashes);
    tw_buffer_free(&playback->file);
}

static void report_difference(tw_playback *playback, const tw_error *difference) {
    tw_warn("%s: %s", playback->name, difference->message);
    if (playback->difference.message[0] == '\0') {
        playback->difference = *difference;
    }
}

void tw_playback_bind(tw_playback *playback, const tw_sim *sim) {
    const tw_journal_header *then = &playback->header;
    tw_journal_header now = tw_journal_header_of(sim, then->seed);
    for (int action = 0; action < TW_MAX_ACTIONS; action++) {
        playback->actions[action] = tw_actions_find(tw_sim_actions(sim), then->actions[action]);
    }
    playback->compares = then->state_version == now.state_version && !playback->reloaded;
    tw_error difference;
    if (playback->reloaded) {
        tw_fail(&difference, "the game was reloaded while it was recorded, so its input plays unchecked");
    } else if (!playback->compares) {
        tw_fail(&difference, "it is from another version of Tickwell, so its input plays unchecked");
    } else if (strcmp(then->title, now.title) != 0) {
        tw_fail(&difference, "it was recorded by \"%s\", and this is \"%s\"", then->title, now.title);
    } else if (then->state_size != now.state_size) {
        tw_fail(&difference, "the state had %u bytes when it was recorded, and now has %u", then->state_size,
                now.state_size);
    } else if (then->tick_rate != now.tick_rate) {
        tw_fail(&difference, "it was recorded at %u ticks a second, and the game now has %u", then->tick_rate,
                now.tick_rate);
    } else if (memcmp(then->actions, now.actions, sizeof now.actions) != 0) {
        tw_fail(&difference, "the game's actions have changed since it was recorded");
    } else {
        return;
    }
    report_difference(playback, &difference);
}

void tw_playback_data(tw_playback *playback, const char *path, uint64_t hash) {
    const uint64_t *hashes = (const uint64_t *)(const void *)playback->data_hashes.bytes;
    const tw_id id = tw_id_of(path);
    bool was_read = false;
    uint32_t cursor = 0;
    for (const uint32_t *place; (place = tw_index_next(&playback->data_by_path, id, &cursor)) != NULL;) {
        if (hashes[*place] == hash) {
            return;
        }
        was_read = true;
    }
    if (was_read) {
        tw_error difference;
        tw_fail(&difference, "%s has changed since it was recorded", path);
        report_difference(playback, &difference);
    }
}

static bool compare(tw_playback *playback, const tw_sim *sim, const tw_entry *entry, tw_error *error) {
    uint64_t kept_bits = entry->kind == TW_ENTRY_TICK ? 15 : UINT32_MAX;
    if (sim == NULL || !playback->compares || entry->is_outdated ||
        (tw_sim_hash(sim) & kept_bits) == entry->hash) {
        return true;
    }
    bool explained = playback->difference.message[0] != '\0';
    const char *cause =
        explained
            ? playback->difference.message
            : "either the game's code has changed, or it breaks a rule of replay; \"tickwell check\" "
              "looks for padding or pointers in state, writable statics, and calls such as rand or sinf";
    tw_fail(explained ? &playback->divergence : error, "%s: the replay diverged at tick %u: %s",
            playback->name, tw_sim_steps(sim), cause);
    playback->compares = !explained;
    return explained;
}

static bool add_to_frame(const tw_playback *playback, tw_frame *frame, tw_entry *entry) {
    if (entry->kind == TW_ENTRY_MESSAGE) {
        return tw_entry_is_edit(entry) || tw_frame_add_message(frame, entry->message);
    }
    if (entry->change.kind == TW_CHANGE_ACTION) {
        entry->change.code = playback->actions[entry->change.code];
    }
    return entry->change.code < 0 || tw_frame_add_change(frame, entry->change);
}

bool tw_playback_read(tw_playback *playback, tw_frame *frame, const tw_sim *sim, tw_error *error) {
    /* A recording that is being written grows, and may move as it does. */
    playback->reader.bytes = playback->file.bytes;
    playback->reader.size = playback->file.size;
    tw_frame_clear(frame);
    tw_entry entry;
    while (playback->reader.at < playback->file.size && tw_journal_read(&playback->reader, &entry) &&
           entry.kind != TW_ENTRY_START) {
        if (entry.kind == TW_ENTRY_TICK) {
            return compare(playback, sim, &entry, error);
        }
        if (entry.kind == TW_ENTRY_CHECK && !compare(playback, sim, &entry, error)) {
            return false;
        }
        if ((entry.kind == TW_ENTRY_CHANGE || entry.kind == TW_ENTRY_MESSAGE) &&
            !add_to_frame(playback, frame, &entry)) {
            return tw_fail(error, "not enough memory to read the recording");
        }
    }
    return true;
}

bool tw_playback_has_held(const tw_playback *playback, tw_error *error) {
    return playback->divergence.message[0] == '\0' || tw_fail(error, "%s", playback->divergence.message);
}

void tw_playback_go_to(tw_playback *playback, const tw_journal_context *place) {
    playback->reader = (tw_journal_reader){.at = place->size, .context = *place};
    playback->reader.context.repeats = NULL;
}

void tw_playback_rewind(tw_playback *playback) {
    tw_journal_header header;
    playback->reader = (tw_journal_reader){playback->file.bytes, playback->file.size};
    tw_journal_read_header(&playback->reader, &header, NULL);
}

void tw_playback_cut(tw_playback *playback, uint32_t tick) {
    playback->length = tick;
    playback->file.size = playback->reader.at;
    playback->crash_tick = playback->crash_tick <= tick ? playback->crash_tick : 0;
    tw_recorded_edits_list(playback, &playback->reader.context, tick);
}

static void copy_entries(const tw_playback *playback, const tw_sim *sim, tw_journal_context *context,
                         tw_buffer *bytes) {
    tw_journal_reader reader = {playback->file.bytes, playback->file.size};
    tw_journal_header header;
    tw_entry entry;
    if (!tw_journal_read_header(&reader, &header, NULL)) {
        return;
    }
    while (tw_journal_read(&reader, &entry) && entry.kind != TW_ENTRY_END && entry.kind != TW_ENTRY_LIMIT) {
        if (entry.kind == TW_ENTRY_CHANGE && entry.change.kind == TW_CHANGE_ACTION) {
            entry.change.code = tw_actions_find(tw_sim_actions(sim), header.actions[entry.change.code]);
        }
        if (entry.kind != TW_ENTRY_CHANGE || entry.change.code >= 0) {
            tw_journal_write(context, bytes, &entry);
        }
    }
}

bool tw_playback_rewrite(tw_playback *playback, const tw_sim *sim, uint64_t seed, tw_journal_context *end) {
    tw_journal_header header = tw_journal_header_of(sim, seed);
    tw_buffer bytes = {0};
    *end = (tw_journal_context){0};
    tw_journal_write_header(end, &bytes, &header);
    tw_journal_reader start = {.at = bytes.size, .context = *end};
    end->repeats = tw_alloc(sizeof *end->repeats);
    copy_entries(playback, sim, end, &bytes);
    tw_free(end->repeats, sizeof *end->repeats);
    end->repeats = NULL;
    if (bytes.failed) {
        tw_buffer_free(&bytes);
        return false;
    }
    tw_buffer_free(&playback->file);
    playback->file = bytes;
    playback->reader = start;
    for (int action = 0; action < TW_MAX_ACTIONS; action++) {
        playback->actions[action] = action < tw_sim_actions(sim)->count ? action : -1;
    }
    const bool has_edits = playback->edits.size > 0;
    tw_buffer_clear(&playback->edits);
    return !has_edits || tw_recorded_edits_list(playback, &start.context, 0);
}
