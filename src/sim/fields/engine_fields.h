/* The types of the engine's own state. The build makes this table as it does a game's, in an object that only
 * its users link. */
#ifndef TW_SIM_FIELDS_ENGINE_FIELDS_H
#define TW_SIM_FIELDS_ENGINE_FIELDS_H

#include <tickwell/internal/fields.h>

/* It has two loose roots: "tw_engine_state", and then "tw_process_state". */
extern const tw_field_table tw_engine_fields;

#endif
