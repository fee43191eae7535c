/* A game for four that only keeps count, and mixes all that it is given into one number. */
#ifndef TESTS_NET_TALLY_GAME_H
#define TESTS_NET_TALLY_GAME_H

#include <string.h>

#include <tickwell/tickwell.h>

/* No monkey types a signature. */
enum { SEATS = 4, SIGNATURE = '#' };

typedef struct Tally {
    uint32_t dice;
    struct {
        int32_t presses, joins, leaves, bot_ticks, held, signatures;
        uint32_t signed_at;
    } seats[SEATS];
} Tally;

static inline void update_tally(tw_sim *sim) {
    Tally *tally = tw_state(sim);
    for (int player = 0; player < SEATS; player++) {
        const tw_vec2 stick = tw_stick(sim, player);
        tally->dice = tally->dice * 31 + tw_random_bits(tw_rng(sim)) + (uint32_t)(100 + 100 * stick.x) +
                      tw_id_of(tw_player_name(sim, player)) + tw_down(sim, player, "b");
        tally->seats[player].joins += tw_player_joined(sim, player);
        tally->seats[player].leaves += tw_player_left(sim, player);
        tally->seats[player].bot_ticks += tw_is_bot(sim, player);
        if (strchr(tw_player_typed(sim, player), SIGNATURE) != NULL) {
            tally->seats[player].signatures++;
            tally->seats[player].signed_at = tw_tick(sim);
        }
        tally->seats[player].held = tw_down(sim, player, "a");
        if (tw_pressed(sim, player, "a")) {
            tally->seats[player].presses++;
            tw_play_sound(sim, &TW_SOUND("press", .instance = player));
        }
    }
}

static inline void start_tally(tw_sim *sim) {
    static const float silence[8];
    tw_set_sound(sim, "press", &(tw_samples){silence, TW_COUNT(silence), .rate = 8000});
}

static inline void think_of_nothing(const tw_sim *sim, const void *state, int player, tw_commands *commands) {
    (void)sim, (void)state, (void)player, (void)commands;
}

static const tw_bot tally_bots[] = {{"idle", think_of_nothing}};
static const tw_action tally_actions[] = {{"a", {TW_KEY_Z}}, {"a", {TW_KEY_M}, .player = 1}};
static const tw_game tally_game = {.title = "Tally",
                                   .start = start_tally,
                                   .update = update_tally,
                                   .players = SEATS,
                                   .actions = TW_TABLE(tally_actions),
                                   .bots = TW_TABLE(tally_bots),
                                   .state_size = sizeof(Tally)};

#endif
