#include "containers/model.h"

#include <stdio.h>
#include <string.h>

enum { SHELVES = 3, MOST = 150, KEYS = 200, CHANGES_IN_A_TICK = 12 };

/* An odd size, so that no row is aligned. */
typedef struct Item {
    uint8_t bytes[7];
} Item;

typedef struct Shelf {
    TW_VECTOR(Item) items;
    TW_DICTIONARY(int16_t, int32_t) by_number;
    TW_DICTIONARY(tw_string, int32_t) by_text;
    tw_string text;
    tw_ref ref;
} Shelf;

typedef struct Plain {
    int32_t item_count, key_count, byte_count;
    int32_t keys[KEYS], values[KEYS];
    char text[MOST + 10];
    uint8_t bytes[MOST];
    Item items[MOST];
} Plain;

typedef struct State {
    TW_VECTOR(Shelf) shelves;
    Plain plain[SHELVES];
} State;

static int below(tw_sim *sim, int end) {
    return tw_random_int(tw_rng(sim), 0, end - 1);
}

/* It swings, so that containers fill up and then stay nearly empty for long enough to shrink. */
static bool should_add(tw_sim *sim) {
    return below(sim, 10) < (tw_tick(sim) % 1000 < 300 ? 8 : 1);
}

static int by_first_byte(const void *a, const void *b, void *unused) {
    (void)unused;
    return *(const uint8_t *)a - *(const uint8_t *)b;
}

static void add_item(tw_sim *sim, Shelf *shelf, Plain *plain) {
    const int index = below(sim, 2) == 0 ? plain->item_count : below(sim, plain->item_count + 1);
    Item *item = index == plain->item_count ? tw_vector_add(sim, &shelf->items)
                                            : tw_vector_insert(sim, &shelf->items, index);
    if (item != NULL) {
        assert_memory_equal(item, &(Item){0}, sizeof *item);
        memset(item, below(sim, 256), sizeof *item);
        memmove(plain->items + index + 1, plain->items + index,
                (size_t)(plain->item_count++ - index) * sizeof *item);
        plain->items[index] = *item;
    }
}

static void change_items(tw_sim *sim, Shelf *shelf, Plain *plain) {
    if (should_add(sim)) {
        for (int more = below(sim, 6); more > 0 && plain->item_count < MOST; more--) {
            add_item(sim, shelf, plain);
        }
        return;
    }
    if (plain->item_count == 0) {
        return;
    }
    const int index = below(sim, plain->item_count);
    const int choice = below(sim, 20);
    if (choice < 8) {
        tw_vector_remove(sim, &shelf->items, tw_vector_at(sim, &shelf->items, index));
        memmove(plain->items + index, plain->items + index + 1,
                (size_t)(--plain->item_count - index) * sizeof(Item));
    } else if (choice < 16) {
        tw_vector_swap_remove(sim, &shelf->items, tw_vector_at(sim, &shelf->items, index));
        plain->items[index] = plain->items[--plain->item_count];
    } else if (choice == 16 && tw_vector_resize(sim, &shelf->items, index)) {
        plain->item_count = index;
    } else if (choice == 17 && tw_vector_sort(sim, &shelf->items, by_first_byte, NULL)) {
        tw_sort(plain->items, (size_t)plain->item_count, sizeof(Item), by_first_byte, NULL);
    } else if (choice == 18) {
        tw_vector_copy(sim, &shelf->items, &shelf->items);
    } else if (choice == 19) {
        assert_memory_equal(tw_vector_items(sim, &shelf->items), plain->items,
                            (size_t)plain->item_count * sizeof(Item));
    }
}

static const char *text_of(int key) {
    static char text[32];
    snprintf(text, sizeof text, "key %*d", key % 20, key);
    return text;
}

static void put_key(tw_sim *sim, Shelf *shelf, Plain *plain, int key, int row) {
    int32_t *by_number = tw_dictionary_put(sim, &shelf->by_number, (int16_t)key);
    int32_t *by_text = by_number != NULL ? tw_dictionary_put(sim, &shelf->by_text, text_of(key)) : NULL;
    if (by_text == NULL) {
        tw_dictionary_remove(sim, &shelf->by_number, (int16_t)key);
        return;
    }
    assert_int_equal(*by_text, row < plain->key_count ? plain->values[row] : 0);
    plain->key_count += row == plain->key_count;
    plain->keys[row] = key;
    plain->values[row] = *by_number = *by_text = below(sim, 1000);
}

static void change_keys(tw_sim *sim, Shelf *shelf, Plain *plain) {
    const bool adds = should_add(sim);
    const int key =
        adds || plain->key_count == 0 ? below(sim, KEYS) : plain->keys[below(sim, plain->key_count)];
    int row = 0;
    while (row < plain->key_count && plain->keys[row] != key) {
        row++;
    }
    if (adds) {
        put_key(sim, shelf, plain, key, row);
    } else if (below(sim, 100) == 0) {
        tw_dictionary_clear(sim, &shelf->by_number);
        tw_dictionary_free(sim, &shelf->by_text);
        plain->key_count = 0;
    } else {
        assert_int_equal(tw_dictionary_remove(sim, &shelf->by_number, (int16_t)key), row < plain->key_count);
        assert_int_equal(tw_dictionary_remove(sim, &shelf->by_text, text_of(key)), row < plain->key_count);
        plain->key_count -= row < plain->key_count;
        memmove(plain->keys + row, plain->keys + row + 1, (size_t)(plain->key_count - row) * sizeof(int32_t));
        memmove(plain->values + row, plain->values + row + 1,
                (size_t)(plain->key_count - row) * sizeof(int32_t));
    }
}

static void change_text(tw_sim *sim, Shelf *shelf, Plain *plain) {
    State *state = tw_state(sim);
    const int length = (int)strlen(plain->text);
    const int number = below(sim, 1000);
    if (number < 100) {
        shelf->text = tw_vector_at(sim, &state->shelves, number % SHELVES)->text;
        memmove(plain->text, state->plain[number % SHELVES].text, sizeof plain->text);
    } else if (number < 150 || length >= MOST) {
        if (tw_string_set_part(sim, &shelf->text, tw_string_text(sim, shelf->text), length / 2)) {
            plain->text[length / 2] = '\0';
        }
    } else if (tw_string_append_format(sim, &shelf->text, "%d,", number)) {
        snprintf(plain->text + length, sizeof plain->text - (size_t)length, "%d,", number);
    }
}

static void change_bytes(tw_sim *sim, Shelf *shelf, Plain *plain) {
    const int size = 1 + below(sim, should_add(sim) ? MOST : 8);
    if (plain->byte_count == 0) {
        shelf->ref = tw_ref_alloc(sim, (size_t)size);
        plain->byte_count = tw_ref_at(sim, shelf->ref) != NULL ? size : 0;
    } else if (below(sim, 10) == 0) {
        tw_ref_free(sim, &shelf->ref);
        plain->byte_count = 0;
    } else if (tw_ref_resize(sim, shelf->ref, (size_t)size)) {
        plain->byte_count = size;
        plain->bytes[size / 2] = ((uint8_t *)tw_ref_at(sim, shelf->ref))[size / 2] = (uint8_t)size;
    }
    memset(plain->bytes + plain->byte_count, 0, (size_t)(MOST - plain->byte_count));
}

static void update(tw_sim *sim) {
    static void (*const changes[])(tw_sim *, Shelf *, Plain *) = {change_items, change_keys, change_keys,
                                                                  change_text, change_bytes};
    State *state = tw_state(sim);
    for (int i = 0; i < CHANGES_IN_A_TICK && tw_vector_resize(sim, &state->shelves, SHELVES); i++) {
        const int index = below(sim, SHELVES);
        Shelf *shelf = tw_vector_at(sim, &state->shelves, index);
        if (below(sim, 2000) == 0) {
            *shelf = (Shelf){0};
            memset(&state->plain[index], 0, sizeof(Plain));
        }
        changes[below(sim, TW_COUNT(changes))](sim, shelf, &state->plain[index]);
    }
}

static void compare_keys(const tw_sim *sim, const Shelf *shelf, const Plain *plain) {
    assert_int_equal(tw_dictionary_count(sim, &shelf->by_number), plain->key_count);
    assert_int_equal(tw_dictionary_count(sim, &shelf->by_text), plain->key_count);
    int row = 0;
    TW_DICTIONARY_EACH (const int32_t, value, sim, &shelf->by_number) {
        assert_int_equal(tw_dictionary_key(sim, &shelf->by_number, value), plain->keys[row]);
        assert_ptr_equal(tw_dictionary_get(sim, &shelf->by_number, (int16_t)plain->keys[row]), value);
        assert_int_equal(*value, plain->values[row]);
        assert_int_equal(*tw_dictionary_get(sim, &shelf->by_text, text_of(plain->keys[row])), *value);
        row++;
    }
    assert_int_equal(row, plain->key_count);
}

void model_compare(const tw_sim *sim) {
    const State *state = tw_state((tw_sim *)sim);
    const Plain *plain = state->plain;
    TW_VECTOR_EACH (const Shelf, shelf, sim, &state->shelves) {
        assert_int_equal(tw_vector_count(sim, &shelf->items), plain->item_count);
        assert_memory_equal(tw_vector_items(sim, &shelf->items), plain->items,
                            (size_t)plain->item_count * sizeof(Item));
        compare_keys(sim, shelf, plain);
        assert_string_equal(tw_string_text(sim, shelf->text), plain->text);
        assert_int_equal(tw_ref_size(sim, shelf->ref), plain->byte_count);
        assert_memory_equal(tw_ref_at(sim, shelf->ref), plain->bytes, (size_t)plain->byte_count);
        plain++;
    }
}

const tw_game model_game = {.state_size = sizeof(State), .update = update};
