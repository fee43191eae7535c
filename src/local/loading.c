#include "local/loading.h"

#include <tickwell/debug.h>
#include <tickwell/draw.h>

#include "assets/user_folder.h"
#include "local/user_files.h"
#include "sim/preload.h"
#include "sim/user_files.h"

static void serve_preload(tw_sim *sim, const tw_flags *flags, tw_serving serving,
                          const tw_scene **preloading) {
    tw_store *store = sim->view.store;
    const tw_scene *wanted = tw_sim_preload(sim);
    if (wanted != *preloading) {
        *preloading = wanted;
        tw_store_preload(store, wanted != NULL ? wanted->assets : (tw_asset_table){0}, !flags->headless);
    }
    /* So that a seed and an input file always give the same run. */
    if (flags->headless) {
        tw_store_finish_preload(store);
    }
    if (wanted != NULL && !sim->engine->preloaded && serving != TW_SERVE_NOTHING &&
        tw_store_preload_progress(store) == 1) {
        tw_sim_send_preloaded(sim);
    }
}

static bool reach_user_file(const tw_sim *sim, const tw_user_file_request *request, tw_buffer *contents,
                            tw_error *error) {
    char folder[TW_MAX_PATH];
    if (!tw_os_user_folder(tw_user_folder_name(&sim->game), folder, error)) {
        return false;
    }
    return request->write ? tw_user_file_write(folder, request->path, request->contents.bytes,
                                               request->contents.size, error)
                          : tw_user_file_read(folder, request->path, contents, error);
}

static void write_user_file(const tw_sim *sim, const tw_user_file_request *request, tw_profile *profile) {
    tw_error error = {""};
    const bool written = !request->refused && reach_user_file(sim, request, NULL, &error);
    if (!written && !request->refused) {
        tw_warn("%s", error.message);
    }
    tw_profile_note_file(profile, request->path, written ? NULL : &error);
}

static void read_user_file(tw_sim *sim, const tw_user_file_request *request, bool has_files,
                           tw_profile *profile) {
    tw_buffer contents = {0};
    tw_error error;
    bool read = !has_files || reach_user_file(sim, request, &contents, &error);
    if (!tw_sim_send_user_file(sim, request->path, (tw_bytes){contents.bytes, contents.size})) {
        read = tw_fail(&error, "%s: not enough memory to read it", request->path);
    }
    if (!read) {
        tw_warn("%s", error.message);
        tw_loss_set(&profile->losses, TW_LOSS_FILE_UNREADABLE, &error);
    }
    tw_buffer_free(&contents);
}

static void serve_user_files(tw_sim *sim, const tw_flags *flags, tw_serving serving, tw_profile *profile) {
    const bool has_files = tw_flags_for_player(flags) && tw_user_folder_name(&sim->game) != NULL;
    tw_user_file_request request;
    for (size_t cursor = 0; tw_sim_next_user_file(sim, &cursor, &request);) {
        if (!request.write) {
            read_user_file(sim, &request, has_files, profile);
        } else if (has_files && serving == TW_SERVE_ALL) {
            write_user_file(sim, &request, profile);
        }
    }
}

void tw_serve_loading(tw_sim *sim, const tw_flags *flags, tw_serving serving, const tw_scene **preloading,
                      tw_profile *profile) {
    serve_preload(sim, flags, serving, preloading);
    if (serving != TW_SERVE_NOTHING) {
        serve_user_files(sim, flags, serving, profile);
    }
}

float tw_preload_progress(const tw_gfx *gfx) {
    const tw_sim *sim = tw_sim_of(gfx);
    if (sim == NULL || sim->view.store == NULL || tw_sim_preload(sim) == NULL) {
        return 0;
    }
    return tw_store_preload_progress(sim->view.store);
}

tw_sim *tw_sim_create_with_assets(const tw_game *game, uint64_t seed, const char *folder, tw_error *error) {
    tw_sim *sim = tw_sim_prepare(game, seed, error);
    tw_store *store = sim != NULL ? tw_store_create_without_user_folder(&sim->game, folder, error) : NULL;
    if (store == NULL) {
        tw_sim_destroy(sim);
        return NULL;
    }
    tw_store_attach(store, &sim->view);
    sim->destroy_store = tw_store_destroy;
    tw_sim_start(sim);
    return sim;
}
