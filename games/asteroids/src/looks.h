/* How the world looks and sounds. Nothing here changes play. */
#ifndef LOOKS_H
#define LOOKS_H

#include "assets.h"
#include "state.h"

#define INK TW_RGB(0xe8f2ff)
#define DIM_INK TW_RGB(0x93a9cc)
#define ACCENT TW_RGB(0x7fe4ff)
#define ALARM TW_RGB(0xff5a4a)
#define SAUCER_GREEN TW_RGB(0x58ff7a)

/** How far the picture moves in a shake of full strength. */
#define CAMERA_SHAKE 22.0f
#define HUD_SHAKE 50.0f

extern const tw_color POWER_UP_COLORS[POWER_UP_KINDS];
extern const tw_menu_style_desc TITLE_STYLE, GAME_OVER_STYLE, PAUSE_STYLE;

/* effects.c */
bool show_happening(tw_sim *sim, const tw_event *event);
/** Runs a tick of the world, with its camera, particles and engine noise. */
void run_world(tw_sim *sim);
void silence_engines(tw_sim *sim);
void draw_particles(tw_gfx *gfx, const State *state);

/* draw.c */
/** Draws `sprite` from that sheet, at `scale` unless the sprite has its own. */
void draw_sheet(tw_gfx *gfx, enum Asset sheet, float scale, tw_sprite_desc sprite);
void draw_glow(tw_gfx *gfx, tw_vec2 at, float radius, tw_color color);
void draw_sky(tw_gfx *gfx, tw_vec2 eye);
void draw_walls(tw_gfx *gfx);

void draw_world(tw_gfx *gfx);
void draw_hud(tw_gfx *gfx);

/* draw_screens.c */
void draw_menu(tw_gfx *gfx);
void draw_play(tw_gfx *gfx);
void draw_countdown(tw_gfx *gfx);
void draw_game_over(tw_gfx *gfx);
void draw_pointer(tw_gfx *gfx);

/** The game's text style, for tw_draw_text. */
#define TEXT(x, y, height, ink, alignment) \
    (&TW_TEXT(.position = {(x), (y)}, .size = (height), .color = (ink), .align = (alignment), .font = FONT))

#endif
