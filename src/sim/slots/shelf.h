/* Slots in memory: a list of all that there are, and the files of those that are not on a disk. */
#ifndef TW_SIM_SLOTS_SHELF_H
#define TW_SIM_SLOTS_SHELF_H

#include "sim/slots/file.h"
#include "sim/slots/hooks.h"

typedef struct tw_held_slot {
    tw_slot_name_text name;
    tw_buffer file; /* Empty if the slot is removed. */
    bool is_due;    /* To be written to the disk, or removed from it. */
} tw_held_slot;

/* Rows of `size` bytes that start with a name, in order of it. A row lasts until the next put or removal. */
void *tw_named_row(const tw_buffer *rows, size_t size, const char *name);
/* That row, which is zeroed but for its name if it is new. NULL if memory is short. */
void *tw_named_row_put(tw_buffer *rows, size_t size, const char *name);
void tw_named_row_remove(tw_buffer *rows, size_t size, const char *name);

/* False if memory is short, or it is new and the list has TW_MAX_SLOTS. */
bool tw_slot_list_put(tw_buffer *list, const tw_listed_slot *slot);
/* For a list that has come in a message. */
bool tw_slot_list_is_valid(tw_bytes list);
bool tw_slot_lists_differ(const tw_buffer *list, tw_bytes other);

/* Takes a copy of a slot's file, or with no bytes removes the slot. NULL, with no change, if there is no
 * room.
 */
tw_held_slot *tw_shelf_put(tw_shelf *shelf, const char *name, tw_bytes file);
/* Forgets its file, and leaves it in the list. */
void tw_shelf_let_go(tw_shelf *shelf, const char *name);
void tw_shelf_free(tw_shelf *shelf);

#endif
