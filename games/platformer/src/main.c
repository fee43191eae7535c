/* Foxfire, a platformer. This file has its scenes and its controls; world.c has the order of play. */
#include "state.h"

static void play_music(tw_sim *sim, int level) {
    tw_play_music(sim, &TW_SOUND(.path = ASSETS[level % 2 ? MUSIC_HOLLOW : MUSIC_TRAIL].path, .fade = 0.5f));
}

static void show_level(tw_sim *sim, int level) {
    State *state = tw_state(sim);
    start_world(sim, &state->world, level);
    start_stage(sim, state);
}

static void step(tw_sim *sim, Command command) {
    State *state = tw_state(sim);
    step_world(sim, &state->world, command);
    update_stage(sim, state);
}

static void play_level(tw_sim *sim, int level) {
    ((State *)tw_state(sim))->chosen_level = level;
    tw_scene_reset(sim, "play");
}

static void enter_title(tw_sim *sim) {
    ((State *)tw_state(sim))->menu = (tw_menu){0};
    show_level(sim, furthest_level(sim));
    play_music(sim, 0);
}

static void update_title(tw_sim *sim) {
    tw_menu *menu = &((State *)tw_state(sim))->menu;
    step(sim, (Command){0});
    tw_menu_begin(sim, menu, &TITLE_STYLE, NULL);
    if (tw_slot_exists(sim, SUSPENDED)) {
        if (tw_menu_button(menu, "Continue")) {
            tw_slot_load(sim, SUSPENDED);
        }
    } else if (tw_menu_button(menu, furthest_level(sim) > 0 ? "Continue" : "Play")) {
        play_level(sim, furthest_level(sim));
    }
    if (tw_menu_button(menu, "Levels")) {
        tw_scene_push(sim, "levels");
    }
    if (tw_menu_button(menu, "Options")) {
        tw_scene_push(sim, "options");
    }
    if (tw_menu_button(menu, "Quit")) {
        tw_quit(sim);
    }
}

/* The title behind it shows whichever level is in focus. */
static void update_levels(tw_sim *sim) {
    const State *state = tw_state(sim);
    tw_menu *menu = tw_scene_state(sim);
    tw_menu_begin(sim, menu, &LEVELS_STYLE, NULL);
    for (int level = 0; level < LEVEL_COUNT; level++) {
        if (level > furthest_level(sim)) {
            tw_menu_label(menu, "Locked");
        } else if (tw_menu_button(menu, level_title(sim, level))) {
            play_level(sim, level);
        }
    }
    if (tw_menu_button(menu, "Back") || tw_menu_back(menu)) {
        tw_scene_pop(sim);
    }
    if (menu->focus <= furthest_level(sim) && menu->focus != state->world.level) {
        show_level(sim, menu->focus);
    }
    step(sim, (Command){0});
}

static void enter_play(tw_sim *sim) {
    const State *state = tw_state(sim);
    tw_slot_remove(sim, SUSPENDED);
    show_level(sim, state->chosen_level);
    play_music(sim, state->chosen_level);
}

/* The stick's length is shared between its axes, which would slow a fox whose player also holds up or down.
 */
static Command read_controls(const tw_sim *sim) {
    const float digital = (float)tw_down(sim, 0, "right") - (float)tw_down(sim, 0, "left");
    return (Command){.run = tw_analog(sim, 0) ? tw_clamp(tw_stick(sim, 0).x * 1.4f, -1, 1) : digital,
                     .jump_pressed = tw_pressed(sim, 0, "jump"),
                     .jump_held = tw_down(sim, 0, "jump"),
                     .down = tw_down(sim, 0, "down")};
}

static void update_play(tw_sim *sim) {
    State *state = tw_state(sim);
    const World *world = &state->world;
    step(sim, read_controls(sim));
    if (world->phase != FINISHED && tw_close_requested(sim)) {
        tw_scene_push(sim, "pause");
        tw_slot_save(sim, SUSPENDED);
    } else if (world->phase != FINISHED) {
        tw_pause_when_asked(sim, "pause");
    } else if (world->phase_time == 0) {
        state->beat_best_time = save_result(sim, world);
        tw_slot_remove(sim, SUSPENDED);
        tw_stop_music(sim, 0.2f);
    } else if (world->phase_time >= RULES.cheer_time) {
        tw_scene_push(sim, "result");
    }
}

static bool goes_on(tw_sim *sim) {
    step(sim, (Command){0});
    if (!tw_pressed(sim, TW_ANY_PLAYER, "jump") && !tw_pressed(sim, TW_ANY_PLAYER, "start") &&
        !tw_tapped(sim, 0, NULL)) {
        return false;
    }
    tw_play(sim, ASSETS[SOUND_SELECT].path);
    return true;
}

static void update_result(tw_sim *sim) {
    const int next = ((State *)tw_state(sim))->world.level + 1;
    if (!goes_on(sim)) {
        return;
    }
    if (next < LEVEL_COUNT) {
        play_level(sim, next);
    } else {
        play_music(sim, 0);
        tw_scene_change(sim, "ending");
    }
}

static void update_ending(tw_sim *sim) {
    if (goes_on(sim)) {
        tw_scene_reset(sim, "title");
    }
}

/* The slot holds the pause menu too, so the player goes on when they are ready. */
static void list_pause_rows(tw_sim *sim, tw_menu *menu) {
    if (tw_menu_button(menu, "Suspend") && tw_slot_save(sim, SUSPENDED)) {
        menu->focus = 0;
        tw_scene_reset(sim, "title");
    }
}

static void update(tw_sim *sim) {
    if (tw_slot_loaded(sim, SUSPENDED)) {
        keep_within_tables(tw_state(sim));
    }
    if (tw_close_requested(sim) && tw_scene_is(sim, "pause")) {
        tw_slot_save(sim, SUSPENDED);
    }
}

static const tw_pause_menu PAUSE_MENU = {&MENU_STYLE,
                                         .restart = "play",
                                         .quit = "title",
                                         .actions = "left|right|down|jump",
                                         .sound = "sounds/select.wav",
                                         .list_rows = list_pause_rows};

static const tw_scene SCENES[] = {
    {"title", .enter = enter_title, .update = update_title, .draw = draw_title},
    {"levels", .update = update_levels, .draw = draw_levels, .overlay = true, .state_size = sizeof(tw_menu)},
    TW_OPTIONS_SCENE("options", &PAUSE_MENU),
    {"play", .enter = enter_play, .update = update_play, .draw = draw_play},
    TW_PAUSE_SCENE("pause", &PAUSE_MENU),
    {"result", .update = update_result, .draw = draw_result, .overlay = true},
    {"ending", .update = update_ending, .draw = draw_ending, .overlay = true},
};

static const tw_action ACTIONS[] = {{"jump", .controls = {TW_KEY_Z, TW_KEY_SPACE, TW_PAD_A}}};

static const tw_touch_control TOUCH_CONTROLS[] = {
    {.kind = TW_TOUCH_STICK, .scenes = "play", .size = 108},
    {"jump", .scenes = "play", .size = 88, .reach = 130, .color = TW_RGB_INIT(0xffd84d)},
    {"start", .scenes = "play"},
};

static const tw_option OPTIONS[] = {
    {"shake", TW_OPTION_BOOL, "true", .label = "Screen shake"},
    {"timer", TW_OPTION_BOOL, "true", .label = "Timer"},
};

TW_GAME(State, .title = "Foxfire", .name = "platformer", .width = CANVAS_WIDTH, .height = CANVAS_HEIGHT,
        .pixel_perfect = true, .tick_rate = SECOND, .update = update, .scenes = TW_TABLE(SCENES),
        .actions = TW_TABLE(ACTIONS), .options = TW_TABLE(OPTIONS), .assets = TW_TABLE(ASSETS),
        .touch = {.controls = TW_TABLE(TOUCH_CONTROLS), .color = TW_RGB_INIT(0xfbf0d3)})
