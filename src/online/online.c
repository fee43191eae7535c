#include "online/online.h"

#include <inttypes.h>

#include <tickwell/memory.h>

#include "assets/user_folder.h"
#include "local/seating.h"
#include "online/evidence.h"
#include "platform/file.h"
#include "platform/room_link.h"
#include "sim/corrections.h"

/* Of each frame, while it catches up. */
static const uint64_t hurrying_time = 100 * TW_MILLISECOND;

static tw_pipe *dial(void *user, tw_error *error) {
    const tw_online_side *online = user;
    const tw_relay_list *candidates = &online->candidates;
    tw_pipe *pipe = candidates->count > 0 ? tw_dial(&candidates->names[candidates->count - 1], error)
                                          : tw_dial_lan(&online->request.code, error);
    return tw_pipe_worsen(pipe, online->settings.network, tw_os_entropy());
}

static void before_new_run(void *user) {
    tw_app *app = ((tw_online_side *)user)->app;
    if (app->timeline != NULL) {
        app->flags.tools->stand_aside(app);
    }
}

/* A later run must not write over the match that --record asked for. */
static bool follow_new_run(tw_online_side *online, const char *record, tw_error *error) {
    tw_app *app = online->app;
    app->records_unasked = record == NULL;
    app->flags.record = record != NULL                         ? record
                        : app->backend->recording_path != NULL ? app->backend->recording_path
                                                               : app->recent_run;
    tw_app_record_anew(app, tw_app_sim(app));
    tw_app_break_sound(app, false);
    app->idle_detector = (tw_idle_detector){0};
    if (record != NULL && !tw_recorder_is_on(&app->session.run.recorder)) {
        return tw_fail(error, "The match can't be recorded to %s.", record);
    }
    return tw_screen_follow_game(&app->screen, tw_app_sim(app), error);
}

static bool after_new_run(void *user, tw_error *error) {
    tw_online_side *online = user;
    const char *record = online->record;
    online->record = NULL;
    online->app->session.awaits_match = false;
    return follow_new_run(online, record, error);
}

static void after_tick(void *user) {
    tw_app_follow_tick(((tw_online_side *)user)->app);
}

static void after_hurry(void *user) {
    tw_app_break_sound(((tw_online_side *)user)->app, false);
}

static void open_visit(tw_online_side *online) {
    tw_app *app = online->app;
    const tw_room_request *request = &online->request;
    tw_visit_desc desc = {{dial, online, request->wish == TW_WATCH_ROOM ? 0 : request->seats,
                           online->ticket.name, request->code, .wait_for = request->wait_for},
                          app->flags.seed.given ? app->flags.seed.value : tw_os_entropy(),
                          {before_new_run, after_new_run, after_tick, after_hurry, online},
                          .follows_edits = app->flags.tools != NULL && app->flags.tools->shares_edits};
    if (strcmp(online->ticket.code.text, request->code.text) == 0) {
        memcpy(desc.client.token, online->ticket.token, sizeof desc.client.token);
        desc.made_room = online->ticket.made_room;
    }
    online->welcomes = 0;
    online->has_evidence = false;
    tw_visit_open(online->visit, &app->session, &desc, tw_os_now());
}

/* Rooms are spread over the relays by chance, and a code's first letter says which may have it. */
static bool choose_candidates(tw_online_side *online, tw_error *error) {
    const tw_relay_list *relays = &online->settings.relays;
    tw_relay_list *candidates = &online->candidates;
    const char letter = online->request.code.text[0];
    const uint64_t first = tw_os_entropy() >> 8;
    candidates->count = 0;
    if (online->request.wish == TW_MAKE_LAN_ROOM) {
        online->own_relay = tw_own_relay_start(true, &candidates->names[candidates->count++], error);
        return online->own_relay != NULL;
    }
    for (int i = 0; i < relays->count; i++) {
        const tw_relay_name *relay = &relays->names[(first + (uint64_t)i) % (uint64_t)relays->count];
        if (letter == '\0' || letter == tw_relay_letter(relay->key)) {
            candidates->names[candidates->count++] = *relay;
        }
    }
    return candidates->count > 0 || letter == TW_LAN_LETTER ||
           tw_fail(
               error,
               relays->count > 0
                   ? TW_TRANSLATABLE(
                         "There is no room with that code on this game's relays. It may be mistyped.")
                   : TW_TRANSLATABLE("This copy of the game knows no relay, so it can't reach that room."));
}

void tw_online_enter(tw_online_side *online, tw_room_request request) {
    tw_online_leave(online);
    online->request = request;
    online->outcome.message[0] = '\0';
    tw_error error = {TW_TRANSLATABLE("There is not enough memory to go online.")};
    if (choose_candidates(online, &error) && (online->visit = tw_alloc(sizeof *online->visit)) != NULL) {
        open_visit(online);
    } else {
        tw_online_leave(online);
        online->outcome = error;
    }
}

void tw_online_leave(tw_online_side *online) {
    if (online->visit != NULL) {
        tw_visit_close(online->visit, tw_os_now());
        tw_free(online->visit, sizeof *online->visit);
        tw_room_link_show("");
        tw_app_break_sound(online->app, false);
    }
    tw_own_relay_stop(online->own_relay);
    online->own_relay = NULL;
    online->visit = NULL;
    online->app->is_muted = false;
}

void tw_online_play_alone(tw_online_side *online) {
    tw_app *app = online->app;
    tw_session *session = &app->session;
    if (!session->local.seats.in_match && !session->awaits_match) {
        return;
    }
    session->awaits_match = false;
    before_new_run(online);
    tw_local_leave_seats(&session->local);
    const uint64_t seed = app->flags.seed.given ? app->flags.seed.value : tw_os_entropy();
    if (!tw_app_check(app, tw_session_renew(session, tw_app_game(app), seed, tw_app_error(app)) &&
                               follow_new_run(online, online->record, tw_app_error(app)))) {
        return;
    }
    if (app->timeline != NULL) {
        app->flags.tools->start_again(app);
    } else {
        tw_app_check(app, tw_session_start(session, tw_app_error(app)));
    }
}

static void keep_ticket(tw_online_side *online) {
    if (tw_flags_for_player(&online->app->flags)) {
        tw_ticket_write(tw_app_game(online->app), &online->ticket);
    }
}

void tw_online_rename(tw_online_side *online, tw_name name) {
    online->ticket.name = name;
    keep_ticket(online);
    if (online->visit != NULL) {
        tw_client_say(&online->visit->client, TW_SAY_NAME,
                      (tw_bytes){(const uint8_t *)name.text, strlen(name.text)});
    }
}

static void follow_welcome(tw_online_side *online) {
    const tw_client *client = &online->visit->client;
    if (online->welcomes == client->visits) {
        return;
    }
    if (online->welcomes == 0 && online->request.code.text[0] == '\0' && online->app->flags.room.host) {
        printf("room %s\n", client->desc.code.text);
        fflush(stdout);
    }
    online->welcomes = client->visits;
    online->ticket.code = client->desc.code;
    online->ticket.made_room = online->visit->is_maker;
    memcpy(online->ticket.token, client->desc.token, sizeof client->desc.token);
    keep_ticket(online);
    tw_room_link_show(client->desc.code.text);
}

/* Each member has a file of its own, since two windows may share a folder. */
static bool write_evidence(const tw_online_side *online, const tw_buffer *evidence,
                           char path[TW_MAX_PATH + 32], tw_error *error) {
    const tw_app *app = online->app;
    const char *name = tw_user_folder_name(tw_app_game(app));
    char folder[TW_MAX_PATH] = ".";
    if (tw_flags_for_player(&app->flags) && name != NULL && !tw_os_user_folder(name, folder, error)) {
        return false;
    }
    snprintf(path, TW_MAX_PATH + 32, "%s/desync-%" PRIu32 ".state", folder,
             online->visit->client.id % TW_MAX_MEMBERS);
    return tw_file_replace_private(path, evidence->bytes, evidence->size, error);
}

/* Adds to `words` where it is. */
static void leave_evidence(tw_online_side *online, uint32_t tick, tw_error *words) {
    tw_game_run *run = &online->app->session.run;
    if (online->has_evidence || !online->visit->is_playing || run->rollback == NULL) {
        return;
    }
    online->has_evidence = true;
    const bool is_offered = online->app->backend->offer_file != NULL;
    char path[TW_MAX_PATH + 32];
    tw_error why;
    tw_buffer_free(&online->evidence);
    if (!tw_evidence_make(run, online->app->flags.sources, tick, &online->evidence, &why) ||
        (!is_offered && !write_evidence(online, &online->evidence, path, &why))) {
        tw_warn("the state of the desync was not kept: %s", why.message);
        tw_buffer_free(&online->evidence);
    } else if (!is_offered) {
        TW_FAIL_PHRASE(words, "{desync} Its author can find the cause with {file}",
                       TW_PHRASE_ARG("desync", words->message), TW_TEXT_ARG("file", path));
        tw_warn("desync at tick %" PRIu32 "; give %s and another machine's to \"tickwell check --desync\"",
                tick, path);
        tw_buffer_free(&online->evidence);
    }
}

static void follow_others_desync(tw_online_side *online) {
    tw_client *client = &online->visit->client;
    if (client->desync_tick != 0 && online->desync.message[0] == '\0') {
        /* Only a test is told, so this is not translated. */
        tw_fail(&online->desync, "Desync at tick %" PRIu32 ": the game of %s no longer matched this one.",
                client->desync_tick, client->desync_name.text);
    }
    if (client->desync_tick != 0) {
        leave_evidence(online, client->desync_tick, &online->desync);
    }
    client->desync_tick = 0;
}

/* Another relay may have the room, or room for one. */
static void follow_end(tw_online_side *online) {
    tw_visit *visit = online->visit;
    const bool is_from_room = visit->client.reason >= TW_ROOM_IS_LOCKED && visit->client.reason <= TW_REMOVED;
    if (visit->client.visits == 0 && online->candidates.count > 1 && !is_from_room) {
        online->candidates.count--;
        tw_visit_close(visit, tw_os_now());
        open_visit(online);
        return;
    }
    tw_error outcome = visit->client.words;
    if (visit->client.reason == TW_DESYNC) {
        leave_evidence(online, visit->client.reason_number, &outcome);
    } else if (visit->client.reason == TW_RELAY_STOPPING && online->request.code.text[0] == TW_LAN_LETTER) {
        tw_fail(&outcome,
                TW_TRANSLATABLE(
                    "The player whose machine held this LAN room has left, and so the room is gone."));
    }
    tw_online_leave(online);
    online->outcome = outcome;
}

void tw_online_follow(tw_online_side *online) {
    tw_app *app = online->app;
    const uint64_t began = tw_os_now();
    const float seconds = (float)(began - online->last_frame) / (float)TW_SECOND;
    online->last_frame = began;
    if (online->visit == NULL) {
        return;
    }
    app->is_muted = app->hidden && online->visit->is_playing;
    tw_corrections_fade(tw_app_sim(app), seconds);
    for (uint64_t now = began; tw_visit_frame(online->visit, now) && now - began < hurrying_time;) {
        now = tw_os_now();
    }
    follow_welcome(online);
    follow_others_desync(online);
    if (tw_visit_has_ended(online->visit)) {
        follow_end(online);
    }
}
