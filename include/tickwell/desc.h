/* A description is a struct whose name ends in _desc. Make one with the macro of its name, which gives each
 * field that you leave out its default. What you do give means what it says, zero included.
 *
 *     tw_draw_sprite(gfx, &TW_SPRITE(.sheet = ship, .position = at, .scale = {size, size}));
 *     tw_text_desc label = TW_TEXT(.size = 20);
 *     static const tw_emitter_desc SPARKS = TW_EMITTER_INIT("sparks", .count = 30);
 *
 * Each macro has an _INIT form for static data, where C allows only braces. A field's default stands beside
 * it as TW_DEFAULT, and is otherwise zero. Plain braces give no defaults, so a call that is passed such a
 * description stops a debug build and warns in any other. In C++ the structs have their defaults by
 * themselves, and the macros take fields by position. */
#ifndef TICKWELL_DESC_H
#define TICKWELL_DESC_H

#include <tickwell/color.h>
#include <tickwell/internal/defaults.h>

/** The default of a number that the engine works out, such as the size of text. It is far from any that a
 * game would compute. */
#define TW_AUTO (-2147483647 - 1)
/** The same for a colour. */
#define TW_AUTO_COLOR TW_VALUE(tw_color, TW_AUTO_COLOR_INIT)

#endif
