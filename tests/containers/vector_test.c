#include "containers/rig.h"

static const tw_game *game_under_test(void) {
    static const tw_game game = {.state_size = sizeof(State)};
    return &game;
}

TEST(a_zeroed_vector_is_empty_and_takes_no_room) {
    Numbers *numbers = &state_now()->numbers;
    assert_int_equal(tw_vector_count(sim, numbers), 0);
    assert_null(tw_vector_items(sim, numbers));
    assert_false(tw_vector_pop(sim, numbers, NULL));
    tw_vector_clear(sim, numbers);
    tw_vector_free(sim, numbers);
    assert_string_equal(printed(numbers), "");
    assert_int_equal(tw_containers_size(sim), 0);
}

TEST(each_change_leaves_the_order_that_it_promises) {
    Numbers *numbers = &state_now()->numbers;
    add_range(numbers, 0, 10);
    *tw_vector_insert(sim, numbers, 2) = 20;
    assert_string_equal(printed(numbers), "0 1 20 2 3 4 5 6 7 8 9");
    tw_vector_remove(sim, numbers, tw_vector_at(sim, numbers, 1));
    tw_vector_swap_remove(sim, numbers, tw_vector_at(sim, numbers, 0));
    assert_string_equal(printed(numbers), "9 20 2 3 4 5 6 7 8");
    int32_t last = 0;
    assert_true(tw_vector_pop(sim, numbers, &last));
    assert_int_equal(last, 8);
    assert_true(tw_vector_resize(sim, numbers, 2) && tw_vector_resize(sim, numbers, 4));
    assert_string_equal(printed(numbers), "9 20 0 0");
    assert_int_equal(tw_vector_index(sim, numbers, tw_vector_at(sim, numbers, 3)), 3);
    assert_int_equal(tw_vector_index(sim, numbers, &last), -1);
}

TEST(what_is_out_of_range_is_refused) {
    Numbers *numbers = &state_now()->numbers;
    add_range(numbers, 0, 3);
    assert_misuse(assert_null(tw_vector_at(sim, numbers, 3)), "no item 3 in a vector of 3");
    assert_misuse(assert_null(tw_vector_at(sim, numbers, -1)), "no item -1");
    assert_misuse(assert_null(tw_vector_insert(sim, numbers, 4)), "no place 4");
    assert_misuse(assert_false(tw_vector_resize(sim, numbers, -2)), "-2 items");
    assert_misuse(tw_vector_remove(sim, numbers, tw_vector_at(sim, numbers, 2) + 1), "not in this vector");
    assert_warns_once(assert_false(tw_vector_resize(sim, numbers, INT32_MAX)), "512 MiB");
    assert_string_equal(printed(numbers), "0 1 2");
}

TEST(a_pointer_outlasts_any_growth_in_its_tick) {
    Numbers *numbers = &state_now()->numbers;
    int32_t *first = tw_vector_add(sim, numbers);
    add_range(numbers, 1, 5000);
    *first = 77;
    assert_ptr_equal(tw_vector_at(sim, numbers, 0), first);
    step(1);
    assert_int_equal(tw_vector_items(sim, numbers)[0], 77);
    assert_int_equal(tw_vector_items(sim, numbers)[4999], 4999);
}

TEST(a_container_in_an_item_can_be_used_while_its_owner_grows) {
    State *state = state_now();
    Hero *hero = tw_vector_add(sim, &state->heroes);
    for (int i = 0; i < 100; i++) {
        tw_vector_add(sim, &state->heroes);
    }
    add_range(&hero->scars, 1, 4);
    tw_string_set(sim, &hero->name, "Ada");
    step(600);
    hero = tw_vector_at(sim, &state->heroes, 0);
    assert_string_equal(printed(&hero->scars), "1 2 3");
    assert_string_equal(tw_string_text(sim, hero->name), "Ada");
}

TEST(a_write_that_asking_for_the_array_would_lose_is_reported) {
    Numbers *numbers = &state_now()->numbers;
    int32_t *first = tw_vector_add(sim, numbers);
    add_range(numbers, 1, 9);
    assert_int_equal(tw_vector_items(sim, numbers)[8], 8);
    *first = 5;
    assert_misuse(step(1), "was lost");
}

TEST(a_loop_may_add_and_swap_remove_as_rocks_break) {
    Numbers *numbers = &state_now()->numbers;
    add_range(numbers, 1, 5);
    int visited = 0;
    TW_VECTOR_EACH (int32_t, number, sim, numbers) {
        visited = visited * 10 + *number;
        if (*number == 2) {
            add_range(numbers, 8, 10);
        }
        *number += 10;
        if (*number <= 12) {
            tw_vector_swap_remove(sim, numbers, number);
        }
    }
    assert_int_equal(visited, 1423);
    assert_string_equal(printed(numbers), "14 9 13 8");
}

TEST(nested_loops_each_visit_what_remains_once) {
    Numbers *numbers = &state_now()->numbers;
    add_range(numbers, 2, 30);
    TW_VECTOR_EACH (const int32_t, number, sim, numbers) {
        const int32_t prime = *number;
        *tw_vector_add(sim, &state_now()->others) = prime;
        TW_VECTOR_EACH (const int32_t, multiple, sim, numbers) {
            if (*multiple % prime == 0) {
                tw_vector_remove(sim, numbers, multiple);
            }
        }
    }
    assert_string_equal(printed(&state_now()->others), "2 3 5 7 11 13 17 19 23 29");
    assert_int_equal(tw_vector_count(sim, numbers), 0);
}

TEST(a_loop_steps_over_what_it_inserts_and_ends_with_its_vector) {
    Numbers *numbers = &state_now()->numbers;
    add_range(numbers, 1, 4);
    TW_VECTOR_EACH (const int32_t, number, sim, numbers) {
        const int32_t twin = *number * 10;
        *tw_vector_insert(sim, numbers, tw_vector_index(sim, numbers, number) + 1) = twin;
    }
    assert_string_equal(printed(numbers), "1 10 2 20 3 30");
    int visits = 0;
    TW_VECTOR_EACH (const int32_t, number, sim, numbers) {
        visits++;
        tw_vector_free(sim, numbers);
    }
    assert_int_equal(visits, 1);
}

static void swap_remove_behind(Numbers *numbers) {
    TW_VECTOR_EACH (const int32_t, number, sim, numbers) {
        if (*number == 1) {
            tw_vector_swap_remove(sim, numbers, tw_vector_at(sim, numbers, 0));
        }
    }
}

TEST(a_swap_that_would_hide_an_item_from_a_loop_is_reported) {
    add_range(&state_now()->numbers, 0, 4);
    assert_misuse(swap_remove_behind(&state_now()->numbers), "use tw_vector_remove");
}

static int by_last_digit(const void *a, const void *b, void *unused) {
    (void)unused;
    return *(const int32_t *)a % 10 - *(const int32_t *)b % 10;
}

TEST(sorting_keeps_equal_items_in_order) {
    static const int32_t given[] = {13, 21, 3, 42, 11, 50, 1, 32};
    Numbers *numbers = &state_now()->numbers;
    for (int i = 0; i < TW_COUNT(given); i++) {
        *tw_vector_add(sim, numbers) = given[i];
    }
    assert_true(tw_vector_sort(sim, numbers, by_last_digit, NULL));
    assert_string_equal(printed(numbers), "50 21 11 1 42 32 13 3");
}

TEST(assignment_shares_the_items_and_a_copy_does_not) {
    State *state = state_now();
    add_range(&state->numbers, 0, 2);
    Numbers alias = state->numbers;
    assert_true(tw_vector_copy(sim, &state->others, &state->numbers));
    add_range(&alias, 2, 6);
    assert_string_equal(printed(&state->numbers), "0 1 2 3 4 5");
    assert_string_equal(printed(&state->others), "0 1");
}

TEST(a_stale_damaged_or_foreign_name_is_reported_and_acts_as_empty) {
    State *state = state_now();
    add_range(&state->numbers, 0, 3);
    Numbers stale = state->numbers;
    tw_vector_free(sim, &state->numbers);
    step(600);
    add_range(&state->numbers, 5, 7);
    assert_misuse(assert_int_equal(tw_vector_count(sim, &stale), 0), "freed through a copy");
    assert_misuse(assert_non_null(tw_vector_add(sim, &stale)), "freed through a copy");
    assert_string_equal(printed(&state->numbers), "5 6");

    memcpy(&state->heroes, &state->numbers, sizeof state->heroes);
    assert_misuse(assert_int_equal(tw_vector_count(sim, &state->heroes), 0), "items of 4 bytes");
    memcpy(&state->cells, &state->numbers, sizeof state->cells);
    assert_misuse(assert_null(tw_dictionary_get(sim, &state->cells, {0, 0})), "written over");
    memset(&state->others, 0xFF, sizeof state->others);
    assert_misuse(assert_null(tw_vector_items(sim, &state->others)), "written over");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIGGED(a_zeroed_vector_is_empty_and_takes_no_room),
        RIGGED(each_change_leaves_the_order_that_it_promises),
        RIGGED(what_is_out_of_range_is_refused),
        RIGGED(a_pointer_outlasts_any_growth_in_its_tick),
        RIGGED(a_container_in_an_item_can_be_used_while_its_owner_grows),
        RIGGED(a_write_that_asking_for_the_array_would_lose_is_reported),
        RIGGED(a_loop_may_add_and_swap_remove_as_rocks_break),
        RIGGED(nested_loops_each_visit_what_remains_once),
        RIGGED(a_loop_steps_over_what_it_inserts_and_ends_with_its_vector),
        RIGGED(a_swap_that_would_hide_an_item_from_a_loop_is_reported),
        RIGGED(sorting_keeps_equal_items_in_order),
        RIGGED(assignment_shares_the_items_and_a_copy_does_not),
        RIGGED(a_stale_damaged_or_foreign_name_is_reported_and_acts_as_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
