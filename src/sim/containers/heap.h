/* The heap that the containers live in. It is a tw_heap_head and then a row of blocks, each a header and a
 * body. All of it is hashed state, so it holds offsets, and zeros wherever it holds nothing.
 *
 * A new block goes at the top. Within a tick no block moves and no room is used twice, which is why a pointer
 * lasts that long: a block that is full is *outgrown* by a larger one, and keeps the rows that it has. The
 * end of the tick *settles* the heap, by joining such rows and zeroing what died. Before some ticks the
 * collector slides the living blocks down over the dead. An index finds a block by its id, wherever it is. */
#ifndef TW_SIM_CONTAINERS_HEAP_H
#define TW_SIM_CONTAINERS_HEAP_H

#include "sim/containers/container.h"
#include "sim/private.h"

typedef struct tw_heap_head {
    uint32_t last_id;
    uint32_t blocks;     /* That have an id. */
    uint32_t index;      /* The block whose rows are the offsets of all others, or zero. */
    uint32_t index_bits; /* Of its capacity. */
    uint32_t unsettled;  /* The first of the blocks that the end of the tick must see to. */
    uint32_t allowance;  /* How many more bytes may be taken or freed before a collection is due. */
    uint32_t collected_at;
    uint32_t unused;
} tw_heap_head;

enum {
    TW_BLOCK_TEXT_KEYS = 1,
    TW_BLOCK_SPLIT = 2,     /* Its first rows are still in the block that it outgrew. */
    TW_BLOCK_UNSETTLED = 4, /* It is on the head's list. */
    TW_BLOCK_WATCHED = 8,   /* Its rows were moved in this tick, so a write to them would be lost. */
    TW_BLOCK_BUSY = 16,     /* It has been a quarter full since the last collection. */
    TW_BLOCK_REACHED = 32
};

typedef struct tw_heap_block {
    uint32_t id; /* Zero once it is freed or outgrown, and for the index. */
    uint32_t rows, capacity;
    uint32_t item_size;
    uint16_t key_size;
    uint8_t form;
    uint8_t flags;
    union {
        uint32_t holes;    /* The rows of a dictionary whose keys were removed. */
        uint32_t checksum; /* If it is watched. */
    };
    union {
        uint32_t outgrown; /* If it is split. */
        uint32_t site_row; /* A ref's, in TW_TABLE_HEAP_SITES. The rows are in the order of their blocks. */
    };
    uint32_t next; /* On the list of the unsettled, or on the collector's. */
} tw_heap_block;

_Static_assert(sizeof(tw_heap_head) == 32 && sizeof(tw_heap_block) == 32, "hashed bytes have no padding");

/* Its first byte is in no UTF-8 text, and it is no likely number. */
static inline uint32_t tw_heap_mark(unsigned form) {
    return 0xC0B75DF9U + (form << 24);
}

static inline tw_heap_name tw_heap_name_of(const tw_heap_block *block) {
    return (tw_heap_name){tw_heap_mark(block->form), block->id};
}

static inline tw_heap_shape tw_heap_shape_of(const tw_heap_block *block) {
    return (tw_heap_shape){block->item_size, block->key_size, block->form,
                           (block->flags & TW_BLOCK_TEXT_KEYS) != 0};
}

static inline tw_heap_shape tw_bytes_shape(tw_type_form form) {
    return (tw_heap_shape){.item_size = 1, .form = (uint8_t)form};
}

/* The heap must not be empty. */
static inline tw_heap_head *tw_heap_head_of(const tw_sim *sim) {
    return tw_region_at(&sim->heap, 0);
}

/* The row of the index that has that id, or else an empty one. There must be an index. */
uint32_t tw_heap_index_row(const tw_sim *sim, uint32_t id);

static inline tw_heap_block *tw_heap_block_at(const tw_sim *sim, uint32_t offset) {
    return tw_region_at(&sim->heap, offset);
}

static inline uint8_t *tw_heap_body(const tw_heap_block *block) {
    return (uint8_t *)(block + 1);
}

static inline uint8_t *tw_heap_row(const tw_sim *sim, const tw_heap_block *block, uint32_t row) {
    while ((block->flags & TW_BLOCK_SPLIT) != 0 && row < tw_heap_block_at(sim, block->outgrown)->capacity) {
        block = tw_heap_block_at(sim, block->outgrown);
    }
    return tw_heap_body(block) + (size_t)row * block->item_size;
}

/* The size of a block, with its header. */
uint64_t tw_heap_room(const tw_heap_block *block);

/* NULL if no block has that id, or that name. */
tw_heap_block *tw_heap_find_id(const tw_sim *sim, uint32_t id);
tw_heap_block *tw_heap_find(const tw_sim *sim, tw_heap_name name);
/* The same for a game's `call`, in which a name that is neither zeroed nor that of such a block is a mistake.
 */
tw_heap_block *tw_heap_open(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape, const char *call);

/* A block with no rows, or NULL if there is no room. An `id` of zero gives it a new one; any other takes the
 * place of the block that has it. */
tw_heap_block *tw_heap_make(tw_sim *sim, tw_heap_shape shape, uint64_t capacity, uint32_t id);
/* The block that takes this one's place, which is split; or NULL. */
tw_heap_block *tw_heap_outgrow(tw_sim *sim, tw_heap_block *block, uint64_t capacity);
void tw_heap_release(tw_sim *sim, tw_heap_block *block);
/* Puts it on the list for the end of the tick. */
void tw_heap_unsettle(tw_sim *sim, tw_heap_block *block);
/* Indexes the blocks of a heap that has no index, in room that one of `most_bits` has just left. */
void tw_heap_index_again(tw_sim *sim, uint32_t most_bits);
/* Returns `block`, after a warning if it is NULL. */
tw_heap_block *tw_heap_warn_if_refused(const tw_sim *sim, tw_heap_block *block, const char *call);

/* The block of a vector or a dictionary, or one in its place, with room for that many rows. `block` is NULL
 * for one that has none yet. NULL after a warning. */
tw_heap_block *tw_rows_reserve(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, tw_heap_block *block,
                               uint64_t rows, const char *call);
/* Rows that it gains are not smoothed, and those that it loses are zeroed. There must be room. */
void tw_rows_resize(tw_sim *sim, tw_heap_block *block, uint32_t rows);
/* As memmove, and the rows go on being smoothed. */
void tw_rows_move(tw_sim *sim, tw_heap_block *block, uint32_t to, uint32_t from, uint32_t count);
/* False unless `item` is the start of a row. */
bool tw_rows_find(const tw_sim *sim, const tw_heap_block *block, const void *item, uint32_t *row);
/* Brings the rows of a split block into it. */
void tw_rows_join(tw_sim *sim, tw_heap_block *block);
/* The same while a game may still be pointing at them. */
void tw_rows_join_early(tw_sim *sim, tw_heap_block *block);
/* Whether a watched block is as it was left. */
bool tw_rows_are_untouched(const tw_heap_block *block);

typedef enum tw_shift_kind { TW_SHIFT_INSERT, TW_SHIFT_REMOVE, TW_SHIFT_SWAP, TW_SHIFT_CUT } tw_shift_kind;

/* Tells the open loops of a change that is about to be made at `row`. False, after a warning, if memory is
 * short. */
bool tw_loops_tell(tw_sim *sim, const tw_heap_block *block, tw_shift_kind kind, uint32_t row);

/* A string's bytes, which need not end in a zero. None if it is stale or damaged. */
tw_bytes tw_string_bytes(const tw_sim *sim, tw_string string);
/* Room for `length` bytes in a new block, which is NULL if there is none. */
tw_heap_block *tw_string_make(tw_sim *sim, size_t length, uint32_t id);

/* The same for a ref. */
tw_heap_block *tw_ref_make(tw_sim *sim, size_t size, tw_id site, uint32_t id);
tw_id *tw_ref_site(const tw_sim *sim, const tw_heap_block *block);

/* The first block that a holder at or after `*at` names, or NULL. It moves `*at` past that holder. */
tw_heap_block *tw_heap_next_named(const tw_sim *sim, tw_bytes bytes, size_t *at);
void tw_heap_settle(tw_sim *sim);
void tw_heap_collect_if_due(tw_sim *sim);

#endif
