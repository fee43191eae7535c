/* Turns the state into a picture, from the back to the front. All positions are the world's. */
#ifndef SHOOTER_DRAW_H
#define SHOOTER_DRAW_H

#include "world.h"

/* Colours of the palette in tools/art, for what is drawn with shapes and text. */
#define INK TW_RGB(0x090714)
#define SLATE TW_RGB(0x30355a)
#define DUSK TW_RGB(0x4c5c87)
#define STEEL TW_RGB(0x748cb2)
#define SILVER TW_RGB(0xa9c2da)
#define SNOW TW_RGB(0xecf6fa)
#define SKY_BLUE TW_RGB(0x2fa3ee)
#define ICE TW_RGB(0x6fe0fb)
#define SCARLET TW_RGB(0xe84545)
#define ORANGE TW_RGB(0xf7a028)
#define YELLOW TW_RGB(0xffd84d)
#define LIME TW_RGB(0x94e35e)
#define LILAC TW_RGB(0xca70e3)

/* The margins of the head-up display. */
#define LEFT (4 - HALF_WIDTH)
#define RIGHT (HALF_WIDTH - 4)
#define TOP (8 - HALF_HEIGHT)
#define BOTTOM (HALF_HEIGHT - 8)

/* In the order of the frames of their sheets. */
enum Banner { BANNER_LEVEL, BANNER_WARNING, BANNER_PAUSED, BANNER_GAME_OVER };
enum Icon { ICON_LIFE, ICON_NOVA, ICON_POWER, ICON_NO_POWER, ICON_SECOND_LIFE };

void draw_space(tw_gfx *gfx, const World *world);
void draw_world(tw_gfx *gfx, const World *world);
void draw_blasts(tw_gfx *gfx, const World *world);
void draw_popups(tw_gfx *gfx, const World *world);
void draw_hud(tw_gfx *gfx, const State *state);
void draw_players(tw_gfx *gfx, const World *world);
void draw_announcements(tw_gfx *gfx, const World *world);

/* draw.c */
tw_sheet sheet(tw_gfx *gfx, int32_t asset);
void draw_frame(tw_gfx *gfx, int32_t asset, int32_t frame, tw_vec2 at);
void draw_light(tw_gfx *gfx, tw_vec2 at, float diameter, tw_color color);
void draw_ring(tw_gfx *gfx, tw_vec2 at, float radius, float thickness, tw_color color);
/** Covers the whole canvas. */
void draw_veil(tw_gfx *gfx, tw_color color, float opacity);
/** Centred on `at`, with a shadow. */
void draw_label(tw_gfx *gfx, const char *text, tw_vec2 at, tw_color color);
/** The same, but `at` may also be its left or right end. */
void draw_aligned(tw_gfx *gfx, const char *text, tw_vec2 at, tw_align align, tw_color color);
/** Centred on `at`, from a sheet of digits, with leading zeros to make `least_digits`. */
void draw_number(tw_gfx *gfx, int32_t digits, int32_t value, int least_digits, tw_vec2 at, tw_color color);
tw_color pickup_color(int32_t kind);
tw_color player_color(int player);
bool blinks_on(int32_t age);

typedef struct {
    char text[TW_MAX_PLAYER_NAME + sizeof ".."];
} Name;

/** "1P" or "2P", or in a match the player's own name, cut to `width`. */
Name name_of(const tw_gfx *gfx, int player, float width);
/** A number from 0 to 1 that depends only on its arguments, since `draw` may not touch the random state. */
float scatter(int32_t seed, int32_t index);

#endif
