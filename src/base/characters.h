/* What Unicode says of each character, and where it lets text be divided: between graphemes, which are what a
 * reader calls characters (UAX #29), and between lines (UAX #14).
 *
 * `update` sees the results, so they come from a table of the engine's own, and not from a library whose
 * version differs between machines. tools/unicode/make_table.py writes that. */
#ifndef TW_BASE_CHARACTERS_H
#define TW_BASE_CHARACTERS_H

#include <tickwell/core.h>

/* clang-format off */
typedef enum tw_bidi_class {
    TW_BIDI_L, TW_BIDI_R, TW_BIDI_AL, TW_BIDI_EN, TW_BIDI_ES, TW_BIDI_ET, TW_BIDI_AN, TW_BIDI_CS, TW_BIDI_NSM,
    TW_BIDI_BN, TW_BIDI_B, TW_BIDI_S, TW_BIDI_WS, TW_BIDI_ON, TW_BIDI_LRE, TW_BIDI_LRO, TW_BIDI_RLE,
    TW_BIDI_RLO, TW_BIDI_PDF, TW_BIDI_LRI, TW_BIDI_RLI, TW_BIDI_FSI, TW_BIDI_PDI
} tw_bidi_class;

typedef enum tw_grapheme_class {
    TW_GRAPHEME_CONTROL, TW_GRAPHEME_CR, TW_GRAPHEME_LF, TW_GRAPHEME_OTHER, TW_GRAPHEME_EXTEND,
    TW_GRAPHEME_ZWJ, TW_GRAPHEME_SPACINGMARK, TW_GRAPHEME_PREPEND, TW_GRAPHEME_REGIONAL_INDICATOR,
    TW_GRAPHEME_L, TW_GRAPHEME_V, TW_GRAPHEME_T, TW_GRAPHEME_LV, TW_GRAPHEME_LVT, TW_GRAPHEME_PICTOGRAPH
} tw_grapheme_class;

typedef enum tw_break_class {
    TW_BREAK_SP, TW_BREAK_AL, TW_BREAK_B2, TW_BREAK_BA, TW_BREAK_BB, TW_BREAK_CB, TW_BREAK_CL, TW_BREAK_CM,
    TW_BREAK_CP, TW_BREAK_EX, TW_BREAK_GL, TW_BREAK_HL, TW_BREAK_HY, TW_BREAK_ID, TW_BREAK_IN, TW_BREAK_IS,
    TW_BREAK_NS, TW_BREAK_NU, TW_BREAK_OP, TW_BREAK_PO, TW_BREAK_PR, TW_BREAK_QU, TW_BREAK_SY, TW_BREAK_WJ,
    TW_BREAK_ZW
} tw_break_class;
/* clang-format on */

enum {
    TW_IS_WORD = 1,      /* A letter, a digit or a mark. */
    TW_IS_IGNORABLE = 2, /* It only steers others, so a font need not have it. */
    TW_IS_EMOJI = 4,     /* In colour, unless a selector says otherwise. */
    TW_IS_WIDE = 8,      /* Of an opening bracket: it is East Asian. */
    TW_IS_OPENING = 16,  /* A bracket, which its mirror image closes. */
    TW_IS_CLOSING = 32
};

typedef struct tw_character {
    uint8_t bidi, grapheme, line, flags;
} tw_character;

tw_character tw_character_of(uint32_t code);
/* What stands for it in right-to-left text, which for most is itself. */
uint32_t tw_mirrored(uint32_t code);
/* The one character that these two make, such as a letter and its accent; or zero. */
uint32_t tw_compose(uint32_t first, uint32_t second);

/* Zeroed, each of these is at the start of a text. It must be given every character in turn. */
typedef struct tw_grapheme_scan {
    uint8_t previous;
    bool in_pictograph, has_half_flag;
    uint32_t consonant, virama;
} tw_grapheme_scan;

typedef struct tw_break_scan {
    uint8_t last, before_last; /* The classes so far, less marks. */
    uint8_t before_spaces;
    bool after_joiner, in_number, after_number;
} tw_break_scan;

bool tw_starts_grapheme(tw_grapheme_scan *scan, uint32_t code, tw_character character);
/* Whether a line may start with it. `next` is the character after it, or zero. */
bool tw_may_start_line(tw_break_scan *scan, uint32_t code, tw_character character, uint32_t next);

#endif
