/* `tickwell upgrade`: finds a game's source files, and rewrites them for this release. */
#include "base/text.h"
#include "command.h"
#include "platform/file.h"
#include "source_files.h"
#include "steps.h"

/* Under a name that nothing has, so that no earlier copy is lost. */
static bool keep_original(const tw_source *source, char kept[TW_MAX_PATH + 16], tw_error *error) {
    tw_os_file_info info;
    snprintf(kept, TW_MAX_PATH + 16, "%s.orig", source->path);
    for (int number = 2; tw_os_stat(kept, &info); number++) {
        snprintf(kept, TW_MAX_PATH + 16, "%s.orig%d", source->path, number);
    }
    return tw_file_replace(kept, source->text.bytes, source->text.size, error);
}

typedef struct Totals {
    int changed, notes;
} Totals;

static bool upgrade_file(const char *path, const tw_setting_owners *owners, Totals *totals, tw_error *error) {
    tw_source source;
    tw_buffer text = {0};
    bool done = tw_source_read(&source, path, error);
    if (done) {
        tw_upgrade_descriptions(&source, tw_is_cpp(path));
        tw_upgrade_settings(&source, owners);
        tw_source_write(&source, &text);
        totals->notes += source.notes;
        done = !text.failed || tw_fail(error, "%s: not enough memory", path);
    }
    if (done && strcmp(tw_buffer_text(&text), tw_buffer_text(&source.text)) != 0) {
        char kept[TW_MAX_PATH + 16];
        /* In place, which keeps its permissions and any link to it. The copy guards against a kill. */
        done = keep_original(&source, kept, error) && tw_file_write(path, text.bytes, text.size, error);
        if (done) {
            printf("Upgraded %s, and kept it as it was in %s\n", path, kept);
            totals->changed++;
        }
    }
    tw_buffer_free(&text);
    tw_source_free(&source);
    return done;
}

/* Every file is read before any is written, so one that can't be read leaves them all as they were. */
static bool upgrade_files(tw_source_path *paths, size_t count, tw_error *error) {
    tw_setting_owners owners = {0};
    Totals totals = {0};
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        tw_source source;
        done = tw_source_read(&source, paths[i].text, error);
        if (done) {
            tw_find_setting_owners(&source, &owners);
        }
        tw_source_free(&source);
    }
    for (size_t i = 0; done && i < count; i++) {
        done = upgrade_file(paths[i].text, &owners, &totals, error);
    }
    for (int kind = 0; kind < TW_SETTING_KINDS; kind++) {
        tw_buffer_free(&owners.names[kind]);
        tw_buffer_free(&owners.others[kind]);
    }
    if (done) {
        printf("Files changed: %d of %d. Lines to look at: %d.\n", totals.changed, (int)count, totals.notes);
    }
    return done;
}

static tw_outcome run(int count, char **arguments, tw_error *error) {
    for (int i = 0; i < count; i++) {
        if (arguments[i][0] == '-') {
            tw_fail(error, "there is no option %s", arguments[i]);
            return TW_WRONG_CALL;
        }
    }
    tw_buffer paths = {0};
    bool done = count > 0 || tw_gather_sources(&paths, ".", error);
    for (int i = 0; done && i < count; i++) {
        done = tw_gather_sources(&paths, arguments[i], error);
    }
    done = done && (paths.size > 0 || tw_fail(error, "there is no C or C++ source there")) &&
           upgrade_files((tw_source_path *)(void *)paths.bytes, paths.size / sizeof(tw_source_path), error);
    tw_buffer_free(&paths);
    return done ? TW_DONE : TW_FAILED;
}

const tw_command tw_command_upgrade = {
    "upgrade", "[FOLDER|FILE...]", "Rewrites the source of a game that was made with an earlier release.",
    "It makes the edits that CHANGELOG.md lists, and names each line that needs your eye. Beside each file\n"
    "that it changes it leaves the old one, as NAME.orig. A second run changes nothing.\n",
    run};
