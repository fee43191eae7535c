#include "app/app.h"

#include <inttypes.h>
#include <string.h>

#include <tickwell/debug.h>

#include "app/cursor.h"
#include "assets/user_folder.h"
#include "language/language.h"

/* Headless, frames are only for the store's upkeep and the back end's signals, so each runs many ticks. */
enum { HEADLESS_TICKS_PER_FRAME = 64 };
/* A resting game wakes 20 times a second. */
enum { FRAMES_IN_DOZE = 3 };
/* What the timeline's bar needs, which a headless window, of the canvas's size, may lack. */
enum { TIMELINE_WIDTH = 960 };

tw_error *tw_app_error(tw_app *app) {
    return app->failed ? NULL : &app->error;
}

bool tw_app_check(tw_app *app, bool succeeded) {
    app->failed = app->failed || !succeeded;
    return succeeded;
}

static void start_rumble(tw_app *app, const tw_effect *effect) {
    const tw_local *local = &app->session.local;
    for (int pad = 0; pad < TW_MAX_PADS; pad++) {
        const tw_device_state *device = &local->mapper.pads[pad];
        if (device->connected &&
            (effect->roles & tw_seat_role(&local->seats, tw_seated_as(&local->mapper, device->player))) !=
                0) {
            app->backend->rumble(app->backend, pad, effect->rumble.heavy, effect->rumble.light,
                                 effect->rumble.seconds);
            app->last_rumbles[pad] = tw_effect_tag(effect);
        }
    }
}

static void sense(void *user, const tw_effect *effect) {
    tw_app *app = user;
    if (effect->kind == TW_EFFECT_OPEN_LINK) {
        if (tw_flags_attended(&app->flags)) {
            tw_link_guard_open(&app->links, app->backend, effect->name, tw_os_now());
        }
    } else if (!app->is_muted && effect->kind == TW_EFFECT_SOUND) {
        tw_sound_batch_add(&app->sounds, effect);
    } else if (!app->is_muted && !app->flags.headless) {
        start_rumble(app, effect);
    }
}

static void take_back(void *user, const tw_effect *effect) {
    tw_app *app = user;
    if (effect->kind == TW_EFFECT_SOUND) {
        tw_speaker_take_back(&app->speaker, effect);
        tw_speaker_take_back(&app->wav_output, effect);
    }
    for (int pad = 0; pad < TW_MAX_PADS; pad++) {
        if (app->last_rumbles[pad] == tw_effect_tag(effect)) {
            app->backend->rumble(app->backend, pad, 0, 0, 0);
        }
    }
}

void tw_app_follow_tick(tw_app *app) {
    const tw_sim *sim = tw_app_sim(app);
    tw_speaker_follow(&app->speaker, sim, &app->sounds);
    tw_speaker_follow(&app->wav_output, sim, &app->sounds);
    app->sounds.count = 0;
    tw_touch_pad_follow_tick(&app->devices.touch_pad, tw_app_sim(app));
    if (tw_flags_for_player(&app->flags) && app->fullscreen_option != tw_option_bool(sim, "fullscreen")) {
        app->fullscreen_option = !app->fullscreen_option;
        app->backend->set_fullscreen(app->backend, app->fullscreen_option);
    }
}

void tw_app_break_sound(tw_app *app, bool without_loops) {
    app->sounds.count = 0;
    tw_speaker_jump(&app->speaker, without_loops);
    tw_speaker_jump(&app->wav_output, without_loops);
}

static bool open_screen(tw_app *app) {
    const tw_game *game = tw_app_game(app);
    tw_window_desc window = {game->title, game->width, game->height, .vsync = true,
                             .hide_cursor = game->hide_cursor};
    tw_renderer_choice choice = app->flags.renderer;
    const tw_sim *sim = tw_app_sim(app);
    /* A live edit may ask for them. */
    window.refuses_drops =
        game->drops.internal == NULL && (app->flags.tools == NULL || !app->flags.tools->reloads_code);
    app->cursor.shape = game->hide_cursor ? TW_CURSOR_HIDDEN : TW_CURSOR_ARROW;
    if (tw_flags_for_player(&app->flags)) {
        window.window_width = tw_option_int(sim, "width");
        window.window_height = tw_option_int(sim, "height");
        app->fullscreen_option = tw_option_bool(sim, "fullscreen");
        window.fullscreen = app->fullscreen_option && app->flags.window.width == 0;
        window.vsync = tw_option_bool(sim, "vsync");
        /* With one side given, the other follows the canvas. */
        window.window_width +=
            window.window_width == 0 ? window.window_height * game->width / game->height : 0;
        window.window_height +=
            window.window_height == 0 ? window.window_width * game->height / game->width : 0;
    }
    if (app->flags.headless && app->flags.timeline) {
        int times = (TIMELINE_WIDTH + game->width - 1) / game->width;
        window.window_width = game->width * times;
        window.window_height = game->height * times;
    }
    if (app->flags.window.width > 0) {
        window.window_width = app->flags.window.width;
        window.window_height = app->flags.window.height;
    }
    /* The option "gl" is only a wish: a player must never be locked out by their own file. */
    if (choice == TW_RENDERER_ANY &&
        (app->flags.headless ||
         (tw_flags_for_player(&app->flags) && strcmp(tw_option_text(sim, "renderer"), "soft") == 0))) {
        choice = TW_RENDERER_SOFT;
    }
    return tw_screen_open(&app->screen, app->backend, window, choice, game,
                          tw_store_sheets(app->session.store), &app->error);
}

static bool open_outputs(tw_app *app) {
    const tw_flags *flags = &app->flags;
    if ((!flags->headless || flags->screenshot != NULL || flags->gif != NULL) && !open_screen(app)) {
        return false;
    }
    app->screen.asked_shape = flags->window;
    tw_devices_open(app);
    if (flags->audio_out != NULL &&
        !tw_speaker_open_file(&app->wav_output, app->session.store, flags->audio_out, &app->error)) {
        return false;
    }
    if (flags->headless) {
        return true;
    }
    tw_error why;
    if (!tw_speaker_open_device(&app->speaker, app->session.store, app->backend, &why)) {
        tw_warn("running silent: %s", why.message);
    }
    return tw_sim_keep_history(tw_app_sim(app), &app->error);
}

/* Only a player's runs, so that a night of testing does not push out the one that crashed. */
static const char *add_recent_run(tw_app *app, const tw_game *game) {
    char user_folder[TW_MAX_PATH];
    char folder[TW_MAX_PATH];
    tw_error why;
    const char *name = tw_user_folder_name(game);
    if (!tw_flags_for_player(&app->flags) || name == NULL) {
        return NULL;
    }
    if (!tw_os_user_folder(name, user_folder, &why) || !tw_recent_runs_folder(user_folder, folder, &why) ||
        !tw_recent_runs_add(folder, app->recent_run, &why)) {
        tw_warn("this run is not recorded: %s", why.message);
        return NULL;
    }
    return app->recent_run;
}

static void limit_recording(tw_app *app) {
    tw_recording_file *file = &app->session.run.recorder.file;
    if (app->records_unasked) {
        file->limit = TW_RECENT_RUN_BYTES;
        file->make_room = app->flags.record == app->recent_run ? tw_recent_runs_make_room : NULL;
    }
}

void tw_app_record_anew(tw_app *app, const tw_sim *sim) {
    tw_game_run *run = &app->session.run;
    tw_error why;
    if (app->flags.record == app->recent_run) {
        app->flags.record = add_recent_run(app, tw_game_of(sim));
    }
    if (app->flags.record != NULL &&
        !tw_recorder_open(&run->recorder, app->flags.record, sim, run->seed, &why)) {
        tw_warn("this run is not recorded: %s", why.message);
    }
    run->recorder.selective = !app->flags.records_unread;
    limit_recording(app);
}

static bool start_run(tw_app *app) {
    app->session.senses = (tw_outlet){sense, take_back, app};
    limit_recording(app);
    if (app->flags.tools == NULL) {
        return tw_session_start(&app->session, &app->error);
    }
    app->flags.tools->start(app);
    return !app->failed;
}

static bool open_online(tw_app *app, const tw_flags *given) {
    const tw_game *game = tw_app_game(app);
    if (game->online.internal == NULL || !(tw_flags_for_player(given) || tw_flags_enter_room(given))) {
        return true;
    }
    app->online_hooks = game->online.internal();
    app->session.awaits_match = tw_flags_enter_room(given);
    const bool opened = app->online_hooks->open(app, given->record);
    app->screen.draw_lobby = opened ? app->online_hooks->draw : NULL;
    app->screen.online = app->online;
    return opened;
}

bool tw_app_open(tw_app *app, const tw_game *game, const tw_flags *flags, tw_backend *backend) {
    *app = (tw_app){.flags = *flags, .backend = backend};
    app->flags.system_languages = backend->languages != NULL ? backend->languages(backend) : NULL;
    if (tw_flags_enter_room(flags)) {
        app->flags.record = NULL; /* Until the match begins. */
    } else if (flags->record == NULL && flags->replay == NULL) {
        app->flags.record =
            backend->recording_path != NULL ? backend->recording_path : add_recent_run(app, game);
        app->records_unasked = app->flags.record != NULL;
    }
    TW_LOG_BEGIN("start");
    app->opened = tw_session_prepare(&app->session, game, &app->flags, &app->error) && start_run(app) &&
                  open_outputs(app) && open_online(app, flags);
    TW_LOG_END();
    if (app->opened) {
        tw_app_follow_tick(app);
        tw_app_translate_page(app);
        tw_pacer_start(&app->pacer, tw_app_game(app)->tick_rate, tw_os_now());
    }
    return tw_app_check(app, app->opened);
}

static void handle_event(tw_app *app, tw_device_event event) {
    const tw_tools *tools = app->flags.tools;
    if (tools != NULL && tools->event(app, &event)) {
        tw_devices_pass_over(app, &event);
        return;
    }
    const tw_game *game = tw_app_game(app);
    if (event.kind == TW_DEVICE_VISIBLE) {
        app->hidden = !event.down;
        app->idle_detector = (tw_idle_detector){0};
        /* A hidden page gets no more frames, and a phone may end it without a word. */
        tw_profile_flush(&app->session.local.profile, tw_app_sim(app));
        if (event.down) {
            tw_pacer_start(&app->pacer, game->tick_rate, tw_os_now());
        }
    } else if (event.kind == TW_DEVICE_GL) {
        app->idle_detector = (tw_idle_detector){0};
        tw_app_check(app, tw_screen_set_context(&app->screen, event.down, tw_app_error(app)));
    } else if (event.kind == TW_DEVICE_CLOSE && (app->flags.replay != NULL || app->flags.monkey)) {
        app->closed = true;
    } else if ((app->flags.replay == NULL || tools != NULL) && !app->flags.monkey) {
        tw_devices_play(app, event);
        /* A back end that is going away gives only one more frame, and that must tick. */
        if (event.kind == TW_DEVICE_CLOSE) {
            tw_pacer_start(&app->pacer, game->tick_rate, tw_os_now());
        }
    }
}

tw_rect tw_app_safe_area(const tw_app *app) {
    const tw_fit fit = tw_screen_fit(&app->screen, tw_app_game(app));
    return tw_canvas_and(fit.canvas, fit.safely_beyond);
}

bool tw_app_going(const tw_app *app) {
    return !app->failed && !app->closed && !tw_session_over(&app->session);
}

bool tw_app_advance_online(tw_app *app) {
    return app->online != NULL && app->online_hooks->advance(app);
}

static void run_ticks(tw_app *app, int count) {
    if (app->flags.tools != NULL) {
        app->flags.tools->advance(app, count);
        return;
    }
    count = tw_app_advance_online(app) ? 0 : count;
    for (int i = 0; i < count && tw_app_going(app) &&
                    tw_app_check(app, tw_session_tick(&app->session, tw_app_error(app)));
         i++) {
        tw_app_follow_tick(app);
    }
}

static bool show_if_new(tw_app *app, tw_window_info window) {
    const tw_draw_list *list = tw_screen_draw_game(&app->screen, tw_app_sim(app), tw_app_blend(app));
    tw_renderer *renderer = app->screen.renderer;
    if (tw_frame_is_idle(&app->idle_detector, list, window)) {
        return false;
    }
    if (tw_app_check(app, tw_screen_render(&app->screen, list, NULL, tw_app_error(app)))) {
        renderer->present(renderer);
    }
    return true;
}

static void follow_losses(tw_app *app) {
    tw_losses *losses = &app->session.local.profile.losses;
    tw_backend *backend = app->backend;
    tw_error why;
    losses->present[TW_LOSS_STORAGE_REFUSED] = false;
    if (backend->storage_failed != NULL && backend->storage_failed(backend, &why)) {
        tw_loss_set(losses, TW_LOSS_STORAGE_REFUSED, &why);
    }
    if (tw_notice_follow(&app->screen.notice, losses, tw_os_now())) {
        app->idle_detector = (tw_idle_detector){0};
    }
}

static void follow_rest(tw_app *app, bool is_shown) {
    const tw_sim *sim = tw_app_sim(app);
    const tw_scene *top = tw_sim_scene(sim, tw_sim_scene_depth(sim) - 1);
    app->resting = !app->online_frame.is_in_room &&
                   (app->hidden || (top != NULL && top->modal && (app->resting || !is_shown)));
    if (app->backend->rest_audio != NULL) {
        app->backend->rest_audio(app->backend, app->resting);
    }
}

static void show_and_wait(tw_app *app) {
    tw_backend *backend = app->backend;
    tw_window_info window = backend->window_info(backend);
    if (app->session.local.mapper.toggle_fullscreen) {
        app->session.local.mapper.toggle_fullscreen = false;
        backend->set_fullscreen(backend, !window.fullscreen);
    }
    /* The back end toggles it by itself on F11, and the option follows so that it is kept. */
    if (window.fullscreen != app->fullscreen && tw_flags_for_player(&app->flags)) {
        app->fullscreen_option = window.fullscreen;
        tw_local_set_option(&app->session.local, "fullscreen", window.fullscreen ? "true" : "false");
    }
    app->fullscreen = window.fullscreen;
    tw_app_follow_cursor(app);
    bool is_shown = !app->hidden && app->screen.renderer != NULL;
    if (is_shown) {
        follow_losses(app);
        tw_recorder_begin_picture(&app->session.run.recorder);
    }
    if (tw_devices_begin_picture(app)) {
        app->idle_detector = (tw_idle_detector){0};
    }
    if (is_shown && app->flags.tools != NULL) {
        app->left_out = false;
        app->flags.tools->show(app);
        is_shown = !app->left_out;
    } else if (is_shown) {
        is_shown = show_if_new(app, window);
    }
    tw_devices_end_picture(app);
    if (!is_shown) {
        window = (tw_window_info){0}; /* There is no display to keep time with. */
    }
    follow_rest(app, is_shown);
    uint64_t deadline = tw_pacer_deadline(&app->pacer, window, tw_os_now());
    bool dozes = app->resting && !is_shown;
    for (int frame = 1; dozes && frame < FRAMES_IN_DOZE; frame++) {
        deadline = tw_pacer_deadline(&app->pacer, window, tw_os_now());
    }
    if (deadline != 0 && !backend->paces_loop) {
        tw_os_sleep_until(deadline);
    }
}

bool tw_app_frame(tw_app *app) {
    if (app->backend->save_was_overtaken != NULL && app->backend->save_was_overtaken(app->backend)) {
        tw_profile_save_again(&app->session.local.profile);
    }
    tw_device_event event;
    while (app->backend->poll(app->backend, &event)) {
        handle_event(app, event);
    }
    tw_devices_end_events(app);
    /* A monkey makes up its own. */
    if (!app->flags.monkey) {
        tw_mapper_set_safe_area(&app->session.local.mapper, tw_app_safe_area(app));
    }
    run_ticks(app, app->flags.headless ? HEADLESS_TICKS_PER_FRAME : tw_pacer_ticks(&app->pacer, tw_os_now()));
    /* A replay shows its last tick too, since drawing that may be what crashed. */
    if (!app->flags.headless && (tw_app_going(app) || (app->flags.replay != NULL && !app->failed))) {
        show_and_wait(app);
    }
    tw_app_translate_page(app);
    tw_store_end_frame(app->session.store);
    if (app->backend->recording_path != NULL && app->records_unasked) {
        tw_recorder_mark_end(&app->session.run.recorder);
    }
    return tw_app_going(app);
}

static void write_results(tw_app *app) {
    tw_sim *sim = tw_app_sim(app);
    bool played = !app->failed;
    if (played) {
        /* A full disk is no reason to end a game with an error about a recording that nobody asked for. */
        tw_app_check(app, tw_session_finish(&app->session, tw_app_error(app)) || app->records_unasked);
    }
    /* Also after a divergence, which the picture may explain. */
    if (app->flags.screenshot != NULL) {
        tw_app_check(app, tw_screen_save(&app->screen, sim, app->flags.screenshot, tw_app_error(app)));
    }
    tw_app_check(app, tw_speaker_close(&app->wav_output, tw_app_error(app)));
    /* Also after a divergence, but not from the middle of a tick that crashed. */
    if (app->flags.print_state && !app->session.run.torn) {
        tw_app_check(app, app->flags.state_printer(sim, stdout, tw_app_error(app)));
    }
    if (app->flags.hash && played) {
        printf("tick %" PRIu32 " hash %016" PRIx64 "\n", tw_sim_steps(sim), tw_sim_hash(sim));
        fflush(stdout);
    }
}

/* The last writes may fail too late for a notice, and the player could still free some room for the save. */
static void tell_of_last_losses(tw_app *app, const tw_notice *notice) {
    tw_profile *profile = &app->session.local.profile;
    tw_profile_flush(profile, tw_app_sim(app));
    const tw_notice_text *untold = tw_notice_untold(notice, &profile->losses);
    const tw_sim *sim = tw_app_sim(app);
    const char *message = NULL;
    if (tw_profile_unwritten(profile) != NULL) {
        message =
            TW_PHRASE(sim, "Your progress is not saved yet: {cause}. Closing this message tries once more.",
                      TW_TEXT_ARG("cause", tw_profile_unwritten(profile)));
    } else if (untold != NULL) {
        message = TW_PHRASE(sim, "{a}\n{b}", TW_PHRASE_ARG("a", untold->headline),
                            TW_PHRASE_ARG("b", untold->explanation));
    }
    if (message != NULL && tw_flags_attended(&app->flags)) {
        app->backend->close_window(app->backend);
        app->backend->show_error(app->backend, tw_app_game(app)->title,
                                 tw_translate(sim, tw_machine_language(sim), message));
    }
}

bool tw_app_close(tw_app *app) {
    if (app->online != NULL) {
        app->online_hooks->close(app);
        app->screen.draw_lobby = NULL;
    }
    if (app->timeline != NULL) {
        app->flags.tools->close(app);
    }
    if (app->opened) {
        write_results(app);
    }
    tw_speaker_close(&app->speaker, NULL);
    tw_speaker_close(&app->wav_output, NULL);
    const tw_notice notice = app->screen.notice;
    tw_system_cursor_capture(&app->cursor, app->backend, false);
    tw_system_cursor_free(&app->cursor);
    tw_screen_close(&app->screen);
    tw_touch_pad_close(&app->devices.touch_pad);
    if (app->opened) {
        tell_of_last_losses(app, &notice);
    }
    tw_session_close(&app->session);
    return !app->failed;
}
