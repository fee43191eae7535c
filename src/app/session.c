#include "app/session.h"

#include <inttypes.h>
#include <string.h>

#include <tickwell/debug.h>

#include "app/padding.h"
#include "app/tools.h"
#include "platform/os.h"

/* Other headless runs load everything, so that a test which only plays still finds a damaged file. */
static tw_store *open_store(const tw_game *game, const tw_flags *flags, tw_error *error) {
    const char *folder = flags->tools != NULL ? flags->tools->assets_folder : NULL;
    if (!flags->headless) {
        return tw_store_create(game, folder, error);
    }
    return flags->replay != NULL ? tw_store_create_unseen(game, folder, error)
                                 : tw_store_create_without_user_folder(game, folder, error);
}

/* The timeline has taken it into its past, or paused it. */
static bool is_held_back(const tw_session *session) {
    return session->steered && session->run.pass != TW_PASS_LIVE;
}

static void carry_out(void *user, const tw_effect *effect) {
    tw_session *session = user;
    if (effect->kind == TW_EFFECT_QUIT) {
        session->has_quit = !is_held_back(session);
    } else if (!tw_effect_is_fleeting(effect) && effect->kind != TW_EFFECT_OPEN_LINK) {
        tw_local_carry_out(&session->local, effect);
    } else if (session->senses.carry_out != NULL &&
               (effect->kind != TW_EFFECT_OPEN_LINK ||
                (effect->roles & tw_seats_roles(&session->local.seats, effect->tick)) != 0)) {
        session->senses.carry_out(session->senses.user, effect);
    }
}

static void take_back(void *user, const tw_effect *effect) {
    const tw_session *session = user;
    if (session->senses.take_back != NULL) {
        session->senses.take_back(session->senses.user, effect);
    }
}

bool tw_session_prepare(tw_session *session, const tw_game *game, const tw_flags *flags, tw_error *error) {
    *session = (tw_session){flags};
    tw_game_run *run = &session->run;
    const uint64_t seed = flags->seed.given ? flags->seed.value : tw_os_entropy();
    if (!tw_run_open(run, game,
                     (tw_run_desc){flags->replay, flags->record, seed, flags->monkey, flags->records_unread},
                     error)) {
        return false;
    }
    TW_LOG("seed %" PRIu64, run->seed);
    session->store = open_store(tw_game_of(run->sim), flags, error);
    if (session->store == NULL) {
        return false;
    }
    tw_store_set_languages(session->store, flags->language,
                           tw_flags_follow_system(flags) ? flags->system_languages : NULL);
    tw_store_attach(session->store, tw_sim_edit_view(run->sim));
    if (flags->record != NULL || flags->replay != NULL || flags->hash) {
        tw_warn_of_padding(game);
    }
    /* Only the timeline can take a replay over. */
    if (flags->replay == NULL || flags->tools != NULL) {
        run->source = tw_local_source(&session->local);
    }
    run->outlet = (tw_outlet){carry_out, take_back, session};
    const tw_local_desc local = {tw_flags_driver(flags), flags->headless, flags->input, flags->options,
                                 run->seed};
    const bool opened = tw_local_open(&session->local, run->sim, local, error);
    session->local.ui.outlet = run->outlet;
    return opened;
}

bool tw_session_renew(tw_session *session, const tw_game *game, uint64_t seed, tw_error *error) {
    tw_game_run *run = &session->run;
    tw_game_run next;
    const tw_run_desc desc = {
        .seed = seed, .ignores_quit = run->ignores_quit, .records_unread = session->flags->records_unread};
    if (!tw_run_open(&next, game, desc, error) ||
        (tw_sim_keeps_history(run->sim) && !tw_sim_keep_history(next.sim, error))) {
        tw_run_close(&next);
        return false;
    }
    tw_error why;
    if (!tw_session_finish(session, &why)) {
        tw_warn("%s", why.message);
    }
    tw_store_attach(session->store, tw_sim_edit_view(next.sim));
    tw_local_change_sim(&session->local, next.sim);
    next.source = tw_local_source(&session->local);
    next.outlet = run->outlet;
    tw_run_close(run);
    *run = next;
    session->steered = session->has_quit = false;
    return true;
}

static void note_data(void *user, const char *key, uint64_t hash) {
    tw_session *session = user;
    tw_run_note_data(&session->run, key, hash);
    if (session->data_watcher.note != NULL) {
        session->data_watcher.note(session->data_watcher.user, key, hash);
    }
}

void tw_session_watch_data(tw_session *session) {
    tw_store_watch_data(session->store, note_data, session);
}

bool tw_session_start_with(tw_session *session, const tw_frame *frame, tw_error *error) {
    tw_session_watch_data(session);
    if (!tw_run_start(&session->run, frame, error)) {
        return false;
    }
    tw_profile_take_version(&session->local.profile, tw_game_of(session->run.sim));
    tw_local_follow(&session->local);
    return true;
}

void tw_session_note_sources(tw_session *session) {
    const tw_source_file *source = session->flags->sources;
    for (; source != NULL && source->path != NULL; source++) {
        tw_run_note_data(&session->run, source->path, source->hash);
    }
}

bool tw_session_start(tw_session *session, tw_error *error) {
    tw_session_note_sources(session);
    /* A replay's recording has a `start` to read, and so has that of a run which the timeline restarts. */
    if (session->run.playback.reader.at < session->run.playback.file.size) {
        return tw_session_start_with(session, NULL, error);
    }
    const tw_frame *frame = tw_local_first_frame(&session->local);
    return frame != NULL ? tw_session_start_with(session, frame, error)
                         : tw_fail(error, "not enough memory for the options and the save");
}

bool tw_session_open(tw_session *session, const tw_game *game, const tw_flags *flags, tw_error *error) {
    return tw_session_prepare(session, game, flags, error) && tw_session_start(session, error);
}

bool tw_session_tick(tw_session *session, tw_error *error) {
    if (!tw_run_advance(&session->run, error)) {
        return false;
    }
    tw_local_follow(&session->local);
    return true;
}

static bool has_input_ended(const tw_session *session) {
    const tw_flags *flags = session->flags;
    if (flags->replay != NULL) {
        return !session->steered && session->run.tick >= session->run.playback.length;
    }
    /* With no player and no more events, nothing else would end it. */
    return tw_flags_driver(flags) == TW_DRIVER_SCRIPT && flags->input != NULL && !is_held_back(session) &&
           tw_script_ended(&session->local.script);
}

bool tw_session_over(const tw_session *session) {
    const tw_flag_number ticks = session->flags->ticks;
    const tw_game_run *run = &session->run;
    const uint32_t tick = session->local.seats.in_match ? run->confirmed : run->tick;
    return !session->awaits_match &&
           (session->has_quit || (ticks.given ? tick >= ticks.value : has_input_ended(session)));
}

bool tw_session_finish(tw_session *session, tw_error *error) {
    return tw_run_finish(&session->run, error);
}

void tw_session_close(tw_session *session) {
    tw_local_close(&session->local);
    tw_store_destroy(session->store);
    tw_run_close(&session->run);
}
