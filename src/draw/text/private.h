/* The stages of laying text out, and what they work in:
 *
 *     formatting.c   puts the arguments in, with marks round them
 *     markup.c       reads that into letters and looks
 *     letters.c      finds graphemes, directions and where lines may break
 *     used_fonts.c   gives each grapheme a font
 *     runs.c         shapes letters into glyphs
 *     lines.c        breaks lines, and places the glyphs
 *     cache.c        keeps the result */
#ifndef TW_DRAW_TEXT_PRIVATE_H
#define TW_DRAW_TEXT_PRIVATE_H

#include <stdarg.h>

#include <tickwell/internal/marked_text.h>

#include "base/bidi.h"
#include "draw/text/layout.h"

enum {
    TW_MAX_TEXT = 1 << 20,
    TW_MAX_TAG = 256,
    TW_MAX_SUFFIX = 3, /* The letters of an ellipsis. */
    TW_INSET_CODE = 0xfffc,
    TW_PROMPT_WIDTH = 15, /* In the units that it is drawn in. */
    TW_PROMPT_HEIGHT = 10,
    TW_REMEMBERED_FAULTS = 64
};

enum {
    TW_LETTER_IN_ARGUMENT = 1,
    TW_LETTER_OPENS_ARGUMENT = 2,
    TW_LETTER_MAY_START_LINE = 4,
    TW_LETTER_AFTER_SOFT_HYPHEN = 8,
    TW_LETTER_STARTS_GRAPHEME = 16,
    TW_LETTER_STARTS_CLUSTER = 32, /* No glyph shows both it and the letter before. */
    TW_LETTER_CLINGS = 64,         /* Even a word that is too long for its line is not cut before it. */
    TW_LETTER_IS_MISSING = 128     /* No font has all of its grapheme. */
};

/* One character of the text. Each paragraph, the last too, ends in a line feed. */
typedef struct tw_letter {
    uint32_t code;
    tw_character character;
    int32_t offset;
    int32_t step; /* At first, only the pause before it. */
    int32_t look;
    float x, width; /* Of its grapheme, if it starts one. */
    uint16_t font, beat;
    uint8_t level, flags;
} tw_letter;

/* Letters that were shaped together. */
typedef struct tw_shaped_run {
    int32_t start, end;
    int32_t first_glyph, end_glyph;
    double width;
    double thickening; /* For a font with no bold of its own, how far apart each glyph is drawn twice. */
} tw_shaped_run;

/* All that decides a layout, besides three strings: the font's path, the language and the text. It has no
 * padding, so it can be compared as bytes. */
typedef struct tw_layout_request {
    float size, usual_size, wrap, cut, line_spacing;
    int32_t weight;
    uint32_t fallbacks_revision;
    uint8_t direction;
    bool reads_tags, reads_accents, reads_arguments, wants_cells;
    uint8_t unused[3];
} tw_layout_request;

struct tw_typesetter {
    tw_layout_request request;
    const tw_font_source *source;
    const char *font, *language, *text;
    int32_t length;

    /* They keep their memory from one text to the next. */
    union {
        struct {
            tw_buffer formatted, marked_format, second_format, key, key_of_layout, prompts;
            tw_buffer letters, codes, clusters, bidi, shaped, runs, pieces;
            tw_buffer lines, glyphs, cells, looks, fonts;
        };
        tw_buffer arrays[18];
    };
    bool failed; /* Memory ran short. */
    bool has_warned;
    int32_t main_font;
    tw_layout layout;

    tw_error *markup_fault; /* If it is not NULL, this gets the first in place of a warning. */
    tw_id faults[TW_REMEMBERED_FAULTS];
    int fault_count;

    struct tw_layout_cache *cache;
};

#define TW_ITEMS(buffer, type) ((type *)(void *)(buffer).bytes)
#define TW_ITEM_COUNT(buffer, type) ((int32_t)((buffer).size / sizeof(type)))

static inline tw_letter *tw_letters(const tw_typesetter *t) {
    return TW_ITEMS(t->letters, tw_letter);
}

static inline const tw_text_look *tw_look_of(const tw_typesetter *t, int32_t letter) {
    return &TW_ITEMS(t->looks, tw_text_look)[tw_letters(t)[letter].look];
}

static inline const tw_used_font *tw_font_of(const tw_typesetter *t, int32_t letter) {
    return &TW_ITEMS(t->fonts, tw_used_font)[tw_letters(t)[letter].font];
}

static inline void tw_push(tw_typesetter *t, tw_buffer *array, const void *item, size_t size) {
    t->failed |= !tw_buffer_append(array, item, size);
}

/* Empties an array, and returns room for `count` items, or NULL. */
static inline void *tw_room_for(tw_typesetter *t, tw_buffer *array, int32_t count, size_t size) {
    array->size = 0;
    t->failed |= !tw_buffer_reserve(array, (size_t)count * size);
    return t->failed ? NULL : array->bytes;
}

/* Once for each typesetter. `t` is NULL if there was none for that. */
void tw_warn_of_text_memory(tw_typesetter *t);

/* Sets the job's `text` and `is_plain`. */
void tw_format_text(tw_text_job *job, const char *format, va_list arguments);

/* Fills `letters` and `looks`. */
void tw_read_markup(tw_typesetter *t);
/* Fills and returns `name`. */
const char *tw_excerpt_text(const char *text, tw_excerpt excerpt, char name[TW_MAX_TAG]);

/* Sets the letters' levels, steps and flags, and leaves out those that only steer others. Fills `codes` and
 * `clusters`, with room for a suffix, and the layout's `steps`. */
void tw_analyse_letters(tw_typesetter *t);

/* Starts `fonts` with the text's own, and sets the layout's heights. */
void tw_open_main_font(tw_typesetter *t);
void tw_choose_fonts(tw_typesetter *t, int32_t start, int32_t end);
/* Counts as a use of each of its fonts. False if one has changed. */
bool tw_renew_fonts(tw_typesetter *t, tw_layout *layout);
float tw_crisp_size_of(const tw_font *font, float size);

/* Appends to `runs` and `shaped`. */
void tw_shape_letters(tw_typesetter *t, int32_t start, int32_t end);
tw_vec2 tw_inset_size(const tw_layout *layout, const tw_text_look *look);
double tw_advance_of(const tw_typesetter *t, const tw_shaped_run *run, const tw_shaped_glyph *glyph);
/* Shares the widths of `runs` among their letters. */
void tw_measure_letters(tw_typesetter *t);

/* Fills `lines`, `glyphs` and `cells`. */
void tw_set_lines(tw_typesetter *t);

/* Gives the typesetter a job's text and style. */
void tw_take_job(tw_typesetter *t, const tw_text_job *job);
/* The stages before shaping. */
void tw_prepare_letters(tw_typesetter *t);

/* Draws what an action is bound to, in `area`. It lays out text of its own. */
void tw_paint_prompt(const tw_text_job *job, tw_control control, tw_rect area, float opacity, bool in_pixels);

#endif
