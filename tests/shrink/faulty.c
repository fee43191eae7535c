/* A game with a fault for each test, which the seed chooses. */
#include <stdlib.h>
#include <string.h>
#include <tickwell/tickwell.h>

enum { COMBO = 1, TWO_PLACES, LONG_HOLD, CLICK, TYPING, DRAWING, HANG, AT_START, RECURSION };

typedef struct {
    int32_t fault, zero, sink;
    int32_t jumps, has_shield, held, matched;
    TW_VECTOR(int32_t) bag;
} State;

static const tw_action actions[] = {{"jump", {TW_KEY_SPACE}}, {"fire", {TW_KEY_F}}, {"shield", {TW_KEY_G}}};

static int32_t divide(State *state) {
    return 100 / state->zero; /* divides */
}

static int32_t descend(int32_t depth) {
    return depth < 0 ? 0 : 1 + descend(depth | 1);
}

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    for (state->fault = COMBO; state->fault < RECURSION; state->fault++) {
        const tw_random seeded = tw_random_seeded((uint64_t)state->fault);
        if (memcmp(&seeded, tw_rng(sim), sizeof seeded) == 0) {
            break;
        }
    }
    if (state->fault == AT_START) {
        abort(); /* at start */
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    const bool fires = tw_pressed(sim, 0, "fire");
    state->jumps += tw_pressed(sim, 0, "jump");
    state->has_shield |= tw_pressed(sim, 0, "shield");
    state->held = tw_down(sim, 0, "jump") ? state->held + 1 : 0;
    state->sink += (int32_t)(tw_stick(sim, 0).x * 10) + (int32_t)tw_pointer(sim).x % 2;
    for (const char *typed = tw_typed(sim); *typed != '\0'; typed++) {
        state->matched += *typed == "xyz"[state->matched % 3];
    }
    if (state->fault == COMBO && fires && state->jumps >= 3) {
        state->sink = divide(state);
    } else if (state->fault == TWO_PLACES && fires && !state->has_shield) {
        tw_vector_at(sim, &state->bag, 0);
    } else if (state->fault == TWO_PLACES && fires) {
        tw_vector_at(sim, &state->bag, state->jumps); /* with a shield */
    } else if (state->fault == LONG_HOLD && state->held == 37) {
        *(volatile int32_t *)NULL = 1; /* long hold */
    } else if (state->fault == CLICK && tw_clicked(sim, TW_MOUSE_LEFT, (tw_rect){300, 200, 10, 10})) {
        exit(3);
    } else if (state->fault == TYPING && state->matched == 3) {
        abort(); /* typing */
    } else if (state->fault == RECURSION && fires) {
        state->sink = descend(0);
    }
    while (state->fault == HANG && fires) {
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    if (state->fault == DRAWING && state->jumps == 2) {
        abort(); /* drawing */
    }
}

TW_GAME(State, .width = 400, .height = 300, .actions = TW_TABLE(actions), .start = start, .update = update,
        .draw = draw)
