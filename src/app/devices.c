#include "app/devices.h"

#include "app/app.h"
#include "local/drops.h"
#include "sim/analog.h"

/* With --window phone, the mouse stands in for a finger. */
static bool imitates_phone(const tw_app *app) {
    return app->flags.window.imitates_phone;
}

void tw_devices_open(tw_app *app) {
    app->screen.local = &app->session.local;
    app->screen.touch_pad = &app->devices.touch_pad;
    app->devices.touch_pad.wishes.uses_touch = imitates_phone(app);
    app->devices.touch_pad.is_played = app->flags.replay == NULL && !app->flags.monkey;
}

static void feed(tw_app *app, tw_device_event event) {
    if (event.kind == TW_DEVICE_POINTER || event.kind == TW_DEVICE_TOUCH || event.kind == TW_DEVICE_MOTION ||
        event.kind == TW_DEVICE_DROP) {
        const tw_fit fit = tw_screen_fit(&app->screen, tw_app_game(app));
        const tw_vec2 origin =
            event.kind == TW_DEVICE_MOTION ? tw_fit_to_canvas(&fit, tw_v2(0, 0)) : tw_v2(0, 0);
        const tw_vec2 at = tw_vec2_sub(tw_fit_to_canvas(&fit, tw_v2(event.x, event.y)), origin);
        event.x = at.x;
        event.y = at.y;
    }
    if (app->online == NULL || !app->online_hooks->event(app, &event) || event.kind == TW_DEVICE_CAPTURE) {
        tw_link_guard_watch(&app->links, &event);
        tw_local_feed(&app->session.local, &event);
    }
}

static void send_thumbs(tw_app *app) {
    tw_mapper_set_thumbs(&app->session.local.mapper, tw_touch_pad_thumbs(&app->devices.touch_pad));
}

static void touch(tw_app *app, const tw_device_event *event) {
    tw_touch_pad *pad = &app->devices.touch_pad;
    tw_touch_finger *finger = &pad->fingers[event->finger];
    tw_link_guard_watch(&app->links, event);
    if (finger->role == TW_FINGER_IS_UP && !pad->wishes.uses_touch) {
        pad->wishes.uses_touch = true;
        tw_touch_pad_arrange(pad, tw_app_sim(app), tw_screen_fit(&app->screen, tw_app_game(app)),
                             tw_screen_shape(&app->screen));
        pad->is_unseen = true;
    }
    if (tw_touch_pad_take(pad, event) == TW_FINGER_IS_GAMES) {
        feed(app, *event);
    } else if (finger->role == TW_FINGER_ON_BUTTONS && finger->spot == TW_TOUCH_LOBBY) {
        finger->role = TW_FINGER_IS_SPENT;
        app->session.local.wants_lobby = true;
    }
    send_thumbs(app);
}

void tw_devices_end_events(tw_app *app) {
    if (app->devices.has_landing) {
        app->devices.has_landing = false;
        touch(app, &app->devices.landing);
    }
}

void tw_devices_pass_over(tw_app *app, const tw_device_event *event) {
    tw_devices *devices = &app->devices;
    if (devices->has_landing && event->by_finger && event->kind == TW_DEVICE_BUTTON && event->down) {
        devices->has_landing = false;
        devices->touch_pad.fingers[devices->landing.finger].role = TW_FINGER_IS_SPENT;
    }
}

static bool has_a_finger(const tw_touch_pad *pad) {
    bool found = false;
    for (int i = 0; i < TW_MAX_FINGERS; i++) {
        found = found || pad->fingers[i].role != TW_FINGER_IS_UP;
    }
    return found;
}

/* A phone's own keyboard has keys too, and a palm may nudge a mouse. */
static bool ends_touch(const tw_devices *devices, const tw_device_event *event) {
    switch (event->kind) {
    case TW_DEVICE_BUTTON:
        return event->down && !(devices->told_entry.is_open && event->control < TW_MOUSE_LEFT);
    case TW_DEVICE_AXIS:
        return tw_abs(event->x) >= TW_PRESS_AT;
    case TW_DEVICE_POINTER:
    case TW_DEVICE_MOTION:
    case TW_DEVICE_WHEEL:
        return !has_a_finger(&devices->touch_pad);
    default:
        return false;
    }
}

static bool take_mouse_as_finger(tw_app *app, const tw_device_event *event) {
    tw_devices *devices = &app->devices;
    const bool moves = event->kind == TW_DEVICE_POINTER;
    if (!moves && !(event->kind == TW_DEVICE_BUTTON && event->control == TW_MOUSE_LEFT)) {
        return false;
    }
    devices->mouse = moves ? tw_v2(event->x, event->y) : devices->mouse;
    const bool is_down = moves ? devices->touch_pad.fingers[0].role != TW_FINGER_IS_UP : event->down;
    touch(app,
          &(tw_device_event){TW_DEVICE_TOUCH, .down = is_down, .x = devices->mouse.x, .y = devices->mouse.y});
    return true;
}

static void take_touch(tw_app *app, const tw_device_event *event) {
    tw_devices *devices = &app->devices;
    if (event->finger < 0 || event->finger >= TW_MAX_FINGERS) {
        return;
    }
    if (event->down && devices->touch_pad.fingers[event->finger].role == TW_FINGER_IS_UP) {
        devices->has_landing = true;
        devices->landing = *event;
    } else {
        touch(app, event);
    }
}

void tw_devices_play(tw_app *app, tw_device_event event) {
    tw_touch_pad *pad = &app->devices.touch_pad;
    /* The mappers make the pointer from the fingers that are theirs. */
    if (event.by_finger && event.kind != TW_DEVICE_TOUCH) {
        return;
    }
    tw_devices_end_events(app);
    if (event.kind == TW_DEVICE_TOUCH) {
        take_touch(app, &event);
    } else if (event.kind == TW_DEVICE_COMPOSITION) {
        tw_text_entry_compose(&pad->wishes, &event);
    } else if (!imitates_phone(app) || !take_mouse_as_finger(app, &event)) {
        const bool hides = pad->wishes.uses_touch && ends_touch(&app->devices, &event);
        pad->wishes.uses_touch = pad->wishes.uses_touch && !hides;
        if (hides || (event.kind == TW_DEVICE_FOCUS && !event.down)) {
            tw_touch_pad_release(pad);
            send_thumbs(app);
        }
        feed(app, event);
    }
}

/* Not in a replay, nor in the timeline's past, nor by the monkey. */
static bool is_played(const tw_app *app) {
    return !app->flags.monkey && (app->online_frame.is_taken || app->session.run.pass == TW_PASS_LIVE);
}

/* The finger that opened the lobby must not press what is now under it, nor the one that closed it. */
static void follow_lobby(tw_app *app) {
    tw_devices *devices = &app->devices;
    for (int id = 0; id < TW_MAX_FINGERS && devices->showed_lobby != app->online_frame.shows_lobby; id++) {
        if (devices->touch_pad.fingers[id].role == TW_FINGER_IS_GAMES) {
            devices->touch_pad.fingers[id].role = TW_FINGER_IS_SPENT;
            feed(app, (tw_device_event){TW_DEVICE_TOUCH, .finger = id, .cancelled = true});
        }
    }
    devices->showed_lobby = app->online_frame.shows_lobby;
}

bool tw_devices_begin_picture(tw_app *app) {
    tw_touch_pad *pad = &app->devices.touch_pad;
    const tw_local *local = &app->session.local;
    follow_lobby(app);
    if (local->ui.sim != NULL) {
        tw_sim_watch_uses(local->ui.sim, &pad->needs.read);
    }
    pad->sim = NULL;
    pad->shows_lobby = app->online_frame.shows_lobby;
    pad->is_played = is_played(app);
    pad->is_in_match = local->seats.in_match;
    pad->hints_lobby = app->online != NULL && !pad->is_in_match && !tw_app_game(app)->online.without_hint;
    pad->player = local->mapper.keyboard.player;
    const bool has_changed = pad->has_changed;
    pad->has_changed = false;
    return has_changed;
}

void tw_devices_end_picture(tw_app *app) {
    tw_backend *backend = app->backend;
    tw_local *local = &app->session.local;
    const tw_fit fit = tw_screen_fit(&app->screen, tw_app_game(app));
    send_thumbs(app);
    tw_text_entry_follow(&app->devices.told_entry, backend, &app->devices.touch_pad.wishes, &fit,
                         is_played(app));
    if (local->has_copied && backend->copy_text != NULL && tw_flags_for_player(&app->flags)) {
        backend->copy_text(backend, tw_buffer_text(&local->copied));
    }
    local->has_copied = false;
}
