#include "platform/web/web.h"

#include <emscripten/eventloop.h>
#include <stdio.h>

#include <tickwell/memory.h>

int tw_web_frame(tw_web *web) {
    tw_loop_callbacks loop = web->loop;
    tw_web_gather_input(web);
    if (loop.frame(loop.user)) {
        return -1;
    }
    int status = loop.finish(loop.user);
    tw_web_flush();
    return status & 0xFF;
}

float *tw_web_mix(tw_web *web) {
    web->mix(web->mix_user, web->samples, TW_WEB_AUDIO_FRAMES);
    return web->samples;
}

void tw_web_flush(void) {
    fflush(NULL);
}

static int run(tw_backend *backend, tw_loop_callbacks loop) {
    tw_web_of(backend)->loop = loop;
    /* `main` is about to return, which must not end the program. */
    emscripten_runtime_keepalive_push();
    tw_js_run(tw_web_of(backend), backend->recording_path);
    return 0;
}

static bool open_audio(tw_backend *backend, tw_audio_callback *callback, void *user, tw_error *error) {
    tw_web *web = tw_web_of(backend);
    web->mix = callback;
    web->mix_user = user;
    return tw_js_open_audio(web, TW_AUDIO_RATE, TW_WEB_AUDIO_FRAMES) ||
           tw_fail(error, "can't open the sound device: this browser has no Web Audio");
}

static void close_audio(tw_backend *backend) {
    (void)backend;
    tw_js_close_audio();
}

/* A page can't wait for the player, so the message stays up instead. */
static void show_error(tw_backend *backend, const char *title, const char *message) {
    (void)backend;
    tw_js_show_error(title, message);
}

static void offer_file(tw_backend *backend, const char *name, const uint8_t *bytes, size_t size) {
    (void)backend;
    tw_js_offer_file(name, bytes, size);
}

static const char *languages(tw_backend *backend) {
    tw_web *web = tw_web_of(backend);
    tw_js_languages(web->languages, sizeof web->languages);
    return web->languages;
}

static bool storage_failed(tw_backend *backend, tw_error *why) {
    (void)backend;
    return tw_js_storage_failure(why->message, sizeof why->message);
}

static bool save_was_overtaken(tw_backend *backend) {
    (void)backend;
    return tw_js_save_was_overtaken();
}

static void destroy(tw_backend *backend) {
    close_audio(backend);
    backend->close_window(backend);
    tw_events_clear(&tw_web_of(backend)->queue);
    tw_free(backend, sizeof(tw_web));
}

tw_backend *tw_backend_create_native(tw_error *error) {
    if (!tw_js_has_page()) {
        tw_fail(error, "node has no display; open the game's page in a browser, or pass --headless");
        return NULL;
    }
    tw_web *web = tw_alloc(sizeof *web);
    if (web == NULL) {
        tw_fail(error, "not enough memory to start");
        return NULL;
    }
    web->backend = (tw_backend){.name = "web",
                                .recording_path = "/tmp/recording.twr",
                                .paces_loop = true,
                                .destroy = destroy,
                                .run = run,
                                .languages = languages,
                                .translate_page = tw_web_translate_page,
                                .open_audio = open_audio,
                                .close_audio = close_audio,
                                .storage_failed = storage_failed,
                                .save_was_overtaken = save_was_overtaken,
                                .offer_file = offer_file,
                                .show_error = show_error};
    tw_web_add_window(&web->backend);
    tw_web_add_input(&web->backend);
    tw_web_add_entry(&web->backend);
    return &web->backend;
}
