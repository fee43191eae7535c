/* The timeline as the app's tools: what it does in each part of a frame. */
#include <string.h>

#include <tickwell/memory.h>

#include "draw/context.h"
#include "queries/set_field.h"
#include "sim/fields/node.h"
#include "timeline/state.h"

/* Of each frame, while there is a recording to index. */
static const uint64_t indexing_time = 6000000;

static void start_again(tw_app *app) {
    tw_app_check(app, tw_rewinder_start(&app->timeline->rewinder, &app->session, TW_SNAPSHOT_BUDGET,
                                        tw_app_error(app)));
}

static void start(tw_app *app) {
    tw_timeline *timeline = app->timeline = tw_alloc(sizeof *timeline);
    if (timeline == NULL) {
        tw_app_check(app, tw_fail(tw_app_error(app), "not enough memory for the timeline"));
        return;
    }
    timeline->app = app;
    timeline->overlay.shown = app->flags.timeline;
    app->session.steered = app->flags.timeline && !app->flags.headless;
    tw_meter_start(&timeline->meter);
    start_again(app);
}

static void stand_aside(tw_app *app) {
    tw_timeline *timeline = app->timeline;
    if (timeline->export.running) {
        tw_export_toggle(timeline);
    }
    tw_inspector_let_go(timeline->inspector);
    tw_rewinder_close(&timeline->rewinder);
    timeline->loop_start = timeline->loop_end = timeline->interrupted = 0;
    timeline->overlay.shown = timeline->paused = timeline->seeking = timeline->taking_over = false;
    tw_timeline_forget_crash(app);
}

/* A match is the others' too, so none of the timeline's keys acts on it. */
static bool take_event_online(tw_app *app, const tw_device_event *event) {
    const tw_timeline *timeline = app->timeline;
    const tw_control pressed =
        event->kind == TW_DEVICE_BUTTON && event->down ? event->control : TW_CONTROL_NONE;
    if (pressed == TW_KEY_ESCAPE && timeline->report.size > 0 && timeline->notice.size == 0) {
        tw_timeline_report(app, NULL, NULL);
        return true;
    }
    if (pressed == TW_KEY_F1 && app->session.local.seats.in_match) {
        tw_timeline_toast(app, "A match can't be rewound, but its recording can");
        /* A toast has no room for a path, and can't be copied. */
        if (app->flags.record != NULL) {
            fprintf(stderr, "To rewind this match afterwards: --timeline --replay %s\n", app->flags.record);
        }
    }
    return false;
}

static bool take_event(tw_app *app, const tw_device_event *event) {
    if (app->online_frame.is_taken) {
        return take_event_online(app, event);
    }
    /* No tick is coming that would take the request to the game. */
    if (event->kind == TW_DEVICE_CLOSE && (app->session.run.pass != TW_PASS_LIVE || app->timeline->paused)) {
        app->closed = true;
        return true;
    }
    return tw_overlay_take_event(app->timeline, event);
}

static void end_frame(tw_timeline *timeline) {
    const tw_app *app = timeline->app;
    const tw_game_run *run = &app->session.run;
    const size_t own = sizeof *timeline + (run->snapshots != NULL ? tw_snapshots_memory(run->snapshots) : 0) +
                       run->playback.file.capacity;
    tw_meter_end_frame(&timeline->meter,
                       (tw_meter_frame){.tick = run->tick,
                                        .draw_calls = timeline->draw_calls,
                                        .items = timeline->items,
                                        .voices = app->speaker.audio != NULL
                                                      ? (uint32_t)tw_audio_voice_count(app->speaker.audio)
                                                      : 0,
                                        .game_bytes = tw_memory_used().bytes - own});
}

static double film_time(const tw_timeline *timeline) {
    return (double)timeline->film_ticks * tw_sim_view_of(tw_app_sim(timeline->app))->tick_seconds;
}

static bool is_filming(const tw_timeline *timeline) {
    const tw_flags *flags = &timeline->app->flags;
    return flags->gif != NULL &&
           (timeline->film.gif != NULL || timeline->rewinder.run->tick >= flags->gif_from.value) &&
           tw_film_wants(&timeline->film, film_time(timeline));
}

/* Only the background, if the state or the game's `draw` is unfit for use. */
static const tw_draw_list *draw_game(tw_timeline *timeline) {
    tw_app *app = timeline->app;
    timeline->marks.has_camera = false;
    if (timeline->rewinder.run->torn || timeline->blind) {
        tw_gfx_begin(app->screen.gfx, NULL, 0, 1);
        if (app->screen.draw_lobby != NULL) {
            app->screen.draw_lobby(app->screen.online, app->screen.gfx);
        }
        return tw_gfx_end(app->screen.gfx);
    }
    timeline->drawing = true;
    return tw_screen_draw_game(&app->screen, tw_app_sim(app), app->flags.headless ? 1 : timeline->between);
}

static bool draw_overlay(tw_timeline *timeline, const tw_draw_list *game, tw_bitmap *capture,
                         tw_error *error) {
    const tw_screen *screen = &timeline->app->screen;
    tw_window_info window = screen->backend->window_info(screen->backend);
    tw_painter *painter = &timeline->overlay.painter;
    if (!tw_painter_begin(painter, window.width, window.height, error)) {
        return false;
    }
    tw_paint_outlines(timeline, game);
    tw_paint_bar(timeline);
    tw_inspector_paint(timeline->inspector);
    tw_paint_stats(timeline);
    tw_paint_notice(timeline);
    tw_paint_menu(timeline);
    tw_paint_toasts(timeline);
    tw_paint_pointer(timeline);
    tw_notice_paint(&screen->notice, painter, screen->gfx);
    return screen->renderer->draw(screen->renderer, tw_painter_end(painter), capture, error);
}

static bool render(tw_timeline *timeline, tw_bitmap *exported, tw_bitmap *filmed, tw_error *error) {
    tw_app *app = timeline->app;
    tw_renderer *renderer = app->screen.renderer;
    tw_overlay *overlay = &timeline->overlay;
    bool has_overlay = tw_overlay_has_content(timeline);
    overlay->bar = overlay->lanes = (tw_rect){0};
    overlay->notice = has_overlay ? overlay->notice : (tw_rect){0};
    overlay->menu = has_overlay ? overlay->menu : (tw_rect){0};
    memset(overlay->buttons, 0, sizeof overlay->buttons);

    tw_meter_enter(&timeline->meter, TW_PART_DRAW);
    const tw_draw_list *game = draw_game(timeline);
    if (has_overlay || app->flags.gif != NULL) {
        app->idle_detector = (tw_idle_detector){0};
    }
    has_overlay = has_overlay || tw_notice_shows(&app->screen.notice);
    app->left_out = tw_frame_is_idle(&app->idle_detector, game, app->backend->window_info(app->backend));
    tw_meter_enter(&timeline->meter, TW_PART_RENDER);
    if (!app->left_out &&
        !tw_screen_render_game(&app->screen, game, has_overlay ? exported : filmed, error)) {
        return false;
    }
    timeline->last_drawn = timeline->drawing ? timeline->rewinder.run->tick : timeline->last_drawn;
    timeline->drawing = false;
    timeline->draw_calls = renderer->draw_calls;
    timeline->items = (uint32_t)game->item_count;
    tw_meter_enter(&timeline->meter, TW_PART_TIMELINE);
    return !has_overlay || app->left_out || draw_overlay(timeline, game, filmed, error);
}

static void show(tw_app *app) {
    tw_timeline *timeline = app->timeline;
    tw_window_info window = app->backend->window_info(app->backend);
    app->tools_need_mouse = timeline->overlay.shown || timeline->paused || timeline->notice.size > 0;
    bool has_pixels = window.width > 0 && window.height > 0;
    tw_bitmap exported = {0};
    tw_bitmap filmed = {0};
    if (tw_app_check(app, render(timeline, has_pixels && tw_export_wants_frame(timeline) ? &exported : NULL,
                                 has_pixels && is_filming(timeline) ? &filmed : NULL, tw_app_error(app))) &&
        !app->left_out) {
        tw_meter_enter(&timeline->meter, TW_PART_PRESENT);
        app->screen.renderer->present(app->screen.renderer);
    }
    tw_meter_enter(&timeline->meter, TW_PART_TIMELINE);
    const tw_draw_list *list = &app->screen.gfx->list;
    if (exported.pixels != NULL) {
        tw_export_frame(timeline, &exported, list);
    }
    if (filmed.pixels != NULL) {
        const tw_draw_list *canvas = app->flags.headless && !app->flags.timeline ? list : NULL;
        tw_app_check(app,
                     tw_film_add(&timeline->film, &filmed, canvas, film_time(timeline), tw_app_error(app)));
    }
    tw_bitmap_destroy(&filmed);
    tw_bitmap_destroy(&exported);
    /* Only for someone who is using it, since the index runs the game's code ahead of its time. */
    if (timeline->overlay.shown && !timeline->seeking && !app->online_frame.is_taken) {
        tw_rewinder_index(&timeline->rewinder, tw_os_now() + indexing_time);
    }
    end_frame(timeline);
}

static void advance(tw_app *app, int ticks) {
    tw_timeline *timeline = app->timeline;
    if (tw_app_advance_online(app)) {
        timeline->film_ticks += (uint64_t)ticks;
        timeline->between = tw_app_blend(app);
        return;
    }
    tw_overlay_repeat(timeline);
    if (!app->flags.headless || (app->flags.gif == NULL && app->flags.trace == NULL)) {
        timeline->film_ticks += (uint64_t)ticks;
        const bool jumps = timeline->seeking;
        tw_timeline_advance(timeline, ticks);
        tw_inspector_work(timeline->inspector, jumps);
        return;
    }
    /* With no display to wait for, each tick is a frame. */
    for (int i = 0; i < ticks && tw_app_going(app); i++) {
        timeline->film_ticks++;
        tw_timeline_advance(timeline, 1);
        if (is_filming(timeline)) {
            show(app);
        } else {
            end_frame(timeline);
        }
    }
}

static void finish(tw_app *app) {
    tw_timeline *timeline = app->timeline;
    tw_export_finish(timeline);
    tw_meter_stop();
    tw_sim_edit_view(tw_app_sim(app))->marks = NULL;
    tw_painter_free(&timeline->overlay.painter);
    tw_inspector_destroy(timeline->inspector);
    tw_rewinder_close(&timeline->rewinder);
    tw_buffer_free(&timeline->notice);
    tw_buffer_free(&timeline->report);
    tw_free(timeline, sizeof *timeline);
    app->timeline = NULL;
}

const tw_tools tw_timeline_tools = {start,       take_event,          advance,     show, finish, stand_aside,
                                    start_again, tw_state_print_json, tw_set_field};
