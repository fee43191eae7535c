/* What an online game's app does in each part of a frame. */
#include <tickwell/memory.h>

#include "language/language.h"
#include "local/seating.h"
#include "online/lobby.h"
#include "platform/room_link.h"

static bool check_flags(const tw_flags *flags, const tw_game *game, tw_error *error) {
    tw_room_settings settings;
    return tw_room_settings_read(&settings, flags, game, error);
}

static bool open_online(tw_app *app, const char *record) {
    tw_online_side *online = app->online = tw_alloc(sizeof *online);
    if (online == NULL) {
        return tw_fail(&app->error, "not enough memory to go online");
    }
    online->app = app;
    online->record = record;
    const tw_game *game = tw_app_game(app);
    const bool has_player = tw_flags_for_player(&app->flags);
    if (!tw_room_settings_read(&online->settings, &app->flags, game, &app->error) ||
        (has_player && (online->lobby = tw_lobby_create(online, &app->error)) == NULL)) {
        return false;
    }
    online->ticket = has_player ? tw_ticket_read(game) : online->ticket;
    const char *name = app->flags.room.name;
    if (name != NULL) {
        online->ticket.name = tw_name_from((tw_bytes){(const uint8_t *)name, strlen(name)});
    }
    if (tw_flags_enter_room(&app->flags)) {
        tw_online_enter(online, online->settings.request);
        tw_lobby_open(online->lobby);
    }
    return true;
}

/* In a room, closing the window is no business of the game's, which is the others' too. */
static bool take_event(tw_app *app, const tw_device_event *event) {
    const tw_session *session = &app->session;
    if (event->kind == TW_DEVICE_CLOSE && (session->local.seats.in_match || session->awaits_match)) {
        app->closed = true;
        return true;
    }
    return tw_lobby_take_event(app->online->lobby, event);
}

static void follow_link(tw_online_side *online) {
    char link[64];
    tw_room_request request = {TW_JOIN_ROOM, .seats = 1};
    if (!tw_room_link_take(link, sizeof link)) {
        return;
    }
    if (tw_room_code_read(link, &request.code)) {
        tw_online_enter(online, request);
    } else if (online->visit == NULL) {
        tw_fail(&online->outcome,
                TW_TRANSLATABLE("The link that you followed is damaged: it does not end in a room's code."));
    }
    tw_lobby_open(online->lobby);
}

/* For whoever runs a test, and so in English. */
static void fail_with(tw_app *app, const char *phrase) {
    tw_app_check(app, tw_fail(tw_app_error(app), "%s", tw_phrase_to_text(phrase).message));
}

static bool advance(tw_app *app) {
    tw_online_side *online = app->online;
    tw_session *session = &app->session;
    const bool is_attended = tw_flags_attended(&app->flags);
    if (online->lobby != NULL) {
        follow_link(online);
    }
    tw_online_follow(online);
    if (session->local.seats.wants_to_leave) {
        app->closed = true;
    } else if (session->has_quit && session->local.seats.in_match && is_attended) {
        session->has_quit = false;
        tw_online_leave(online);
        tw_fail(&online->outcome, TW_TRANSLATABLE("The game has ended the match."));
    } else if (online->outcome.message[0] != '\0' && !is_attended && !tw_session_over(session)) {
        fail_with(app, online->outcome.message);
    }
    tw_lobby_update(online->lobby);

    const bool is_playing = online->visit != NULL && online->visit->is_playing;
    const bool takes_frame =
        tw_lobby_is_open(online->lobby) || session->local.seats.in_match || session->awaits_match;
    app->online_frame = (tw_online_frame){takes_frame, online->visit != NULL, tw_lobby_is_open(online->lobby),
                                          is_playing ? tw_pace_blend(&online->visit->pace) : 1};
    if (takes_frame && !session->local.seats.in_match) {
        tw_run_rest(&session->run);
    }
    /* With no display to wait for, it looks at the network about as often as the relay does. */
    if (app->flags.headless && tw_app_going(app) &&
        !(is_playing && online->visit->is_behind && session->run.tick < online->visit->closed_ticks)) {
        tw_os_sleep_until(tw_os_now() + 2 * TW_MILLISECOND);
    }
    return takes_frame;
}

static void draw(tw_online_side *online, tw_gfx *gfx) {
    tw_lobby_draw(online->lobby, gfx);
}

static void close_online(tw_app *app) {
    tw_online_side *online = app->online;
    tw_online_leave(online);
    /* Nobody knows which side was right, so a test must not pass on either. */
    if (online->desync.message[0] != '\0' && !tw_flags_attended(&app->flags)) {
        fail_with(app, online->desync.message);
    } else if (app->session.awaits_match && app->flags.hash) {
        tw_app_check(app, tw_fail(tw_app_error(app), "it ended before the match had begun"));
    }
    tw_local_put_slots_back(&app->session.local);
    tw_lobby_destroy(online->lobby);
    tw_buffer_free(&online->evidence);
    tw_free(online, sizeof *online);
    app->online = NULL;
}

const struct tw_online_hooks *tw_internal_online_hooks(void) {
    static const tw_online_hooks hooks = {check_flags, open_online, take_event, advance, draw, close_online};
    return &hooks;
}
