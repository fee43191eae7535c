/* Colours are sRGB bytes with straight alpha. */
#ifndef TICKWELL_COLOR_H
#define TICKWELL_COLOR_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

typedef struct tw_color {
    uint8_t r, g, b, a;
} tw_color;

#ifdef __cplusplus
#define TW_RGBA(r, g, b, a) (tw_color{(uint8_t)(r), (uint8_t)(g), (uint8_t)(b), (uint8_t)(a)})
#else
#define TW_RGBA(r, g, b, a) ((tw_color){(uint8_t)(r), (uint8_t)(g), (uint8_t)(b), (uint8_t)(a)})
#endif

/** An opaque colour from 0xRRGGBB. */
#define TW_RGB(hex) TW_RGBA(((hex) >> 16) & 255, ((hex) >> 8) & 255, (hex)&255, 255)

/** The same for a static table or TW_GAME, where C allows only braces. */
#define TW_RGB_INIT(hex) \
    { ((hex) >> 16) & 255, ((hex) >> 8) & 255, (hex)&255, 255 }

#define TW_TRANSPARENT TW_RGBA(0, 0, 0, 0)
#define TW_WHITE TW_RGB(0xffffff)
#define TW_LIGHT_GRAY TW_RGB(0xc8ccd6)
#define TW_GRAY TW_RGB(0x8a8f9c)
#define TW_DARK_GRAY TW_RGB(0x444957)
#define TW_BLACK TW_RGB(0x000000)
#define TW_RED TW_RGB(0xe8434b)
#define TW_ORANGE TW_RGB(0xf7902f)
#define TW_YELLOW TW_RGB(0xfbd93f)
#define TW_GREEN TW_RGB(0x4cc860)
#define TW_CYAN TW_RGB(0x43d4e0)
#define TW_BLUE TW_RGB(0x3d7bea)
#define TW_PURPLE TW_RGB(0x9d5ce0)
#define TW_PINK TW_RGB(0xf582b8)
#define TW_BROWN TW_RGB(0x8d5a37)

/** Multiplies alpha by `opacity`, from 0 to 1. */
tw_color tw_color_fade(tw_color color, float opacity);
/** `t` is from 0 to 1. */
tw_color tw_color_lerp(tw_color from, tw_color to, float t);

TW_END_DECLS

#endif
