/* The machine's half of slots. The profile's shelf has the list, and each slot until it is on the disk. Those
 * of a run that is not a player's, and those that stay in a match, never get there. */
#include "sim/slots/slots.h"

#include <tickwell/debug.h>

#include "formats/deflate.h"
#include "local/local.h"
#include "local/slot_files.h"
#include "sim/messages.h"

bool tw_slot_pack(tw_bytes contents, tw_buffer *file) {
    return tw_deflate(contents, TW_DEFLATE_QUICKLY, file);
}

bool tw_slot_unpack(const tw_slot_head *head, tw_image *image, tw_bytes *contents, tw_error *error) {
    if (head->contents_size == 0 || head->contents_size / TW_MAX_DEFLATE_RATIO > head->packed.size) {
        return tw_fail(error, TW_SLOT_IS_DAMAGED);
    }
    uint8_t *bytes = tw_image_allocate(image, head->contents_size);
    const tw_inflate_result result =
        bytes != NULL ? tw_inflate(TW_DEFLATE_ZLIB, head->packed, bytes, head->contents_size, NULL)
                      : TW_INFLATE_NO_MEMORY;
    *contents = (tw_bytes){bytes, head->contents_size};
    return result == TW_INFLATE_DONE ||
           tw_fail(error, result == TW_INFLATE_NO_MEMORY ? TW_SLOT_NEEDS_MEMORY : TW_SLOT_IS_DAMAGED);
}

static tw_slot_folder folder_of(tw_profile *profile, const tw_sim *sim) {
    return (tw_slot_folder){profile->slot_files.path, tw_game_of(sim), &profile->losses};
}

static bool is_players_own(const tw_local *local, const char *name) {
    return local->desc.driver == TW_DRIVER_PLAYER &&
           tw_seats_reach(&local->seats, tw_game_of(local->sim), name);
}

static bool has_folder(const tw_profile *profile) {
    return profile->slot_files.path[0] != '\0';
}

static tw_held_slot *held_at(const tw_shelf *shelf, size_t index) {
    return index < shelf->held.size / sizeof(tw_held_slot) ? (tw_held_slot *)(void *)shelf->held.bytes + index
                                                           : NULL;
}

static bool send_first_list(tw_local *local, tw_frame *frame) {
    tw_profile *profile = &local->profile;
    tw_buffer found = {0};
    if (has_folder(profile)) {
        const tw_slot_folder folder = folder_of(profile, local->sim);
        tw_slot_files_list(&folder, &found);
    }
    bool listed = true;
    for (size_t at = 0; at < found.size; at += sizeof(tw_listed_slot)) {
        const tw_listed_slot *slot = (const tw_listed_slot *)(const void *)(found.bytes + at);
        /* What is held is later, if the game is being started afresh. */
        if (is_players_own(local, slot->name.text) &&
            tw_named_row(&profile->slots.held, sizeof(tw_held_slot), slot->name.text) == NULL) {
            listed = tw_slot_list_put(&profile->slots.list, slot) && listed;
        }
    }
    tw_buffer_free(&found);
    const tw_buffer *list = &profile->slots.list;
    return listed && (list->size == 0 || tw_send(frame, TW_SLOT_LIST_MESSAGE, list->bytes, list->size));
}

/* In a match the shelf lags behind the ticks that were predicted, which keep the list themselves. */
static void send_list(tw_local *local) {
    if (!local->seats.in_match) {
        tw_send_slot_list(tw_sim_inbox(local->sim), local->sim, &local->profile.slots.list);
    }
}

/* The player is told of a refusal until it is noted again with no words. */
static void note_refusal(tw_profile *profile, const char *name, const tw_error *words) {
    char path[TW_MAX_SLOT_NAME + 16];
    snprintf(path, sizeof path, "slot:%s", name);
    if (has_folder(profile)) {
        tw_profile_note_file(profile, path, words);
    }
}

static void take_write(tw_local *local, const tw_effect *write) {
    tw_profile *profile = &local->profile;
    tw_error words;
    if (write->refused) {
        tw_fail(&words, "%s", (const char *)write->data.bytes);
        if (!local->seats.in_match || local->seats.is_maker) {
            note_refusal(profile, write->name, &words);
        }
        return;
    }
    tw_held_slot *held = tw_shelf_put(&profile->slots, write->name, write->data);
    if (held == NULL) {
        tw_fail(&words, "the slot \"%s\" was not saved: there is no room for it", write->name);
        tw_warn("%s", words.message);
        note_refusal(profile, write->name, &words);
        return;
    }
    note_refusal(profile, write->name, NULL);
    note_refusal(profile, "", NULL); /* A name that no slot can have. */
    held->is_due = is_players_own(local, write->name);
    profile->slot_files.dirty = profile->slot_files.dirty || held->is_due;
    if (!held->is_due && write->data.size == 0) {
        tw_shelf_let_go(&profile->slots, write->name);
    }
}

static bool write_due_slots(tw_profile *profile, const tw_sim *sim, tw_error *error) {
    const tw_slot_folder folder = folder_of(profile, sim);
    bool wrote_all = true;
    tw_held_slot *held;
    for (size_t i = 0; (held = held_at(&profile->slots, i)) != NULL;) {
        const tw_slot_name_text name = held->name;
        bool is_newer = false;
        tw_error failure;
        if (held->is_due && tw_slot_files_replace(&folder, held, &is_newer, &failure)) {
            tw_shelf_let_go(&profile->slots, name.text);
            continue;
        }
        /* Another copy of the game has written it. Trying again would not help, so this run keeps its own. */
        if (is_newer) {
            tw_warn("%s. It is left as it is.", failure.message);
            note_refusal(profile, name.text, &failure);
            held->is_due = false;
        } else if (held->is_due) {
            wrote_all = tw_fail(error, "%s", failure.message);
        }
        i++;
    }
    return wrote_all;
}

static bool find(tw_local *local, const char *name, tw_buffer *from_disk, tw_bytes *file, tw_error *reason) {
    tw_profile *profile = &local->profile;
    const tw_held_slot *held = tw_named_row(&profile->slots.held, sizeof *held, name);
    if (held != NULL || !has_folder(profile) || !is_players_own(local, name) || !tw_is_slot_name(name)) {
        *file = held != NULL ? (tw_bytes){held->file.bytes, held->file.size} : (tw_bytes){0};
        return file->size > 0 || tw_fail(reason, TW_SLOT_IS_MISSING);
    }
    const tw_slot_folder folder = folder_of(profile, local->sim);
    bool is_gone;
    const bool found = tw_slot_files_read(&folder, name, from_disk, &is_gone, reason);
    *file = (tw_bytes){from_disk->bytes, from_disk->size};
    /* Damage, or another copy of the game, may have changed what there is. */
    tw_listed_slot listed;
    if (is_gone) {
        tw_named_row_remove(&profile->slots.list, sizeof listed, name);
    } else if (tw_slot_file_listing(*file, &listed)) {
        tw_slot_list_put(&profile->slots.list, &listed);
    }
    return found;
}

static void answer(tw_local *local, const tw_effect *read) {
    tw_frame *inbox = tw_sim_inbox(local->sim);
    tw_buffer from_disk = {0};
    tw_bytes file;
    tw_error reason = {TW_SLOT_NEEDS_MEMORY};
    const bool sent =
        (find(local, read->name, &from_disk, &file, &reason) && tw_send_slot(inbox, read, true, file)) ||
        tw_send_slot(inbox, read, false, (tw_bytes){(const uint8_t *)reason.message, strlen(reason.message)});
    local->whole_slots_on_the_way += sent && read->is_whole;
    if (!sent) {
        tw_warn("the slot \"%s\" was not loaded: " TW_SLOT_NEEDS_MEMORY, read->name);
    }
    tw_buffer_free(&from_disk);
    send_list(local);
}

static void carry_out(tw_local *local, const tw_effect *effect) {
    if (effect->kind == TW_EFFECT_WRITE_SLOT) {
        take_write(local, effect);
    } else if (effect->kind == TW_EFFECT_SLOT_ANSWERED) {
        local->whole_slots_on_the_way -= local->whole_slots_on_the_way > 0;
    } else if (effect->kind == TW_EFFECT_END_ALL_JOBS) {
        tw_jobs_cancel_all(&local->jobs);
    } else if (!local->resting) { /* What is asked while the run rests is asked again when it goes on. */
        answer(local, effect);
    }
}

TW_WHEN_LOADED(tw_install_slots) {
    static const tw_slot_service service = {send_first_list, send_list, carry_out, write_due_slots,
                                            tw_shelf_free};
    tw_linked_slot_service = &service;
    tw_linked_slot_hooks = &tw_slot_hook_table;
}
