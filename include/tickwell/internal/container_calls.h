/* What the macros of containers.h expand to. A container's own bytes only name a block of the heap, and its
 * pointers are never read: they give the macros the types and sizes. No part of the interface. */
#ifndef TICKWELL_INTERNAL_CONTAINER_CALLS_H
#define TICKWELL_INTERNAL_CONTAINER_CALLS_H

#include <tickwell/core.h>

struct tw_string;

/* A container is then aligned as an int is, whatever the width of a pointer, and brings no padding. */
#ifdef __GNUC__
#define TW_TYPE_ONLY __attribute__((packed))
#else
#define TW_TYPE_ONLY
#endif

#ifdef __cplusplus
extern "C++" {
template <class Key> struct tw_key_traits {
    typedef Key type;
    static const bool is_text = false;
};
template <> struct tw_key_traits<tw_string> {
    typedef const char *type;
    static const bool is_text = true;
};
template <class Item> Item *tw_pointer_for(tw_sim *);
template <class Item> const Item *tw_pointer_for(const tw_sim *);
template <class Key> const Key *tw_address_of(const Key &key) {
    return &key;
}
template <class Key> Key *tw_room_for(Key &&key = Key()) {
    return &key;
}
}
#define TW_READ_TYPE(sim, Item) decltype(tw_pointer_for<Item>(sim))
#define TW_KEY_TYPE(dictionary) typename tw_key_traits<__typeof__(*(dictionary)->key)>::type
#define TW_HAS_TEXT_KEYS(dictionary) tw_key_traits<__typeof__(*(dictionary)->key)>::is_text
#define TW_KEY(dictionary, ...) tw_address_of<TW_KEY_TYPE(dictionary)>(__VA_ARGS__)
#define TW_ROOM_FOR_KEY(dictionary) tw_room_for<TW_KEY_TYPE(dictionary)>()
#else
#define TW_READ_TYPE(sim, Item) \
    __typeof__(_Generic((sim), const tw_sim * : (const Item *)0, default : (Item *)0))
#define TW_KEY_TYPE(dictionary)                                \
    __typeof__(*_Generic((dictionary)->key, struct tw_string * \
                         : (const char **)0, default           \
                         : (dictionary)->key))
#define TW_HAS_TEXT_KEYS(dictionary) _Generic((dictionary)->key, struct tw_string * : true, default : false)
#define TW_KEY(dictionary, ...) ((TW_KEY_TYPE(dictionary)[1]){__VA_ARGS__})
#define TW_ROOM_FOR_KEY(dictionary) ((TW_KEY_TYPE(dictionary)[1]){0})
#endif

#define TW_ITEM(container, call) ((__typeof__(*(container)->item) *)(call))
#define TW_READ_ITEM(sim, container, call) ((TW_READ_TYPE(sim, __typeof__(*(container)->item)))(call))

/* Each of these is two arguments: the container's name, and its shape. */
#define TW_VECTOR_OF(vector) (vector)->internal.vector_name, tw_vector_shape(sizeof(*(vector)->item))
#define TW_EDIT_VECTOR(vector) &TW_VECTOR_OF(vector)
#define TW_DICTIONARY_OF(dictionary)                                                 \
    (dictionary)->internal.dictionary_name,                                          \
        tw_dictionary_shape(sizeof(*(dictionary)->item), sizeof(*(dictionary)->key), \
                            TW_HAS_TEXT_KEYS(dictionary))
#define TW_EDIT_DICTIONARY(dictionary) &TW_DICTIONARY_OF(dictionary)
/* The comparison has the compiler check that the items are of one type. */
#define TW_SOURCE(container, source) ((void)sizeof((container)->item == (source)->item), &(source)->internal)

/* The outer loop runs once. It is there to declare the cursor, and to close it after a `break`. */
#define TW_EACH(Item, name, sim, container, name_and_shape)                                        \
    for (tw_heap_loop name##_loop = tw_heap_loop_open((sim), name_and_shape); name##_loop.is_open; \
         tw_heap_loop_close(&name##_loop))                                                         \
        for (Item * name; (name = TW_READ_ITEM(sim, container, tw_heap_loop_next(&name##_loop))) != NULL;)

TW_BEGIN_DECLS

/* Zeroed, it names no block. */
typedef struct tw_heap_name {
    uint32_t
        mark; /* A constant for each form, by which the collector finds it among bytes of unknown types. */
    uint32_t id;
} tw_heap_name;

typedef struct tw_ref {
    tw_heap_name internal;
} tw_ref;

typedef struct tw_vector_head {
    tw_heap_name vector_name;
} tw_vector_head;

typedef struct tw_dictionary_head {
    tw_heap_name dictionary_name;
} tw_dictionary_head;

/* What a call expects of a block. */
typedef struct tw_heap_shape {
    uint32_t item_size;
    uint16_t key_size;
    uint8_t form; /* A tw_type_form. */
    bool has_text_keys;
} tw_heap_shape;

static inline tw_heap_shape tw_vector_shape(size_t item_size) {
    const tw_heap_shape shape = {(uint32_t)item_size, 0, 8, false};
    return shape;
}

/* A key that is too large has no size, for which it is refused. */
static inline tw_heap_shape tw_dictionary_shape(size_t item_size, size_t key_size, bool has_text_keys) {
    const tw_heap_shape shape = {(uint32_t)item_size, (uint16_t)(key_size <= UINT16_MAX ? key_size : 0), 9,
                                 has_text_keys};
    return shape;
}

typedef struct tw_heap_loop {
    const tw_sim *sim;
    uint32_t id;
    uint32_t next, end; /* The rows that are yet to be visited. */
    size_t shifts_seen;
    bool is_open;
} tw_heap_loop;

tw_heap_loop tw_heap_loop_open(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape);
void *tw_heap_loop_next(tw_heap_loop *loop);
void tw_heap_loop_close(tw_heap_loop *loop);

int tw_untyped_count(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape);
bool tw_untyped_copy(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, const void *source);
void tw_untyped_free(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape);

void *tw_untyped_vector_at(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape, int index);
int tw_untyped_vector_index(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape, const void *item);
void *tw_untyped_vector_items(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape);
void *tw_untyped_vector_add(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape);
void *tw_untyped_vector_insert(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, int index);
void tw_untyped_vector_remove(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, const void *item);
void tw_untyped_vector_swap_remove(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, const void *item);
bool tw_untyped_vector_pop(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, void *last);
bool tw_untyped_vector_resize(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, int count);
bool tw_untyped_vector_sort(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape,
                            int (*compare)(const void *, const void *, void *), void *user);

/* `key` points at a key, or for text keys at a `const char *`. */
void *tw_untyped_dictionary_get(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape, const void *key);
void *tw_untyped_dictionary_put(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, const void *key);
bool tw_untyped_dictionary_remove(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, const void *key);
/* Fills `key`, and returns it. */
void *tw_untyped_dictionary_key(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape, const void *item,
                                void *key);
void tw_untyped_dictionary_clear(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape);

tw_ref tw_typed_ref_alloc(const char *site, tw_sim *sim, size_t size);
bool tw_typed_ref_resize(const char *site, tw_sim *sim, tw_ref ref, size_t size);
void *tw_untyped_ref_at(const tw_sim *sim, tw_ref ref);

TW_END_DECLS

#endif
