/* Every mover goes one unit a tick from wherever it began, so halfway between ticks it must be drawn half a
 * unit back, however its container has been changed. A new one must be drawn where it is. */
#include "support/support.h"

#include "draw/gfx.h"
#include "sim/snapshot.h"

typedef struct Mover {
    float x;
    uint32_t born;
    int32_t depth;
} Mover;

typedef struct State {
    TW_VECTOR(Mover) row;
    TW_DICTIONARY(uint32_t, Mover) by_birth;
    tw_ref block;
} State;

static int below(tw_sim *sim, int end) {
    return tw_random_int(tw_rng(sim), 0, end - 1);
}

static Mover new_mover(tw_sim *sim) {
    const int place = below(sim, 10000);
    return (Mover){(float)place, tw_tick(sim), place % 7};
}

static int by_depth(const void *a, const void *b, void *unused) {
    (void)unused;
    return ((const Mover *)a)->depth - ((const Mover *)b)->depth;
}

static void change_row(tw_sim *sim, State *state) {
    const int count = tw_vector_count(sim, &state->row);
    const int index = below(sim, count + 1);
    const int choice = index < count ? below(sim, tw_tick(sim) % 400 < 200 ? 8 : 4) : 7;
    const Mover mover = new_mover(sim);
    if (choice == 0) {
        tw_vector_sort(sim, &state->row, by_depth, NULL);
    } else if (choice == 1) {
        tw_vector_remove(sim, &state->row, tw_vector_at(sim, &state->row, index));
    } else if (choice == 2) {
        tw_vector_swap_remove(sim, &state->row, tw_vector_at(sim, &state->row, index));
    } else if (choice == 3) {
        tw_vector_items(sim, &state->row)[index].x += 500;
        tw_vector_at(sim, &state->row, index)->born = tw_tick(sim);
        tw_snap(sim, &tw_vector_at(sim, &state->row, index)->x);
    } else if (choice < 6) {
        *tw_vector_insert(sim, &state->row, index) = mover;
    } else {
        *tw_vector_add(sim, &state->row) = mover;
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    const uint32_t tick = tw_tick(sim);
    TW_VECTOR_EACH (Mover, mover, sim, &state->row) {
        mover->x++;
    }
    TW_DICTIONARY_EACH (Mover, mover, sim, &state->by_birth) {
        mover->x++;
    }
    for (int i = 0; i < 3; i++) {
        change_row(sim, state);
    }
    const Mover mover = new_mover(sim);
    *tw_dictionary_put(sim, &state->by_birth, tick) = mover;
    tw_dictionary_remove(sim, &state->by_birth, tick - 30);
    if (tick == 0) {
        state->block = tw_ref_alloc(sim, sizeof(Mover));
    } else {
        tw_ref_resize(sim, state->block, (tick + 1) * sizeof(Mover));
        ((Mover *)tw_ref_at(sim, state->block))->x++;
    }
    /* Garbage, so that the heap is often compacted. */
    tw_ref_alloc(sim, 2000);
}

static void check_mover(const tw_gfx *gfx, const Mover *mover) {
    const bool is_new = mover->born + 1 == tw_tick(tw_sim_of(gfx));
    assert_near(tw_smooth_float(gfx, &mover->x), mover->x - (is_new ? 0 : 0.5f), 0);
}

static void play(bool hashes_first) {
    static const tw_game game = {.state_size = sizeof(State), .update = update};
    tw_sim *sim = tw_sim_create(&game, 3, NULL);
    assert_true(tw_sim_keep_history(sim, NULL));
    tw_gfx *gfx = tw_gfx_create(tw_game_of(sim), (tw_sheet_source){0}, NULL);
    for (int tick = 0; tick < 900; tick++) {
        if (hashes_first) {
            tw_sim_hash_before_tick(sim);
        }
        tw_sim_step(sim);
        tw_gfx_begin(gfx, sim, tw_tick(sim), 0.5f);
        const State *state = tw_view(gfx);
        TW_VECTOR_EACH (const Mover, mover, tw_sim_of(gfx), &state->row) {
            check_mover(gfx, mover);
        }
        TW_DICTIONARY_EACH (const Mover, mover, tw_sim_of(gfx), &state->by_birth) {
            check_mover(gfx, mover);
        }
        check_mover(gfx, tw_ref_at(tw_sim_of(gfx), state->block));
    }
    tw_gfx_destroy(gfx);
    tw_sim_destroy(sim);
}

TEST(an_item_is_smoothed_from_its_own_past_wherever_it_moves) {
    play(false);
}

TEST(so_it_is_in_a_recorded_run_which_copies_as_it_hashes) {
    play(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_is_smoothed_from_its_own_past_wherever_it_moves),
        cmocka_unit_test(so_it_is_in_a_recorded_run_which_copies_as_it_hashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
