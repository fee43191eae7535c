/* A text, laid out: which glyphs it has, and where. All of it is in the units of the text's `size`, and the
 * same on every platform. */
#ifndef TW_DRAW_TEXT_LAYOUT_H
#define TW_DRAW_TEXT_LAYOUT_H

#include <tickwell/text.h>

#include "data/font_source.h"

typedef enum tw_ink { TW_INK_TEXT, TW_INK_ACCENT, TW_INK_OWN } tw_ink;
typedef enum tw_inset { TW_INSET_NONE, TW_INSET_PICTURE, TW_INSET_PROMPT } tw_inset;

/* Some bytes of the text, which a tag gave as a name. */
typedef struct tw_excerpt {
    int32_t start, length;
} tw_excerpt;

/* What markup says of a stretch of text. An *inset* is a picture or a prompt, and has a look to itself. */
typedef struct tw_text_look {
    tw_color color;
    uint8_t ink, inset;
    bool waves, shakes;
    int32_t weight;
    tw_excerpt font; /* Empty for the text's own. */
    tw_excerpt name; /* An inset's path or action. */
    int32_t number;  /* Its frame or player. */
    float width;     /* A picture's, in heights of a line. */
} tw_text_look;

/* A font that the layout asked for, whether or not it had anything to give. */
typedef struct tw_used_font {
    tw_font_name name;
    tw_font *font; /* NULL if it can't be loaded. */
    uint64_t id;
    double scale; /* To one of its units. */
    int32_t fallback;
} tw_used_font;

typedef struct tw_placed_glyph {
    float x, y; /* From the left end of its line's baseline. */
    uint32_t index;
    int32_t step; /* It shows once this many steps are typed. */
    int32_t look;
    uint16_t font;
    uint16_t beat; /* Glyphs with the same one wave and shake together. */
} tw_placed_glyph;

/* The room of one grapheme. */
typedef struct tw_text_cell {
    int32_t offset;
    float left, right;
    uint8_t level;
} tw_text_cell;

/* Its glyphs and its cells, which are in reading order, end where the next line's start. */
typedef struct tw_text_line {
    int32_t first_glyph, first_cell;
    int32_t start, end; /* Offsets, without the line feed. */
    float width;
    uint8_t level;
} tw_text_line;

typedef struct tw_layout {
    tw_vec2 size;
    float line_height, ascent, line_step;
    float pixel; /* The size of the font's pixels, or zero if it is no pixel font. */
    int32_t steps;
    bool is_backward; /* Every paragraph runs from right to left. */
    int32_t line_count, font_count;
    const tw_text_line *lines; /* And one more, to end the last. */
    const tw_placed_glyph *glyphs;
    const tw_text_cell *cells;
    const tw_text_look *looks;
    tw_used_font *fonts;
} tw_layout;

typedef struct tw_typesetter tw_typesetter;

/* One call's text. */
typedef struct tw_text_job {
    const tw_sim *sim; /* Either of these may be NULL. */
    tw_gfx *gfx;
    const tw_text_desc *style;
    const char *text;
    bool is_plain; /* It has no markup, accents or marked arguments. */
    bool wants_cells;
    /* tw_text_begin fills the rest. */
    tw_typesetter *typesetter;
    const tw_font_source *source;
    bool owns_typesetter;
} tw_text_job;

/* Either way it needs tw_text_end. False, after a warning, if memory is short. */
bool tw_text_begin(tw_text_job *job);
void tw_text_end(tw_text_job *job);
/* It lasts until the next is asked for. NULL if the text has no size, or memory is short. */
const tw_layout *tw_text_layout(const tw_text_job *job);
/* The top left of a line, from the text's position. */
tw_vec2 tw_line_corner(const tw_layout *layout, const tw_text_desc *style, int32_t index);

/* Draws it, and returns its size. */
tw_vec2 tw_text_paint(const tw_text_job *job);

#endif
