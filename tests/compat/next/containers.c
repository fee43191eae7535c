/* A console program: vectors, dictionaries, strings and refs. */
#include "../0.1/expect.h"

typedef struct {
    TW_VECTOR(int32_t) numbers, other_numbers;
    TW_DICTIONARY(tw_string, int32_t) bag, other_bag;
    tw_string name;
    tw_ref block;
} State;

static int descending(const void *a, const void *b, void *unused) {
    (void)unused;
    return *(const int32_t *)b - *(const int32_t *)a;
}

static void use_vectors(tw_sim *sim, State *state) {
    for (int32_t i = 1; i <= 5; i++) {
        *tw_vector_add(sim, &state->numbers) = i;
    }
    *tw_vector_insert(sim, &state->numbers, 0) = 9;
    tw_vector_remove(sim, &state->numbers, tw_vector_at(sim, &state->numbers, 1));
    tw_vector_swap_remove(sim, &state->numbers, tw_vector_at(sim, &state->numbers, 1));
    int32_t last = 0, digits = 0;
    EXPECT(tw_vector_pop(sim, &state->numbers, &last) && last == 4);
    EXPECT(tw_vector_resize(sim, &state->numbers, 4) &&
           tw_vector_sort(sim, &state->numbers, descending, NULL));
    TW_VECTOR_EACH (const int32_t, number, sim, &state->numbers) {
        digits = digits * 10 + *number;
    }
    EXPECT(digits == 9530 &&
           tw_vector_index(sim, &state->numbers, tw_vector_items(sim, &state->numbers) + 2) == 2);
    EXPECT(tw_vector_copy(sim, &state->other_numbers, &state->numbers));
    tw_vector_clear(sim, &state->numbers);
    EXPECT(tw_vector_count(sim, &state->numbers) == 0 && tw_vector_count(sim, &state->other_numbers) == 4);
    tw_vector_free(sim, &state->other_numbers);
}

static void use_dictionaries(tw_sim *sim, State *state) {
    *tw_dictionary_put(sim, &state->bag, "rope") = 1;
    *tw_dictionary_put(sim, &state->bag, "arrow") += 10;
    EXPECT(tw_dictionary_remove(sim, &state->bag, "rope") &&
           tw_dictionary_get(sim, &state->bag, "rope") == NULL);
    EXPECT(tw_dictionary_copy(sim, &state->other_bag, &state->bag));
    tw_dictionary_clear(sim, &state->bag);
    TW_DICTIONARY_EACH (const int32_t, count, sim, &state->other_bag) {
        EXPECT(*count == 10 && reads(tw_dictionary_key(sim, &state->other_bag, count), "arrow"));
    }
    EXPECT(tw_dictionary_count(sim, &state->bag) == 0 && tw_dictionary_count(sim, &state->other_bag) == 1);
    tw_dictionary_free(sim, &state->other_bag);
}

static void use_strings(tw_sim *sim, State *state) {
    tw_string start = {0};
    EXPECT(tw_string_set(sim, &start, "x") && tw_string_set_part(sim, &start, "Knight", 2));
    EXPECT(tw_string_format(sim, &state->name, "%sight", tw_string_text(sim, start)));
    EXPECT(tw_string_append(sim, &state->name, " ") && tw_string_append_format(sim, &state->name, "%d", 2));
    EXPECT(tw_string_equals(sim, state->name, "Knight 2") && tw_string_length(sim, state->name) == 8);
    EXPECT(tw_string_compare(sim, start, state->name) < 0);
}

static void use_refs(tw_sim *sim, State *state) {
    const tw_ref copy = state->block = tw_ref_alloc(sim, sizeof(int32_t));
    *(int32_t *)tw_ref_at(sim, copy) = 7;
    EXPECT(tw_ref_resize(sim, copy, 3 * sizeof(int32_t)) && tw_ref_size(sim, state->block) == 12);
    EXPECT(*(int32_t *)tw_ref_at(sim, copy) == 7 && tw_ref_equals(copy, state->block));
    tw_ref_free(sim, &state->block);
    EXPECT(tw_ref_at(sim, copy) == NULL);
}

static void start(tw_sim *sim) {
    use_vectors(sim, tw_state(sim));
    use_dictionaries(sim, tw_state(sim));
    use_strings(sim, tw_state(sim));
    use_refs(sim, tw_state(sim));
}

int main(void) {
    const tw_game game = {.start = start, .state_size = sizeof(State)};
    tw_sim *sim = tw_sim_create(&game, 1, NULL);
    tw_sim_step(sim);
    EXPECT(tw_containers_size(sim) > 0 && tw_string_equals(sim, ((State *)tw_state(sim))->name, "Knight 2"));
    tw_sim_destroy(sim);
    puts("passed");
    return 0;
}
