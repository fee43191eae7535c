/* Remembers the sounds and rumbles of unconfirmed ticks, so that each is carried out once however often its
 * tick is run. After a rollback, one that comes again is left alone, even if it has moved by some ticks or
 * changed its settings; one that does not is taken back. */
#ifndef TW_RUN_FLEETING_H
#define TW_RUN_FLEETING_H

#include "sim/effect.h"

/* Zeroed, it is empty. */
typedef struct tw_fleeting_log {
    tw_buffer entries; /* Those that stand, by tick; then those in doubt; then those newly noted. */
    size_t standing, first_noted;
} tw_fleeting_log;

/* The ticks from this one on are about to be run, for the first time or again. */
void tw_fleeting_doubt(tw_fleeting_log *log, uint32_t tick);
/* After each of them. The list must not change until they are settled. False if memory is short. */
bool tw_fleeting_note(tw_fleeting_log *log, const tw_effects *effects);
/* After the last: takes back what is gone, and carries out what is new. */
void tw_fleeting_settle(tw_fleeting_log *log, tw_outlet outlet);
/* The ticks before this one are confirmed. */
void tw_fleeting_forget(tw_fleeting_log *log, uint32_t tick);
void tw_fleeting_free(tw_fleeting_log *log);

#endif
