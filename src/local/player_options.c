#include "local/player_options.h"

#include <string.h>

#include <tickwell/debug.h>

#include "local/options_file.h"
#include "platform/file.h"
#include "platform/os.h"

enum { MAX_OPTIONS_FILE = 1 << 20 };

static bool read_if_there(const char *path, tw_buffer *file, tw_error *error) {
    tw_os_file_info info;
    return !tw_os_stat(path, &info) || tw_file_read(path, MAX_OPTIONS_FILE, file, error);
}

static void take_entry(const char *path, const tw_option_slots *slots, const tw_option_entry *entry,
                       tw_values *values) {
    for (int option = 0; option < slots->count; option++) {
        const tw_option_slot *slot = &slots->items[option];
        if (!tw_options_match(entry, slot->name)) {
            continue;
        }
        char clean[TW_MAX_OPTION_TEXT];
        tw_error cause;
        const bool allowed = tw_option_slot_clean(slot, entry->text, clean, &cause);
        if (!allowed) {
            tw_warn("%s:%d: %s is \"%.60s\": %s. Using \"%s\".", path, entry->line, slot->name, entry->text,
                    cause.message, slot->initial);
        }
        if (tw_option_slot_set(slot, values, allowed ? clean : slot->initial) == TW_VALUES_NO_MEMORY) {
            tw_warn("%s:%d: not enough memory for %s", path, entry->line, slot->name);
        }
        return;
    }
    tw_warn("%s:%d: this game has no %s \"%s\"%s; it is left as it is", path, entry->line,
            entry->binding ? "action" : "option", entry->name, entry->player != 0 ? " for that player" : "");
}

bool tw_player_options_read(const char *path, const tw_option_slots *slots, tw_values *values) {
    tw_buffer file = {0};
    tw_xml options = {0};
    tw_error error;
    const bool read =
        read_if_there(path, &file, &error) && tw_options_parse(&options, path, file.bytes, file.size, &error);
    if (!read) {
        tw_warn("%s. Using the default options.", error.message);
    }
    for (tw_option_entry entry = {0}; options.root != NULL && tw_options_next(&options, &entry);) {
        take_entry(path, slots, &entry, values);
    }
    tw_xml_free(&options);
    tw_buffer_free(&file);
    return read;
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

bool tw_player_options_write(const char *path, const tw_option_slots *slots, const tw_values *values,
                             const tw_values *filed, tw_error *error) {
    tw_xml options = {0};
    bool written = true;
    for (int option = 0; written && option < slots->count; option++) {
        const tw_option_slot *slot = &slots->items[option];
        const char *text = tw_option_slot_text(slot, values);
        if (strcmp(text, tw_option_slot_text(slot, filed)) != 0) {
            written = (options.root != NULL || reopen_options(path, &options, error)) &&
                      tw_options_put(&options, slot->name, text, error);
        }
    }
    if (written && options.root != NULL) {
        written = tw_file_replace_private(path, options.source.bytes, options.source.size, error);
    }
    tw_xml_free(&options);
    return written;
}

bool tw_player_options_print(const tw_option_slots *slots, const tw_values *values, FILE *out,
                             tw_error *error) {
    tw_xml options = {0};
    bool made = tw_options_parse(&options, "options", NULL, 0, error);
    for (int option = 0; made && option < slots->count; option++) {
        const tw_option_slot *slot = &slots->items[option];
        made = tw_options_put(&options, slot->name, tw_option_slot_text(slot, values), error);
    }
    if (made) {
        fputs((const char *)options.source.bytes, out);
    }
    tw_xml_free(&options);
    return made;
}
