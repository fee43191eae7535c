/* A whole state: scenes, the arena, processes, events, sound and input. */
#include "carry/game.h"

#include <stdio.h>

#include "sim/cursor.h"
#include "sim/private.h"

static const tw_arena_piece *pieces_of(const tw_sim *sim) {
    return (const tw_arena_piece *)(const void *)sim->pieces.bytes;
}

TEST(the_same_types_give_the_same_hash_and_the_same_future) {
    EACH_WAY(way) {
        play(10);
        describe_old(&after);
        carry(way);
        assert_losses("");
        assert_changes("");
        for (int tick = 0; tick < 12; tick++) {
            assert_int_equal(tw_sim_hash(carried), tw_sim_hash(old));
            tw_sim_step(old);
            tw_sim_step(carried);
        }
    }
}

TEST(a_site_that_only_moves_is_retagged) {
    play(1);
    describe_old(&after);
    after.roots[2].name = "tw_site:moved.c:99:sim, 10 * sizeof(Cell)";
    carry(LIVE);
    assert_int_equal(tw_sim_hash(carried), tw_sim_hash(old));
    assert_int_equal(pieces_of(carried)[1].site, tw_root_id(&after.roots[2]));
}

TEST(pieces_are_converted_and_resized_and_offsets_follow_into_them) {
    play(1);
    EACH_WAY(way) {
        const NewState *now = carry(way);
        NewCell *cells = tw_state_at(carried, now->cells);
        assert_true(cells[2].depth == 7 && cells[2].heat == 1.5f);
        assert_ptr_equal(tw_state_at(carried, now->third), &cells[2]);
        assert_ptr_equal(tw_state_at(carried, now->heat), &cells[2].heat);
        assert_int_equal(pieces_of(carried)[1].size, sizeof(NewCells));
        assert_int_equal(pieces_of(carried)[1].site, tw_site_id(NEW_CELLS_SITE));
        assert_losses("");
        assert_contains(tw_buffer_text(&report.changes), "@arena[][].added: was added\n");
    }
}

TEST(each_scene_keeps_its_state_and_takes_its_own_pieces_when_it_leaves) {
    play(10);
    EACH_WAY(way) {
        carry(way);
        for (int depth = 11; depth > 0; depth--) {
            const NewLevel *level = tw_scene_state(carried);
            assert_int_equal(level->timer, 42);
            assert_int_equal(((NewCell *)tw_state_at(carried, level->own))->depth, depth);
            assert_int_equal(carried->pieces.size / sizeof(tw_arena_piece), depth + 1);
            tw_scene_pop(carried);
            tw_sim_step(carried);
        }
    }
}

TEST(tweens_chains_and_events_go_on_under_the_new_types) {
    play(1);
    EACH_WAY(way) {
        const NewState *now = carry(way);
        assert_true(tw_tick(carried) == 3 && tw_scene_ticks(carried) == 2 &&
                    tw_process_alive(carried, now->chain));
        step(carried, 3);
        assert_true(now->door.x == 5 && now->door.y == 10 && now->heard == 5);
        assert_near(((NewCell *)tw_state_at(carried, now->cells))[9].heat, 50, 0);
        assert_near(tw_sim_loop_at(carried, 0).sound.volume, 0.75, 0);
        step(carried, 6);
        assert_int_equal(now->spawned, 12);
    }
}

TEST(sound_requests_and_the_generator_are_kept) {
    play(1);
    EACH_WAY(way) {
        const NewState *now = carry(way);
        assert_string_equal(tw_sim_loop_at(carried, 1).sound.path, "wind.ogg");
        assert_string_equal(tw_kept_text(carried, now->menu.internal.notice), "Buy");
        assert_true(tw_bus_volume(carried, TW_BUS_MUSIC) == 0.25f &&
                    tw_cursor_wish_of(carried, 0).shape == TW_CURSOR_HIDDEN);
        assert_string_equal(tw_cursor_wish_of(carried, 1).picture.path, "sight.png");
        assert_memory_equal(tw_rng(carried), tw_rng(old), sizeof(tw_random));
        assert_memory_equal(&carried->engine->requests, &old->engine->requests, sizeof(tw_request_state));
    }
}

TEST(held_actions_follow_their_names_and_a_slot_leaves_input_alone) {
    play(1);
    EACH_WAY(way) {
        carry(way);
        assert_int_equal(tw_down(carried, 0, "dash"), way == LIVE);
        assert_int_equal(tw_sim_steps(carried), way == LIVE ? 3 : 0);
        assert_true(tw_down(carried, 1, "dash") && !tw_down(carried, 0, "wave") &&
                    !tw_down(carried, 1, "wave"));
    }
    describe_old(&after);
    after.game.actions = (tw_action_table)TW_TABLE(new_actions);
    carry(LIVE);
    assert_true(tw_down(carried, 0, "dash") && tw_down(carried, 1, "dash") && !tw_down(carried, 0, "wave"));
}

TEST(a_scene_that_has_gone_is_left_with_all_that_was_its_own) {
    play(1);
    after.game.scenes.count = 1;
    EACH_WAY(way) {
        const NewState *now = carry(way);
        assert_true(tw_sim_scene_depth(carried) == 1 && tw_scene_is(carried, "cave") && now->cells == 0);
        assert_contains(tw_buffer_text(&report.losses), "@scenes[].level: the game no longer has this scene");
        assert_contains(tw_buffer_text(&report.losses), "cells: names nothing");
        assert_contains(tw_buffer_text(&report.losses), "@processes[]: the field of a tween has gone");
        step(carried, 9);
        assert_true(now->door.y == 20 && now->spawned == 12);
    }
}

TEST(rows_that_have_gone_are_dropped_and_play_goes_on) {
    play(1);
    after.game.processes.count = after.game.listeners.count = after.game.bots.count = 0;
    EACH_WAY(way) {
        const NewState *now = carry(way);
        assert_int_equal(report.loss_count, 3);
        assert_false(tw_is_bot(carried, 1));
        step(carried, 12);
        assert_true(now->door.y == 20 && now->spawned == 0 && now->heard == 0);
    }
}

typedef struct {
    tw_offset bytes;
} Holder;
typedef struct {
    char added[32];
    tw_offset bytes;
} NewHolder;
typedef struct {
    uint32_t bytes;
} Careless;
typedef struct {
    char added[32];
    uint32_t bytes;
} NewCareless;

TEST(bytes_of_unknown_type_are_kept_unless_a_loose_type_has_changed) {
    Holder *state = BEGIN(Holder, NewHolder);
    tw_type changed = *TYPE(NewWave);
    changed.name = "Wave";
    add_root(&before, TW_ROOT_LOOSE, "Wave", "", TYPE(Wave));
    add_root(&after, TW_ROOT_LOOSE, "Wave", "", &changed);
    carry(LIVE);
    state->bytes = tw_typed_take(NULL, old, 24);
    snprintf(tw_state_at(old, state->bytes), 24, "anything");
    EACH_WAY(way) {
        assert_refused(way, "Wave: has changed, and state has bytes of unknown type that may be one");
    }
    describe(&after, TYPE(NewHolder), (tw_game){0});
    add_root(&after, TW_ROOT_LOOSE, "Wave", "", TYPE(Wave));
    EACH_WAY(way) {
        const NewHolder *now = carry(way);
        assert_string_equal(tw_state_at(carried, now->bytes), "anything");
    }
}

TEST(a_piece_that_moves_while_no_offset_names_it_is_reported) {
    describe(&before, TYPE(Careless), (tw_game){.arena_size = 64});
    describe(&after, TYPE(NewCareless), (tw_game){.arena_size = 64});
    Careless *state = start();
    memcpy(state, &(tw_offset){tw_typed_take(NULL, old, 4)}, sizeof *state);
    carry(LIVE);
    assert_contains(tw_buffer_text(&report.losses), "@arena[]: has moved, and no tw_offset names it");
}

TEST(a_piece_of_no_fixed_length_keeps_its_count) {
    Holder *state = BEGIN(Holder, Holder);
    const tw_type open[] = {{"", TW_TYPE_ARRAY, .item = TYPE(Cell)},
                            {"", TW_TYPE_ARRAY, .item = TYPE(NewCell)}};
    add_root(&before, TW_ROOT_SITE, OWN_SITE, "start", &open[0]);
    add_root(&after, TW_ROOT_SITE, OWN_SITE, "start", &open[1]);
    state->bytes = tw_typed_take(OWN_SITE, old, 3 * sizeof(Cell));
    ((Cell *)tw_state_at(old, state->bytes))[2].depth = 9;
    EACH_WAY(way) {
        const Holder *now = carry(way);
        assert_int_equal(((NewCell *)tw_state_at(carried, now->bytes))[2].depth, 9);
        assert_int_equal(pieces_of(carried)[0].size, 3 * sizeof(NewCell));
    }
}

TEST(a_game_with_no_table_is_carried_only_at_the_same_size) {
    BEGIN(Careless, Careless);
    before.game.internal.fields = after.game.internal.fields = NULL;
    ((Careless *)start())->bytes = 5;
    EACH_WAY(way) {
        after.game.state_size = sizeof(Careless);
        assert_int_equal(((Careless *)carry(way))->bytes, 5);
        after.game.state_size = sizeof(NewCareless);
        assert_refused(way, "its size has changed from 4 bytes to 36");
    }
}

TEST(the_old_values_of_a_whole_image_are_read_by_path) {
    const State *state = play(1);
    tw_image image = {0};
    assert_true(tw_image_of_sim(&image, old, &error));
    char process[32];
    snprintf(process, sizeof process, "@processes[%u].speed", state->chain + 2);
    const char *const paths[] = {"@engine.tick", "@scenes[1].timer", "@arena[1][2].depth",
                                 process,        "@events[0].count", "door.y"};
    const double expected[] = {3, 42, 7, 2.5, 5, 4};
    for (int i = 0; i < TW_COUNT(paths); i++) {
        double number;
        assert_true(tw_image_number(&image, paths[i], &number));
        assert_near(number, expected[i], 0);
    }
    tw_image_free(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_same_types_give_the_same_hash_and_the_same_future),
        CASE(a_site_that_only_moves_is_retagged),
        CASE(pieces_are_converted_and_resized_and_offsets_follow_into_them),
        CASE(each_scene_keeps_its_state_and_takes_its_own_pieces_when_it_leaves),
        CASE(tweens_chains_and_events_go_on_under_the_new_types),
        CASE(sound_requests_and_the_generator_are_kept),
        CASE(held_actions_follow_their_names_and_a_slot_leaves_input_alone),
        CASE(a_scene_that_has_gone_is_left_with_all_that_was_its_own),
        CASE(rows_that_have_gone_are_dropped_and_play_goes_on),
        CASE(bytes_of_unknown_type_are_kept_unless_a_loose_type_has_changed),
        CASE(a_piece_that_moves_while_no_offset_names_it_is_reported),
        CASE(a_piece_of_no_fixed_length_keeps_its_count),
        CASE(a_game_with_no_table_is_carried_only_at_the_same_size),
        CASE(the_old_values_of_a_whole_image_are_read_by_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
