#include "app/session.h"

#include <inttypes.h>
#include <string.h>

#include <tickwell/debug.h>

#include "app/tools.h"
#include "local/monkey.h"
#include "platform/file.h"
#include "platform/os.h"

/* Tickwell 0.1 wrote recordings of any size, so more is read than is written. */
enum { MAX_SCRIPT_BYTES = 1 << 28, MAX_REPLAY_BYTES = INT32_MAX };

static bool read_input(tw_session *run, tw_error *error) {
    const char *path = run->replaying ? run->flags->replay : run->flags->input;
    tw_buffer file = {0};
    if (path == NULL) {
        return true;
    }
    if (!tw_file_read(path, run->replaying ? MAX_REPLAY_BYTES : MAX_SCRIPT_BYTES, &file, error)) {
        return false;
    }
    if (run->replaying) {
        return tw_playback_open(&run->playback, path, file, error);
    }
    bool parsed = tw_script_parse(&run->script, path, file.bytes, file.size, error);
    tw_buffer_free(&file);
    return parsed;
}

/* Padding holds garbage after an assignment, and would show only as a divergence with no cause. */
static void warn_of_padding(const tw_game *game) {
    uint8_t *probe = game->internal.clear_padding != NULL ? tw_alloc(game->state_size) : NULL;
    if (probe == NULL) {
        return;
    }
    memset(probe, 0xFF, game->state_size);
    game->internal.clear_padding(probe);
    for (uint32_t at = 0; at < game->state_size; at++) {
        if (probe[at] != 0xFF) {
            tw_warn("%s has padding at byte %u, which can make a replay diverge. Compile with -Wpadded to "
                    "see the field; then put larger fields first, and fill what is left with a named one.",
                    game->internal.state_name, at);
            break;
        }
    }
    tw_free(probe, game->state_size);
}

static void note_data(void *user, const char *key, uint64_t hash) {
    tw_session *run = user;
    tw_recorder_data(&run->recorder, key, hash);
    tw_playback_data(&run->playback, key, hash);
}

void tw_session_watch_data(tw_session *run) {
    tw_store_watch_data(run->store, note_data, run);
}

void tw_session_hold_assets(tw_session *run) {
    for (int level = 0; level < TW_MAX_SCENE_DEPTH; level++) {
        const tw_scene *scene = tw_sim_scene(run->sim, level);
        const tw_scene *before = run->held_scenes[level];
        if (before == NULL && level >= run->sim->engine->scene_depth) {
            break;
        }
        /* The new one first, so that what both use stays loaded. */
        if (scene != before && scene != NULL) {
            tw_store_hold(run->store, scene->assets);
        }
        if (scene != before && before != NULL) {
            tw_store_drop(run->store, before->assets);
        }
        run->held_scenes[level] = scene;
    }
}

/* Under the timeline, a tick that is replayed is in the recording already. */
static void record(tw_session *run, void (*write)(tw_recorder *recorder, const tw_sim *sim)) {
    if (run->replaying) {
        return;
    }
    if (!run->flags->records_unread) {
        tw_recorder_watch_reads(&run->recorder, run->sim);
    }
    write(&run->recorder, run->sim);
}

static void after_update(tw_session *run) {
    tw_recorder_end_tick(&run->recorder);
    tw_session_hold_assets(run);
    if (!run->replaying) {
        tw_profile_follow(&run->profile, run->sim);
    }
    if (run->sim->options_changed) {
        tw_mapper_rebind(&run->mapper);
    }
    tw_serve_loading(run->sim, run->flags, run->replaying ? TW_SERVE_NOTHING : TW_SERVE_ALL, &run->preloading,
                     &run->profile);
    for (int i = 0; i < run->sim->effect_count && !run->replaying; i++) {
        const tw_effect *effect = &run->sim->effects[i];
        if (effect->kind == TW_EFFECT_ASSIGN_DEVICE) {
            tw_mapper_assign(&run->mapper, effect->assign.device, effect->assign.player);
        } else if (effect->kind == TW_EFFECT_CAPTURE) {
            run->mapper.capturing = effect->capture;
        }
    }
}

/* Other headless runs load everything, so that a test which only plays still finds a damaged file. */
static tw_store *open_store(const tw_game *game, const tw_flags *flags, tw_error *error) {
    const char *folder = flags->tools != NULL ? flags->tools->assets_folder : NULL;
    if (!flags->headless) {
        return tw_store_create(game, folder, error);
    }
    return flags->replay != NULL ? tw_store_create_unseen(game, folder, error)
                                 : tw_store_create_without_user_folder(game, folder, error);
}

static uint64_t choose_seed(const tw_session *run) {
    if (run->replaying) {
        return run->playback.header.seed;
    }
    return run->flags->seed.given ? run->flags->seed.value : tw_os_entropy();
}

bool tw_session_prepare(tw_session *run, const tw_game *game, const tw_flags *flags, tw_error *error) {
    *run = (tw_session){.flags = flags, .replaying = flags->replay != NULL};
    if (!read_input(run, error)) {
        return false;
    }
    uint64_t seed = run->seed = choose_seed(run);
    TW_LOG("seed %" PRIu64, seed);
    run->sim = tw_sim_prepare(game, seed, error);
    if (run->sim != NULL) {
        run->store = open_store(&run->sim->game, flags, error);
    }
    if (run->store == NULL ||
        (flags->record != NULL && !tw_recorder_open(&run->recorder, flags->record, run->sim, seed, error))) {
        return false;
    }
    tw_store_attach(run->store, &run->sim->view);
    /* Inverted, so that the monkey does not draw the game's own numbers. */
    run->monkey = tw_random_seeded(~seed);
    tw_mapper_init(&run->mapper, run->sim);
    if (flags->record != NULL || run->replaying || flags->hash) {
        warn_of_padding(game);
    }
    if (run->replaying) {
        tw_playback_bind(&run->playback, run->sim);
    }
    return true;
}

bool tw_session_start(tw_session *run, tw_error *error) {
    if (run->replaying && !tw_playback_advance(&run->playback, run->sim, error)) {
        return false;
    }
    for (const tw_source_file *source = run->flags->sources; source != NULL && source->path != NULL;
         source++) {
        note_data(run, source->path, source->hash);
    }
    tw_session_watch_data(run);
    tw_profile_load(&run->profile, run->sim, run->flags);
    record(run, tw_recorder_start);
    tw_sim_start(run->sim);
    after_update(run);
    return true;
}

bool tw_session_open(tw_session *run, const tw_game *game, const tw_flags *flags, tw_error *error) {
    return tw_session_prepare(run, game, flags, error) && tw_session_start(run, error);
}

static void gather_input(tw_session *run) {
    const tw_device_event *event;
    while ((event = tw_script_next(&run->script, tw_tick(run->sim))) != NULL) {
        tw_mapper_feed(&run->mapper, event);
    }
    if (run->flags->monkey) {
        tw_monkey_play(&run->monkey, &run->mapper);
    }
    tw_mapper_flush(&run->mapper);
    tw_jobs_serve(&run->jobs, run->sim, run->flags->headless);
}

bool tw_session_tick(tw_session *run, tw_error *error) {
    if (!run->replaying) {
        gather_input(run);
    } else if (!tw_playback_advance(&run->playback, run->sim, error)) {
        return false;
    }
    record(run, tw_recorder_tick);
    tw_sim_step(run->sim);
    after_update(run);
    return true;
}

bool tw_session_over(const tw_session *run) {
    const tw_flags *flags = run->flags;
    uint32_t tick = tw_tick(run->sim);
    if (run->steered && run->replaying) {
        return flags->ticks.given && tick >= flags->ticks.value;
    }
    /* A recording may be a monkey's, which played on; one that quit ends there anyway. */
    if (run->sim->quit && !flags->monkey && (!run->replaying || tick >= run->playback.length)) {
        return true;
    }
    if (flags->ticks.given) {
        return tick >= flags->ticks.value;
    }
    if (run->replaying) {
        return tick >= run->playback.length;
    }
    /* With no player and no more events, nothing else would end it. */
    return flags->headless && flags->input != NULL && !flags->monkey && tw_script_ended(&run->script);
}

/* NULL if the timeline has left it at another tick than the recording's last. */
static const tw_sim *last_state(const tw_session *run) {
    return run->steered && tw_tick(run->sim) != run->playback.length ? NULL : run->sim;
}

bool tw_session_finish(tw_session *run, tw_error *error) {
    return run->flags->replay != NULL ? tw_playback_finish(&run->playback, run->sim, error)
                                      : tw_recorder_close(&run->recorder, last_state(run), error);
}

void tw_session_close(tw_session *run) {
    tw_jobs_close(&run->jobs);
    tw_profile_close(&run->profile, run->sim);
    tw_recorder_close(&run->recorder, last_state(run), NULL);
    tw_store_destroy(run->store);
    tw_sim_destroy(run->sim);
    tw_playback_close(&run->playback);
    tw_script_free(&run->script);
}
