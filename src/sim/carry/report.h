/* What happened when state was carried to other types, in plain words. Each line starts with a path, in which
 * `[]` stands for any item, and ends in a newline:
 *
 *     enemies[].speed: 300 does not fit in uint8_t, and became 255 */
#ifndef TW_SIM_CARRY_REPORT_H
#define TW_SIM_CARRY_REPORT_H

#include "base/buffer.h"

/* Zeroed, it is empty. */
typedef struct tw_carry_report {
    tw_buffer losses;  /* What could not be carried over. */
    tw_buffer changes; /* What was added or renamed. */
    int loss_count, change_count;
} tw_carry_report;

void tw_carry_report_free(tw_carry_report *report);

#endif
