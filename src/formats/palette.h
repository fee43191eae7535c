/* Chooses a few colours to stand for many. Count the colours, choose, look each up, and clear. It is large,
 * so keep it on the heap; zeroed, it is clear. */
#ifndef TW_FORMATS_PALETTE_H
#define TW_FORMATS_PALETTE_H

#include <tickwell/color.h>

enum { TW_PALETTE_SIZE = 255, TW_PALETTE_CELLS = 1 << 18, TW_PALETTE_SLOTS = 1024 };

typedef struct tw_palette {
    tw_color colors[TW_PALETTE_SIZE];
    int count;

    /* While the colours fit, a hash table of them: one more than each one's place. */
    uint8_t slots[TW_PALETTE_SLOTS];
    bool overflowed;

    /* Colours by the top six bits of each channel. */
    struct tw_palette_cell {
        uint32_t count;
        uint32_t extra[3]; /* The sums of the low bits. */
    } cells[TW_PALETTE_CELLS];
    uint8_t places[TW_PALETTE_CELLS];
    uint32_t used[TW_PALETTE_CELLS];
    int used_count;
} tw_palette;

void tw_palette_count(tw_palette *palette, tw_color color);
void tw_palette_choose(tw_palette *palette);
/* The place in `colors` for a colour that was counted. */
int tw_palette_find(const tw_palette *palette, tw_color color);
void tw_palette_clear(tw_palette *palette);

static inline bool tw_same_rgb(tw_color a, tw_color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

#endif
