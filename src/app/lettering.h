/* The lettering of the timeline and the notice: a monospaced face of strokes, which is painted afresh for
 * each size so that it is sharp in any window. It covers ASCII. */
#ifndef TW_APP_LETTERING_H
#define TW_APP_LETTERING_H

#include "data/sheet.h"

enum { TW_FIRST_LETTER = ' ', TW_LETTER_COUNT = 95 };

/* Zeroed, it is not yet painted. Every frame is a cell of one size, a pixel wider than the advance each side.
 */
typedef struct tw_lettering {
    tw_sheet_data sheet;
    tw_area frames[TW_LETTER_COUNT];
    float scale;
    int advance, height;
} tw_lettering;

/* At a scale of 1, capitals are 10 pixels high in a line of 18. False if memory is short. */
bool tw_lettering_paint(tw_lettering *lettering, float scale);
void tw_lettering_free(tw_lettering *lettering);

#endif
