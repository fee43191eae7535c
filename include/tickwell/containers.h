/* Containers that grow, and live in state: a vector, a dictionary, a string, and a heap of plain bytes.
 * Zeroed, each is empty and ready. They hold no pointers, so they rewind and replay like the rest of state.
 *
 *     typedef struct { tw_string name; TW_VECTOR(Quest) quests; TW_DICTIONARY(tw_string, int) bag; } State;
 *
 *     tw_string_format(sim, &state->name, "Knight %d", player + 1);
 *     *tw_vector_add(sim, &state->quests) = (Quest){.reward = 50};
 *     *tw_dictionary_put(sim, &state->bag, "arrow") += 10;
 *     TW_VECTOR_EACH(Quest, quest, sim, &state->quests) {
 *         if (quest->is_done) tw_vector_remove(sim, &state->quests, quest);
 *     }
 *
 * Nothing has to be freed: what state no longer names is collected between ticks. Items and a grid's cells
 * may hold containers. A library's heap may not, since the collector does not look there.
 *
 * A pointer to an item lasts until the tick ends, however much is added meanwhile. Never keep one in state.
 * Copying a string copies its text. Copying any other container gives a second name for the same items.
 *
 * Calls that only read also work in `draw`, through tw_sim_of, and there give const pointers. A call that
 * finds no room warns, changes nothing, and gives NULL or false. docs/containers.md has more. */
#ifndef TICKWELL_CONTAINERS_H
#define TICKWELL_CONTAINERS_H

#include <tickwell/internal/container_calls.h>
#include <tickwell/internal/sites.h>

TW_BEGIN_DECLS

/** A list that grows, and keeps its order. Give it a typedef to pass it to a function. */
#define TW_VECTOR(Item)          \
    union {                      \
        tw_vector_head internal; \
        Item *item TW_TYPE_ONLY; \
    }

#define tw_vector_count(sim, vector) tw_untyped_count((sim), TW_VECTOR_OF(vector))

/** The item at `index`. One that is out of range stops a debug build, and gives NULL in any other. */
#define tw_vector_at(sim, vector, index) \
    TW_READ_ITEM(sim, vector, tw_untyped_vector_at((sim), TW_VECTOR_OF(vector), (index)))

/** Returns a zeroed item at the end. */
#define tw_vector_add(sim, vector) TW_ITEM(vector, tw_untyped_vector_add((sim), TW_EDIT_VECTOR(vector)))

/** Returns a zeroed item at `index`, which may be the count. Those from there on move up by one. */
#define tw_vector_insert(sim, vector, index) \
    TW_ITEM(vector, tw_untyped_vector_insert((sim), TW_EDIT_VECTOR(vector), (index)))

/** Takes a pointer to an item. Those after it move down by one, which takes time by their number. */
#define tw_vector_remove(sim, vector, pointer) \
    tw_untyped_vector_remove((sim), TW_EDIT_VECTOR(vector), (pointer))

/** Moves the last item into the place of the one that it removes, which is quick. */
#define tw_vector_swap_remove(sim, vector, pointer) \
    tw_untyped_vector_swap_remove((sim), TW_EDIT_VECTOR(vector), (pointer))

/** Removes the last item, and copies it to `*last` unless that is NULL. False if the vector is empty. */
#define tw_vector_pop(sim, vector, last) \
    tw_untyped_vector_pop((sim), TW_EDIT_VECTOR(vector), 1 ? (last) : (vector)->item)

/** Removes items from the end, or adds zeroed ones. */
#define tw_vector_resize(sim, vector, count) tw_untyped_vector_resize((sim), TW_EDIT_VECTOR(vector), (count))
#define tw_vector_clear(sim, vector) ((void)tw_vector_resize(sim, vector, 0))

/** The index of the item that `pointer` points at, or -1 if it is none of this vector's. */
#define tw_vector_index(sim, vector, pointer) tw_untyped_vector_index((sim), TW_VECTOR_OF(vector), (pointer))

/** All the items as one array, or NULL if there are none. If the vector has grown in this tick they are moved
 * to make one, and a write through an earlier pointer is then reported as a mistake. */
#define tw_vector_items(sim, vector) \
    TW_READ_ITEM(sim, vector, tw_untyped_vector_items((sim), TW_VECTOR_OF(vector)))

/** As tw_sort, so equal items keep their order, but each item goes on being smoothed. */
#define tw_vector_sort(sim, vector, compare, user) \
    tw_untyped_vector_sort((sim), TW_EDIT_VECTOR(vector), (compare), (user))

/** Makes `vector` a new one with the items of `source`. Containers inside the items are not copied. */
#define tw_vector_copy(sim, vector, source) \
    tw_untyped_copy((sim), TW_EDIT_VECTOR(vector), TW_SOURCE(vector, source))

/** Gives its memory back without waiting for the collector, and leaves it empty and ready. Using another name
 * for the same items is then reported as a mistake. */
#define tw_vector_free(sim, vector) tw_untyped_free((sim), TW_EDIT_VECTOR(vector))

/** Visits the items from first to last. The body may add, insert and remove any, and swap-remove the current
 * one. Items that it adds at the end are not visited. `Item` may be const. */
#define TW_VECTOR_EACH(Item, name, sim, vector) TW_EACH(Item, name, sim, vector, TW_VECTOR_OF(vector))

/** Items that are found by a key. Keys are compared byte for byte, so `Key` must have no padding. If it is
 * tw_string, the calls take and give keys as `const char *`, and compare their text. */
#define TW_DICTIONARY(Key, Item)     \
    union {                          \
        tw_dictionary_head internal; \
        Key *key TW_TYPE_ONLY;       \
        Item *item TW_TYPE_ONLY;     \
    }

#define tw_dictionary_count(sim, dictionary) tw_untyped_count((sim), TW_DICTIONARY_OF(dictionary))

/** The item of the key that is its last argument, or NULL if there is none. */
#define tw_dictionary_get(sim, dictionary, ...) \
    TW_READ_ITEM(                               \
        sim, dictionary,                        \
        tw_untyped_dictionary_get((sim), TW_DICTIONARY_OF(dictionary), TW_KEY(dictionary, __VA_ARGS__)))

/** The same, but if there is none it adds a zeroed one. */
#define tw_dictionary_put(sim, dictionary, ...)                                          \
    TW_ITEM(dictionary, tw_untyped_dictionary_put((sim), TW_EDIT_DICTIONARY(dictionary), \
                                                  TW_KEY(dictionary, __VA_ARGS__)))

/** False if it did not have the key. No other item moves. */
#define tw_dictionary_remove(sim, dictionary, ...) \
    tw_untyped_dictionary_remove((sim), TW_EDIT_DICTIONARY(dictionary), TW_KEY(dictionary, __VA_ARGS__))

/** The key of the item that `pointer` points at. */
#define tw_dictionary_key(sim, dictionary, pointer)                                                        \
    (*(TW_KEY_TYPE(dictionary) *)tw_untyped_dictionary_key((sim), TW_DICTIONARY_OF(dictionary), (pointer), \
                                                           TW_ROOM_FOR_KEY(dictionary)))

#define tw_dictionary_clear(sim, dictionary) \
    tw_untyped_dictionary_clear((sim), TW_EDIT_DICTIONARY(dictionary))

/** As tw_vector_copy and tw_vector_free. */
#define tw_dictionary_copy(sim, dictionary, source) \
    tw_untyped_copy((sim), TW_EDIT_DICTIONARY(dictionary), TW_SOURCE(dictionary, source))
#define tw_dictionary_free(sim, dictionary) tw_untyped_free((sim), TW_EDIT_DICTIONARY(dictionary))

/** Visits the items in the order in which their keys were added. The body may put and remove any key, and
 * those that it adds are not visited. `Item` may be const. */
#define TW_DICTIONARY_EACH(Item, name, sim, dictionary) \
    TW_EACH(Item, name, sim, dictionary, TW_DICTIONARY_OF(dictionary))

/** Text of any length. It is a value: assign it, or zero it, as you would a number. Its fields are internal.
 */
typedef struct tw_string {
    tw_heap_name internal;
    uint32_t internal_length;
} tw_string;

/** Never NULL. It lasts until the tick ends, but may grow if the string is appended to. */
const char *tw_string_text(const tw_sim *sim, tw_string string);
/** In bytes. */
int tw_string_length(const tw_sim *sim, tw_string string);
bool tw_string_equals(const tw_sim *sim, tw_string string, const char *text);
/** Below, at or above zero, as `strcmp` is. */
int tw_string_compare(const tw_sim *sim, tw_string a, tw_string b);

/** NULL is the empty text. In each of these calls the text may be the string's own. */
bool tw_string_set(tw_sim *sim, tw_string *string, const char *text);
/** Takes at most `length` bytes of `text`, and never part of a UTF-8 character. */
bool tw_string_set_part(tw_sim *sim, tw_string *string, const char *text, int length);
bool tw_string_format(tw_sim *sim, tw_string *string, const char *format, ...) TW_PRINTF(3, 4);
/** These take time by what they add, and not by what is there. */
bool tw_string_append(tw_sim *sim, tw_string *string, const char *text);
bool tw_string_append_format(tw_sim *sim, tw_string *string, const char *format, ...) TW_PRINTF(3, 4);

/** Names a block of the heap, as a pointer would, for trees and graphs. Zeroed, it names none. */
typedef struct tw_ref tw_ref;

/** `tw_ref_alloc(sim, size)` returns a block of zeroed bytes, or none. Write the size with `sizeof`, from
 * which the build learns the block's type. */
#define tw_ref_alloc(...) tw_typed_ref_alloc(TW_SITE(#__VA_ARGS__), __VA_ARGS__)
/** `tw_ref_resize(sim, ref, size)` zeroes what the block gains. Every ref to it stays good, but its bytes
 * may move, and a write through an earlier pointer is then reported as a mistake. */
#define tw_ref_resize(...) tw_typed_ref_resize(TW_SITE(#__VA_ARGS__), __VA_ARGS__)
/** Frees the block without waiting for the collector, and zeroes `*ref`. None is ignored. */
void tw_ref_free(tw_sim *sim, tw_ref *ref);
/** The block's bytes, or NULL if `ref` is none or its block was freed. */
#define tw_ref_at(sim, ref) ((TW_READ_TYPE(sim, void))tw_untyped_ref_at((sim), (ref)))
/** Zero where tw_ref_at is NULL. */
size_t tw_ref_size(const tw_sim *sim, tw_ref ref);
/** Whether the two name the same block, or both none. */
bool tw_ref_equals(tw_ref a, tw_ref b);

/** How many bytes of state all containers take now, with their spare room and what waits to be collected. */
size_t tw_containers_size(const tw_sim *sim);

TW_END_DECLS

#endif
