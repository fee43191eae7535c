#include <tickwell/pause.h>

#include <stdio.h>

#include <tickwell/game.h>
#include <tickwell/sound.h>

#include "menu_parts.h"

/* Each player has a page of controls, counting from CONTROLS. */
enum { PAUSED, OPTIONS, CONTROLS };

static const float paused_music = 0.35f;

static int kind_of(int page) {
    return tw_min_int(page, CONTROLS);
}

static tw_pause_menu description(const tw_sim *sim) {
    const tw_pause_menu *given = tw_scene_data(sim);
    return given != NULL ? *given : (tw_pause_menu){0};
}

static tw_menu_style_desc style_of(const tw_sim *sim) {
    const tw_menu_style_desc *given = description(sim).style;
    tw_menu_style_desc style = given != NULL ? *given : TW_MENU_STYLE();
    if (tw_is_auto_color(style.veil)) {
        style.veil = TW_RGBA(0, 0, 0, 140);
    }
    return style;
}

void tw_pause_when_asked(tw_sim *sim, const char *scene) {
    if (tw_is_online(sim)) {
        for (int player = 0; player < tw_game_of(sim)->players; player++) {
            if (tw_pressed(sim, player, "start")) {
                tw_open_lobby(sim, player);
            }
        }
    } else if (tw_pressed(sim, TW_ANY_PLAYER, "start") || tw_pressed(sim, TW_ANY_PLAYER, "back") ||
               tw_focus_lost(sim)) {
        tw_scene_push(sim, scene);
    }
}

static const char *title_of(const tw_sim *sim, int page) {
    static const char *const titles[] = {TW_TRANSLATABLE("Paused"), TW_TRANSLATABLE("Options"),
                                         TW_TRANSLATABLE("Controls")};
    return page >= CONTROLS && tw_game_of(sim)->players > 1
               ? TW_PHRASE(sim, "Player {number}'s controls", TW_NUMBER_ARG("number", page - CONTROLS + 1))
               : titles[kind_of(page)];
}

/* Each page lists its rows, and returns the page to show next; one before the first closes the menu. */

static int list_paused(tw_sim *sim, tw_menu *menu) {
    tw_pause_menu pause = description(sim);
    int page = tw_menu_button(menu, "Resume") ? PAUSED - 1 : PAUSED;
    if (pause.restart != NULL && tw_menu_button(menu, "Restart")) {
        tw_scene_reset(sim, pause.restart);
    }
    page = tw_menu_button(menu, "Options") ? OPTIONS : page;
    if (tw_game_of(sim)->online.internal != NULL && tw_menu_button(menu, "Play online")) {
        tw_open_lobby(sim, TW_ANY_PLAYER);
    }
    if (pause.list_rows != NULL) {
        pause.list_rows(sim, menu);
    }
    if (tw_menu_button(menu, "Quit") && (pause.quit == NULL || !tw_scene_reset(sim, pause.quit))) {
        tw_quit(sim);
    }
    return page;
}

static int list_options(tw_sim *sim, tw_menu *menu) {
    tw_menu_option(sim, menu, "Music", "music_volume");
    tw_menu_option(sim, menu, "Effects", "effects_volume");
    tw_menu_option(sim, menu, "Fullscreen", "fullscreen");
    tw_menu_language(menu, "Language");
    tw_option_table own = tw_game_of(sim)->options;
    for (int i = 0; i < own.count; i++) {
        if (own.rows[i].label != NULL) {
            tw_menu_option(sim, menu, own.rows[i].label, own.rows[i].name);
        }
    }
    int page = OPTIONS;
    for (int player = 0; player < tw_game_of(sim)->players; player++) {
        page = tw_menu_button(menu, title_of(sim, CONTROLS + player)) ? CONTROLS + player : page;
    }
    return tw_menu_button(menu, "Back") ? OPTIONS - 1 : page;
}

/* False after the last. The name is empty for a row that is not to be listed. */
static bool action_at(const tw_sim *sim, int index, char *name, size_t capacity) {
    static const char directions[] = "up|down|left|right";
    tw_action_table own = tw_game_of(sim)->actions;
    if (description(sim).actions != NULL || own.count == 0) {
        return tw_menu_choice(description(sim).actions != NULL ? description(sim).actions
                                                               : "up|down|left|right|a|b|x|y",
                              index, name, capacity);
    }
    if (tw_menu_choice(directions, index, name, capacity) || index - 4 >= own.count) {
        return index < 4;
    }
    const tw_action *row = &own.rows[index - 4];
    bool listed = false;
    for (const tw_action *earlier = own.rows; earlier < row; earlier++) {
        listed = listed || tw_id_of(earlier->name) == tw_id_of(row->name);
    }
    for (int i = 0; tw_menu_choice(directions, i, name, capacity); i++) {
        listed = listed || tw_id_of(name) == tw_id_of(row->name);
    }
    snprintf(name, capacity, "%s", listed ? "" : row->name);
    return true;
}

static int list_controls(tw_sim *sim, tw_menu *menu, int player) {
    char action[TW_MAX_OPTION_TEXT];
    for (int i = 0; action_at(sim, i, action, sizeof action); i++) {
        if (action[0] != '\0') {
            tw_menu_binding(sim, menu, tw_action_phrase(sim, action), player, action);
        }
    }
    /* One player's default keys may be another's by now. */
    if (tw_menu_button(menu, tw_game_of(sim)->players > 1 ? "Defaults for everybody" : "Defaults")) {
        tw_set_action_bindings(sim, TW_ANY_PLAYER, NULL, NULL);
    }
    return tw_menu_button(menu, "Back") ? OPTIONS : CONTROLS + player;
}

typedef void Heading(tw_gfx *gfx);

static Heading *own_heading(const tw_sim *sim, const tw_pause_state *pause) {
    return pause->page == PAUSED ? description(sim).draw_heading : NULL;
}

static int list_page(tw_sim *sim, tw_pause_state *pause) {
    tw_menu_style_desc style = style_of(sim);
    tw_menu *menu = &pause->menu;
    tw_menu_begin(sim, menu, &style, own_heading(sim, pause) != NULL ? NULL : title_of(sim, pause->page));
    int page = pause->page == PAUSED    ? list_paused(sim, menu)
               : pause->page == OPTIONS ? list_options(sim, menu)
                                        : list_controls(sim, menu, pause->page - CONTROLS);
    return tw_menu_back(menu) ? kind_of(pause->page) - 1 : page;
}

/* A fresh menu takes no input the first time, so the page can be listed at once, with no blank frame. */
static void open_page(tw_sim *sim, tw_pause_state *pause, int page) {
    if (page > pause->page) {
        pause->earlier_focus[pause->page] = pause->menu.focus;
    }
    pause->menu = (tw_menu){.focus = page < pause->page ? pause->earlier_focus[page] : 0};
    pause->page = page;
    list_page(sim, pause);
}

static void enter(tw_sim *sim, int page) {
    tw_pause_state *pause = tw_scene_state(sim);
    pause->page = pause->first_page = page;
    pause->music_volume = tw_bus_volume(sim, TW_BUS_MUSIC);
    /* One player's options are no reason to stop the others, and the lobby has them all. */
    if (tw_is_online(sim) && tw_scene_pop(sim)) {
        tw_open_lobby(sim, TW_ANY_PLAYER);
    } else {
        open_page(sim, pause, page);
    }
}

void tw_pause_enter(tw_sim *sim) {
    enter(sim, PAUSED);
    if (description(sim).sound != NULL && !tw_is_online(sim)) {
        tw_play(sim, description(sim).sound);
    }
}

void tw_pause_enter_options(tw_sim *sim) {
    enter(sim, OPTIONS);
}

void tw_pause_update(tw_sim *sim) {
    tw_pause_state *pause = tw_scene_state(sim);
    /* A slot that was edited may hold anything. */
    pause->first_page = tw_clamp_int(pause->first_page, PAUSED, OPTIONS);
    pause->page = tw_clamp_int(pause->page, pause->first_page, CONTROLS + tw_game_of(sim)->players - 1);
    int page = list_page(sim, pause);
    if (page < pause->first_page) {
        tw_scene_pop(sim);
    } else if (page != pause->page) {
        open_page(sim, pause, page);
    }
    /* The options page plays it at its true volume, to be set by ear. */
    tw_set_bus_volume(sim, TW_BUS_MUSIC, pause->music_volume * (pause->page == PAUSED ? paused_music : 1));
}

void tw_pause_leave(tw_sim *sim) {
    tw_set_bus_volume(sim, TW_BUS_MUSIC, ((const tw_pause_state *)tw_scene_state(sim))->music_volume);
}

void tw_pause_draw(tw_gfx *gfx) {
    const tw_sim *sim = tw_sim_of(gfx);
    const tw_pause_state *pause = tw_scene_view(gfx);
    tw_menu_style_desc style = style_of(sim);
    tw_draw_menu(gfx, &pause->menu, &style);
    Heading *draw_heading = own_heading(sim, pause);
    if (draw_heading != NULL) {
        tw_set_camera(gfx, &(tw_camera){0});
        draw_heading(gfx);
    }
}
