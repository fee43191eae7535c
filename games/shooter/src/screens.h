/* What the scenes in main.c share with their pictures in draw_screens.c. */
#ifndef SHOOTER_SCREENS_H
#define SHOOTER_SCREENS_H

#include "rules.h"

extern const tw_menu_style_desc MENU_STYLE;

/** The score counts up for this long, and a player who is still hammering fire can't skip it. */
enum { GAME_OVER_WAIT = MILLISECONDS(1500) };

void draw_title(tw_gfx *gfx);
void draw_play(tw_gfx *gfx);
void draw_pause_heading(tw_gfx *gfx);
void draw_game_over(tw_gfx *gfx);

#endif
