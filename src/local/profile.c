#include "local/profile.h"

#include <string.h>

#include <tickwell/internal/warnings.h>

#include "assets/user_folder.h"
#include "local/player_options.h"
#include "local/save_file.h"
#include "sim/messages.h"

enum { USUAL_BYTES = 1 << 14, USUAL_SAVE_KEYS = 1024 };

/* Writing waits for the disk, and a game may save its score on every tick. */
static const uint64_t write_interval = 1000000000;

const tw_slot_service *tw_linked_slot_service;

static void choose_paths(tw_profile *profile, const tw_game *game, tw_driver driver,
                         const char *options_path) {
    char folder[TW_MAX_PATH];
    tw_error error;
    const char *name = tw_user_folder_name(game);
    const bool has_folder = driver == TW_DRIVER_PLAYER && name != NULL;
    tw_profile_file *options = &profile->options_file;
    if (has_folder && !tw_os_user_folder(name, folder, &error)) {
        tw_warn("nothing will be saved: %s", error.message);
        profile->save_file.has_no_place = profile->slot_files.has_no_place = true;
        options->has_no_place = options_path == NULL;
    } else if (has_folder) {
        snprintf(profile->save_file.path, sizeof profile->save_file.path, "%s", folder);
        snprintf(profile->slot_files.path, sizeof profile->slot_files.path, "%s/slots", folder);
        snprintf(options->path, sizeof options->path, "%s/options.xml", folder);
    }
    if (options_path != NULL && driver != TW_DRIVER_RECORDING) {
        snprintf(options->path, sizeof options->path, "%s", options_path);
        if (!tw_os_stat(options_path, &(tw_os_file_info){0})) {
            tw_warn("%s does not exist yet. Using the default options.", options_path);
        }
    }
}

static void load_options(tw_profile *profile, const tw_sim *sim) {
    const char *path = profile->options_file.path;
    if (path[0] != '\0' && !tw_player_options_read(path, tw_sim_option_slots(sim), &profile->options)) {
        tw_loss_set(&profile->losses, TW_LOSS_OPTIONS_UNREADABLE, NULL);
    }
}

/* `file` is a version and then values, as tw_save_file_read gives them. */
static bool take_save(tw_profile *profile, const tw_buffer *file) {
    const tw_bytes values = {file->bytes + sizeof(uint32_t), file->size - sizeof(uint32_t)};
    profile->found_save = tw_buffer_append(&profile->merger.known, values.bytes, values.size) &&
                          tw_buffer_append(&profile->first_save, values.bytes, values.size) &&
                          tw_values_load(&profile->save, values);
    if (profile->found_save) {
        memcpy(&profile->save_version, file->bytes, sizeof(uint32_t));
    }
    return profile->found_save;
}

static void load_save(tw_profile *profile, const tw_game *game) {
    const char *folder = profile->merger.folder = profile->save_file.path;
    tw_buffer file = {0};
    tw_error error;
    /* Reading mends a damaged file. */
    tw_os_lock lock = tw_os_lock_folder(folder);
    const tw_save_condition condition = tw_save_inspect(folder, game->save_version);
    bool read = tw_save_file_read(folder, game->save_version, tw_save_limit(game), &file, &error);
    tw_os_unlock(lock);
    if (read && file.size > 0) {
        read = take_save(profile, &file) || tw_fail(&error, "%s: not enough memory for the save", folder);
    }
    if (!read) {
        tw_warn("%s. It is left as it is, and this run saves nothing.", error.message);
        const bool newer = condition == TW_SAVE_NEWER;
        tw_loss_set(&profile->losses, newer ? TW_LOSS_NEWER_SAVE : TW_LOSS_UNREADABLE_SAVE,
                    newer ? NULL : &error);
        profile->save_file.path[0] = '\0';
    } else if (condition == TW_SAVE_DAMAGED) {
        tw_loss_set(&profile->losses, TW_LOSS_DAMAGED_SAVE, NULL);
    }
    tw_buffer_free(&file);
}

bool tw_profile_load(tw_profile *profile, const tw_sim *sim, tw_driver driver, const char *options_path,
                     tw_error *error) {
    const tw_game *game = tw_game_of(sim);
    const size_t option_keys = 2 * (size_t)tw_sim_option_slots(sim)->count;
    *profile = (tw_profile){.save_version = game->save_version};
    /* Room for ordinary use is taken now, so that most games allocate nothing later. */
    if (!tw_values_reserve(&profile->options, USUAL_BYTES, option_keys) ||
        !tw_buffer_reserve(&profile->incoming, USUAL_BYTES) ||
        !tw_values_reserve(&profile->save, 2 * (size_t)game->save_size, USUAL_SAVE_KEYS)) {
        return tw_fail(error, "not enough memory for the options and the save");
    }
    choose_paths(profile, game, driver, options_path);
    load_options(profile, sim);
    if (profile->save_file.path[0] != '\0') {
        load_save(profile, game);
    }
    if (driver == TW_DRIVER_MONKEY) {
        profile->options_file.path[0] = '\0';
    }
    return (tw_values_load(&profile->filed_options, tw_values_packed(&profile->options)) &&
            tw_profile_keep_unmigrated(profile, game)) ||
           tw_fail(error, "not enough memory for the options and the save");
}

static bool send_options(const tw_profile *profile, const tw_sim *sim, bool room_keys_only, tw_frame *frame) {
    const tw_option_slots *slots = tw_sim_option_slots(sim);
    bool sent = true;
    for (int option = 0; sent && option < slots->count; option++) {
        const tw_option_slot *slot = &slots->items[option];
        const char *text = tw_option_slot_text(slot, &profile->options);
        /* A match starts afresh, whatever this simulation has been told. */
        if (strcmp(text, room_keys_only ? slot->initial : tw_sim_option_text(sim, slot)) != 0 &&
            (!room_keys_only || tw_is_room_key(tw_game_of(sim), slot->name))) {
            sent = tw_send_option(frame, TW_ANY_PLAYER, slot->name, text);
        }
    }
    return sent;
}

bool tw_profile_send_changed_options(const tw_profile *profile, const tw_sim *sim, tw_frame *frame) {
    return send_options(profile, sim, false, frame);
}

bool tw_profile_send(tw_profile *profile, const tw_sim *sim, bool room_keys_only, tw_frame *frame) {
    tw_values room = {0};
    bool sent = send_options(profile, sim, room_keys_only, frame) &&
                (!room_keys_only || tw_save_take_room_keys(tw_game_of(sim), &profile->save, &room));
    if (sent && (profile->found_save || profile->save.size > 0)) {
        sent = tw_send_save(frame, profile->save_version,
                            tw_values_packed(room_keys_only ? &room : &profile->save));
    }
    tw_values_free(&room);
    return sent;
}

void tw_profile_redeclare_options(tw_profile *profile, const tw_option_slots *slots) {
    for (int option = 0; option < slots->count; option++) {
        const tw_option_slot *slot = &slots->items[option];
        char clean[TW_MAX_OPTION_TEXT];
        if (!tw_option_slot_clean(slot, tw_option_slot_text(slot, &profile->options), clean, NULL)) {
            tw_option_slot_set(slot, &profile->options, slot->initial);
            tw_option_slot_set(slot, &profile->filed_options, slot->initial);
        }
    }
}

void tw_profile_set_option(tw_profile *profile, const tw_option_slot *slot, const char *text) {
    const tw_values_result result = tw_option_slot_set(slot, &profile->options, text);
    profile->options_file.dirty = profile->options_file.dirty || result == TW_VALUES_CHANGED;
    if (result == TW_VALUES_NO_MEMORY) {
        TW_WARN_ONCE("there is not enough memory to keep the options");
    }
}

void tw_profile_note_full_save(tw_profile *profile) {
    if (profile->save_file.path[0] != '\0') {
        tw_loss_set(&profile->losses, TW_LOSS_SAVE_FULL, NULL);
    }
}

/* After a rewind this save has keys that the simulation's copy lacks, so it may be the first to be full. */
static bool has_room_for(const tw_profile *profile, const tw_game *game, tw_bytes entries) {
    uint64_t size = profile->save.size;
    tw_value value;
    for (size_t at = 0; tw_values_next(entries.bytes, entries.size, &at, &value);) {
        size = size + tw_value_room(value) - tw_value_room(tw_values_find(&profile->save, value.key));
    }
    return size <= tw_save_limit(game);
}

void tw_profile_save(tw_profile *profile, const tw_game *game, const tw_effect *save, tw_roles roles) {
    if (profile->save_version > game->save_version) {
        return;
    }
    const bool unpacked = tw_save_unpack(save, roles, &profile->incoming);
    const tw_bytes entries = {profile->incoming.bytes, profile->incoming.size};
    const tw_values_result result = unpacked && has_room_for(profile, game, entries)
                                        ? tw_values_update(&profile->save, entries)
                                        : TW_VALUES_NO_MEMORY;
    profile->save_file.dirty = profile->save_file.dirty || result == TW_VALUES_CHANGED;
    if (result == TW_VALUES_NO_MEMORY) {
        TW_WARN_ONCE("a tick's keys were not saved, since there is no room for them");
        tw_profile_note_full_save(profile);
    }
}

bool tw_profile_keep_unmigrated(tw_profile *profile, const tw_game *game) {
    if (profile->unmigrated.size > 0 || profile->save_version >= game->save_version) {
        return true;
    }
    const tw_bytes values = tw_values_packed(&profile->save);
    profile->unmigrated_version = profile->save_version;
    return tw_buffer_append(&profile->unmigrated, values.bytes, values.size);
}

void tw_profile_build_on_migration(tw_profile *profile, const tw_game *game) {
    if (profile->save_version == game->save_version) {
        tw_buffer_free(&profile->unmigrated);
    }
}

void tw_profile_take_version(tw_profile *profile, const tw_game *game) {
    const bool is_newer = profile->save_version > game->save_version && profile->save.size > 0;
    profile->save_version = is_newer ? profile->save_version : game->save_version;
    if (profile->save_file.path[0] != '\0') {
        profile->losses.present[TW_LOSS_NEWER_SAVE] = is_newer;
    }
}

void tw_profile_note_file(tw_profile *profile, const char *path, const tw_error *failure) {
    /* Past that many, the loss is taken to last, so that no write has a long search. */
    enum { MOST_REMEMBERED = 256 };
    tw_buffer *files = &profile->unwritten_files;
    const tw_id id = tw_id_of(path);
    if (files->size < MOST_REMEMBERED * sizeof id) {
        for (size_t at = 0; at < files->size; at += sizeof id) {
            if (memcmp(files->bytes + at, &id, sizeof id) == 0) {
                files->size -= sizeof id;
                memmove(files->bytes + at, files->bytes + files->size, sizeof id);
            }
        }
        if (failure != NULL) {
            tw_buffer_append(files, &id, sizeof id);
        }
    }
    if (failure != NULL) {
        tw_loss_set(&profile->losses, TW_LOSS_FILE_UNWRITTEN, failure);
    } else if (files->size == 0 && !files->failed) {
        profile->losses.present[TW_LOSS_FILE_UNWRITTEN] = false;
    }
}

static bool write_options(tw_profile *profile, const tw_sim *sim, tw_error *error) {
    return tw_player_options_write(profile->options_file.path, tw_sim_option_slots(sim), &profile->options,
                                   &profile->filed_options, error) &&
           (tw_values_load(&profile->filed_options, tw_values_packed(&profile->options)) ||
            tw_fail(error, "%s: not enough memory", profile->options_file.path));
}

static bool write_save(tw_profile *profile, const tw_sim *sim, tw_error *error) {
    const tw_bytes save = tw_values_packed(&profile->save);
    profile->merger.game_version = profile->save_version;
    profile->merger.capacity = tw_save_limit(tw_game_of(sim));
    return tw_save_merge(&profile->merger, save.bytes, (uint32_t)save.size, error);
}

/* A file that fails stays dirty, so it is written once the disk has room again. */
static void write_if_due(tw_profile *profile, tw_profile_file *file, const tw_sim *sim,
                         bool (*write)(tw_profile *, const tw_sim *, tw_error *)) {
    if (!file->dirty || file->path[0] == '\0' || tw_os_now() < file->next_write) {
        return;
    }
    const char *folder = profile->save_file.path;
    tw_os_lock lock = folder[0] != '\0' && tw_os_make_private_folder(folder, NULL) ? tw_os_lock_folder(folder)
                                                                                   : (tw_os_lock){0};
    tw_error error = {""};
    file->dirty = !write(profile, sim, &error);
    tw_os_unlock(lock);
    if (file->dirty && file->failure.message[0] == '\0') {
        tw_warn("could not save: %s", error.message);
    }
    file->failure = file->dirty ? error : (tw_error){""};
    file->next_write = tw_os_now() + write_interval;
}

static bool is_unwritten(const tw_profile_file *file) {
    return file->failure.message[0] != '\0' || (file->has_no_place && file->dirty);
}

/* The save, unless only the slots are in trouble. */
static const tw_profile_file *progress_file(const tw_profile *profile) {
    return is_unwritten(&profile->save_file) ? &profile->save_file : &profile->slot_files;
}

const char *tw_profile_unwritten(const tw_profile *profile) {
    const char *failure = progress_file(profile)->failure.message;
    return failure[0] != '\0' ? failure : NULL;
}

static void follow_loss(tw_profile *profile, const tw_profile_file *file, tw_loss loss) {
    if (is_unwritten(file)) {
        tw_loss_set(&profile->losses, loss, &file->failure);
    } else {
        profile->losses.present[loss] = false;
    }
}

void tw_profile_write_what_is_due(tw_profile *profile, const tw_sim *sim) {
    write_if_due(profile, &profile->save_file, sim, write_save);
    write_if_due(profile, &profile->options_file, sim, write_options);
    if (tw_linked_slot_service != NULL) {
        write_if_due(profile, &profile->slot_files, sim, tw_linked_slot_service->write);
    }
    follow_loss(profile, progress_file(profile), TW_LOSS_SAVE_UNWRITTEN);
    follow_loss(profile, &profile->options_file, TW_LOSS_OPTIONS_UNWRITTEN);
    profile->losses.present[TW_LOSS_OTHER_COPY] = profile->merger.run != 0;
}

void tw_profile_flush(tw_profile *profile, const tw_sim *sim) {
    profile->options_file.next_write = profile->save_file.next_write = profile->slot_files.next_write = 0;
    tw_profile_write_what_is_due(profile, sim);
}

void tw_profile_save_again(tw_profile *profile) {
    tw_buffer *known = &profile->merger.known;
    if (tw_buffer_reserve(known, profile->first_save.size)) {
        tw_buffer_clear(known);
        tw_buffer_append(known, profile->first_save.bytes, profile->first_save.size);
    }
    profile->save_file.dirty = true;
    profile->save_file.next_write = 0;
}

void tw_profile_close(tw_profile *profile, const tw_sim *sim) {
    tw_profile_flush(profile, sim);
    if (tw_linked_slot_service != NULL) {
        tw_linked_slot_service->close(&profile->slots);
    }
    tw_buffer_free(&profile->unwritten_files);
    tw_buffer_free(&profile->merger.known);
    tw_buffer_free(&profile->unmigrated);
    tw_buffer_free(&profile->incoming);
    tw_buffer_free(&profile->first_save);
    tw_values_free(&profile->save);
    tw_values_free(&profile->filed_options);
    tw_values_free(&profile->options);
}

bool tw_profile_print_options(const tw_game *game, tw_driver driver, const char *options_path, FILE *out,
                              tw_error *error) {
    tw_sim *sim = tw_sim_prepare(game, 0, error);
    if (sim == NULL) {
        return false;
    }
    tw_profile profile = {0};
    choose_paths(&profile, game, driver, options_path);
    load_options(&profile, sim);
    const bool printed = tw_player_options_print(tw_sim_option_slots(sim), &profile.options, out, error);
    tw_profile_close(&profile, sim);
    tw_sim_destroy(sim);
    return printed;
}
