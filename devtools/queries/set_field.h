/* Setting a field by its path, with nothing recorded. */
#ifndef TW_QUERIES_SET_FIELD_H
#define TW_QUERIES_SET_FIELD_H

#include "sim/edit.h"

/* Works out the edit that would do it, whose bytes it puts in `bytes`, and changes nothing. `is_change` is
 * false if the field has that value already. */
bool tw_plan_edit(const tw_sim *sim, const char *path, const char *value, tw_buffer *bytes, tw_edit *edit,
                  bool *is_change, tw_error *error);
/* For tw_edit_by_path. */
bool tw_set_field(tw_sim *sim, const char *path, const char *value, tw_error *error);

#endif
