#include "containers/rig.h"

#include "sim/containers/keys.h"

static const tw_game *game_under_test(void) {
    static const tw_game game = {.state_size = sizeof(State)};
    return &game;
}

static const char *names(void) {
    State *state = state_now();
    tw_string all = {0};
    TW_DICTIONARY_EACH (const Hero, hero, sim, &state->by_name) {
        tw_string_append_format(sim, &all, "%s=%d ", tw_dictionary_key(sim, &state->by_name, hero),
                                hero->health);
    }
    return tw_string_text(sim, all);
}

static void put(const char *name, int32_t health) {
    tw_dictionary_put(sim, &state_now()->by_name, name)->health = health;
}

TEST(a_key_finds_its_own_item_and_no_other) {
    State *state = state_now();
    assert_null(tw_dictionary_get(sim, &state->cells, {1, 2}));
    assert_false(tw_dictionary_remove(sim, &state->cells, {1, 2}));
    const Cell cell = {1, 2};
    *tw_dictionary_put(sim, &state->cells, cell) += 5;
    *tw_dictionary_put(sim, &state->cells, (Cell){1, 2}) += 5;
    assert_int_equal(*tw_dictionary_get(sim, &state->cells, cell), 10);
    assert_int_equal(tw_dictionary_key(sim, &state->cells, tw_dictionary_get(sim, &state->cells, cell)).y, 2);
    assert_null(tw_dictionary_get(sim, &state->cells, {2, 1}));
    assert_int_equal(tw_dictionary_count(sim, &state->cells), 1);
    assert_true(tw_dictionary_remove(sim, &state->cells, cell));
    assert_int_equal(*tw_dictionary_put(sim, &state->cells, cell), 0);
}

TEST(text_keys_are_copied_and_compared_by_their_text) {
    char name[] = "Ada";
    put(name, 1);
    name[0] = 'I';
    put(name, 2);
    put("", 3);
    put("Ad", 4);
    put("Ada", 5);
    step(600);
    assert_string_equal(names(), "Ada=5 Ida=2 =3 Ad=4 ");
    assert_int_equal(tw_dictionary_get(sim, &state_now()->by_name, NULL)->health, 3);
}

TEST(a_loop_crosses_a_run_of_removed_keys_in_one_step) {
    State *state = state_now();
    for (int x = 0; x < 100; x++) {
        *tw_dictionary_put(sim, &state->cells, (Cell){x, 0}) = x;
    }
    for (int i = 0; i < 98; i++) {
        assert_true(tw_dictionary_remove(sim, &state->cells, (Cell){1 + i * 33 % 98, 0}));
    }
    assert_int_equal(tw_row_after_holes(tw_heap_find(sim, state->cells.internal.dictionary_name), 1), 99);
    int sum = 0, count = 0;
    TW_DICTIONARY_EACH (const int32_t, x, sim, &state->cells) {
        sum += *x;
        count++;
    }
    assert_true(count == 2 && sum == 99);
}

TEST(a_loop_may_put_and_remove_any_key_and_keeps_the_order_of_adding) {
    State *state = state_now();
    put("a", 1);
    put("b", 2);
    put("c", 3);
    put("d", 4);
    TW_DICTIONARY_EACH (Hero, hero, sim, &state->by_name) {
        if (hero->health == 1) {
            tw_dictionary_remove(sim, &state->by_name, "c");
            put("e", 5);
        } else if (hero->health == 2) {
            tw_dictionary_remove(sim, &state->by_name, tw_dictionary_key(sim, &state->by_name, hero));
            put(tw_dictionary_key(sim, &state->by_name, hero), hero->health);
        }
        hero->health *= 10;
    }
    assert_string_equal(names(), "a=10 d=40 e=5 b=2 ");
    step(1);
    assert_string_equal(names(), "a=10 d=40 e=5 b=2 ");
}

TEST(a_copy_has_the_same_keys_and_goes_its_own_way) {
    State *state = state_now();
    for (int16_t i = 0; i < 9; i++) {
        *tw_dictionary_put(sim, &state->cells, {i, i}) = i;
    }
    tw_dictionary_remove(sim, &state->cells, {4, 4});
    assert_true(tw_dictionary_copy(sim, &state->other_cells, &state->cells));
    tw_dictionary_clear(sim, &state->cells);
    step(1);
    assert_null(tw_dictionary_get(sim, &state->cells, {8, 8}));
    assert_int_equal(tw_dictionary_count(sim, &state->other_cells), 8);
    assert_int_equal(*tw_dictionary_get(sim, &state->other_cells, {8, 8}), 8);
    assert_null(tw_dictionary_get(sim, &state->other_cells, {4, 4}));
}

TEST(a_string_inside_a_key_is_refused) {
    TW_DICTIONARY(Hero, int32_t) scores = {0};
    Hero hero = {0};
    tw_string_set(sim, &hero.name, "Ada");
    assert_misuse(assert_null(tw_dictionary_put(sim, &scores, hero)), "not compared by its text");
}

TEST(a_tool_reads_what_a_game_put) {
    put("a", 1);
    put("b", 2);
    tw_dictionary_remove(sim, &state_now()->by_name, "a");
    tw_container found, key;
    assert_false(tw_container_open(sim, &state_now()->by_name, TW_FORM_VECTOR, &found));
    assert_true(tw_container_open(sim, &state_now()->by_name, TW_FORM_DICTIONARY, &found));
    assert_true(found.count == 1 && found.rows == 2 && found.has_text_keys);
    assert_null(tw_container_item(sim, &found, 0));
    uint32_t row;
    assert_true(tw_container_find_key(sim, &found, (tw_bytes){(const uint8_t *)"bc", 1}, &row));
    assert_memory_equal(tw_container_item(sim, &found, row), &(Hero){2}, sizeof(Hero));
    assert_true(tw_container_open(sim, tw_container_key(&found, row), TW_FORM_STRING, &key));
    assert_true(key.count == 1 && *tw_container_item(sim, &key, 0) == 'b');

    size_t at = 0;
    tw_type_form form;
    assert_true(tw_holder_find((tw_bytes){tw_state(sim), sizeof(State)}, &at, &form));
    assert_true(at == offsetof(State, by_name) && form == TW_FORM_DICTIONARY);
}

TEST(a_game_reads_what_a_tool_made) {
    State *state = state_now();
    tw_container_make(sim, &(tw_container_desc){TW_FORM_DICTIONARY, 1, sizeof(Hero), .has_text_keys = true},
                      &state->by_name);
    for (int i = 0; i < 3; i++) {
        memcpy(tw_container_put(sim, &state->by_name, (tw_bytes){(const uint8_t *)"xyz" + i, 1}), &(Hero){i},
               sizeof(Hero));
    }
    assert_string_equal(names(), "x=0 y=1 z=2 ");
    memcpy(tw_container_make(sim, &(tw_container_desc){TW_FORM_STRING, 2}, &state->text), "hi", 2);
    assert_string_equal(tw_string_text(sim, state->text), "hi");

    add_range(&state->numbers, 0, 3);
    const uint32_t id = tw_holder_id(&state->numbers, TW_FORM_VECTOR);
    tw_container_make(sim, &(tw_container_desc){TW_FORM_VECTOR, 2, sizeof(int32_t), .id = id},
                      &state->others);
    step(1);
    assert_string_equal(printed(&state->numbers), "0 0");
    uint32_t walked = 0;
    tw_container each;
    for (uint32_t cursor = 0; tw_container_next(sim, &cursor, &each);) {
        walked++;
    }
    assert_int_equal(walked, tw_container_total(sim));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIGGED(a_key_finds_its_own_item_and_no_other),
        RIGGED(text_keys_are_copied_and_compared_by_their_text),
        RIGGED(a_loop_crosses_a_run_of_removed_keys_in_one_step),
        RIGGED(a_loop_may_put_and_remove_any_key_and_keeps_the_order_of_adding),
        RIGGED(a_copy_has_the_same_keys_and_goes_its_own_way),
        RIGGED(a_string_inside_a_key_is_refused),
        RIGGED(a_tool_reads_what_a_game_put),
        RIGGED(a_game_reads_what_a_tool_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
