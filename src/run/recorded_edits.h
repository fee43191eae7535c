/* The edits in a recording; see sim/edit.h. Each stands just after the entry of the tick whose state it
 * changes. */
#ifndef TW_RUN_RECORDED_EDITS_H
#define TW_RUN_RECORDED_EDITS_H

#include "run/playback.h"
#include "sim/edit.h"

typedef struct tw_recorded_edit {
    uint32_t tick;
    uint32_t checksum; /* Of the recording before its entry. */
    size_t entry_at;   /* In the recording, as is the next. */
    size_t data_at, data_size;
} tw_recorded_edit;

static inline bool tw_entry_is_edit(const tw_entry *entry) {
    return entry->kind == TW_ENTRY_MESSAGE && entry->message.name == tw_id_of(TW_EDIT_MESSAGE);
}

static inline size_t tw_recorded_edit_count(const tw_playback *playback) {
    return playback->edits.size / sizeof(tw_recorded_edit);
}

static inline const tw_recorded_edit *tw_recorded_edit_at(const tw_playback *playback, size_t index) {
    return (const tw_recorded_edit *)(const void *)playback->edits.bytes + index;
}

/* The index of the first at that tick or a later one, or else their count. */
size_t tw_recorded_edit_from(const tw_playback *playback, uint32_t tick);
/* It points into the recording. */
tw_edit tw_recorded_edit_read(const tw_playback *playback, size_t index);

/* Lists afresh those from a place in the recording on, which is at `tick`. False if one is damaged, or if
 * memory is short, which shows in `edits`. */
bool tw_recorded_edits_list(tw_playback *playback, const tw_journal_context *place, uint32_t tick);
/* For a recording from a file: says which fields it changes. An edit can put state beyond what the game's
 * code expects, so a shipped game refuses it. */
bool tw_recorded_edits_admit(const tw_playback *playback, bool is_shipped, tw_error *error);
/* Just after a recorded tick, or `start`. */
void tw_recorded_edits_apply(tw_playback *playback, tw_sim *sim);

#endif
