#include "local/identity.h"

#include <inttypes.h>
#include <string.h>

#include <tickwell/debug.h>

#include "assets/names.h"
#include "assets/user_folder.h"
#include "base/hash.h"
#include "local/recent_runs.h"
#include "local/save_file.h"

#define PROGRAM_MARK ".program-"

/* A larger folder with none of the engine's files in it belongs to some other program of the same name. */
enum { MAX_UNRECOGNISED_BYTES = 256 << 20, MAX_WORDS = 32 };

static uint64_t hash_text(const char *text, uint64_t seed) {
    return tw_hash(text, strlen(text), seed);
}

/* The letters are for a player who looks for the folder, and the hash tells apart titles in any script. */
static void derive(const tw_game *game, const char *program, char identity[TW_MAX_IDENTITY]) {
    const char *source = game->internal.source_file != NULL ? game->internal.source_file : program;
    const char *title = game->title != NULL ? game->title : source;
    char words[MAX_WORDS + 1] = "";
    size_t length = 0;
    for (const char *at = title; *at != '\0' && length < MAX_WORDS; at++) {
        const char letter = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            words[length++] = letter;
        }
    }
    snprintf(identity, TW_MAX_IDENTITY, "%s-%016" PRIx64, length > 0 ? words : "game", hash_text(title, 0));
}

tw_identity tw_identity_of(const tw_game *game, const tw_program *description, const char *program) {
    tw_identity identity = {"", description->identity[0] != '\0', game->name != NULL,
                            description->identity_is_new != 0};
    if (identity.from_project || identity.game_has_name) {
        snprintf(identity.text, sizeof identity.text, "%s",
                 identity.from_project ? description->identity : game->name);
    } else {
        derive(game, program, identity.text);
    }
    return identity;
}

static bool find_folder(const char *name, char folder[TW_MAX_PATH]) {
    tw_os_file_info info;
    return tw_os_user_folder(name, folder, NULL) && tw_os_stat(folder, &info) && info.folder;
}

static bool stat_in(const char *folder, const char *name, tw_os_file_info *info) {
    char path[TW_MAX_PATH];
    return tw_join_path(path, sizeof path, folder, name) && tw_os_stat(path, info);
}

static bool has_recorded(const char *folder, const char *title) {
    char recordings[TW_MAX_PATH];
    return tw_recent_runs_folder(folder, recordings, NULL) && tw_recent_runs_include(recordings, title);
}

static bool has_engine_files(const char *folder) {
    tw_os_file_info info;
    return stat_in(folder, "save.tws", &info) || stat_in(folder, "options.xml", &info) ||
           has_recorded(folder, NULL);
}

/* A game with no project is known by its title. So that it can be retitled, each run leaves an empty file in
 * the user folder, named for the program's path and source file. */
typedef struct Mark {
    char name[32]; /* Empty if either is unknown. */
    char newest_in[TW_MAX_IDENTITY];
    int64_t newest;
} Mark;

static Mark mark_of(const tw_identity *identity, const tw_game *game) {
    Mark mark = {""};
    char program[TW_MAX_PATH];
    if (!identity->from_project && !identity->game_has_name && game->internal.source_file != NULL &&
        tw_os_program_file(program, NULL)) {
        snprintf(mark.name, sizeof mark.name, PROGRAM_MARK "%016" PRIx64,
                 hash_text(program, hash_text(game->internal.source_file, 0)));
    }
    return mark;
}

static void look_for_mark(void *user, const char *name) {
    Mark *mark = user;
    char folder[TW_MAX_PATH];
    tw_os_file_info info;
    if (tw_os_user_folder(name, folder, NULL) && stat_in(folder, mark->name, &info) &&
        info.modified > mark->newest) {
        mark->newest = info.modified;
        snprintf(mark->newest_in, sizeof mark->newest_in, "%s", name);
    }
}

static void leave_mark(const Mark *mark, const char *folder) {
    char path[TW_MAX_PATH];
    FILE *file = mark->name[0] != '\0' && tw_join_path(path, sizeof path, folder, mark->name)
                     ? tw_os_open_private(path, "wb", NULL)
                     : NULL;
    if (file != NULL) {
        fclose(file);
    }
}

/* Gives the name of the folder that the game had before, if any. */
static bool find_former(const tw_identity *identity, const tw_game *game, char name[TW_MAX_IDENTITY]) {
    char folder[TW_MAX_PATH];
    Mark mark = mark_of(identity, game);
    if (mark.name[0] != '\0' && tw_os_user_folder(".", folder, NULL) &&
        tw_os_list(folder, look_for_mark, &mark, NULL) && mark.newest_in[0] != '\0') {
        memcpy(name, mark.newest_in, TW_MAX_IDENTITY);
        return true;
    }
    derive(game, game->name, name);
    if (identity->from_project && !identity->is_new && find_folder(name, folder)) {
        return true;
    }
    /* Tickwell 0.1 named the folder for the game. A project that is younger has no claim on it, unless older
     * code has been moved into that project. */
    snprintf(name, TW_MAX_IDENTITY, "%s", game->name);
    return find_folder(name, folder) && (!identity->is_new || identity->game_has_name ||
                                         (game->title != NULL && has_recorded(folder, game->title)));
}

static bool is_worth_copying(const void *user, const char *path, const char *name) {
    static const char recordings[] = TW_RECENT_RUNS_FOLDER "/";
    if (strncmp(name, recordings, strlen(recordings)) == 0) {
        return !tw_is_recent_run(name + strlen(recordings));
    }
    /* A save of a later version than this game's is the other game's, and would keep this one from saving. */
    const tw_game *game = user;
    if (tw_is_save_file(name)) {
        return tw_save_file_inspect(path, game->save_version) != TW_SAVE_NEWER;
    }
    return strncmp(name, PROGRAM_MARK, strlen(PROGRAM_MARK)) != 0;
}

static bool inherit(const char *former, const char *folder, const tw_game *game) {
    tw_folder_copy copy = {former, folder, is_worth_copying, game,
                           has_engine_files(former) ? UINT64_MAX : MAX_UNRECOGNISED_BYTES};
    tw_error error;
    /* Another copy of the game may have got there first. */
    if (tw_copy_folder(&copy, &error) || copy.too_large || tw_os_stat(folder, &(tw_os_file_info){0})) {
        return true;
    }
    tw_warn("%s. This run keeps its files in %s.", error.message, former);
    return false;
}

void tw_identity_prepare_folder(tw_identity *identity, const tw_game *game) {
    char folder[TW_MAX_PATH];
    char former[TW_MAX_PATH];
    char former_name[TW_MAX_IDENTITY];
    if (!tw_os_user_folder(identity->text, folder, NULL)) {
        return;
    }
    /* Tickwell 0.1 left it open to all, with whatever was typed in its recordings. */
    if (find_folder(game->name, former) && has_engine_files(former)) {
        tw_folder_make_private(former);
    }
    if (!tw_os_stat(folder, &(tw_os_file_info){0}) && find_former(identity, game, former_name) &&
        find_folder(former_name, former) && !inherit(former, folder, game)) {
        memcpy(identity->text, former_name, sizeof former_name);
        return;
    }
    if (tw_os_make_private_folder(folder, NULL)) {
        tw_folder_make_private(folder);
        const Mark mark = mark_of(identity, game);
        leave_mark(&mark, folder);
    }
}
