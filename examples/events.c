/* A sequence counts down, a pool holds the balloons, and an event tells the score of each pop, which starts a
 * chain of tweens.
 * Controls: click the balloons. */
#include <tickwell/tickwell.h>

enum { READY = 1, GO, PLAY };

typedef struct {
    tw_vec2 position;
    float radius;
    tw_color color;
} Balloon;

typedef struct {
    TW_POOL(Balloon, 32) balloons;
    tw_sequence round;
    int32_t score;
    float swell;
} State;

static const tw_step steps[] = {{READY, .duration = 0.6f}, {GO, .duration = 0.4f}, {PLAY, .duration = 20}};

static bool add_score(tw_sim *sim, const tw_event *event) {
    State *state = tw_state(sim);
    state->score += tw_to_int(600 / tw_payload(event, Balloon)->radius);
    const tw_process grow = tw_tween(sim, TW_NOW, &state->swell, 1, 0.08f, TW_EASE_QUAD_OUT);
    tw_tween(sim, grow, &state->swell, 0, 0.5f, TW_EASE_BOUNCE_OUT);
    return false;
}

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_sequence_loop(&state->round);
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_sequence_update(sim, &state->round, (tw_step_table)TW_TABLE(steps));
    if (tw_sequence_began(&state->round, GO)) {
        state->score = 0;
    }
    const bool playing = tw_sequence_step(&state->round) == PLAY;
    Balloon *fresh = playing && tw_tick(sim) % 12 == 0 ? tw_pool_take(sim, &state->balloons) : NULL;
    if (fresh != NULL) {
        fresh->position = tw_v2(tw_random_float(tw_rng(sim), 60, 900), 590);
        fresh->radius = tw_random_float(tw_rng(sim), 20, 50);
        fresh->color = tw_color_lerp(TW_RED, TW_YELLOW, (50 - fresh->radius) / 30);
    }
    TW_POOL_EACH (Balloon, balloon, &state->balloons) {
        balloon->position.y -= 7000 / balloon->radius * tw_dt(sim);
        const bool popped = tw_key_pressed(sim, TW_MOUSE_LEFT) &&
                            tw_vec2_distance(tw_pointer(sim), balloon->position) < balloon->radius;
        if (popped) {
            tw_post(sim, "popped", balloon);
        }
        if (popped || balloon->position.y < -100) {
            tw_pool_release(&state->balloons, balloon);
        }
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_set_screen(gfx);
    TW_POOL_EACH (const Balloon, balloon, &state->balloons) {
        const tw_vec2 at = tw_smooth(gfx, &balloon->position);
        tw_draw_line(gfx, at, tw_v2(at.x, at.y + 2 * balloon->radius), 2, TW_GRAY);
        tw_draw_circle(gfx, at, balloon->radius, balloon->color);
    }
    const int32_t step = tw_sequence_step(&state->round);
    const float progress = tw_sequence_progress(&state->round);
    if (step == PLAY) {
        tw_draw_rect(gfx, (tw_rect){0, 0, 960 * (1 - progress), 8}, TW_CYAN);
    } else {
        const float y = 240 * tw_ease(TW_EASE_BACK_OUT, 2 * progress);
        tw_draw_text(gfx, &TW_TEXT({480, y}, 80, .align = TW_ALIGN_CENTER), step == GO ? "Go!" : "Ready");
    }
    tw_draw_text(gfx, &TW_TEXT({24, 24}, 40 + 20 * tw_smooth_float(gfx, &state->swell)), "%d",
                 (int)state->score);
}

static const tw_listener listeners[] = {{"score", "popped", add_score}};

TW_GAME(State, .title = "Events", .background = TW_RGB_INIT(0x16294a), .start = start, .update = update,
        .draw = draw, .listeners = TW_TABLE(listeners))
