/* The timeline as the host's tools: what it does in each part of a frame. */
#include <string.h>

#include <tickwell/memory.h>

#include "host/timeline/state.h"

/* Of each frame, while there is a recording to index. */
static const uint64_t indexing_time = 6000000;

static void start(tw_host *host) {
    tw_timeline *timeline = host->timeline = tw_alloc(sizeof *timeline);
    if (timeline == NULL) {
        tw_host_check(host, tw_fail(tw_host_error(host), "not enough memory for the timeline"));
        return;
    }
    timeline->host = host;
    timeline->overlay.shown = host->flags.timeline;
    host->run.steered = host->flags.timeline && !host->flags.headless;
    tw_meter_start(&timeline->meter);
    tw_host_check(
        host, tw_rewinder_start(&timeline->rewinder, &host->run, TW_SNAPSHOT_BUDGET, tw_host_error(host)));
}

static bool take_event(tw_host *host, const tw_device_event *event) {
    /* No tick is coming that would take the request to the game. */
    if (event->kind == TW_DEVICE_CLOSE && (host->run.replaying || host->timeline->paused)) {
        host->closed = true;
        return true;
    }
    return tw_overlay_take_event(host->timeline, event);
}

static void end_frame(tw_timeline *timeline) {
    const tw_host *host = timeline->host;
    const tw_rewinder *rewinder = &timeline->rewinder;
    size_t own = sizeof *timeline + tw_snapshots_capacity(&rewinder->snapshots) + rewinder->scratch.capacity +
                 host->run.playback.file.capacity;
    tw_meter_end_frame(&timeline->meter,
                       (tw_meter_frame){.tick = rewinder->tick,
                                        .draw_calls = timeline->draw_calls,
                                        .items = timeline->items,
                                        .voices = host->speaker.audio != NULL
                                                      ? (uint32_t)tw_audio_voice_count(host->speaker.audio)
                                                      : 0,
                                        .game_bytes = tw_memory_used().bytes - own});
}

static double film_time(const tw_timeline *timeline) {
    return (double)timeline->film_ticks * timeline->host->run.sim->view.tick_seconds;
}

static bool is_filming(const tw_timeline *timeline) {
    const tw_flags *flags = &timeline->host->flags;
    return flags->gif != NULL &&
           (timeline->film.gif != NULL || timeline->rewinder.tick >= flags->gif_from.value) &&
           tw_film_wants(&timeline->film, film_time(timeline));
}

/* Only the background, if the state or the game's `draw` is unfit for use. */
static const tw_draw_list *draw_game(tw_timeline *timeline) {
    tw_host *host = timeline->host;
    timeline->marks.has_camera = false;
    if (timeline->rewinder.torn || timeline->blind) {
        tw_gfx_begin(host->screen.gfx, NULL, 0, 1);
        return tw_gfx_end(host->screen.gfx);
    }
    timeline->drawing = true;
    return tw_screen_draw_game(&host->screen, host->run.sim, host->flags.headless ? 1 : timeline->between);
}

static bool draw_overlay(tw_timeline *timeline, const tw_draw_list *game, tw_bitmap *capture,
                         tw_error *error) {
    const tw_screen *screen = &timeline->host->screen;
    tw_window_info window = screen->backend->window_info(screen->backend);
    tw_painter *painter = &timeline->overlay.painter;
    if (!tw_painter_begin(painter, window.width, window.height, error)) {
        return false;
    }
    tw_paint_outlines(timeline, game);
    tw_paint_stats(timeline);
    tw_paint_notice(timeline);
    tw_paint_bar(timeline);
    tw_paint_toasts(timeline);
    tw_notice_paint(&screen->notice, painter);
    return screen->renderer->draw(screen->renderer, tw_painter_end(painter), capture, error);
}

static bool render(tw_timeline *timeline, tw_bitmap *exported, tw_bitmap *filmed, tw_error *error) {
    tw_host *host = timeline->host;
    tw_renderer *renderer = host->screen.renderer;
    tw_overlay *overlay = &timeline->overlay;
    bool has_overlay = tw_overlay_has_content(timeline);
    overlay->bar = overlay->notice = (tw_rect){0};
    memset(overlay->buttons, 0, sizeof overlay->buttons);

    tw_meter_enter(&timeline->meter, TW_PART_DRAW);
    const tw_draw_list *game = draw_game(timeline);
    if (has_overlay || host->flags.gif != NULL) {
        host->stillness = (tw_stillness){0};
    }
    has_overlay = has_overlay || tw_notice_shows(&host->screen.notice);
    host->left_out = tw_is_still(&host->stillness, game, host->backend->window_info(host->backend));
    tw_meter_enter(&timeline->meter, TW_PART_RENDER);
    if (!host->left_out && !renderer->draw(renderer, game, has_overlay ? exported : filmed, error)) {
        return false;
    }
    timeline->last_drawn = timeline->drawing ? timeline->rewinder.tick : timeline->last_drawn;
    timeline->drawing = false;
    timeline->draw_calls = renderer->draw_calls;
    timeline->items = (uint32_t)game->item_count;
    tw_meter_enter(&timeline->meter, TW_PART_TIMELINE);
    return !has_overlay || host->left_out || draw_overlay(timeline, game, filmed, error);
}

static void show(tw_host *host) {
    tw_timeline *timeline = host->timeline;
    tw_window_info window = host->backend->window_info(host->backend);
    bool has_pixels = window.width > 0 && window.height > 0;
    tw_bitmap exported = {0};
    tw_bitmap filmed = {0};
    if (tw_host_check(host,
                      render(timeline, has_pixels && tw_export_wants_frame(timeline) ? &exported : NULL,
                             has_pixels && is_filming(timeline) ? &filmed : NULL, tw_host_error(host))) &&
        !host->left_out) {
        tw_meter_enter(&timeline->meter, TW_PART_PRESENT);
        host->screen.renderer->present(host->screen.renderer);
    }
    tw_meter_enter(&timeline->meter, TW_PART_TIMELINE);
    if (exported.pixels != NULL) {
        tw_export_frame(timeline, &exported);
    }
    if (filmed.pixels != NULL) {
        const tw_game *canvas = host->flags.headless && !host->flags.timeline ? &host->run.sim->game : NULL;
        tw_host_check(
            host, tw_film_add(&timeline->film, &filmed, canvas, film_time(timeline), tw_host_error(host)));
    }
    tw_bitmap_destroy(&filmed);
    tw_bitmap_destroy(&exported);
    /* Only for someone who is using it, since the index runs the game's code ahead of its time. */
    if (timeline->overlay.shown && !timeline->seeking) {
        tw_rewinder_index(&timeline->rewinder, tw_os_now() + indexing_time);
    }
    end_frame(timeline);
}

static void advance(tw_host *host, int ticks) {
    tw_timeline *timeline = host->timeline;
    tw_overlay_repeat(timeline);
    if (!host->flags.headless || (host->flags.gif == NULL && host->flags.trace == NULL)) {
        timeline->film_ticks += (uint64_t)ticks;
        tw_timeline_advance(timeline, ticks);
        return;
    }
    /* With no display to wait for, each tick is a frame. */
    for (int i = 0; i < ticks && tw_host_going(host); i++) {
        timeline->film_ticks++;
        tw_timeline_advance(timeline, 1);
        if (is_filming(timeline)) {
            show(host);
        } else {
            end_frame(timeline);
        }
    }
}

static void finish(tw_host *host) {
    tw_timeline *timeline = host->timeline;
    tw_export_finish(timeline);
    tw_meter_stop();
    host->run.sim->view.marks = NULL;
    tw_painter_free(&timeline->overlay.painter);
    tw_rewinder_close(&timeline->rewinder);
    tw_buffer_free(&timeline->notice);
    tw_free(timeline, sizeof *timeline);
    host->timeline = NULL;
}

const tw_tools tw_timeline_tools = {start, take_event, advance, show, finish};
