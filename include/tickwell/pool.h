/* Containers of fixed capacity that live in state. Zeroed, they are empty.
 *
 *     typedef struct { TW_POOL(Enemy, 64) enemies; TW_LIST(Spark, 500) sparks; } State;
 *
 *     Enemy *enemy = tw_pool_take(sim, &state->enemies);
 *     TW_POOL_EACH(Enemy, enemy, &state->enemies) {
 *         if (enemy->health <= 0) tw_pool_release(&state->enemies, enemy);
 *     }
 *
 * A pool's items never move, so they can be smoothed and referred to by handle. A list is packed, and
 * removing an item moves the last one into its place. Neither has padding if the item's size is a multiple
 * of four. A full one warns once, so compare its count first if its capacity is a rule of the game.
 * The macros evaluate their container more than once. */
#ifndef TICKWELL_POOL_H
#define TICKWELL_POOL_H

#include <tickwell/internal/slots.h>

TW_BEGIN_DECLS

/** Names an item of a pool, and stops doing so when the item is released. Zero is none. */
typedef struct tw_handle {
    uint32_t slot;
    uint32_t generation;
} tw_handle;

/** A member of a struct. `items` may be indexed by a slot; the other fields are internal. */
#define TW_POOL(Item, capacity)                         \
    struct {                                            \
        tw_slots slots;                                 \
        uint32_t generations[((capacity) + 1) / 2 * 2]; \
        Item items[capacity];                           \
    }

/** Returns a zeroed item from the lowest free slot, or NULL if the pool is full. The item is not smoothed
 * from whatever was in its slot before. `sim` is NULL for a pool outside state. */
#define tw_pool_take(sim, pool)                                                                             \
    tw_slots_spawn((sim), &(pool)->slots, TW_COUNT((pool)->items), (pool)->items, sizeof((pool)->items[0]), \
                   #pool)

/** Safe inside TW_POOL_EACH. */
#define tw_pool_release(pool, item) tw_slots_release(&(pool)->slots, (item) - (pool)->items)
#define tw_pool_clear(pool) tw_slots_clear(&(pool)->slots)
#define tw_pool_count(pool) ((pool)->slots.count)
#define tw_pool_handle(pool, item) tw_slots_handle(&(pool)->slots, (item) - (pool)->items)

/** The item, or NULL if the handle is none or its item was released. */
#define tw_pool_get(pool, handle) \
    (tw_slots_alive(&(pool)->slots, (handle)) ? &(pool)->items[(handle).slot] : NULL)

/** Visits the taken items in the order of their slots. `Item` may be const. */
#define TW_POOL_EACH(Item, name, pool)                                                 \
    for (Item *name = (pool)->items; name < (pool)->items + (pool)->slots.end; name++) \
        if (((pool)->generations[name - (pool)->items] & 1U) == 0) {                   \
        } else

/** A member of a struct. The first `count` of its `items` are in use. */
#define TW_LIST(Item, capacity) \
    struct {                    \
        int32_t count;          \
        int32_t unused;         \
        Item items[capacity];   \
    }

/** Returns a zeroed item at the end, or NULL if the list is full. */
#define tw_list_add(list) \
    tw_packed_add(&(list)->count, TW_COUNT((list)->items), (list)->items, sizeof((list)->items[0]), #list)

/** Safe on the current item inside TW_LIST_EACH. */
#define tw_list_remove(list, item) \
    tw_packed_remove(&(list)->count, (item) - (list)->items, (list)->items, sizeof((list)->items[0]))

#define tw_list_clear(list) ((void)((list)->count = 0))
#define tw_list_count(list) ((list)->count)

/** Visits the items from last to first, which is what makes removal safe. */
#define TW_LIST_EACH(Item, name, list) \
    for (Item *name = (list)->items + (list)->count; name > (list)->items && (name--, true);)

TW_END_DECLS

#endif
