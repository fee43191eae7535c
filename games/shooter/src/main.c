/* Starwake, a vertical shooter. This file has its scenes and its controls; world.c has the order of play. */
#include "scores.h"
#include "screens.h"
#include "seats.h"
#include "world.h"

enum { DEMO_LEVEL = 5, DEMO_LENGTH = MILLISECONDS(150000), GAME_OVER_LENGTH = MILLISECONDS(20000) };

static bool pressed(const tw_sim *sim, const char *action) {
    return tw_pressed(sim, TW_ANY_PLAYER, action);
}

static bool confirms(const tw_sim *sim) {
    return pressed(sim, "fire") || pressed(sim, "start") || tw_tapped(sim, 0, NULL) ||
           tw_tapped(sim, 1, NULL);
}

static void choose(tw_sim *sim, const char *scene) {
    tw_play(sim, ASSETS[SOUND_SELECT].path);
    tw_scene_reset(sim, scene);
}

static void play_music(tw_sim *sim, enum Sound track) {
    tw_play_music(sim, &TW_SOUND(.path = ASSETS[track].path, .fade = 0.4f));
}

/* The first levels are quiet, so the demonstration starts later. */
static void start_demo(tw_sim *sim, World *demo) {
    start_world(sim, demo, true);
    add_ship(sim, demo, 0);
    while (demo->level < DEMO_LEVEL) {
        demo->score = demo->threshold;
        raise_level(demo);
    }
    demo->ships[0].power = 1;
}

static void run_world(tw_sim *sim, World *world) {
    const Command commands[MAX_SHIPS] = {read_controls(sim, 0), read_controls(sim, 1)};
    step_world(sim, world, commands);
}

/* Those who meet in a room have come to play, so a match has no title screen. */
static void enter_title(tw_sim *sim) {
    State *state = tw_state(sim);
    if (tw_is_online(sim)) {
        tw_scene_change(sim, "play");
        return;
    }
    take_pad_back(sim);
    tw_set_bot(sim, 0, "autopilot");
    start_demo(sim, &state->world);
    play_music(sim, MUSIC_TITLE);
}

static void update_title(tw_sim *sim) {
    State *state = tw_state(sim);
    World *demo = &state->world;
    if (is_game_over(demo) || demo->time > DEMO_LENGTH) {
        start_demo(sim, demo);
    }
    run_world(sim, demo);
    if (confirms(sim)) {
        choose(sim, "play");
    } else if (pressed(sim, "nova")) {
        tw_open_lobby(sim, 0);
    } else if (pressed(sim, "back")) {
        tw_quit(sim);
    }
}

static void enter_play(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_set_bot(sim, 0, NULL);
    start_game(sim, &state->world);
    state->best_before = state->best_score;
    state->stage_heard = -1;
}

static void follow_stage_with_music(tw_sim *sim, State *state) {
    const int32_t stage = state->world.stage;
    if (stage == state->stage_heard) {
        return;
    }
    state->stage_heard = stage;
    if (stage == STAGE_ALARM || stage == STAGE_VICTORY) {
        tw_stop_music(sim, 1);
    } else {
        play_music(sim, stage == STAGE_BOSS ? MUSIC_BOSS : MUSIC_STAGE);
    }
}

static void update_play(tw_sim *sim) {
    State *state = tw_state(sim);
    World *world = &state->world;
    const bool has_newcomer = admit_players(sim, state);
    run_world(sim, world);
    follow_stage_with_music(sim, state);
    if (world->score > state->best_score) {
        state->best_score = world->score;
    }
    if (is_game_over(world)) {
        tw_scene_change(sim, "game over");
    } else if (!has_newcomer) {
        tw_pause_when_asked(sim, "pause");
    }
}

static void leave_play(tw_sim *sim) {
    const World *world = &((State *)tw_state(sim))->world;
    enter_high_score(sim, (HighScore){world->score, world->level});
}

/* Closing the window in mid-flight leaves play like any other way out, so that the score is kept. */
static void update(tw_sim *sim) {
    if (tw_close_requested(sim) && (tw_scene_is(sim, "play") || tw_scene_is(sim, "pause"))) {
        leave_play(sim);
    }
}

static void start(tw_sim *sim) {
    ((State *)tw_state(sim))->best_score = high_score(sim, 0).score;
}

static void enter_game_over(tw_sim *sim) {
    tw_stop_music(sim, 0.3f);
    tw_play(sim, ASSETS[SOUND_GAME_OVER].path);
}

static void update_game_over(tw_sim *sim) {
    State *state = tw_state(sim);
    run_world(sim, &state->world);
    if (tw_scene_ticks(sim) >= GAME_OVER_WAIT && confirms(sim)) {
        choose(sim, "play");
    } else if (tw_scene_ticks(sim) >= GAME_OVER_LENGTH || pressed(sim, "back")) {
        tw_scene_change(sim, "title");
    }
}

static const tw_pause_menu PAUSE_MENU = {&MENU_STYLE,
                                         .restart = "play",
                                         .quit = "title",
                                         .sound = "sounds/pause.wav",
                                         .draw_heading = draw_pause_heading,
                                         .list_rows = offer_pad};

static const tw_scene SCENES[] = {
    {"title", .enter = enter_title, .update = update_title, .draw = draw_title},
    {"play", .enter = enter_play, .update = update_play, .leave = leave_play, .draw = draw_play},
    TW_PAUSE_SCENE("pause", &PAUSE_MENU),
    {"game over", .enter = enter_game_over, .update = update_game_over, .draw = draw_game_over},
};

static const tw_action ACTIONS[] = {
    {"fire", .controls = {TW_KEY_Z, TW_KEY_SPACE, TW_PAD_A, TW_PAD_RIGHT_TRIGGER}},
    {"nova", .controls = {TW_KEY_X, TW_PAD_B, TW_PAD_X, TW_PAD_LEFT_TRIGGER}},
    {"up", .controls = {TW_KEY_I, TW_KEY_KP_8}, .player = 1},
    {"left", .controls = {TW_KEY_J, TW_KEY_KP_4}, .player = 1},
    {"down", .controls = {TW_KEY_K, TW_KEY_KP_5}, .player = 1},
    {"right", .controls = {TW_KEY_L, TW_KEY_KP_6}, .player = 1},
    {"fire", .controls = {TW_KEY_N, TW_KEY_KP_0}, .player = 1},
    {"nova", .controls = {TW_KEY_M, TW_KEY_KP_PERIOD}, .player = 1},
};

static const tw_touch_control TOUCH_CONTROLS[] = {
    {.kind = TW_TOUCH_STICK, .scenes = "play", .size = 108},
    {"fire", .scenes = "play", .color = TW_RGB_INIT(0xffd84d)},
    {"nova", .scenes = "play", .color = TW_RGB_INIT(0x6fe0fb)},
    {"start", .scenes = "play"},
    {"nova", .scenes = "title", .label = TW_TRANSLATABLE("Online"), .color = TW_RGB_INIT(0x6fe0fb)},
    {"back", .scenes = "game over"},
};

static const tw_bot BOTS[] = {{"autopilot", fly_by_autopilot}};

TW_GAME(State, .title = "Starwake", .name = "shooter", .width = CANVAS_WIDTH, .height = CANVAS_HEIGHT,
        .pixel_perfect = true, .tick_rate = TICKS_PER_SECOND, .hide_cursor = true, .start = start,
        .update = update, .scenes = TW_TABLE(SCENES), .actions = TW_TABLE(ACTIONS),
        .assets = TW_TABLE(ASSETS), .players = MAX_SHIPS, .bots = TW_TABLE(BOTS),
        .online = TW_ONLINE(.without_hint = true), .touch.controls = TW_TABLE(TOUCH_CONTROLS))
