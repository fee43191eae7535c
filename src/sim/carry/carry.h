/* Moves state from one set of types to another, by name; docs/carrying.md has the rules. The new types are
 * those in the description of the simulation that receives it. Each call accepts a NULL report. */
#ifndef TW_SIM_CARRY_CARRY_H
#define TW_SIM_CARRY_CARRY_H

#include "sim/carry/image.h"
#include "sim/carry/report.h"

/* For a live edit. `sim` is fresh from tw_sim_prepare, and is of no use if this fails. It gets all that a
 * snapshot of `old` would hold, and if no type differs, the same hash. `old` is between ticks. */
bool tw_sim_carry(tw_sim *sim, const tw_sim *old, tw_carry_report *report, tw_error *error);

/* These trust nothing in the image, and change nothing if they fail. */

/* Replaces all of state but for input, the count of steps, the copy of the options and the save, the slots
 * and the awaited files, and empties the library heap. Call it between ticks, or in one while none of the
 * game's callbacks is running. It asks for no effect, so the caller must end the jobs that were running and
 * repeat the new state's requests. */
bool tw_sim_import(tw_sim *sim, const tw_image *image, tw_carry_report *report, tw_error *error);
/* Replaces one value, at any time. What it reaches is made anew, and the arena's pieces belong to the scene
 * on top. `type` may be NULL. */
bool tw_sim_import_value(tw_sim *sim, void *value, uint32_t size, const tw_type *type, const tw_image *image,
                         tw_carry_report *report, tw_error *error);

/* Whether an image that was just made of `sim` would be imported. One is refused if the game has left a value
 * out of range, such as an enum that is none of its constants. */
bool tw_sim_check_image(const tw_sim *sim, const tw_image *image, tw_error *error);

/* These read a value of an image under its own types, by a path as in node.h; that of an image of one value
 * starts inside it. False if there is none, or it is of another kind. */
bool tw_image_number(const tw_image *image, const char *path, double *number);
/* Appends an array of chars, a tw_string, or the name of an enum's constant. */
bool tw_image_text(const tw_image *image, const char *path, tw_buffer *text);

#endif
