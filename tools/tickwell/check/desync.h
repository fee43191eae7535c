/* `tickwell check --desync`: what differs between the states that two machines kept of a desync. */
#ifndef TW_TOOLS_CHECK_DESYNC_H
#define TW_TOOLS_CHECK_DESYNC_H

#include "plays.h"

typedef struct tw_desync tw_desync;

/* NULL unless both files are whole, and of one tick of one match. */
tw_desync *tw_desync_read(tw_heap *heap, const char *const paths[2], tw_error *error);
/* Reports the fields that differ. The examination is of no game yet, and this finds which is meant. */
bool tw_desync_report(const tw_desync *desync, tw_examination *exam, tw_error *error);

#endif
