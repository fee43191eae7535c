/* Shardfield, a game of asteroids. This file has its scenes and its controls; world.c has the order of play.
 */
#include "looks.h"
#include "seats.h"

#define BEST_KEY "best"
#define MOURNING 1.6f /* Seconds before the game-over menu shows, so that a held trigger can't choose. */

enum { DEMO_LEVEL = 4, DEMO_LEAST_ROCKS = 12 };

static void play_music(tw_sim *sim, enum Asset track) {
    tw_play_music(sim, &TW_SOUND(.path = ASSETS[track].path, .fade = 0.6f));
}

static void start_demo(tw_sim *sim, World *world) {
    start_world(world);
    enlist_ship(sim, world, 0);
    world->level = DEMO_LEVEL - 1;
    start_next_level(sim, world);
}

/* Those who meet in a room have come to play, so a match has no menu. */
static void enter_menu(tw_sim *sim) {
    State *state = tw_state(sim);
    if (tw_is_online(sim)) {
        tw_scene_change(sim, "new game");
        return;
    }
    take_pad_back(sim);
    state->is_demo = true;
    state->menu = (tw_menu){0};
    state->best_before = (int32_t)tw_saved_int(sim, BEST_KEY, 0);
    tw_set_bot(sim, 0, "pilot");
    start_demo(sim, &state->world);
    play_music(sim, MUSIC_MENU);
}

static void update_menu(tw_sim *sim) {
    State *state = tw_state(sim);
    if (is_game_over(&state->world) || tw_pool_count(&state->world.rocks) < DEMO_LEAST_ROCKS) {
        start_demo(sim, &state->world);
    }
    run_world(sim);
    tw_menu_begin(sim, &state->menu, &TITLE_STYLE, NULL);
    if (tw_menu_button(&state->menu, "Play")) {
        tw_scene_change(sim, "new game");
    }
    if (tw_menu_button(&state->menu, "Play online")) {
        tw_open_lobby(sim, 0);
    }
    if (tw_menu_button(&state->menu, "Options")) {
        tw_scene_push(sim, "options");
    }
    if (tw_menu_button(&state->menu, "Quit")) {
        tw_quit(sim);
    }
}

static void enter_new_game(tw_sim *sim) {
    State *state = tw_state(sim);
    state->is_demo = false;
    state->best_before = (int32_t)tw_saved_int(sim, BEST_KEY, 0);
    start_game(sim, &state->world);
    play_music(sim, MUSIC_FIELD);
    tw_scene_change(sim, "play");
}

static void keep_best(tw_sim *sim, const World *world) {
    if (world->score > tw_saved_int(sim, BEST_KEY, 0)) {
        tw_save_int(sim, BEST_KEY, world->score);
    }
}

static void enter_play(tw_sim *sim) {
    State *state = tw_state(sim);
    start_next_level(sim, &state->world);
    state->banner = 1;
    tw_tween(sim, tw_delay(sim, TW_NOW, 1), &state->banner, 0, 0.7f, TW_EASE_QUAD_IN);
}

static void update_play(tw_sim *sim) {
    State *state = tw_state(sim);
    const bool has_newcomer = admit_players(sim, state);
    run_world(sim);
    keep_best(sim, &state->world);
    if (is_game_over(&state->world)) {
        tw_scene_change(sim, "game over");
    } else if (is_cleared(&state->world)) {
        tw_scene_change(sim, "countdown");
    } else if (!has_newcomer) {
        tw_pause_when_asked(sim, "pause");
    }
}

static const tw_step COUNTDOWN_STEPS[] = {{.id = CHEER, .duration = 1.5f},
                                          {.id = COUNT_THREE, .duration = 1},
                                          {.id = COUNT_TWO, .duration = 1},
                                          {.id = COUNT_ONE, .duration = 1}};
static const tw_step_table COUNTDOWN = TW_TABLE(COUNTDOWN_STEPS);

static void enter_countdown(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_sequence_start(&state->countdown);
}

/* The ships still fly, to gather the last power-ups. */
static void update_countdown(tw_sim *sim) {
    State *state = tw_state(sim);
    const bool has_newcomer = admit_players(sim, state);
    run_world(sim);
    tw_sequence_update(sim, &state->countdown, COUNTDOWN);
    const int32_t step = tw_sequence_step(&state->countdown);
    if (step != 0 && tw_sequence_began(&state->countdown, step)) {
        tw_play(sim, ASSETS[step == CHEER ? SOUND_CLEARED : SOUND_COUNT].path);
    }
    if (tw_sequence_complete(&state->countdown)) {
        tw_scene_change(sim, "play");
    } else if (!has_newcomer) {
        tw_pause_when_asked(sim, "pause");
    }
}

static void enter_game_over(tw_sim *sim) {
    State *state = tw_state(sim);
    state->menu = (tw_menu){0};
    state->banner = 0;
    tw_stop_music(sim, 0.5f);
    tw_play(sim, ASSETS[SOUND_GAME_OVER].path);
    tw_tween(sim, TW_NOW, &state->banner, 1, MOURNING, TW_EASE_CUBIC_IN);
}

static void update_game_over(tw_sim *sim) {
    State *state = tw_state(sim);
    run_world(sim);
    keep_best(sim, &state->world); /* Shots still in flight may score. */
    if (state->banner < 1) {
        return;
    }
    /* A match has no menu to go back to, and only its first seat's mouse could work this one. */
    if (tw_is_online(sim)) {
        if (tw_pressed(sim, TW_ANY_PLAYER, "fire") || tw_pressed(sim, TW_ANY_PLAYER, "start")) {
            tw_scene_change(sim, "new game");
        }
        return;
    }
    tw_menu_begin(sim, &state->menu, &GAME_OVER_STYLE, NULL);
    if (tw_menu_button(&state->menu, "Play again")) {
        tw_scene_change(sim, "new game");
    }
    if (tw_menu_button(&state->menu, "Menu") || tw_menu_back(&state->menu)) {
        tw_scene_change(sim, "menu");
    }
}

static void think(const tw_sim *sim, const void *state, int player, tw_commands *commands) {
    (void)sim;
    *commands = pilot(&((const State *)state)->world, player);
}

static const tw_pause_menu PAUSE = {.style = &PAUSE_STYLE,
                                    .restart = "new game",
                                    .quit = "menu",
                                    .actions = "turn_left|turn_right|thrust|boost|fire",
                                    .sound = SELECT_SOUND,
                                    .list_rows = offer_pad};

static const tw_scene SCENES[] = {
    {"menu", .enter = enter_menu, .update = update_menu, .draw = draw_menu},
    TW_OPTIONS_SCENE("options", &PAUSE),
    {"new game", .enter = enter_new_game},
    {"play", .enter = enter_play, .update = update_play, .suspend = silence_engines, .draw = draw_play},
    {"countdown", .enter = enter_countdown, .update = update_countdown, .suspend = silence_engines,
     .draw = draw_countdown},
    TW_PAUSE_SCENE("pause", &PAUSE),
    {"game over", .enter = enter_game_over, .update = update_game_over, .draw = draw_game_over},
};

static const tw_action ACTIONS[] = {
    {"turn_left", .controls = {TW_KEY_A, TW_KEY_LEFT, TW_PAD_LEFT}},
    {"turn_right", .controls = {TW_KEY_D, TW_KEY_RIGHT, TW_PAD_RIGHT}},
    {"thrust", .controls = {TW_KEY_W, TW_KEY_UP, TW_MOUSE_RIGHT, TW_PAD_LEFT_TRIGGER, TW_PAD_UP}},
    {"boost",
     .controls = {TW_KEY_LEFT_SHIFT, TW_KEY_RIGHT_SHIFT, TW_MOUSE_MIDDLE, TW_PAD_B, TW_PAD_LEFT_SHOULDER}},
    {"fire", .controls = {TW_KEY_SPACE, TW_MOUSE_LEFT, TW_PAD_A, TW_PAD_RIGHT_TRIGGER}},
    {"turn_left", .controls = {TW_KEY_J, TW_KEY_KP_4}, .player = 1},
    {"turn_right", .controls = {TW_KEY_L, TW_KEY_KP_6}, .player = 1},
    {"thrust", .controls = {TW_KEY_I, TW_KEY_KP_8}, .player = 1},
    {"boost", .controls = {TW_KEY_M, TW_KEY_KP_PERIOD}, .player = 1},
    {"fire", .controls = {TW_KEY_N, TW_KEY_KP_0}, .player = 1},
};

/* A thumb on Fire has no time for a third button, so the stick thrusts too. */
static const tw_touch_control TOUCH_CONTROLS[] = {
    {"thrust", TW_TOUCH_STICK, "play|countdown", .size = 140, .reach = 230},
    {"fire", .scenes = "play|countdown", .color = TW_RGB_INIT(0xff8a6a)},
    {"boost", .scenes = "play|countdown"},
    {"start", .scenes = "play|countdown"},
};

static const tw_listener LISTENERS[] = {{"effects", HAPPENING, .handle = show_happening}};
static const tw_bot BOTS[] = {{"pilot", think}};

TW_GAME(State, .title = "Shardfield", .name = "asteroids", .width = CANVAS_WIDTH, .height = CANVAS_HEIGHT,
        .hide_cursor = true, .players = MAX_SHIPS, .update = cover_for_lost_pads, .draw = draw_pointer,
        .scenes = TW_TABLE(SCENES), .actions = TW_TABLE(ACTIONS), .assets = TW_TABLE(ASSETS),
        .listeners = TW_TABLE(LISTENERS), .bots = TW_TABLE(BOTS), .online = TW_ONLINE(.without_hint = true),
        .touch = {.controls = TW_TABLE(TOUCH_CONTROLS), .color = TW_RGB_INIT(0x7fe4ff), .font = FONT})
