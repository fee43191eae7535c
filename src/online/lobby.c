/* The lobby's simulation, and how it shares the devices and the options with the game. */
#include "online/lobby.h"

#include <tickwell/memory.h>

#include "draw/gfx.h"
#include "language/language.h"
#include "local/beside.h"
#include "local/seating.h"

enum { TICK_RATE = 60 };

static void draw_menu(tw_gfx *gfx) {
    const tw_lobby *lobby = *(tw_lobby *const *)tw_scene_data(tw_sim_of(gfx));
    tw_menu_style_desc style = lobby->style;
    /* Outside a match, what is behind it is usually another menu. */
    if (!lobby->was_playing) {
        style.veil.a = (uint8_t)tw_max_int(style.veil.a, 215);
        style.panel.a = 255;
    }
    tw_draw_menu(gfx, tw_view(gfx), &style);
}

/* The game's own, whose actions and style the options page takes. */
static tw_pause_menu find_pause_menu(const tw_game *game) {
    for (int i = 0; i < game->scenes.count; i++) {
        const tw_scene *scene = &game->scenes.rows[i];
        if (scene->update == tw_pause_update && scene->data != NULL) {
            return *(const tw_pause_menu *)scene->data;
        }
    }
    return (tw_pause_menu){0};
}

static void describe(tw_lobby *lobby, const tw_game *game) {
    lobby->pause_menu = find_pause_menu(game);
    const tw_menu_style_desc *style =
        game->online.style != NULL ? game->online.style : lobby->pause_menu.style;
    lobby->style = style != NULL ? *style : TW_MENU_STYLE();
    lobby->style.veil = tw_is_auto_color(lobby->style.veil) ? TW_RGBA(0, 0, 0, 140) : lobby->style.veil;
    lobby->scenes[0] =
        (tw_scene){"lobby", .update = tw_lobby_list_page, .draw = draw_menu, .data = &lobby->self};
    lobby->scenes[1] = (tw_scene)TW_OPTIONS_SCENE("options", &lobby->pause_menu);
}

tw_lobby *tw_lobby_create(tw_online_side *online, tw_error *error) {
    tw_lobby *lobby = tw_alloc(sizeof *lobby);
    if (lobby == NULL) {
        tw_fail(error, "not enough memory for the lobby");
        return NULL;
    }
    tw_session *session = &online->app->session;
    const tw_game *game = tw_app_game(online->app);
    lobby->online = online;
    lobby->self = lobby;
    describe(lobby, game);
    tw_game own = tw_game_beside(game);
    own.tick_rate = TICK_RATE;
    own.scenes = (tw_scene_table)TW_TABLE(lobby->scenes);
    own.state_size = sizeof(tw_menu);
    lobby->sim = tw_local_open_beside(&session->local, &own, error);
    if (lobby->sim == NULL) {
        tw_lobby_destroy(lobby);
        return NULL;
    }
    tw_mapper_init(&lobby->mapper, lobby->sim);
    tw_pacer_start(&lobby->pacer, TICK_RATE, tw_os_now());
    if (!game->online.without_hint && !tw_flags_enter_room(&online->app->flags)) {
        tw_news_add(&lobby->news, TW_TRANSLATABLE("F3: play online"), "");
        lobby->news.lines[0].is_for_keys = true;
    }
    return lobby;
}

void tw_lobby_destroy(tw_lobby *lobby) {
    if (lobby != NULL) {
        tw_sim_destroy(lobby->sim);
        tw_free(lobby, sizeof *lobby);
    }
}

void tw_lobby_open(tw_lobby *lobby) {
    if (lobby != NULL && lobby->page == TW_PAGE_CLOSED) {
        lobby->page = TW_PAGE_HOME;
    }
}

bool tw_lobby_is_open(const tw_lobby *lobby) {
    return lobby != NULL && lobby->is_open;
}

/* Its mapper sees everything, so that it knows what is held when it opens. While it is open the game's is
 * without the focus, and gets only what keeps it up to date. */
bool tw_lobby_take_event(tw_lobby *lobby, const tw_device_event *event) {
    if (lobby == NULL) {
        return false;
    }
    if (event->kind == TW_DEVICE_CLOSE) {
        tw_online_leave(lobby->online);
        lobby->page = TW_PAGE_CLOSED;
        return false;
    }
    if (event->kind == TW_DEVICE_BUTTON && event->control == TW_KEY_F3 && event->down && !lobby->is_open) {
        tw_lobby_open(lobby);
        return true;
    }
    if (event->kind == TW_DEVICE_BUTTON && event->down) {
        lobby->was_withheld = lobby->online->app->session.local.ui.gate.shut != 0;
    }
    tw_mapper_feed(&lobby->mapper, event);
    const bool is_release = event->kind == TW_DEVICE_BUTTON && !event->down;
    return lobby->is_open && !is_release && event->kind != TW_DEVICE_PAD && event->kind != TW_DEVICE_AXIS;
}

static void carry_out(tw_lobby *lobby, const tw_effect *effect) {
    tw_app *app = lobby->online->app;
    tw_local *local = &app->session.local;
    if (effect->kind == TW_EFFECT_OPTION) {
        tw_local_set_option(local, effect->name, (const char *)effect->data.bytes);
        tw_mapper_rebind(&lobby->mapper);
        tw_local_send_bindings(local);
    } else if (effect->kind == TW_EFFECT_CAPTURE) {
        lobby->mapper.capturing = effect->capture;
    } else if (effect->kind == TW_EFFECT_SOUND) {
        tw_sound_batch_add(&app->sounds, effect);
    }
}

static void follow_opening(tw_lobby *lobby) {
    tw_online_side *online = lobby->online;
    tw_local *local = &online->app->session.local;
    const bool is_open = lobby->page != TW_PAGE_CLOSED;
    if (is_open == lobby->is_open) {
        return;
    }
    lobby->is_open = is_open;
    tw_mapper_feed(&local->mapper,
                   &(tw_device_event){TW_DEVICE_FOCUS, .down = !is_open && !lobby->mapper.unfocused});
    if (is_open) {
        tw_profile_send_changed_options(&local->profile, lobby->sim, tw_sim_inbox(lobby->sim));
        tw_mapper_rebind(&lobby->mapper);
    } else if (online->visit == NULL) {
        tw_online_play_alone(online);
    }
}

void tw_lobby_update(tw_lobby *lobby) {
    if (lobby == NULL) {
        return;
    }
    tw_app *app = lobby->online->app;
    tw_local *local = &app->session.local;
    if (local->wants_lobby || lobby->online->outcome.message[0] != '\0') {
        tw_lobby_open(lobby);
    }
    local->wants_lobby = false;
    tw_news_follow(&lobby->news, lobby->online->visit);
    follow_opening(lobby);
    for (int due = tw_pacer_ticks(&lobby->pacer, tw_os_now()); due > 0; due--) {
        tw_mapper_set_language(&lobby->mapper, tw_machine_language_id(lobby->sim));
        tw_mapper_set_safe_area(&lobby->mapper, tw_app_safe_area(app));
        tw_mapper_flush(&lobby->mapper);
        tw_sim_step(lobby->sim);
        tw_effect effect;
        for (size_t at = 0; tw_effects_next(tw_sim_effects(lobby->sim), &at, &effect);) {
            carry_out(lobby, &effect);
        }
        follow_opening(lobby);
    }
    if (app->sounds.count > 0 && !lobby->was_playing) {
        tw_app_follow_tick(app);
    }
}

void tw_lobby_draw(tw_lobby *lobby, tw_gfx *gfx) {
    if (lobby == NULL) {
        return;
    }
    tw_gfx_change_sim(gfx, lobby->sim, tw_tick(lobby->sim));
    if (lobby->is_open) {
        const int top = tw_sim_scene_depth(lobby->sim) - 1;
        tw_sim_draw_for(lobby->sim, top);
        tw_sim_scene(lobby->sim, top)->draw(gfx);
    } else {
        tw_news_draw(&lobby->news, lobby->online->visit, &lobby->style, gfx);
    }
}
