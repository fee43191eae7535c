#ifndef STATE_H
#define STATE_H

#include <stdint.h>

typedef struct {
    uint32_t presses, first_tint;
} Marks;

typedef struct {
    Marks marks;
} State;

#endif
