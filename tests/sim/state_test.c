#include "sim/rig.h"

#include "draw/gfx.h"
#include "sim/private.h"
#include "support/effects.h"

typedef struct Body {
    tw_vec2 position;
} Body;

typedef struct State {
    Body walker, jumper;
    TW_POOL(Body, 1) pool;
    uint32_t dice;
    char heard[8];
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->walker.position.x += 10;
    state->jumper.position.x += 10;
    tw_snap(sim, &state->jumper);
    tw_pool_clear(&state->pool);
    Body *spawned = tw_pool_take(sim, &state->pool);
    spawned->position = state->walker.position;
    state->dice = tw_random_bits(tw_rng(sim));
    const tw_message *message;
    for (int i = 0; (message = tw_message_at(sim, i)) != NULL; i++) {
        if (message->name == tw_id_of("letter")) {
            state->heard[strlen(state->heard)] = *(const char *)message->data;
        }
    }
}

static const tw_option options[] = {{"lives", TW_OPTION_INT, "3", .low = 1, .high = 9},
                                    {"mode", .choices = "easy|Hard"},
                                    {"volume", .initial = "0.5"}};

static const tw_game game = {
    .update = update, .options = TW_TABLE(options), .save_size = 64, .state_size = sizeof(State)};

static const tw_game *game_under_test(void) {
    return &game;
}

TEST(simulations_in_one_process_agree_only_if_their_seeds_do) {
    tw_sim *same = tw_sim_create(&game, 5, NULL);
    tw_sim *other = tw_sim_create(&game, 6, NULL);
    for (int i = 0; i < 10; i++) {
        tw_sim_step(sim);
        tw_sim_step(other);
        tw_sim_step(same);
    }
    assert_int_equal(tw_sim_hash(same), tw_sim_hash(sim));
    assert_int_not_equal(((State *)tw_state(other))->dice, ((State *)tw_state(sim))->dice);
    tw_sim_destroy(same);
    tw_sim_destroy(other);
}

TEST(smoothing_blends_motion_but_not_a_teleport_or_a_spawn) {
    assert_true(tw_sim_keep_history(sim, NULL));
    tw_sim_step(sim);
    tw_sim_step(sim);
    tw_gfx *gfx = tw_gfx_create(tw_game_of(sim), (tw_sheet_source){0}, NULL);
    tw_gfx_begin(gfx, sim, tw_tick(sim), 0.25f);
    const State *state = tw_view(gfx);
    assert_near(tw_smooth(gfx, &state->walker.position).x, 12.5, 0);
    assert_near(tw_smooth(gfx, &state->jumper.position).x, 20, 0);
    assert_near(tw_smooth(gfx, &state->pool.items[0].position).x, 20, 0);
    tw_gfx_destroy(gfx);
    tw_vec2 copy = {0};
    assert_misuse(tw_snap(sim, &copy), "not in state");
}

TEST(messages_are_copied_and_arrive_once_in_order) {
    static char large[50000] = "b";
    char letter = 'a';
    tw_sim_send_message(sim, "letter", &letter, 1);
    letter = 'x';
    tw_sim_send_message(sim, "other", &letter, 1);
    tw_sim_send_message(sim, "letter", large, sizeof large);
    tw_sim_step(sim);
    tw_sim_step(sim);
    assert_string_equal(((State *)tw_state(sim))->heard, "ab");
}

TEST(a_sound_is_an_effect_and_music_is_state) {
    uint64_t silent = tw_sim_hash(sim);
    tw_play_sound(sim, &TW_SOUND("a.wav", .volume = 0));
    assert_int_equal(tw_sim_hash(sim), silent);
    assert_string_equal(effect_at(sim, 0).name, "a.wav");
    assert_true(effect_at(sim, 0).sound.volume == 0 && effect_at(sim, 0).sound.pitch == 1);

    tw_play_music(sim, &TW_SOUND("a.ogg"));
    assert_int_not_equal(tw_sim_hash(sim), silent);
    tw_sim_step(sim);
    assert_int_equal(effect_count(sim), 0);
    tw_play_music(sim, &TW_SOUND("a.ogg", .volume = 0.5f));
    assert_true(sim->engine->loops[0].start_tick == 0 && sim->engine->loops[0].volume == 0.5f);
    tw_play_music(sim, &TW_SOUND("b.ogg"));
    assert_int_equal(sim->engine->loops[0].start_tick, 1);
}

TEST(loops_run_out_and_a_stopped_one_makes_room) {
    char path[] = "0.wav";
    for (int i = 1; i < TW_MAX_LOOPS; i++, path[0]++) {
        assert_true(tw_play_loop(sim, &TW_SOUND(path)));
    }
    assert_warns_once(assert_false(tw_play_loop(sim, &TW_SOUND(path))), "31 loops are on already");
    assert_true(tw_play_loop(sim, &TW_SOUND("0.wav")));
    tw_stop_loop(sim, "3.wav", 0);
    assert_true(tw_play_loop(sim, &TW_SOUND(path)));
}

TEST(instances_of_a_loop_have_their_own_settings_and_stop_together) {
    const tw_loop_state *loops = sim->engine->loops;
    tw_play_loop(sim, &TW_SOUND("car.wav", .pitch = 2));
    tw_play_loop(sim, &TW_SOUND("car.wav", .pitch = 3, .instance = 7));
    tw_play_loop(sim, &TW_SOUND("car.wav", .pitch = 4, .instance = 7));
    assert_true(loops[1].pitch == 2 && loops[2].pitch == 4 && tw_kept_is_empty(loops[3].path));
    tw_stop_loop(sim, "car.wav", 0);
    assert_true(tw_kept_is_empty(loops[1].path) && tw_kept_is_empty(loops[2].path));
}

TEST(a_modal_scene_silences_the_loops_below_it_but_not_its_own_or_the_music) {
    static const tw_scene scenes[] = {{"play"}, {"map"}, {"menu", .modal = true}};
    static const tw_game layered = {.scenes = TW_TABLE(scenes)};
    tw_sim *own = tw_sim_create(&layered, 0, NULL);
    tw_play_music(own, &TW_SOUND("a.ogg"));
    tw_scene_push(own, "map");
    tw_sim_step(own);
    tw_play_loop(own, &TW_SOUND("car.wav"));
    tw_scene_change(own, "menu");
    tw_sim_step(own);
    tw_play_loop(own, &TW_SOUND("hum.wav"));
    assert_true(tw_sim_loop_at(own, 0).sound.volume == 1 && tw_sim_loop_at(own, 1).sound.volume == 0 &&
                tw_sim_loop_at(own, 2).sound.volume == 1);
    tw_scene_change(own, "map");
    tw_sim_step(own);
    assert_true(tw_sim_loop_at(own, 1).sound.volume == 1);
    tw_sim_destroy(own);
}

TEST(saved_values_read_back_and_leave_the_hash_alone) {
    uint64_t empty = tw_sim_hash(sim);
    assert_int_equal(tw_saved_int(sim, "n", -1), -1);
    assert_true(tw_save_int(sim, "n", INT64_C(1) << 40) && tw_save_text(sim, "t", "caf\xC3\xA9"));
    assert_true(tw_save_float(sim, "f", 2.5f) && tw_save_bytes(sim, "b", "xyz", 3));
    assert_int_equal(tw_sim_hash(sim), empty);
    assert_true(tw_saved_int(sim, "n", 0) == INT64_C(1) << 40 && tw_saved_int(sim, "f", 0) == 2);
    assert_true(tw_saved_float(sim, "f", 0) == 2.5f && tw_saved_float(sim, "t", 7) == 7);
    char bytes[3] = "";
    assert_int_equal(tw_saved_bytes(sim, "b", bytes, 2), 3);
    assert_string_equal(bytes, "xy");
    assert_true(tw_save_text(sim, "n", tw_saved_text(sim, "t", NULL)));
    tw_save_remove(sim, "t");
    assert_string_equal(tw_saved_text(sim, "n", NULL), "caf\xC3\xA9");
    assert_null(tw_saved_text(sim, "t", NULL));
}

TEST(options_start_at_their_defaults_and_refuse_what_their_rows_do) {
    assert_int_equal(tw_option_int(sim, "lives"), 3);
    assert_true(tw_option_bool(sim, "vsync") && !tw_option_bool(sim, "fullscreen"));
    assert_true(tw_option_float(sim, "volume") == 0.5f);
    assert_false(tw_set_option_int(sim, "lives", 10) || tw_set_option_float(sim, "lives", 2.5f));
    assert_false(tw_set_option_text(sim, "mode", "harder") || tw_set_option_float(sim, "volume", 2));
    assert_true(tw_set_option_text(sim, "mode", " HARD ") && tw_set_option_float(sim, "volume", 0.3f));
    assert_string_equal(tw_option_text(sim, "mode"), "Hard");
    assert_string_equal(tw_option_text(sim, "volume"), "0.3");
    assert_misuse(tw_option_bool(sim, "vsinc"), "tw_option_bool: there is no option \"vsinc\"");

    static const tw_option wrong[] = {{"lives", TW_OPTION_INT, "many"}};
    tw_error error;
    assert_null(tw_sim_create(&(tw_game){.options = TW_TABLE(wrong)}, 0, &error));
    assert_contains(error.message, "\"lives\" has a wrong .initial");
}

TEST(a_key_may_be_text_from_the_save_itself) {
    assert_true(tw_save_int(sim, "b", 1) && tw_save_text(sim, "slot", "b") &&
                tw_save_text(sim, "z", "and so on"));
    assert_true(tw_save_int(sim, tw_saved_text(sim, "slot", NULL), 2));
    assert_int_equal(tw_saved_int(sim, "b", 0), 2);
}

TEST(names_that_the_options_file_would_confuse_are_refused) {
    static const tw_option rows[] = {{"Volume"}};
    static const tw_action actions[] = {{"Left", {TW_KEY_J}}};
    tw_error error;
    assert_null(tw_sim_create(&(tw_game){.options = TW_TABLE(rows)}, 0, &error));
    assert_contains(error.message, "\"volume\" and \"Volume\"");
    assert_null(tw_sim_create(&(tw_game){.actions = TW_TABLE(actions)}, 0, &error));
    assert_contains(error.message, "\"bind left\" and \"bind Left\"");
}

TEST(a_number_with_choices_takes_only_those) {
    static const tw_option rows[] = {{"rate", TW_OPTION_INT, .choices = "30|60"}};
    tw_sim *own = tw_sim_create(&(tw_game){.options = TW_TABLE(rows)}, 0, NULL);
    assert_int_equal(tw_option_int(own, "rate"), 30);
    assert_false(tw_set_option_int(own, "rate", 45));
    assert_true(tw_set_option_text(own, "rate", "60,0"));
    assert_int_equal(tw_option_int(own, "rate"), 60);
    tw_sim_destroy(own);
}

TEST(a_flood_of_messages_arrives_whole_and_in_order) {
    enum { FLOOD = 50000 };
    for (int32_t i = 0; i < FLOOD; i++) {
        assert_true(tw_sim_send_message(sim, "number", &i, sizeof i));
    }
    for (int32_t i = 0; i < FLOOD; i++) {
        assert_int_equal(*(const int32_t *)tw_frame_message(tw_sim_inbox(sim), i)->data, i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(simulations_in_one_process_agree_only_if_their_seeds_do, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(smoothing_blends_motion_but_not_a_teleport_or_a_spawn, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(messages_are_copied_and_arrive_once_in_order, create, destroy),
        cmocka_unit_test_setup_teardown(a_sound_is_an_effect_and_music_is_state, create, destroy),
        cmocka_unit_test_setup_teardown(loops_run_out_and_a_stopped_one_makes_room, create, destroy),
        cmocka_unit_test_setup_teardown(instances_of_a_loop_have_their_own_settings_and_stop_together, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(
            a_modal_scene_silences_the_loops_below_it_but_not_its_own_or_the_music, create, destroy),
        cmocka_unit_test_setup_teardown(saved_values_read_back_and_leave_the_hash_alone, create, destroy),
        cmocka_unit_test_setup_teardown(options_start_at_their_defaults_and_refuse_what_their_rows_do, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_key_may_be_text_from_the_save_itself, create, destroy),
        cmocka_unit_test_setup_teardown(names_that_the_options_file_would_confuse_are_refused, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_number_with_choices_takes_only_those, create, destroy),
        cmocka_unit_test_setup_teardown(a_flood_of_messages_arrives_whole_and_in_order, create, destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
