/* Strings and refs. */
#include "containers/rig.h"

#include "sim/containers/heap.h"

static const tw_game *game_under_test(void) {
    static const tw_game game = {.state_size = sizeof(State)};
    return &game;
}

TEST(a_copy_of_a_string_is_a_value_of_its_own) {
    State *state = state_now();
    assert_string_equal(tw_string_text(sim, state->text), "");
    tw_string_set(sim, &state->text, "red");
    state->other_text = state->text;
    tw_string_append(sim, &state->text, " fox");
    const uint64_t hash = tw_sim_hash(sim);
    assert_string_equal(tw_string_text(sim, state->other_text), "red");
    assert_int_equal(tw_sim_hash(sim), hash);
    tw_string_append(sim, &state->other_text, " hen");
    step(600);
    assert_string_equal(tw_string_text(sim, state->text), "red fox");
    assert_string_equal(tw_string_text(sim, state->other_text), "red hen");
    assert_int_equal(tw_string_compare(sim, state->text, state->other_text), -1);
    assert_int_equal(tw_string_compare(sim, state->text, (tw_string){0}), 1);
    assert_true(tw_string_equals(sim, state->text, "red fox"));
    assert_false(tw_string_equals(sim, state->text, "red"));
}

TEST(a_string_may_be_made_from_its_own_text) {
    tw_string *text = &state_now()->text;
    tw_string_set(sim, text, "ab");
    for (int i = 0; i < 8; i++) {
        tw_string_append(sim, text, tw_string_text(sim, *text));
    }
    tw_string_format(sim, text, "<%s>", tw_string_text(sim, *text));
    assert_int_equal(tw_string_length(sim, *text), 514);
    tw_string_set(sim, text, tw_string_text(sim, *text) + 509);
    assert_string_equal(tw_string_text(sim, *text), "abab>");
}

TEST(a_part_never_ends_inside_a_character) {
    tw_string *text = &state_now()->text;
    tw_string_set_part(sim, text, "caf\xC3\xA9s", 4);
    assert_string_equal(tw_string_text(sim, *text), "caf");
    tw_string_set_part(sim, text, "caf\xC3\xA9s", 5);
    assert_string_equal(tw_string_text(sim, *text), "caf\xC3\xA9");
    tw_string_set_part(sim, text, "ab", 9);
    assert_string_equal(tw_string_text(sim, *text), "ab");
    tw_string_set_part(sim, text, "ab", -1);
    assert_int_equal(tw_string_length(sim, *text), 0);
}

/* Nothing is collected within a tick, so the room that it took counts every byte that was copied. */
TEST(appending_copies_each_byte_only_a_few_times) {
    for (int i = 0; i < 50000; i++) {
        tw_string_append(sim, &state_now()->text, "x");
    }
    assert_in_range(tw_containers_size(sim), 50000, 4 * 50000);
}

TEST(setting_the_same_text_again_takes_no_room) {
    tw_string_format(sim, &state_now()->text, "Score %d", 7);
    const size_t size = tw_containers_size(sim);
    tw_string_format(sim, &state_now()->text, "Score %d", 7);
    assert_int_equal(tw_containers_size(sim), size);
}

TEST(a_damaged_length_reaches_nothing) {
    tw_string *text = &state_now()->text;
    tw_string_set(sim, text, "abc");
    text->internal_length = 4;
    assert_misuse(assert_string_equal(tw_string_text(sim, *text), ""), "written over");
}

TEST(a_resized_block_keeps_its_bytes_and_its_refs) {
    State *state = state_now();
    const tw_ref ref = state->ref = tw_ref_alloc(sim, 4);
    memcpy(tw_ref_at(sim, ref), "abcd", 4);
    assert_true(tw_ref_resize(sim, ref, 2) && tw_ref_resize(sim, ref, 4) && tw_ref_resize(sim, ref, 3000));
    step(600);
    assert_int_equal(tw_ref_size(sim, ref), 3000);
    assert_memory_equal(tw_ref_at(sim, ref), "ab\0\0\0", 6);
    assert_int_equal((uintptr_t)tw_ref_at(sim, ref) % _Alignof(max_align_t), 0);

    char *before = tw_ref_at(sim, ref);
    assert_true(tw_ref_resize(sim, ref, 9000));
    before[0] = 'x';
    assert_misuse(step(1), "call tw_ref_at again");
}

TEST(a_ref_to_a_freed_block_names_nothing_ever_after) {
    State *state = state_now();
    tw_ref stale = state->ref = tw_ref_alloc(sim, 16);
    tw_ref_free(sim, &state->ref);
    assert_true(tw_ref_equals(state->ref, (tw_ref){0}));
    step(600);
    state->ref = tw_ref_alloc(sim, 16);
    assert_null(tw_ref_at(sim, stale));
    assert_int_equal(tw_ref_size(sim, stale), 0);
    assert_misuse(assert_false(tw_ref_resize(sim, stale, 8)), "was freed");
    assert_misuse(tw_ref_free(sim, &stale), "freed through a copy");
    assert_warns_once(assert_null(tw_ref_at(sim, tw_ref_alloc(sim, SIZE_MAX))), "tw_ref_alloc was refused");
}

TEST(ids_that_go_round_pass_over_those_in_use) {
    const tw_ref first = tw_ref_alloc(sim, 1);
    tw_heap_head_of(sim)->last_id = UINT32_MAX - 1;
    for (size_t size = 2; size < 6; size++) {
        assert_int_equal(tw_ref_size(sim, tw_ref_alloc(sim, size)), size);
    }
    assert_int_equal(tw_ref_size(sim, first), 1);
}

TEST(a_block_keeps_its_site_which_the_hash_does_not_see) {
    tw_sim *other = tw_sim_create(game_under_test(), 5, NULL);
    tw_sim *both[] = {sim, other};
    for (int i = 0; i < 2; i++) {
        tw_typed_ref_alloc("dropped", both[i], 8);
        ((State *)tw_state(both[i]))->ref = tw_typed_ref_alloc(i == 0 ? "here" : "there", both[i], 8);
        for (int tick = 0; tick < 300; tick++) {
            tw_sim_step(both[i]);
        }
    }
    assert_int_equal(tw_sim_hash(sim), tw_sim_hash(other));
    tw_container found;
    assert_true(tw_container_open(sim, &state_now()->ref, TW_FORM_REF, &found));
    assert_int_equal(found.site, tw_site_id("here"));
    assert_int_equal(sim->heap_sites.size, sizeof(tw_id));
    tw_sim_destroy(other);
}

TEST(a_name_is_not_saved_without_what_it_names) {
    Hero hero = {3};
    assert_true(tw_save_bytes(sim, "hero", &hero, sizeof hero));
    tw_string_set(sim, &hero.name, "Ada");
    assert_misuse(assert_false(tw_save_bytes(sim, "hero", &hero, sizeof hero)), "save it to a slot");
    assert_misuse(tw_write_user_file(sim, "hero.bin", &hero, sizeof hero), "save it to a slot");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIGGED(a_copy_of_a_string_is_a_value_of_its_own),
        RIGGED(a_string_may_be_made_from_its_own_text),
        RIGGED(a_part_never_ends_inside_a_character),
        RIGGED(appending_copies_each_byte_only_a_few_times),
        RIGGED(setting_the_same_text_again_takes_no_room),
        RIGGED(a_damaged_length_reaches_nothing),
        RIGGED(a_resized_block_keeps_its_bytes_and_its_refs),
        RIGGED(a_ref_to_a_freed_block_names_nothing_ever_after),
        RIGGED(ids_that_go_round_pass_over_those_in_use),
        RIGGED(a_block_keeps_its_site_which_the_hash_does_not_see),
        RIGGED(a_name_is_not_saved_without_what_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
