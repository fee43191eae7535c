/* A simulation's grids as flat bytes, for another process. */
#ifndef TW_SIM_GRID_BYTES_H
#define TW_SIM_GRID_BYTES_H

#include "base/buffer.h"
#include "sim/grid/hooks.h"

/* Appends nothing if it has never had a grid. False if memory is short. */
bool tw_grids_write(const tw_sim *sim, tw_buffer *bytes);
/* No bytes give NULL. The caller releases the result. */
bool tw_grids_parse(tw_bytes bytes, tw_saved_grids **saved, tw_error *error);

#endif
