/* An online game that plays alone, and the rows that its own lobby would need. */
#include "../0.1/expect.h"

typedef struct {
    tw_menu menu;
    char name[TW_MAX_PLAYER_NAME];
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    EXPECT(!tw_is_online(sim));
    EXPECT(tw_player_joined(sim, 0) == (tw_tick(sim) == 0) && !tw_player_left(sim, 0));
    EXPECT(strcmp(tw_player_name(sim, TW_MAX_PLAYERS - 1), "Player 8") == 0);
    tw_menu_begin(sim, &state->menu, NULL, "Room");
    tw_menu_text(sim, &state->menu, "Name", state->name, sizeof state->name);
    EXPECT(!tw_menu_item(&state->menu, "Ann", "20 ms"));
    tw_menu_note(&state->menu, "Waiting");
    EXPECT(tw_menu_is_typing(&state->menu) == (tw_tick(sim) > 5));
    if (tw_tick(sim) == 5) {
        tw_menu_start_typing(&state->menu);
        tw_open_lobby(sim, 0);
    } else if (tw_tick(sim) == 10) {
        puts("passed");
    }
}

static void draw(tw_gfx *gfx) {
    EXPECT(tw_is_local(gfx, 0) && tw_is_local(gfx, 7));
}

TW_GAME(State, .title = "Online", .players = 8, .update = update, .draw = draw,
        .online = TW_ONLINE(.page = "https://example.org/game/", .without_bots = true, .without_hint = true))
