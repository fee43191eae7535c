/* The blend modes of the W3C's Compositing and Blending, with Aseprite's rounding, so that a frame has the
 * very pixels that the editor exports. */
#include <math.h>
#include <stdlib.h>

#include "formats/aseprite_document.h"

/* a / b as a fraction of 255, and at most 255. Zero over anything is zero. */
static int ratio(int a, int b) {
    return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b;
}

static int screen(int a, int b) {
    return a + b - tw_ase_scale(a, b);
}

static int hard_light(int under, int over) {
    return over < 128 ? tw_ase_scale(under, over * 2) : screen(under, over * 2 - 255);
}

static int soft_light(double under, double over) {
    double lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : sqrt(under);
    double change = over <= 0.5 ? -((1 - 2 * over) * under * (1 - under)) : (2 * over - 1) * (lifted - under);
    return (int)floor((under + change) * 255 + 0.5);
}

static int mix_channel(tw_ase_blend mode, int under, int over) {
    switch (mode) {
    case TW_ASE_MULTIPLY:
        return tw_ase_scale(under, over);
    case TW_ASE_SCREEN:
        return screen(under, over);
    case TW_ASE_OVERLAY:
        return hard_light(over, under);
    case TW_ASE_DARKEN:
        return under < over ? under : over;
    case TW_ASE_LIGHTEN:
        return under > over ? under : over;
    case TW_ASE_DODGE:
        return ratio(under, 255 - over);
    case TW_ASE_BURN:
        return 255 - ratio(255 - under, over);
    case TW_ASE_HARD_LIGHT:
        return hard_light(under, over);
    case TW_ASE_SOFT_LIGHT:
        return soft_light(under / 255.0, over / 255.0);
    case TW_ASE_DIFFERENCE:
        return abs(under - over);
    case TW_ASE_EXCLUSION:
        return under + over - 2 * tw_ase_scale(under, over);
    case TW_ASE_ADDITION:
        return under + over < 255 ? under + over : 255;
    case TW_ASE_SUBTRACT:
        return under > over ? under - over : 0;
    default:
        return ratio(under, over);
    }
}

static double luminosity(const double color[3]) {
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

static double lowest(const double color[3]) {
    return fmin(color[0], fmin(color[1], color[2]));
}

static double highest(const double color[3]) {
    return fmax(color[0], fmax(color[1], color[2]));
}

static void set_luminosity(double color[3], double wanted) {
    double change = wanted - luminosity(color);
    for (int i = 0; i < 3; i++) {
        color[i] += change;
    }
    double level = luminosity(color);
    double low = lowest(color);
    double high = highest(color);
    for (int i = 0; i < 3; i++) {
        if (low < 0 && level > low) {
            color[i] = level + (color[i] - level) * level / (level - low);
        }
        if (high > 1 && high > level) {
            color[i] = level + (color[i] - level) * (1 - level) / (high - level);
        }
    }
}

/* Where two channels are equal, Aseprite can take one of them for both the lowest and the middle, and leaves
 * the other as it was. Its exports show this, so ties are broken as it breaks them. */
static void set_saturation(double color[3], double wanted) {
    bool red_over_green = color[0] > color[1];
    bool green_over_blue = color[1] > color[2];
    int low = color[0] < fmin(color[1], color[2]) ? 0 : color[1] < color[2] ? 1 : 2;
    int high = color[0] > fmax(color[1], color[2]) ? 0 : green_over_blue ? 1 : 2;
    int middle = 1;
    if (red_over_green != green_over_blue) {
        middle = (red_over_green ? color[0] > color[2] : color[2] > color[0]) ? 2 : 0;
    }
    double range = color[high] - color[low];
    color[middle] = range > 0 ? (color[middle] - color[low]) * wanted / range : 0;
    color[high] = range > 0 ? wanted : 0;
    color[low] = 0;
}

static tw_color mix(tw_ase_blend mode, tw_color under, tw_color over) {
    if (mode < TW_ASE_HUE || mode > TW_ASE_LUMINOSITY) {
        return TW_RGBA(mix_channel(mode, under.r, over.r), mix_channel(mode, under.g, over.g),
                       mix_channel(mode, under.b, over.b), over.a);
    }
    double below[3] = {under.r / 255.0, under.g / 255.0, under.b / 255.0};
    double above[3] = {over.r / 255.0, over.g / 255.0, over.b / 255.0};
    double level = luminosity(mode == TW_ASE_LUMINOSITY ? above : below);
    double *hue = mode == TW_ASE_HUE || mode == TW_ASE_COLOR ? above : below;
    if (mode == TW_ASE_HUE || mode == TW_ASE_SATURATION) {
        const double *other = hue == above ? below : above;
        set_saturation(hue, highest(other) - lowest(other));
    }
    set_luminosity(hue, level);
    return TW_RGBA((int)(255 * hue[0]), (int)(255 * hue[1]), (int)(255 * hue[2]), over.a);
}

/* `under` is not fully transparent. */
static tw_color cover(tw_color under, tw_color over, int alpha) {
    int total = screen(under.a, alpha);
    return TW_RGBA(under.r + (over.r - under.r) * alpha / total, under.g + (over.g - under.g) * alpha / total,
                   under.b + (over.b - under.b) * alpha / total, total);
}

/* The two have the same alpha. */
static tw_color fade(tw_color from, tw_color to, int amount) {
    return TW_RGBA(from.r + tw_ase_scale(to.r - from.r, amount), from.g + tw_ase_scale(to.g - from.g, amount),
                   from.b + tw_ase_scale(to.b - from.b, amount), from.a);
}

tw_color tw_ase_blend_pixel(tw_ase_blend mode, tw_color under, tw_color over, int opacity) {
    int alpha = tw_ase_scale(over.a, opacity);
    if (alpha == 0) {
        return under;
    }
    if (under.a == 0 || (alpha == 255 && mode == TW_ASE_NORMAL)) {
        return (tw_color){over.r, over.g, over.b, (uint8_t)alpha};
    }
    tw_color plain = cover(under, over, alpha);
    if (mode == TW_ASE_NORMAL) {
        return plain;
    }
    /* The mode shows only as far as there is something beneath. */
    tw_color mixed = cover(under, mix(mode, under, over), alpha);
    return fade(fade(plain, mixed, under.a), mixed, tw_ase_scale(under.a, alpha));
}
