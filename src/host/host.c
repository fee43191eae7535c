#include "host/host.h"

#include <inttypes.h>
#include <string.h>

#include <tickwell/debug.h>

#include "assets/user_folder.h"

/* Headless, frames are only for the store's upkeep and the back end's signals, so each runs many ticks. */
enum { HEADLESS_TICKS_PER_FRAME = 64 };
/* A resting game wakes 20 times a second. */
enum { FRAMES_IN_DOZE = 3 };
/* What the timeline's bar needs, which a headless window, of the canvas's size, may lack. */
enum { TIMELINE_WIDTH = 960 };

tw_error *tw_host_error(tw_host *host) {
    return host->failed ? NULL : &host->error;
}

bool tw_host_check(tw_host *host, bool succeeded) {
    host->failed = host->failed || !succeeded;
    return succeeded;
}

static void rumble(tw_host *host, const tw_effect *effect) {
    for (int pad = 0; pad < TW_MAX_PADS; pad++) {
        const tw_device_state *device = &host->run.mapper.pads[pad];
        if (device->connected &&
            (effect->rumble.player == TW_ANY_PLAYER || effect->rumble.player == device->player)) {
            host->backend->rumble(host->backend, pad, effect->rumble.heavy, effect->rumble.light,
                                  effect->rumble.seconds);
        }
    }
}

void tw_host_carry_out_effects(tw_host *host) {
    const tw_sim *sim = host->run.sim;
    tw_speaker_follow(&host->speaker, sim);
    tw_speaker_follow(&host->tape, sim);
    for (int i = 0; i < sim->effect_count && !host->flags.headless; i++) {
        const tw_effect *effect = &sim->effects[i];
        if (effect->kind == TW_EFFECT_RUMBLE) {
            rumble(host, effect);
        }
    }
    if (sim->options_changed && tw_flags_for_player(&host->flags) &&
        host->fullscreen_option != tw_option_bool(sim, "fullscreen")) {
        host->fullscreen_option = !host->fullscreen_option;
        host->backend->set_fullscreen(host->backend, host->fullscreen_option);
    }
}

static bool open_screen(tw_host *host) {
    const tw_game *game = &host->run.sim->game;
    tw_window_desc window = {game->title, game->width, game->height, .vsync = true,
                             .hide_cursor = game->hide_cursor};
    tw_renderer_choice choice = host->flags.renderer;
    const tw_sim *sim = host->run.sim;
    host->cursor = game->hide_cursor ? TW_CURSOR_HIDDEN : TW_CURSOR_ARROW;
    if (tw_flags_for_player(&host->flags)) {
        window.window_width = tw_option_int(sim, "width");
        window.window_height = tw_option_int(sim, "height");
        window.fullscreen = host->fullscreen_option = tw_option_bool(sim, "fullscreen");
        window.vsync = tw_option_bool(sim, "vsync");
        /* With one side given, the other follows the canvas. */
        window.window_width +=
            window.window_width == 0 ? window.window_height * game->width / game->height : 0;
        window.window_height +=
            window.window_height == 0 ? window.window_width * game->height / game->width : 0;
    }
    if (host->flags.headless && host->flags.timeline) {
        int times = (TIMELINE_WIDTH + game->width - 1) / game->width;
        window.window_width = game->width * times;
        window.window_height = game->height * times;
    }
    /* The option "gl" is only a wish: a player must never be locked out by their own file. */
    if (choice == TW_RENDERER_ANY &&
        (host->flags.headless ||
         (tw_flags_for_player(&host->flags) && strcmp(tw_option_text(sim, "renderer"), "soft") == 0))) {
        choice = TW_RENDERER_SOFT;
    }
    return tw_screen_open(&host->screen, host->backend, window, choice, game,
                          tw_store_sheets(host->run.store), &host->error);
}

static bool open_outputs(tw_host *host) {
    const tw_flags *flags = &host->flags;
    if ((!flags->headless || flags->screenshot != NULL || flags->gif != NULL) && !open_screen(host)) {
        return false;
    }
    if (flags->audio_out != NULL &&
        !tw_speaker_open_file(&host->tape, host->run.store, flags->audio_out, &host->error)) {
        return false;
    }
    if (flags->headless) {
        return true;
    }
    tw_error why;
    if (!tw_speaker_open_device(&host->speaker, host->run.store, host->backend, &why)) {
        tw_warn("running silent: %s", why.message);
    }
    return tw_sim_keep_history(host->run.sim, &host->error);
}

/* Only a player's runs, so that a night of testing does not push out the one that crashed. */
static const char *add_recent_run(tw_host *host, const tw_game *game) {
    char user_folder[TW_MAX_PATH];
    char folder[TW_MAX_PATH];
    tw_error why;
    const char *name = tw_user_folder_name(game);
    if (!tw_flags_for_player(&host->flags) || name == NULL) {
        return NULL;
    }
    if (!tw_os_user_folder(name, user_folder, &why) || !tw_recent_runs_folder(user_folder, folder, &why) ||
        !tw_recent_runs_add(folder, host->recent_run, &why)) {
        tw_warn("this run is not recorded: %s", why.message);
        return NULL;
    }
    return host->recent_run;
}

static bool start_run(tw_host *host) {
    tw_recording_file *file = &host->run.recorder.file;
    if (host->records_unasked) {
        file->limit = TW_RECENT_RUN_BYTES;
        file->make_room = host->flags.record == host->recent_run ? tw_recent_runs_make_room : NULL;
    }
    if (host->flags.tools == NULL) {
        return tw_game_run_start(&host->run, &host->error);
    }
    host->flags.tools->start(host);
    return !host->failed;
}

bool tw_host_open(tw_host *host, const tw_game *game, const tw_flags *flags, tw_backend *backend) {
    *host = (tw_host){.flags = *flags, .backend = backend};
    if (flags->record == NULL && flags->replay == NULL) {
        host->flags.record =
            backend->recording_path != NULL ? backend->recording_path : add_recent_run(host, game);
        host->records_unasked = host->flags.record != NULL;
    }
    TW_LOG_BEGIN("start");
    host->opened = tw_game_run_prepare(&host->run, game, &host->flags, &host->error) && start_run(host) &&
                   open_outputs(host);
    TW_LOG_END();
    if (host->opened) {
        tw_host_carry_out_effects(host);
        tw_pacer_start(&host->pacer, host->run.sim->game.tick_rate, tw_os_now());
    }
    return tw_host_check(host, host->opened);
}

static void handle_event(tw_host *host, tw_device_event event) {
    const tw_tools *tools = host->flags.tools;
    if (tools != NULL && tools->event(host, &event)) {
        return;
    }
    const tw_game *game = &host->run.sim->game;
    if (event.kind == TW_DEVICE_VISIBLE) {
        host->hidden = !event.down;
        host->stillness = (tw_stillness){0};
        /* A hidden page gets no more frames, and a phone may end it without a word. */
        tw_profile_flush(&host->run.profile, host->run.sim);
        if (event.down) {
            tw_pacer_start(&host->pacer, game->tick_rate, tw_os_now());
        }
    } else if (event.kind == TW_DEVICE_GL) {
        host->stillness = (tw_stillness){0};
        tw_host_check(host, tw_screen_set_context(&host->screen, event.down, tw_host_error(host)));
    } else if (event.kind == TW_DEVICE_CLOSE && (host->flags.replay != NULL || host->flags.monkey)) {
        host->closed = true;
    } else if ((host->flags.replay == NULL || tools != NULL) && !host->flags.monkey) {
        if (event.kind == TW_DEVICE_POINTER) {
            tw_vec2 at = tw_screen_to_canvas(&host->screen, game, tw_v2(event.x, event.y));
            event.x = at.x;
            event.y = at.y;
        }
        tw_mapper_feed(&host->run.mapper, &event);
        /* A back end that is going away gives only one more frame, and that must tick. */
        if (event.kind == TW_DEVICE_CLOSE) {
            tw_pacer_start(&host->pacer, game->tick_rate, tw_os_now());
        }
    }
}

bool tw_host_going(const tw_host *host) {
    return !host->failed && !host->closed && !tw_game_run_over(&host->run);
}

static void run_ticks(tw_host *host, int count) {
    if (host->flags.tools != NULL) {
        host->flags.tools->advance(host, count);
        return;
    }
    for (int i = 0; i < count && tw_host_going(host) &&
                    tw_host_check(host, tw_game_run_tick(&host->run, tw_host_error(host)));
         i++) {
        tw_host_carry_out_effects(host);
    }
}

static bool show_if_new(tw_host *host, tw_window_info window) {
    const tw_draw_list *list =
        tw_screen_draw_game(&host->screen, host->run.sim, tw_pacer_blend(&host->pacer));
    tw_renderer *renderer = host->screen.renderer;
    if (tw_is_still(&host->stillness, list, window)) {
        return false;
    }
    if (tw_host_check(host, tw_screen_render(&host->screen, list, NULL, tw_host_error(host)))) {
        renderer->present(renderer);
    }
    return true;
}

static void follow_losses(tw_host *host) {
    tw_losses *losses = &host->run.profile.losses;
    tw_backend *backend = host->backend;
    tw_error why;
    losses->present[TW_LOSS_STORAGE_REFUSED] = false;
    if (backend->storage_failed != NULL && backend->storage_failed(backend, &why)) {
        tw_loss_set(losses, TW_LOSS_STORAGE_REFUSED, &why);
    }
    if (tw_notice_follow(&host->screen.notice, losses, tw_os_now())) {
        host->stillness = (tw_stillness){0};
    }
}

static void follow_rest(tw_host *host, bool is_shown) {
    const tw_sim *sim = host->run.sim;
    const tw_scene *top = tw_sim_scene(sim, sim->engine->scene_depth - 1);
    host->resting = host->hidden || (top != NULL && top->modal && (host->resting || !is_shown));
    if (host->backend->rest_audio != NULL) {
        host->backend->rest_audio(host->backend, host->resting);
    }
}

static void show_and_wait(tw_host *host) {
    tw_backend *backend = host->backend;
    tw_window_info window = backend->window_info(backend);
    if (host->run.mapper.toggle_fullscreen) {
        host->run.mapper.toggle_fullscreen = false;
        backend->set_fullscreen(backend, !window.fullscreen);
    }
    /* The back end toggles it by itself on F11, and the option follows so that it is kept. */
    if (window.fullscreen != host->fullscreen && tw_flags_for_player(&host->flags)) {
        host->fullscreen_option = window.fullscreen;
        tw_options_queue(host->run.sim, "fullscreen", window.fullscreen ? "true" : "false");
    }
    host->fullscreen = window.fullscreen;
    if (host->cursor != tw_sim_cursor(host->run.sim) && backend->set_cursor != NULL) {
        host->cursor = tw_sim_cursor(host->run.sim);
        backend->set_cursor(backend, host->cursor);
    }
    bool is_shown = !host->hidden && host->screen.renderer != NULL;
    if (is_shown) {
        follow_losses(host);
        tw_recorder_begin_frame(&host->run.recorder);
    }
    if (is_shown && host->flags.tools != NULL) {
        host->left_out = false;
        host->flags.tools->show(host);
        is_shown = !host->left_out;
    } else if (is_shown) {
        is_shown = show_if_new(host, window);
    }
    if (!is_shown) {
        window = (tw_window_info){0}; /* There is no display to keep time with. */
    }
    follow_rest(host, is_shown);
    uint64_t deadline = tw_pacer_deadline(&host->pacer, window, tw_os_now());
    bool dozes = host->resting && !is_shown;
    for (int frame = 1; dozes && frame < FRAMES_IN_DOZE; frame++) {
        deadline = tw_pacer_deadline(&host->pacer, window, tw_os_now());
    }
    if (deadline != 0 && !backend->paces_loop) {
        tw_os_sleep_until(deadline);
    }
}

bool tw_host_frame(tw_host *host) {
    if (host->backend->save_was_overtaken != NULL && host->backend->save_was_overtaken(host->backend)) {
        tw_profile_save_again(&host->run.profile);
    }
    tw_device_event event;
    while (host->backend->poll(host->backend, &event)) {
        handle_event(host, event);
    }
    run_ticks(host,
              host->flags.headless ? HEADLESS_TICKS_PER_FRAME : tw_pacer_ticks(&host->pacer, tw_os_now()));
    /* A replay shows its last tick too, since drawing that may be what crashed. */
    if (!host->flags.headless && (tw_host_going(host) || (host->flags.replay != NULL && !host->failed))) {
        show_and_wait(host);
    }
    tw_store_end_frame(host->run.store);
    if (host->backend->recording_path != NULL && host->records_unasked) {
        tw_recorder_mark_end(&host->run.recorder);
    }
    return tw_host_going(host);
}

static void write_results(tw_host *host) {
    tw_sim *sim = host->run.sim;
    bool played = !host->failed;
    if (played) {
        /* A full disk is no reason to end a game with an error about a recording that nobody asked for. */
        tw_host_check(host, tw_game_run_finish(&host->run, tw_host_error(host)) || host->records_unasked);
    }
    /* Also after a divergence, which the picture may explain. */
    if (host->flags.screenshot != NULL) {
        tw_host_check(host, tw_screen_save(&host->screen, sim, host->flags.screenshot, tw_host_error(host)));
    }
    tw_host_check(host, tw_speaker_close(&host->tape, tw_host_error(host)));
    if (host->flags.hash && played) {
        printf("tick %" PRIu32 " hash %016" PRIx64 "\n", tw_tick(sim), tw_sim_hash(sim));
        fflush(stdout);
    }
}

/* The last writes may fail too late for a notice, and the player could still free some room for the save. */
static void tell_of_last_losses(tw_host *host, const tw_notice *notice) {
    tw_profile *profile = &host->run.profile;
    tw_profile_flush(profile, host->run.sim);
    const tw_notice_words *untold = tw_notice_untold(notice, &profile->losses);
    tw_error message = {""};
    if (profile->save.failure.message[0] != '\0') {
        tw_fail(&message, "Your progress is not saved yet: %.350s. Closing this message tries once more.",
                profile->save.failure.message);
    } else if (untold != NULL) {
        tw_fail(&message, "%s. %s", untold->headline, untold->explanation);
    }
    if (message.message[0] != '\0' && tw_flags_attended(&host->flags)) {
        host->backend->close_window(host->backend);
        host->backend->show_error(host->backend, host->run.sim->game.title, message.message);
    }
}

bool tw_host_close(tw_host *host) {
    if (host->timeline != NULL) {
        host->flags.tools->close(host);
    }
    if (host->opened) {
        write_results(host);
    }
    tw_speaker_close(&host->speaker, NULL);
    tw_speaker_close(&host->tape, NULL);
    const tw_notice notice = host->screen.notice;
    tw_screen_close(&host->screen);
    if (host->opened) {
        tell_of_last_losses(host, &notice);
    }
    tw_game_run_close(&host->run);
    return !host->failed;
}
