/* What a tw_menu remembers between ticks. No part of the interface. */
#ifndef TICKWELL_INTERNAL_MENU_WORKINGS_H
#define TICKWELL_INTERNAL_MENU_WORKINGS_H

#include <tickwell/math.h>

TW_BEGIN_DECLS

typedef struct tw_menu_row {
    char label[48], value[32];
    float fill;
    int32_t kind;
} tw_menu_row;

typedef struct tw_menu_workings {
    int32_t count, first_shown, shown, held_ticks, mode, mode_ticks, key, step;
    uint8_t inert[8]; /* A bit for each row. */
    tw_vec2 pointer;
    float drag;
    bool chosen, back, dragging, capitals;
    char title[48];
    tw_menu_row rows[12];
} tw_menu_workings;

TW_END_DECLS

#endif
