/* A dropped file as a message. */
#ifndef TW_SIM_DROPS_H
#define TW_SIM_DROPS_H

#include <tickwell/drops.h>

/* A tw_drop_head, the file's name, a zero, and then its contents or else the error. */
#define TW_DROP_MESSAGE "tickwell.drop"

typedef struct tw_drop_head {
    int32_t x, y; /* In steps of the pointer. */
    uint32_t problem;
} tw_drop_head;

#endif
