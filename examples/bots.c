/* Two players, each a person or a bot. The rules can't tell which, and each bot plays until somebody takes
 * its place. Controls: W and S take the left, and I and K the right; on a pad, A and B do. */
#include <tickwell/tickwell.h>

typedef struct {
    tw_vec2 ball, velocity;
    float paddles[2];
    int32_t scores[2];
} State;

static const tw_vec2 paddle_size = {16, 100};

static tw_vec2 paddle_at(int player, float y) {
    return tw_v2(player == 0 ? -430 : 430, y);
}

static void follow_ball(const tw_sim *sim, const void *untyped_state, int player, tw_commands *commands) {
    const State *state = untyped_state;
    const bool coming = (state->velocity.x < 0) == (player == 0);
    const float aim = coming ? state->ball.y + 40 * tw_sin((float)tw_tick(sim) / 50) : 0;
    commands->stick.y = tw_clamp((aim - state->paddles[player]) / 30, -0.8f, 0.8f);
}

static void serve(tw_sim *sim, State *state, float direction) {
    state->ball = tw_v2(0, 0);
    state->velocity = tw_v2(420 * direction, tw_random_float(tw_rng(sim), -240, 240));
    tw_snap(sim, &state->ball);
}

static void start(tw_sim *sim) {
    tw_set_bot(sim, 0, "follower");
    tw_set_bot(sim, 1, "follower");
    serve(sim, tw_state(sim), 1);
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    const tw_vec2 step = tw_vec2_scale(state->velocity, tw_dt(sim));
    for (int player = 0; player < 2; player++) {
        /* TW_ANY_PLAYER is the people, even while bots play. */
        if (tw_pressed(sim, TW_ANY_PLAYER, player == 0 ? "join left" : "join right")) {
            tw_set_bot(sim, player, NULL);
        }
        float *y = &state->paddles[player];
        *y = tw_clamp(*y + tw_stick(sim, player).y * 480 * tw_dt(sim), -220, 220);
        if ((step.x < 0) == (player == 0) &&
            tw_sweep(tw_circle(state->ball, 10), step, tw_box(paddle_at(player, *y), paddle_size),
                     tw_v2(0, 0), NULL)) {
            state->velocity = tw_v2(state->velocity.x * -1.05f, (state->ball.y - *y) * 8);
            tw_rumble(sim, player, 0.3f, 0.6f, 0.1f);
        }
    }
    state->ball = tw_vec2_add(state->ball, tw_vec2_scale(state->velocity, tw_dt(sim)));
    tw_bounce_inside((tw_rect){-900, -270, 1800, 540}, &state->ball, &state->velocity, 10, 1);
    if (tw_abs(state->ball.x) > 500) {
        state->scores[state->ball.x < 0]++;
        serve(sim, state, state->ball.x < 0 ? -1 : 1);
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_draw_line(gfx, tw_v2(0, -270), tw_v2(0, 270), 4, TW_RGB(0x2a2f48));
    for (int player = 0; player < 2; player++) {
        const tw_color color = player == 0 ? TW_CYAN : TW_ORANGE;
        const tw_vec2 at = paddle_at(player, tw_smooth_float(gfx, &state->paddles[player]));
        tw_draw_shape(gfx, &TW_SHAPE(at, paddle_size, 8, .color = color));
        tw_draw_text(gfx, &TW_TEXT({at.x / 2, -240}, 40, color, TW_ALIGN_CENTER), "%s %d",
                     tw_is_bot(tw_sim_of(gfx), player) ? "Bot" : "You", (int)state->scores[player]);
    }
    tw_draw_circle(gfx, tw_smooth(gfx, &state->ball), 10, TW_WHITE);
}

static const tw_action actions[] = {
    {"up", {TW_KEY_I}, .player = 1},
    {"down", {TW_KEY_K}, .player = 1},
    {"join left", {TW_KEY_W, TW_KEY_S, TW_PAD_A}},
    {"join right", {TW_KEY_I, TW_KEY_K, TW_PAD_B}},
};
static const tw_bot bots[] = {{"follower", follow_ball}};

TW_GAME(State, .title = "Bots", .background = TW_RGB_INIT(0x12101f), .players = 2, .start = start,
        .update = update, .draw = draw, .actions = TW_TABLE(actions), .bots = TW_TABLE(bots))
