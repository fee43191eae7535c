#include "local/profile.h"

#include <string.h>

#include <tickwell/debug.h>

#include "assets/user_folder.h"
#include "local/options_file.h"
#include "local/save_file.h"
#include "platform/file.h"

enum { MAX_OPTIONS_FILE = 1 << 20 };

/* Writing waits for the disk, and a game may save its score on every tick. */
static const uint64_t write_interval = 1000000000;

static char *known_text(const tw_profile *profile, int option) {
    return (char *)profile->option_texts.bytes + (size_t)option * TW_MAX_OPTION_TEXT;
}

static bool read_if_there(const char *path, tw_buffer *file, tw_error *error) {
    tw_os_file_info info;
    return !tw_os_stat(path, &info) || tw_file_read(path, MAX_OPTIONS_FILE, file, error);
}

/* Returns false if the game has no option by that name. */
static bool take_option(tw_profile *profile, const tw_sim *sim, const tw_option_entry *entry) {
    for (int option = 0; option < sim->option_slots.count; option++) {
        const tw_option_slot *slot = &sim->option_slots.items[option];
        if (!tw_options_match(entry, slot->name)) {
            continue;
        }
        tw_error cause;
        if (!tw_option_slot_clean(slot, entry->text, known_text(profile, option), &cause)) {
            tw_warn("%s:%d: %s is \"%.60s\": %s. Using \"%s\".", profile->options.path, entry->line,
                    slot->name, entry->text, cause.message, slot->initial);
            memcpy(known_text(profile, option), slot->initial, TW_MAX_OPTION_TEXT);
        }
        return true;
    }
    return false;
}

static void load_options(tw_profile *profile, tw_sim *sim) {
    const tw_option_slots *slots = &sim->option_slots;
    for (int option = 0; option < slots->count; option++) {
        tw_buffer_append(&profile->option_texts, slots->items[option].initial, TW_MAX_OPTION_TEXT);
    }
    if (profile->option_texts.failed || profile->options.path[0] == '\0') {
        profile->options.path[0] = '\0';
        return;
    }
    tw_buffer file = {0};
    tw_xml options = {0};
    tw_error error;
    if (!read_if_there(profile->options.path, &file, &error) ||
        !tw_options_parse(&options, profile->options.path, file.bytes, file.size, &error)) {
        tw_warn("%s. Using the default options.", error.message);
        tw_loss_set(&profile->losses, TW_LOSS_OPTIONS_UNREADABLE, NULL);
    }
    for (tw_option_entry entry = {0}; options.root != NULL && tw_options_next(&options, &entry);) {
        if (!take_option(profile, sim, &entry)) {
            tw_warn("%s:%d: this game has no %s \"%s\"%s; it is left as it is", profile->options.path,
                    entry.line, entry.binding ? "action" : "option", entry.name,
                    entry.player != 0 ? " for that player" : "");
        }
    }
    for (int option = 0; option < slots->count; option++) {
        if (strcmp(known_text(profile, option), slots->items[option].initial) != 0) {
            tw_options_queue(sim, slots->items[option].name, known_text(profile, option));
        }
    }
    tw_xml_free(&options);
    tw_buffer_free(&file);
}

static void load_save(tw_profile *profile, tw_sim *sim) {
    tw_save_merger *merger = &profile->merger;
    *merger = (tw_save_merger){profile->save.path, sim->game.save_version, tw_save_limit(sim)};
    tw_buffer save = {0};
    tw_error error;
    /* Reading mends a damaged file. */
    tw_os_lock lock = tw_os_lock_folder(merger->folder);
    const tw_save_condition condition = tw_save_inspect(merger->folder, merger->game_version);
    bool read = tw_save_file_read(merger->folder, merger->game_version, merger->capacity, &save, &error);
    tw_os_unlock(lock);
    if (read && save.size > 0) {
        read =
            (tw_buffer_append(&merger->known, save.bytes + sizeof(uint32_t), save.size - sizeof(uint32_t)) &&
             tw_buffer_append(&profile->first_save, merger->known.bytes, merger->known.size) &&
             tw_sim_send_message(sim, TW_SAVE_MESSAGE, save.bytes, (uint32_t)save.size)) ||
            tw_fail(&error, "%s: not enough memory for the save", merger->folder);
    }
    if (!read) {
        tw_warn("%s. It is left as it is, and this run saves nothing.", error.message);
        const bool newer = condition == TW_SAVE_NEWER;
        tw_loss_set(&profile->losses, newer ? TW_LOSS_NEWER_SAVE : TW_LOSS_UNREADABLE_SAVE,
                    newer ? NULL : &error);
        profile->save.path[0] = '\0';
    } else if (condition == TW_SAVE_DAMAGED) {
        tw_loss_set(&profile->losses, TW_LOSS_DAMAGED_SAVE, NULL);
    }
    tw_buffer_free(&save);
}

static void choose_paths(tw_profile *profile, const tw_game *game, const tw_flags *flags) {
    char folder[TW_MAX_PATH];
    tw_error error;
    const char *name = tw_user_folder_name(game);
    const bool has_folder = !flags->headless && !flags->monkey && name != NULL;
    if (has_folder && !tw_os_user_folder(name, folder, &error)) {
        tw_warn("nothing will be saved: %s", error.message);
        profile->save.has_no_place = true;
        profile->options.has_no_place = flags->options == NULL;
    } else if (has_folder) {
        snprintf(profile->save.path, sizeof profile->save.path, "%s", folder);
        snprintf(profile->options.path, sizeof profile->options.path, "%s/options.xml", folder);
    }
    if (flags->options != NULL) {
        snprintf(profile->options.path, sizeof profile->options.path, "%s", flags->options);
        if (!tw_os_stat(flags->options, &(tw_os_file_info){0})) {
            tw_warn("%s does not exist yet. Using the default options.", flags->options);
        }
    }
}

void tw_profile_load(tw_profile *profile, tw_sim *sim, const tw_flags *flags) {
    *profile = (tw_profile){0};
    if (flags->replay != NULL) {
        return;
    }
    choose_paths(profile, &sim->game, flags);
    load_options(profile, sim);
    if (profile->save.path[0] != '\0') {
        load_save(profile, sim);
    }
    if (flags->monkey) {
        profile->options.path[0] = '\0';
    }
}

/* Read afresh, since the player may have edited it meanwhile. One that can't be read is kept beside. */
static bool reopen_options(const char *path, tw_xml *options, tw_error *error) {
    tw_buffer file = {0};
    bool opened = read_if_there(path, &file, error);
    if (opened && !tw_options_parse(options, path, file.bytes, file.size, error)) {
        char aside[TW_MAX_PATH + 32];
        snprintf(aside, sizeof aside, "%s.broken", path);
        opened = tw_options_are_broken(file.bytes, file.size) &&
                 tw_file_replace_private(aside, file.bytes, file.size, error) &&
                 tw_options_parse(options, path, NULL, 0, error);
        if (opened) {
            tw_warn("%s could not be read, and is kept as %s", path, aside);
        }
    }
    tw_buffer_free(&file);
    return opened;
}

static bool write_options(tw_profile *profile, const tw_sim *sim, tw_error *error) {
    const tw_option_slots *slots = &sim->option_slots;
    tw_xml options = {0};
    bool written = true;
    for (int option = 0; written && option < slots->count; option++) {
        const char *text = tw_option_slot_text(sim, &slots->items[option]);
        if (strcmp(text, known_text(profile, option)) != 0) {
            written = (options.root != NULL || reopen_options(profile->options.path, &options, error)) &&
                      tw_options_put(&options, slots->items[option].name, text, error);
        }
    }
    if (written && options.root != NULL) {
        written =
            tw_file_replace_private(profile->options.path, options.source.bytes, options.source.size, error);
    }
    for (int option = 0; written && option < slots->count; option++) {
        snprintf(known_text(profile, option), TW_MAX_OPTION_TEXT, "%s",
                 tw_option_slot_text(sim, &slots->items[option]));
    }
    tw_xml_free(&options);
    return written;
}

static bool write_save(tw_profile *profile, const tw_sim *sim, tw_error *error) {
    const tw_bytes save = tw_sim_table(sim, TW_TABLE_SAVE);
    /* A reload may have changed these. */
    profile->merger.game_version = sim->game.save_version;
    profile->merger.capacity = tw_save_limit(sim);
    return tw_save_merge(&profile->merger, save.bytes, (uint32_t)save.size, error);
}

/* A file that fails stays dirty, so it is written once the disk has room again. */
static void write_if_due(tw_profile *profile, tw_profile_file *file, const tw_sim *sim,
                         bool (*write)(tw_profile *, const tw_sim *, tw_error *)) {
    if (!file->dirty || file->path[0] == '\0' || tw_os_now() < file->next_write) {
        return;
    }
    const char *folder = profile->save.path;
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

static void follow_loss(tw_profile *profile, const tw_profile_file *file, tw_loss loss) {
    if (file->failure.message[0] != '\0' || (file->has_no_place && file->dirty)) {
        tw_loss_set(&profile->losses, loss, &file->failure);
    } else {
        profile->losses.present[loss] = false;
    }
}

static void write_what_is_due(tw_profile *profile, const tw_sim *sim) {
    write_if_due(profile, &profile->save, sim, write_save);
    write_if_due(profile, &profile->options, sim, write_options);
    follow_loss(profile, &profile->save, TW_LOSS_SAVE_UNWRITTEN);
    follow_loss(profile, &profile->options, TW_LOSS_OPTIONS_UNWRITTEN);
    profile->losses.present[TW_LOSS_OTHER_COPY] = profile->merger.run != 0;
}

void tw_profile_follow(tw_profile *profile, const tw_sim *sim) {
    profile->options.dirty = profile->options.dirty || sim->options_changed;
    profile->save.dirty = profile->save.dirty || sim->save_changed;
    if (sim->save_is_full && profile->save.path[0] != '\0') {
        tw_loss_set(&profile->losses, TW_LOSS_SAVE_FULL, NULL);
    }
    write_what_is_due(profile, sim);
}

void tw_profile_flush(tw_profile *profile, const tw_sim *sim) {
    profile->options.next_write = profile->save.next_write = 0;
    write_what_is_due(profile, sim);
}

void tw_profile_save_again(tw_profile *profile) {
    tw_buffer *known = &profile->merger.known;
    if (tw_buffer_reserve(known, profile->first_save.size)) {
        tw_buffer_clear(known);
        tw_buffer_append(known, profile->first_save.bytes, profile->first_save.size);
    }
    profile->save.dirty = true;
    profile->save.next_write = 0;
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

void tw_profile_rebase(tw_profile *profile, const tw_sim *sim) {
    tw_buffer_clear(&profile->option_texts);
    for (int option = 0; option < sim->option_slots.count; option++) {
        char text[TW_MAX_OPTION_TEXT] = {0};
        snprintf(text, sizeof text, "%s", tw_option_slot_text(sim, &sim->option_slots.items[option]));
        if (!tw_buffer_append(&profile->option_texts, text, sizeof text)) {
            profile->options.path[0] = '\0';
        }
    }
}

void tw_profile_close(tw_profile *profile, const tw_sim *sim) {
    tw_profile_flush(profile, sim);
    tw_buffer_free(&profile->unwritten_files);
    tw_buffer_free(&profile->first_save);
    tw_buffer_free(&profile->merger.known);
    tw_buffer_free(&profile->option_texts);
}

bool tw_profile_print_options(const tw_game *game, const tw_flags *flags, FILE *out, tw_error *error) {
    tw_sim *sim = tw_sim_prepare(game, 0, error);
    if (sim == NULL) {
        return false;
    }
    tw_profile profile = {0};
    tw_xml options = {0};
    choose_paths(&profile, game, flags);
    load_options(&profile, sim);
    bool made = profile.option_texts.failed ? tw_fail(error, "not enough memory for the options")
                                            : tw_options_parse(&options, "options", NULL, 0, error);
    for (int option = 0; made && option < sim->option_slots.count; option++) {
        made = tw_options_put(&options, sim->option_slots.items[option].name, known_text(&profile, option),
                              error);
    }
    if (made) {
        fputs((const char *)options.source.bytes, out);
    }
    tw_xml_free(&options);
    tw_buffer_free(&profile.option_texts);
    tw_sim_destroy(sim);
    return made;
}
