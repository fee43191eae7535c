/* An inventory that is local to each machine. V, or a pad's Y, opens it. Online, the others go on playing,
 * and see only what you put on. */
#include <tickwell/tickwell.h>

enum { PLAYERS = 2 };
static const char *const COATS[] = {TW_TRANSLATABLE("Red coat"), TW_TRANSLATABLE("Green coat"),
                                    TW_TRANSLATABLE("Blue coat")};
static const tw_color COLORS[] = {TW_RGB_INIT(0xe8434b), TW_RGB_INIT(0x4cc860), TW_RGB_INIT(0x3d7bea)};

typedef struct State {
    tw_vec2 places[PLAYERS];
    uint32_t coats[PLAYERS];
} State;

typedef struct Bag {
    tw_ui_state button, panel;
    bool is_open, unused[3];
} Bag;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    for (int player = 0; player < PLAYERS; player++) {
        state->places[player] = tw_vec2_add(state->places[player], tw_vec2_scale(tw_stick(sim, player), 4));
    }
    const tw_message *message;
    for (int i = 0; (message = tw_message_at(sim, i)) != NULL; i++) {
        if (message->name == tw_id_of("wear") && message->size == 1 && message->player >= 0 &&
            message->player < PLAYERS) {
            state->coats[message->player] = *(const uint8_t *)message->data % TW_COUNT(COATS);
        }
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    for (int player = 0; player < PLAYERS; player++) {
        if (tw_connected(tw_sim_of(gfx), player)) {
            tw_draw_circle(gfx, tw_smooth(gfx, &state->places[player]), 36, COLORS[state->coats[player]]);
        }
    }
}

static void update_bag(tw_sim *local) {
    Bag *bag = tw_state(local);
    const State *state = tw_shared_state(local);
    const int player = tw_shared_player(local, 0);
    const tw_ui corner = tw_ui_begin(local, &bag->button, &TW_UI(.pointer_only = true));
    const bool is_called = tw_ui_button(
        corner, "Bag", &TW_WIDGET(.across = TW_PLACE_START, .down = TW_PLACE_START, .offset = {16, 16}));
    bag->is_open = bag->is_open != (is_called || tw_pressed(local, 0, "y"));
    if (!bag->is_open || player == TW_ANY_PLAYER) {
        return;
    }
    const tw_ui ui = tw_ui_begin(local, &bag->panel, NULL);
    tw_ui_panel(
        ui, &TW_WIDGET(.width = 300, .across = TW_PLACE_START, .down = TW_PLACE_START, .offset = {16, 64}));
    for (uint32_t coat = 0; coat < TW_COUNT(COATS); coat++) {
        if (tw_ui_button(ui, COATS[coat],
                         &TW_WIDGET(.detail = state->coats[player] == coat ? "worn" : NULL,
                                    .justify = TW_PLACE_START))) {
            tw_tell_game(local, 0, "wear", &(uint8_t){(uint8_t)coat}, 1);
        }
    }
    tw_ui_end(ui);
    bag->is_open = !tw_ui_back(ui);
}

static void draw_bag(tw_gfx *gfx) {
    const Bag *bag = tw_view(gfx);
    tw_draw_ui(gfx, &bag->button, NULL);
    if (bag->is_open) {
        tw_draw_ui(gfx, &bag->panel, NULL);
    }
}

TW_GAME(State, .title = "Inventory", .background = TW_RGB_INIT(0x1d2233), .update = update, .draw = draw,
        .players = PLAYERS, .local_ui = TW_LOCAL_UI(Bag, .update = update_bag, .draw = draw_bag),
        .online = TW_ONLINE())
