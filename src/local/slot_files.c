#include "local/slot_files.h"

#include <inttypes.h>

#include <tickwell/debug.h>

#include "assets/user_folder.h"
#include "base/text.h"

#define EXTENSION ".slot"

enum { MAX_WORDS = 24, HASH_DIGITS = 16 };

typedef struct Stem {
    char text[MAX_WORDS + 1 + HASH_DIGITS + 1];
} Stem;

/* The letters are for a player who looks for the file. The hash tells names apart, on a file system that
 * ignores case or accents too, and keeps a name such as "con" from being a device's. */
static Stem stem_of(const char *name) {
    char words[MAX_WORDS + 1] = "";
    size_t length = 0;
    for (const char *at = name; *at != '\0' && length < MAX_WORDS; at++) {
        const char letter = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            words[length++] = letter;
        }
    }
    Stem stem;
    snprintf(stem.text, sizeof stem.text, "%s-%016" PRIx64, length > 0 ? words : "slot",
             tw_hash(name, strlen(name), 0));
    return stem;
}

static bool is_whole(tw_bytes file) {
    return tw_seal_holds(file, TW_SLOT_LETTER, &(tw_seal){0}) &&
           tw_slot_file_listing(file, &(tw_listed_slot){0});
}

static tw_safe_file file_of(const char *folder, const Stem *stem) {
    return (tw_safe_file){folder, stem->text, EXTENSION, is_whole};
}

tw_safe_path tw_slot_path(const char *folder, const char *name, tw_safe_copy copy) {
    const Stem stem = stem_of(name);
    const tw_safe_file file = file_of(folder, &stem);
    return tw_safe_file_path(&file, copy);
}

/* `bytes` stays empty if there is no whole copy. */
static bool read_whole(const tw_slot_folder *folder, const Stem *stem, tw_safe_reading *found,
                       tw_listed_slot *listed, tw_error *error) {
    const tw_safe_file file = file_of(folder->path, stem);
    if (!tw_safe_file_read(&file, found, error)) {
        return false;
    }
    if (found->met_damage && found->copy > TW_SAFE_COPY) {
        tw_loss_set(folder->losses, TW_LOSS_DAMAGED_SAVE, NULL);
    }
    if (tw_slot_file_listing((tw_bytes){found->bytes.bytes, found->bytes.size}, listed) &&
        !tw_slot_is_newer(listed, folder->game)) {
        tw_safe_file_mend(&file, &found->bytes);
    }
    return true;
}

static bool belongs_to(const tw_listed_slot *listed, const Stem *stem) {
    return strcmp(stem_of(listed->name.text).text, stem->text) == 0;
}

/* The name stays empty if there is no such slot. A slot may be large, so all of it is read only if its first
 * bytes are not what is usual. */
static bool look_at(const tw_slot_folder *folder, const Stem *stem, tw_listed_slot *listed, tw_error *error) {
    const tw_safe_file file = file_of(folder->path, stem);
    FILE *stream = tw_os_open(tw_safe_file_path(&file, TW_SAFE_CURRENT).text, "rb", NULL);
    uint8_t start[TW_SLOT_LISTING_BYTES];
    size_t size = 0;
    if (stream != NULL) {
        size = fread(start, 1, sizeof start, stream);
        fclose(stream);
    }
    if (tw_slot_file_listing((tw_bytes){start, size}, listed) && belongs_to(listed, stem) &&
        !tw_slot_is_newer(listed, folder->game)) {
        return true;
    }
    tw_safe_reading found = {0};
    *listed = (tw_listed_slot){0};
    const bool read = read_whole(folder, stem, &found, listed, error);
    tw_buffer_free(&found.bytes);
    return read;
}

static void note_unreadable(const tw_slot_folder *folder, const tw_error *error) {
    tw_warn("%s", error->message);
    tw_loss_set(folder->losses, TW_LOSS_FILE_UNREADABLE, error);
}

static bool cut_ending(char *text, const char *ending) {
    const size_t length = strlen(text);
    const bool ends = length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
    if (ends) {
        text[length - strlen(ending)] = '\0';
    }
    return ends;
}

static void note_stem(void *stems, const char *file_name) {
    char name[sizeof(Stem) + 32];
    if (snprintf(name, sizeof name, "%s", file_name) >= (int)sizeof name || !cut_ending(name, EXTENSION)) {
        return;
    }
    if (!cut_ending(name, tw_safe_suffix(TW_SAFE_COPY))) {
        cut_ending(name, tw_safe_suffix(TW_SAFE_PREVIOUS));
    }
    if (strlen(name) < sizeof(Stem) && ((tw_buffer *)stems)->size <= TW_MAX_SLOTS * sizeof(Stem)) {
        tw_named_row_put(stems, sizeof(Stem), name);
    }
}

void tw_slot_files_list(const tw_slot_folder *folder, tw_buffer *list) {
    /* The names come first, since looking at a file may rename it. */
    tw_buffer stems = {0};
    tw_error error;
    if (!tw_os_stat(folder->path, &(tw_os_file_info){0})) {
        return;
    }
    const tw_os_lock lock = tw_os_lock_folder(folder->path);
    bool has_all = tw_os_list(folder->path, note_stem, &stems, &error) &&
                   (!stems.failed || tw_fail(&error, "%s: " TW_SLOT_NEEDS_MEMORY, folder->path));
    for (size_t at = 0; at < stems.size; at += sizeof(Stem)) {
        const Stem *stem = (const Stem *)(stems.bytes + at);
        tw_listed_slot listed;
        if (!look_at(folder, stem, &listed, &error)) {
            has_all = false;
        } else if (listed.name.text[0] != '\0' && !belongs_to(&listed, stem)) {
            tw_warn("%s/%s" EXTENSION " is ignored; to use it, name it %s" EXTENSION, folder->path,
                    stem->text, stem_of(listed.name.text).text);
        } else if (listed.name.text[0] != '\0' && !tw_slot_list_put(list, &listed)) {
            has_all = tw_fail(&error, "%s: there is no room to list all of the saved games", folder->path);
        }
    }
    tw_os_unlock(lock);
    if (!has_all) {
        note_unreadable(folder, &error);
    }
    tw_buffer_free(&stems);
}

/* A game keeps its files under its bare name for a run in which it could not copy them from there. */
static bool check_owner(const tw_game *game, const tw_buffer *file, tw_error *error) {
    tw_slot_head head;
    if (!tw_slot_file_head((tw_bytes){file->bytes, file->size}, &head, error)) {
        return false;
    }
    return strcmp(head.identity.text, tw_slot_name_from(tw_user_folder_name(game)).text) == 0 ||
           (game->name != NULL && strcmp(head.identity.text, game->name) == 0) ||
           tw_fail(error, "it is from another game, \"%s\"",
                   tw_utf8_shown(head.title.text, (char[TW_SHOWN_TEXT]){0}));
}

bool tw_slot_files_read(const tw_slot_folder *folder, const char *name, tw_buffer *file, bool *is_gone,
                        tw_error *error) {
    const Stem stem = stem_of(name);
    tw_safe_reading found = {0};
    tw_listed_slot listed = {0};
    tw_error failure;
    const tw_os_lock lock = tw_os_lock_folder(folder->path);
    const bool read = read_whole(folder, &stem, &found, &listed, &failure);
    tw_os_unlock(lock);
    *file = found.bytes;
    *is_gone = read && strcmp(listed.name.text, name) != 0;
    if (!read) {
        note_unreadable(folder, &failure);
        return tw_fail(error, "it can't be opened (%s)", folder->losses->causes[TW_LOSS_FILE_UNREADABLE]);
    }
    if (*is_gone) {
        return tw_fail(error, found.met_damage ? TW_SLOT_IS_DAMAGED : TW_SLOT_IS_MISSING);
    }
    return check_owner(folder->game, file, error);
}

bool tw_slot_files_replace(const tw_slot_folder *folder, const tw_held_slot *slot, bool *is_newer,
                           tw_error *error) {
    const Stem stem = stem_of(slot->name.text);
    const tw_safe_file file = file_of(folder->path, &stem);
    tw_listed_slot listed;
    *is_newer = false;
    if (!tw_os_make_private_folder(folder->path, error)) {
        return false;
    }
    const tw_os_lock lock = tw_os_lock_folder(folder->path);
    bool replaced = look_at(folder, &stem, &listed, error);
    if (replaced && tw_slot_is_newer(&listed, folder->game)) {
        *is_newer = true;
        replaced = tw_fail(error, "%s: " TW_SLOT_IS_NEWER, tw_safe_file_path(&file, TW_SAFE_CURRENT).text);
    } else if (replaced) {
        replaced = slot->file.size > 0 ? tw_safe_file_write(&file, &slot->file, error)
                                       : tw_safe_file_remove(&file, error);
    }
    tw_os_unlock(lock);
    return replaced;
}
