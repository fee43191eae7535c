/* How the world looks and sounds. Nothing here changes play. */
#ifndef LOOKS_H
#define LOOKS_H

#include "assets.h"
#include "state.h"

#define INK TW_RGB(0xe8f2ff)
#define DIM_INK TW_RGB(0x93a9cc)
#define ACCENT TW_RGB(0x7fe4ff)
#define ALARM TW_RGB(0xff5a4a)
#define NIGHT TW_RGB(0x03040c)
#define ROCK_BLIP TW_RGB(0xe6cfb0)
#define SAUCER_GREEN TW_RGB(0x58ff7a)

/** How far the picture moves in a shake of full strength. */
#define CAMERA_SHAKE 22.0f
#define HUD_SHAKE 50.0f

extern const tw_color POWER_UP_COLORS[POWER_UP_KINDS], PLAYER_COLORS[MAX_SHIPS];
extern const tw_menu_style_desc TITLE_STYLE, GAME_OVER_STYLE, PAUSE_STYLE;

/* effects.c */
bool show_happening(tw_sim *sim, const tw_event *event);
/** Runs a tick of the world, with its camera, particles and engine noise. */
void run_world(tw_sim *sim);
void silence_engines(tw_sim *sim);
void draw_particles(tw_gfx *gfx, const State *state);

/** One player's share of this machine's screen. */
typedef struct {
    int player;
    tw_rect area;
    tw_camera camera;
} View;

typedef struct {
    View items[MAX_SHIPS];
    int count;
} Views;

/* views.c */
Views choose_views(const tw_gfx *gfx);
/** The `index`th of `count` shares. Three leave a fourth spare. */
tw_rect share_of_screen(const tw_gfx *gfx, int index, int count);
/** Where the mouse of the view's player aims, in screen coordinates. */
tw_vec2 aim_on_screen(const tw_gfx *gfx, const View *view);

/* draw.c */
/** Draws `sprite` from that sheet, at `scale` unless the sprite has its own. */
void draw_sheet(tw_gfx *gfx, enum Asset sheet, float scale, tw_sprite_desc sprite);
void draw_glow(tw_gfx *gfx, tw_vec2 at, float radius, tw_color color);
void draw_arrow(tw_gfx *gfx, tw_vec2 at, float angle, float size, tw_color color);
void draw_sky(tw_gfx *gfx, const View *view);
void draw_walls(tw_gfx *gfx);

typedef struct {
    char text[TW_MAX_PLAYER_NAME + sizeof ".."];
} Name;

/** "1P" and so on, or in a match the player's own name, cut to fit `width` in text of that `size`. */
Name name_of(const tw_gfx *gfx, int player, float size, float width);
/** The same, but "Autopilot" while that flies the ship. */
Name pilot_of(const tw_gfx *gfx, int player, float size, float width);

void draw_world(tw_gfx *gfx);
void draw_hud(tw_gfx *gfx);
/** Arrows toward what is out of sight, and the names of the other ships. */
void draw_markers(tw_gfx *gfx, const View *view);

/* draw_instruments.c. Each is drawn about the origin. */
void draw_gauges(tw_gfx *gfx, const Ship *ship);
void draw_radar(tw_gfx *gfx, const Views *views);

/* draw_screens.c */
/** In the style of the menus. */
void draw_panel(tw_gfx *gfx, tw_rect area, tw_color fill);
void draw_menu(tw_gfx *gfx);
void draw_play(tw_gfx *gfx);
void draw_countdown(tw_gfx *gfx);
void draw_game_over(tw_gfx *gfx);
void draw_pointer(tw_gfx *gfx);

/** The game's text style, for tw_draw_text. */
#define TEXT(x, y, height, ink, alignment) \
    (&TW_TEXT(.position = {(x), (y)}, .size = (height), .color = (ink), .align = (alignment), .font = FONT))

#endif
