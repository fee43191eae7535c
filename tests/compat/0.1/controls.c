/* A game that reads controls.txt through actions, bindings, a bot and menus. */
#include "expect.h"

typedef struct {
    tw_menu menu;
    int32_t held_ticks, key_events, pointer_events, chosen, choice;
    float slider;
    bool toggle;
    uint8_t name[7];
} State;

static void keys(tw_sim *sim, State *state) {
    EXPECT(tw_down(sim, 0, "right") && tw_pressed(sim, TW_ANY_PLAYER, "fire") && !tw_down(sim, 1, "fire"));
    EXPECT(tw_repeated(sim, 0, "fire", &state->held_ticks) && tw_transitions(sim, 0, "fire") == 1);
    EXPECT(tw_amount(sim, 0, "fire") == 1 && is_at(tw_stick(sim, 0), 1, 0) && !tw_analog(sim, 0));
    EXPECT(tw_key_down(sim, TW_KEY_D) && tw_key_pressed(sim, TW_KEY_F) && tw_connected(sim, 0));
    EXPECT(is_at(tw_pointer(sim), 100, 50) && is_at(tw_pointer_motion(sim), 100, 50) &&
           tw_pointer_inside(sim));
    EXPECT(tw_focused(sim) && !tw_has_pad(sim, 0));
    tw_set_cursor(sim, TW_CURSOR_HAND);
}

static void pad(tw_sim *sim) {
    EXPECT(tw_has_pad(sim, 0) && tw_analog(sim, 0) && is_at(tw_aim(sim, 0), 0, 1));
    EXPECT(tw_pad_axis(sim, 0, TW_AXIS_LEFT_X) == 1);
    tw_rumble(sim, 0, 1, 0.5f, 0.1f);
    tw_assign_device(sim, TW_KEYBOARD, 0);
    tw_set_bot(sim, 1, "shooter");
}

static void rebind(tw_sim *sim) {
    const tw_bindings bindings = {{tw_captured_control(sim), TW_PAD_X}};
    tw_set_action_bindings(sim, 0, "fire", &bindings);
    EXPECT(tw_action_bindings(sim, 0, "fire").controls[0] == TW_KEY_G);
    char text[32];
    tw_describe_bindings(sim, 0, "fire", text, sizeof text);
    EXPECT(reads(text, "G / Pad X"));
}

static void menu(tw_sim *sim, State *state) {
    tw_menu_begin(sim, &state->menu, NULL, "Menu");
    state->chosen += tw_menu_button(&state->menu, "Play");
    tw_menu_label(&state->menu, "Settings");
    EXPECT(!tw_menu_toggle(&state->menu, "Hard", &state->toggle));
    EXPECT(!tw_menu_slider(&state->menu, "Speed", &state->slider, 0, 1, 0));
    EXPECT(!tw_menu_list(&state->menu, "Ship", &state->choice, "Red|Blue"));
    EXPECT(!tw_menu_text(sim, &state->menu, "Name", (char *)state->name, sizeof state->name));
    EXPECT(!tw_menu_option(sim, &state->menu, "Volume", "volume"));
    EXPECT(!tw_menu_binding(sim, &state->menu, "Fire", 0, "fire") && !tw_menu_back(&state->menu));
}

static void play(tw_sim *sim) {
    State *state = tw_state(sim);
    const uint32_t tick = tw_tick(sim);
    if (tick == 1) {
        keys(sim, state);
    } else if (tick == 2) {
        EXPECT(tw_released(sim, 0, "fire") && tw_key_released(sim, TW_KEY_D));
        EXPECT(tw_clicked(sim, TW_MOUSE_LEFT, (tw_rect){90, 40, 20, 20}));
    } else if (tick == 3) {
        EXPECT(is_at(tw_wheel(sim), 0, 1) && reads(tw_typed(sim), "\xc3\xa9"));
        EXPECT(state->key_events == 4 && state->pointer_events == 3);
    } else if (tick == 4) {
        pad(sim);
    } else if (tick == 5) {
        EXPECT(tw_is_bot(sim, 1) && tw_down(sim, 1, "fire"));
        tw_capture_control(sim, true);
    } else if (tick == 7) {
        rebind(sim);
    } else if (tick >= 9 && tick <= 12) {
        menu(sim, state);
    } else if (tick == 14) {
        EXPECT(state->chosen == 1 && tw_focus_lost(sim));
        tw_pause_when_asked(sim, "pause");
    }
}

static void update(tw_sim *sim) {
    if (tw_tick(sim) == 15) {
        EXPECT(tw_scene_is(sim, "pause"));
        EXPECT(TW_MAX_PADS >= 5 && TW_MAX_PLAYERS >= 6 && TW_MAX_ACTIONS >= 48 && TW_MAX_BINDINGS >= 6);
        EXPECT(TW_MAX_MENU_ROWS >= 64);
        puts("passed");
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_draw_menu(gfx, &state->menu, NULL);
}

static bool count(tw_sim *sim, const tw_event *event) {
    State *state = tw_state(sim);
    const tw_control control = tw_payload(event, tw_input_event)->control;
    state->key_events += control == TW_KEY_D || control == TW_KEY_F;
    state->pointer_events += event->type == tw_id_of(TW_EVENT_POINTER);
    return false;
}

static void shoot(const tw_sim *sim, const void *state, int player, tw_commands *commands) {
    (void)sim;
    (void)state;
    (void)player;
    commands->held[0] = "fire";
}

static const tw_pause_menu pause_menu = {.restart = "play"};
static const tw_scene scenes[] = {
    {"play", .update = play, .draw = draw},
    TW_PAUSE_SCENE("pause", &pause_menu),
    TW_OPTIONS_SCENE("options", NULL),
};
static const tw_action actions[] = {{"fire", .controls = {TW_KEY_F, TW_PAD_A}}};
static const tw_listener listeners[] = {{"keys", TW_EVENT_KEY, .handle = count},
                                        {"pointer", TW_EVENT_POINTER, .handle = count}};
static const tw_bot bots[] = {{"shooter", shoot}};

TW_GAME(State, .update = update, .players = 2, .scenes = TW_TABLE(scenes), .actions = TW_TABLE(actions),
        .listeners = TW_TABLE(listeners), .bots = TW_TABLE(bots))
