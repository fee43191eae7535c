/* The files that the timeline writes: GIFs and traces. */
#include "platform/file.h"
#include "timeline/state.h"

enum { USUAL_SECONDS = 10, FRAMES_PER_SECOND = 30 };

/* Into the working folder, under a name that is free. A browser downloads it. */
static bool deliver(tw_timeline *timeline, const char *extension, const tw_buffer *file, tw_error *error) {
    tw_backend *backend = timeline->app->backend;
    const char *game = tw_app_game(timeline->app)->name;
    char name[TW_MAX_PATH];
    tw_os_file_info info;
    int number = 1;
    do {
        snprintf(name, sizeof name, "%s-%d%s", game != NULL ? game : "game", number++, extension);
    } while (tw_os_stat(name, &info));
    if (backend->offer_file != NULL) {
        backend->offer_file(backend, name, file->bytes, file->size);
    } else if (!tw_file_write(name, file->bytes, file->size, error)) {
        return false;
    }
    tw_timeline_toast(timeline->app, "Saved %s (%zu KB)", name, file->size / 1000 + 1);
    return true;
}

static void stop(tw_timeline *timeline) {
    tw_export *export = &timeline->export;
    tw_film_finish(&export->film, NULL, NULL);
    export->running = false;
    tw_timeline_seek(timeline->app, export->place);
    tw_timeline_pause(timeline->app, export->was_paused);
}

void tw_export_toggle(tw_timeline *timeline) {
    tw_export *export = &timeline->export;
    if (export->running) {
        stop(timeline);
        return;
    }
    uint32_t place = tw_timeline_place(timeline);
    uint32_t usual = USUAL_SECONDS * (uint32_t)tw_app_game(timeline->app)->tick_rate;
    *export = (tw_export){true, place > usual ? place - usual : 0, place, place, timeline->paused};
    if (tw_timeline_loops(timeline)) {
        export->start = timeline->loop_start;
        export->end = timeline->loop_end;
    }
    tw_timeline_seek(timeline->app, export->start);
}

bool tw_export_wants_frame(const tw_timeline *timeline) {
    return timeline->export.running && !timeline->seeking;
}

void tw_export_frame(tw_timeline *timeline, const tw_bitmap *window, const tw_draw_list *list) {
    tw_export *export = &timeline->export;
    const tw_game *game = tw_app_game(timeline->app);
    uint32_t tick = timeline->rewinder.run->tick;
    uint32_t next = tick + (uint32_t)(game->tick_rate + FRAMES_PER_SECOND - 1) / FRAMES_PER_SECOND;
    tw_error error;
    bool made = tw_film_add(&export->film, window, list, (double)tick / game->tick_rate, &error);
    if (made && next <= export->end) {
        tw_timeline_seek(timeline->app, next);
        return;
    }
    tw_buffer file = {0};
    if (!made || !tw_film_finish(&export->film, &file, &error) || !deliver(timeline, ".gif", &file, &error)) {
        tw_timeline_toast(timeline->app, "%s", error.message);
    }
    tw_buffer_free(&file);
    stop(timeline);
}

static bool make_trace(const tw_timeline *timeline, tw_buffer *file, tw_error *error) {
    return tw_meter_write_trace(&timeline->meter, tw_app_game(timeline->app)->title, file) ||
           tw_fail(error, "not enough memory for the trace");
}

void tw_export_trace(tw_timeline *timeline) {
    tw_buffer file = {0};
    tw_error error;
    if (!make_trace(timeline, &file, &error) || !deliver(timeline, ".trace.json", &file, &error)) {
        tw_timeline_toast(timeline->app, "%s", error.message);
    }
    tw_buffer_free(&file);
}

/* Takes over the file's bytes. */
static void write_result(tw_app *app, const char *path, bool made, tw_buffer *file, const tw_error *cause) {
    tw_app_check(app, made ? tw_file_write(path, file->bytes, file->size, tw_app_error(app))
                           : tw_fail(tw_app_error(app), "%s: %s", path, cause->message));
    tw_buffer_free(file);
}

void tw_export_finish(tw_timeline *timeline) {
    tw_app *app = timeline->app;
    tw_buffer file = {0};
    tw_error cause;
    tw_film_finish(&timeline->export.film, NULL, NULL);
    if (app->flags.gif != NULL) {
        write_result(app, app->flags.gif, tw_film_finish(&timeline->film, &file, &cause), &file, &cause);
    }
    if (app->flags.trace != NULL) {
        write_result(app, app->flags.trace, make_trace(timeline, &file, &cause), &file, &cause);
    }
}
