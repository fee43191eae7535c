#include "local/file_requests.h"

#include <tickwell/debug.h>

#include "assets/user_folder.h"
#include "local/user_files.h"
#include "sim/messages.h"

bool tw_has_user_files(tw_driver driver, const tw_game *game) {
    return driver == TW_DRIVER_PLAYER && tw_user_folder_name(game) != NULL;
}

static bool find_folder(const tw_sim *sim, char folder[TW_MAX_PATH], tw_error *error) {
    return tw_os_user_folder(tw_user_folder_name(tw_game_of(sim)), folder, error);
}

void tw_serve_file_write(const tw_sim *sim, const tw_effect *write, tw_profile *profile) {
    char folder[TW_MAX_PATH];
    tw_error error = {""};
    const bool written = !write->refused && find_folder(sim, folder, &error) &&
                         tw_user_file_write(folder, write->name, write->data.bytes, write->data.size, &error);
    if (!written && !write->refused) {
        tw_warn("%s", error.message);
    }
    tw_profile_note_file(profile, write->name, written ? NULL : &error);
}

void tw_serve_file_read(tw_sim *sim, const char *path, bool may_read, tw_profile *profile) {
    char folder[TW_MAX_PATH];
    tw_buffer contents = {0};
    tw_error error;
    bool read =
        !may_read || (find_folder(sim, folder, &error) && tw_user_file_read(folder, path, &contents, &error));
    if (!tw_send_user_file(tw_sim_inbox(sim), path, (tw_bytes){contents.bytes, contents.size})) {
        read = tw_fail(&error, "%s: not enough memory to read it", path);
    }
    if (!read) {
        tw_warn("%s", error.message);
        tw_loss_set(&profile->losses, TW_LOSS_FILE_UNREADABLE, &error);
    }
    tw_buffer_free(&contents);
}
