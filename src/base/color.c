#include <tickwell/color.h>

#include <tickwell/math.h>

static uint8_t blend(uint8_t from, uint8_t to, float t) {
    return (uint8_t)(tw_lerp(from, to, tw_clamp(t, 0, 1)) + 0.5f);
}

tw_color tw_color_lerp(tw_color from, tw_color to, float t) {
    return (tw_color){blend(from.r, to.r, t), blend(from.g, to.g, t), blend(from.b, to.b, t),
                      blend(from.a, to.a, t)};
}

tw_color tw_color_fade(tw_color color, float opacity) {
    return tw_color_lerp((tw_color){color.r, color.g, color.b, 0}, color, opacity);
}
