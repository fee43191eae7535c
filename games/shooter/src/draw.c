/* The few kinds of mark that every screen is made of. */
#include "draw.h"

#include <stdio.h>
#include <string.h>

#define LIGHT_DIAMETER 15.0f

tw_sheet sheet(tw_gfx *gfx, int32_t asset) {
    return tw_sheet_named(gfx, ASSETS[asset].path);
}

void draw_frame(tw_gfx *gfx, int32_t asset, int32_t frame, tw_vec2 at) {
    tw_draw_sprite(gfx, &TW_SPRITE(.sheet = sheet(gfx, asset), .frame = frame, .position = at));
}

void draw_light(tw_gfx *gfx, tw_vec2 at, float diameter, tw_color color) {
    const float scale = diameter / LIGHT_DIAMETER;
    tw_draw_sprite(gfx, &TW_SPRITE(.sheet = sheet(gfx, SHEET_LIGHT), .position = at, .scale = {scale, scale},
                                   .tint = color, .blend = TW_BLEND_ADD));
}

void draw_ring(tw_gfx *gfx, tw_vec2 at, float radius, float thickness, tw_color color) {
    tw_draw_shape(gfx, &TW_SHAPE(.position = at, .radius = radius, .outline = thickness, .color = color,
                                 .blend = TW_BLEND_ADD));
}

void draw_veil(tw_gfx *gfx, tw_color color, float opacity) {
    if (opacity > 0) {
        const tw_rect canvas = {-HALF_WIDTH, -HALF_HEIGHT, CANVAS_WIDTH, CANVAS_HEIGHT};
        tw_draw_rect(gfx, canvas, tw_color_fade(color, opacity));
    }
}

void draw_aligned(tw_gfx *gfx, const char *text, tw_vec2 at, tw_align align, tw_color color) {
    tw_text_desc style = TW_TEXT(.position = {tw_floor(at.x), tw_floor(at.y) - 4}, .size = TW_FONT_SIZE,
                                 .color = INK, .align = align);
    tw_draw_text(gfx, &style, "%s", text);
    style.position.y -= 1;
    style.color = color;
    tw_draw_text(gfx, &style, "%s", text);
}

void draw_label(tw_gfx *gfx, const char *text, tw_vec2 at, tw_color color) {
    draw_aligned(gfx, text, at, TW_ALIGN_CENTER, color);
}

void draw_number(tw_gfx *gfx, int32_t digits, int32_t value, int least_digits, tw_vec2 at, tw_color color) {
    const tw_sheet glyphs = sheet(gfx, digits);
    /* Neighbours share their outlines, and the big ones also lean over each other. */
    const float advance = tw_frame_size(gfx, glyphs, 0).x - (digits == SHEET_BANNER_DIGITS ? 5.0f : 1.0f);
    int count = 1;
    for (int32_t rest = value / 10; rest > 0 || count < least_digits; rest /= 10) {
        count++;
    }
    const float last = tw_floor(at.x + advance * (float)(count - 1) / 2);
    for (int place = 0; place < count; place++, value /= 10) {
        const bool is_padding = value == 0 && place > 0;
        tw_draw_sprite(gfx, &TW_SPRITE(.sheet = glyphs, .frame = value % 10,
                                       .position = {last - advance * (float)place, at.y},
                                       .tint = is_padding ? DUSK : color));
    }
}

tw_color pickup_color(int32_t kind) {
    const tw_color colors[] = {
        [SPREAD] = ICE, [LANCE] = YELLOW, [SEEKER] = LIME, [PICKUP_NOVA] = LILAC, [PICKUP_LIFE] = SCARLET};
    return colors[kind];
}

tw_color player_color(int player) {
    return player == 0 ? ICE : ORANGE;
}

bool blinks_on(int32_t age) {
    return age % MILLISECONDS(1000) < MILLISECONDS(700);
}

Name name_of(const tw_gfx *gfx, int player, float width) {
    const tw_sim *sim = tw_sim_of(gfx);
    const char *whole = tw_is_online(sim) ? tw_player_name(sim, player) : player == 0 ? "1P" : "2P";
    int length = (int)strcspn(whole, "\n");
    Name name;
    (void)snprintf(name.text, sizeof name.text, "%.*s", length, whole);
    while (length > 0 && tw_measure_text(sim, &TW_TEXT(.size = TW_FONT_SIZE), "%s", name.text).x > width) {
        do {
            length--;
        } while (length > 0 && ((uint8_t)whole[length] & 0xC0) == 0x80); /* Not within a character. */
        (void)snprintf(name.text, sizeof name.text, "%.*s..", length, whole);
    }
    return name;
}

float scatter(int32_t seed, int32_t index) {
    tw_random random = tw_random_seeded((uint64_t)(uint32_t)seed << 32 | (uint32_t)index);
    return tw_random_float(&random, 0, 1);
}
