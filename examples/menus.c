/* Every kind of menu row, and the ready-made pause menu.
 * Controls: the arrows and Space, the mouse or a gamepad work the menu. In play, Escape or Start pauses. */
#include <tickwell/tickwell.h>

typedef struct {
    tw_menu menu;
    tw_vec2 position;
    float size;
    int32_t color;
    char name[15];
    bool hollow;
} State;

static const tw_menu_style_desc style = TW_MENU_STYLE_INIT(.radius = 6, .accent = TW_RGB_INIT(0x43d4e0));

static void start(tw_sim *sim) {
    ((State *)tw_state(sim))->size = 30;
}

static void update_title(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_menu *menu = &state->menu;
    tw_menu_begin(sim, menu, &style, "Make a ball");
    tw_menu_text(sim, menu, "Name", state->name, sizeof state->name);
    tw_menu_list(menu, "Colour", &state->color, "Red|Green|Blue");
    tw_menu_slider(menu, "Size", &state->size, 10, 80, 5);
    tw_menu_toggle(menu, "Hollow", &state->hollow);
    if (tw_menu_button(menu, "Play")) {
        tw_scene_change(sim, "play");
    }
    if (tw_menu_button(menu, "Options")) {
        tw_scene_push(sim, "options");
    }
}

static void draw_title(tw_gfx *gfx) {
    if (tw_scene_is(tw_sim_of(gfx), "title")) {
        tw_draw_menu(gfx, &((const State *)tw_view(gfx))->menu, &style);
    }
}

static void update_play(tw_sim *sim) {
    State *state = tw_state(sim);
    float speed = (float)tw_option_int(sim, "speed");
    state->position = tw_vec2_add(state->position, tw_vec2_scale(tw_stick(sim, 0), speed));
    tw_pause_when_asked(sim, "pause");
}

static void draw_play(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const tw_color colors[] = {TW_RED, TW_GREEN, TW_BLUE};
    tw_vec2 at = tw_smooth(gfx, &state->position);
    tw_draw_shape(gfx, &TW_SHAPE(at, .radius = state->size, .outline = state->hollow ? 4.0f : TW_AUTO,
                                 .color = colors[state->color]));
    tw_draw_text(gfx, &TW_TEXT({at.x, at.y + state->size}, .align = TW_ALIGN_CENTER), "%s", state->name);
}

static const tw_pause_menu pause_menu = {&style, .quit = "title", .actions = "up|down|left|right"};

static const tw_scene scenes[] = {
    {"title", .update = update_title, .draw = draw_title},
    {"play", .update = update_play, .draw = draw_play},
    TW_PAUSE_SCENE("pause", &pause_menu),
    TW_OPTIONS_SCENE("options", &pause_menu),
};

static const tw_option options[] = {{"speed", TW_OPTION_INT, "4", .low = 1, .high = 10, .label = "Speed"}};

TW_GAME(State, .title = "Menus", .start = start, .scenes = TW_TABLE(scenes), .options = TW_TABLE(options))
