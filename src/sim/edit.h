/* An edit: a change that the author made to one field by hand, as a recording holds it. It is made to the
 * state that a tick has left, so it is in no tick's frame and the game never sees the message. It names the
 * field twice: by path, which outlives a change of the structs, and by place, which needs no field table. */
#ifndef TW_SIM_EDIT_H
#define TW_SIM_EDIT_H

#include <tickwell/grid.h>

#include "sim/sim.h"

/* A tw_edit_head, the field's new bytes, its path, a zero, its value as text, and a zero. */
#define TW_EDIT_MESSAGE "tickwell.edit"

/* Recordings store these numbers. */
typedef enum tw_edit_part {
    TW_EDIT_NOWHERE = 0, /* Only the path can be trusted. */
    TW_EDIT_BLOCK = 1,
    TW_EDIT_ANNEX = 2,
    TW_EDIT_HEAP = 3,
    TW_EDIT_PROCESSES = 4,
    TW_EDIT_PROCESS_DATA = 5,
    TW_EDIT_EVENTS = 6
} tw_edit_part;

typedef struct tw_edit_head {
    uint32_t size;
    uint32_t part, offset; /* Of the field, or of the grid that it is in. */
    /* In a grid: the size of a cell, which is zero elsewhere, the field's offset in one, and which it is. */
    uint32_t cell_size, in_cell;
    int32_t x, y;
} tw_edit_head;

typedef struct tw_edit {
    tw_edit_head head;
    const uint8_t *bytes;
    const char *path, *value;
} tw_edit;

/* The edit then points into the data. False if that is not a whole edit. */
bool tw_edit_read(tw_bytes data, tw_edit *edit);
/* Fills in the part and the offset of those bytes. False if no edit can reach them. */
bool tw_edit_locate(const tw_sim *sim, const void *bytes, size_t size, tw_edit_head *head);
/* As tw_grid_write. */
typedef void *(*tw_cell_writer)(tw_sim *sim, tw_grid_head *grid, uint32_t cell_size, int32_t x, int32_t y);

/* Between ticks. False, with no change, if the place is not in state. With no writer, a cell can be set only
 * once the simulation has made a grid. */
bool tw_edit_by_place(tw_sim *sim, const tw_edit *edit, tw_cell_writer writer);

/* NULL unless the program has the timeline or the probe, so that no other links the code for paths. */
extern bool (*tw_edit_by_path)(tw_sim *sim, const char *path, const char *value, tw_error *error);

#endif
