/* What the inspector's parts are drawn with. All lettering has one width, so room is counted in columns. */
#ifndef TW_INSPECTOR_LOOK_H
#define TW_INSPECTOR_LOOK_H

#include "app/painter.h"
#include "inspector/text_box.h"
#include "sim/fields/node.h"

#define TW_FAINT_INK TW_RGB(0x667089)
#define TW_ENUM_INK TW_RGB(0xd2a8ff)
#define TW_RULE TW_RGB(0x2a3040)
#define TW_HOLLOW TW_RGB(0x0b0d13)
#define TW_CHOSEN TW_RGB(0x1f3b63)

enum { TW_MARGIN = 10, TW_PADDING = 8, TW_GAP = 6, TW_CONTROL_HEIGHT = 24 };

/* Which part of a text that is too long gives way to an ellipsis. */
typedef enum tw_elision { TW_ELIDE_END, TW_ELIDE_START } tw_elision;

int tw_count_letters(const char *text);
int tw_columns_in(const tw_painter *painter, float width);
/* Takes a strip off the top or the bottom of `area`. */
tw_rect tw_take_top(tw_rect *area, float height);
tw_rect tw_take_bottom(tw_rect *area, float height);

/* From the left of `area`, in its middle. Returns the width that it took. */
float tw_paint_fitted(const tw_painter *painter, tw_rect area, tw_elision elision, tw_color color,
                      const char *text);
/* The next line of `text`, broken between words where it can be. Returns its length, and moves past it. */
int tw_wrap_line(const char **text, int columns);
float tw_wrapped_height(const tw_painter *painter, float width, const char *text);
void tw_paint_wrapped(const tw_painter *painter, tw_rect area, tw_color color, const char *text);

/* `rim` is clear for a box that is not being typed in. Returns where the text's first letter is, or would be
 * if it had not scrolled away. */
float tw_paint_text_box(const tw_painter *painter, tw_rect area, float indent, const tw_text_box *box,
                        tw_color rim);
void tw_paint_cross(const tw_painter *painter, tw_vec2 middle, tw_color color);
/* At `x`, beside a line whose value has just changed. */
void tw_paint_change_mark(const tw_painter *painter, float x, tw_rect line, float glow);
/* Along the right edge of `area`, if there is more than shows. */
void tw_paint_scroll_bar(const tw_painter *painter, tw_rect area, int first, int shown, int count);

/* By the kind of its value. */
tw_color tw_color_of_node(const tw_node *node);
/* The enum whose constants it holds, or NULL. */
const tw_type *tw_enum_of_node(const tw_node *node);

#endif
