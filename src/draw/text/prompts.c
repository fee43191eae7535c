/* Button prompts: a key's cap or a pad's button, drawn with no art. Each has the same room whatever it shows,
 * since bindings are local and the size of a text is not. */
#include <string.h>

#include <tickwell/language.h>

#include "draw/context.h"
#include "draw/text/private.h"

enum {

    NARROW = 9,
    WIDE = 13,
    HEIGHT = 9,
    TINY_WIDTH = 3,
    TINY_HEIGHT = 5
};

/* `brief` has at most three capitals or digits. A last `^`, `v`, `<` or `>` is an arrow. */
typedef struct label {
    tw_control control;
    char brief[4];
    const char *full; /* A phrase, or NULL if it is the same. */
} label;

static const label labels[] = {{TW_CONTROL_NONE, "?"},
                               {TW_KEY_ENTER, "ENT", TW_IN_CONTEXT("key cap", "Enter")},
                               {TW_KEY_ESCAPE, "ESC", TW_IN_CONTEXT("key cap", "Esc")},
                               {TW_KEY_BACKSPACE, "BSP", TW_IN_CONTEXT("key cap", "Bksp")},
                               {TW_KEY_TAB, "TAB", TW_IN_CONTEXT("key cap", "Tab")},
                               {TW_KEY_SPACE, "SPC", TW_IN_CONTEXT("key cap", "Space")},
                               {TW_KEY_MINUS, "-"},
                               {TW_KEY_EQUALS, "="},
                               {TW_KEY_LEFT_BRACKET, "["},
                               {TW_KEY_RIGHT_BRACKET, "]"},
                               {TW_KEY_BACKSLASH, "\\"},
                               {TW_KEY_ISO_BACKSLASH, "\\"},
                               {TW_KEY_SEMICOLON, ";"},
                               {TW_KEY_APOSTROPHE, "'"},
                               {TW_KEY_GRAVE, "`"},
                               {TW_KEY_COMMA, ","},
                               {TW_KEY_PERIOD, "."},
                               {TW_KEY_SLASH, "/"},
                               {TW_KEY_CAPS_LOCK, "CAP", TW_IN_CONTEXT("key cap", "Caps")},
                               {TW_KEY_PRINT_SCREEN, "PRT", TW_IN_CONTEXT("key cap", "PrtSc")},
                               {TW_KEY_SCROLL_LOCK, "SCR", TW_IN_CONTEXT("key cap", "ScrLk")},
                               {TW_KEY_PAUSE, "PAU", TW_IN_CONTEXT("key cap", "Pause")},
                               {TW_KEY_INSERT, "INS", TW_IN_CONTEXT("key cap", "Ins")},
                               {TW_KEY_HOME, "HOM", TW_IN_CONTEXT("key cap", "Home")},
                               {TW_KEY_PAGE_UP, "PUP", TW_IN_CONTEXT("key cap", "PgUp")},
                               {TW_KEY_DELETE, "DEL", TW_IN_CONTEXT("key cap", "Del")},
                               {TW_KEY_END, "END", TW_IN_CONTEXT("key cap", "End")},
                               {TW_KEY_PAGE_DOWN, "PDN", TW_IN_CONTEXT("key cap", "PgDn")},
                               {TW_KEY_RIGHT, ">"},
                               {TW_KEY_LEFT, "<"},
                               {TW_KEY_DOWN, "v"},
                               {TW_KEY_UP, "^"},
                               {TW_KEY_NUM_LOCK, "NUM", TW_IN_CONTEXT("key cap", "Num")},
                               {TW_KEY_KP_DIVIDE, "/"},
                               {TW_KEY_KP_MULTIPLY, "*"},
                               {TW_KEY_KP_MINUS, "-"},
                               {TW_KEY_KP_PLUS, "+"},
                               {TW_KEY_KP_ENTER, "ENT", TW_IN_CONTEXT("key cap", "Enter")},
                               {TW_KEY_KP_PERIOD, "."},
                               {TW_KEY_MENU, "MNU", TW_IN_CONTEXT("key cap", "Menu")},
                               {TW_KEY_LEFT_CTRL, "CTL", TW_IN_CONTEXT("key cap", "Ctrl")},
                               {TW_KEY_RIGHT_CTRL, "RCT", TW_IN_CONTEXT("key cap", "RCtrl")},
                               {TW_KEY_LEFT_SHIFT, "SHF", TW_IN_CONTEXT("key cap", "Shift")},
                               {TW_KEY_RIGHT_SHIFT, "RSH", TW_IN_CONTEXT("key cap", "RShft")},
                               {TW_KEY_LEFT_ALT, "ALT", TW_IN_CONTEXT("key cap", "Alt")},
                               {TW_KEY_RIGHT_ALT, "RAL", TW_IN_CONTEXT("key cap", "RAlt")},
                               {TW_KEY_LEFT_SUPER, "SUP", TW_IN_CONTEXT("key cap", "Super")},
                               {TW_KEY_RIGHT_SUPER, "SUP", TW_IN_CONTEXT("key cap", "Super")},
                               {TW_MOUSE_LEFT, "LMB"},
                               {TW_MOUSE_RIGHT, "RMB"},
                               {TW_MOUSE_MIDDLE, "MMB"},
                               {TW_MOUSE_BACK, "MB4"},
                               {TW_MOUSE_FORWARD, "MB5"},
                               {TW_PAD_A, "A"},
                               {TW_PAD_B, "B"},
                               {TW_PAD_X, "X"},
                               {TW_PAD_Y, "Y"},
                               {TW_PAD_LEFT_SHOULDER, "LB"},
                               {TW_PAD_RIGHT_SHOULDER, "RB"},
                               {TW_PAD_BACK, "BCK", TW_IN_CONTEXT("key cap", "Back")},
                               {TW_PAD_START, "STA", TW_IN_CONTEXT("key cap", "Start")},
                               {TW_PAD_GUIDE, "GDE", TW_IN_CONTEXT("key cap", "Guide")},
                               {TW_PAD_LEFT_STICK, "LS"},
                               {TW_PAD_RIGHT_STICK, "RS"},
                               {TW_PAD_UP, "^"},
                               {TW_PAD_DOWN, "v"},
                               {TW_PAD_LEFT, "<"},
                               {TW_PAD_RIGHT, ">"},
                               {TW_PAD_LEFT_TRIGGER, "LT"},
                               {TW_PAD_RIGHT_TRIGGER, "RT"},
                               {TW_PAD_STICK_UP, "L^"},
                               {TW_PAD_STICK_DOWN, "Lv"},
                               {TW_PAD_STICK_LEFT, "L<"},
                               {TW_PAD_STICK_RIGHT, "L>"},
                               {TW_PAD_AIM_UP, "R^"},
                               {TW_PAD_AIM_DOWN, "Rv"},
                               {TW_PAD_AIM_LEFT, "R<"},
                               {TW_PAD_AIM_RIGHT, "R>"}};

/* The rest are letters, digits, function keys, and the keypad's digits such as "kp_1". */
static label label_of(tw_control control) {
    for (int i = 0; i < TW_COUNT(labels); i++) {
        if (labels[i].control == control) {
            return labels[i];
        }
    }
    label made = {control};
    const char *name = tw_control_name(control);
    for (size_t length = 0; name != NULL && *name != '\0' && length < sizeof made.brief - 1; name++) {
        if (*name != '_') {
            made.brief[length++] = (char)(*name >= 'a' ? *name - 'a' + 'A' : *name);
        }
    }
    return made;
}

/* Letters of three pixels by five. Each octal digit is a row. */
static uint32_t tiny_letter(char letter) {
    static const char letters[] = "0123456789ABCDEFGHIKLMNOPRSTUXY";
    static const uint16_t shapes[] = {075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122,
                                      075757, 075717, 025755, 065656, 034443, 065556, 074647, 074644,
                                      034553, 055755, 072227, 055655, 044447, 057755, 065555, 025552,
                                      065644, 065655, 034216, 072222, 055557, 055255, 055222};
    const char *found = strchr(letters, letter);
    return found != NULL ? shapes[found - letters] : 0;
}

typedef struct easel {
    const tw_text_job *job;
    tw_vec2 corner;
    float unit;
    bool in_pixels;
} easel;

static tw_vec2 point_at(const easel *e, float x, float y) {
    return tw_v2(e->corner.x + x * e->unit, e->corner.y + y * e->unit);
}

static void draw_box(const easel *e, tw_rect box, float radius, tw_color color) {
    const tw_vec2 middle = point_at(e, box.x + box.width / 2, box.y + box.height / 2);
    const tw_vec2 size = {box.width * e->unit, box.height * e->unit};
    const tw_blend blend = e->job->style->blend;
    if (radius > 0) {
        tw_draw_shape(e->job->gfx, &TW_SHAPE(middle, size, radius * e->unit, .color = color, .blend = blend));
    } else {
        tw_draw_sprite(e->job->gfx, &TW_SPRITE(.sheet = {TW_SHEET_WHITE}, .position = middle, .scale = size,
                                               .tint = color, .blend = blend));
    }
}

static void draw_face(const easel *e, int width, bool is_round, tw_color color) {
    const tw_rect face = {(float)(TW_PROMPT_WIDTH - width) / 2, 0, (float)width, HEIGHT};
    if (!e->in_pixels) {
        draw_box(e, (tw_rect){face.x, 0.5f, face.width, HEIGHT}, is_round ? HEIGHT / 2.0f : 1.8f, color);
        return;
    }
    for (int y = 0; y < HEIGHT; y++) {
        const float inset = (float)tw_max_int((is_round ? 2 : 1) - tw_min_int(y, HEIGHT - 1 - y), 0);
        draw_box(e, (tw_rect){face.x + inset, (float)y, face.width - 2 * inset, 1}, 0, color);
    }
}

/* It is five units across and three long, round the middle of the pixel at `x`, `y`. */
static void draw_arrow(const easel *e, char arrow, float x, float y, tw_color color) {
    const tw_vec2 along = {(float)((arrow == '>') - (arrow == '<')),
                           (float)((arrow == 'v') - (arrow == '^'))};
    if (!e->in_pixels) {
        const tw_vec2 base = {x - along.x * 1.5f, y - along.y * 1.5f};
        const tw_vec2 points[] = {point_at(e, base.x + along.y * 2.4f, base.y - along.x * 2.4f),
                                  point_at(e, x + along.x * 2, y + along.y * 2),
                                  point_at(e, base.x - along.y * 2.4f, base.y + along.x * 2.4f)};
        tw_draw_polygon(e->job->gfx, points, TW_COUNT(points), color);
        return;
    }
    for (int row = -1; row <= 1; row++) {
        const float across = (float)(3 - 2 * row);
        const tw_vec2 middle = {x + along.x * (float)row, y + along.y * (float)row};
        draw_box(e, tw_rect_around(middle, along.x != 0 ? tw_v2(1, across) : tw_v2(across, 1)), 0, color);
    }
}

static void draw_tiny(const easel *e, const char *text, float middle, tw_color color) {
    float left = middle - (float)(strlen(text) * (TINY_WIDTH + 1) - 1) / 2;
    for (; *text != '\0'; text++) {
        for (int bit = 0; bit < TINY_WIDTH * TINY_HEIGHT; bit++) {
            const int row = bit / TINY_WIDTH;
            if (tiny_letter(*text) >> (TINY_WIDTH * TINY_HEIGHT - 1 - bit) & 1) {
                draw_box(e, (tw_rect){left + (float)(bit % TINY_WIDTH), (float)(2 + row), 1, 1}, 0, color);
            }
        }
        left += TINY_WIDTH + 1;
    }
}

/* In the text's own font, as large as fits; or at the built-in one's size, for one letter among pixels. */
static void draw_words(const easel *e, const char *text, float middle, float room, tw_color color) {
    tw_text_desc style =
        TW_TEXT(.position = point_at(e, middle, TW_PROMPT_HEIGHT / 2.0f), .size = 8.5f * e->unit,
                .color = color, .align = TW_ALIGN_CENTER, .blend = e->job->style->blend,
                .font = e->job->style->font, .valign = TW_VALIGN_MIDDLE);
    tw_text_job job = *e->job;
    job.style = &style;
    job.text = text;
    job.is_plain = true;
    if (e->in_pixels) {
        style.font = TW_BUILT_IN_FONT;
        style.size = TW_FONT_SIZE * e->unit;
        style.position.x -= e->unit / 2;
    } else {
        const tw_layout *layout = tw_text_layout(&job);
        style.size *= layout != NULL ? tw_min(room * e->unit / layout->size.x, 1) : 1;
    }
    tw_text_paint(&job);
}

void tw_paint_prompt(const tw_text_job *job, tw_control control, tw_rect area, float opacity,
                     bool in_pixels) {
    const tw_color buttons[] = {TW_GREEN, TW_RED, TW_RGB(0x6aa0ff), TW_YELLOW};
    const tw_color face = control >= TW_PAD_A && control <= TW_PAD_Y ? buttons[control - TW_PAD_A]
                          : control >= TW_PAD_A                      ? TW_RGB(0xa9b0c0)
                                                                     : TW_RGB(0xdfe3ec);
    const tw_color ink = tw_color_fade(TW_RGB(0x181b24), opacity);
    const easel e = {job, {area.x, area.y}, area.height / TW_PROMPT_HEIGHT, in_pixels};
    label shown = label_of(control);
    const size_t length = strlen(shown.brief);
    draw_face(&e,
              length == 1 ? NARROW
              : in_pixels ? WIDE
                          : TW_PROMPT_WIDTH - 1,
              control >= TW_PAD_A, tw_color_fade(face, opacity));
    float middle = TW_PROMPT_WIDTH / 2.0f;
    if (length > 0 && strchr("^v<>", shown.brief[length - 1]) != NULL) {
        draw_arrow(&e, shown.brief[length - 1], length > 1 ? middle + 2 : middle,
                   in_pixels ? HEIGHT / 2.0f : TW_PROMPT_HEIGHT / 2.0f, ink);
        shown.brief[length - 1] = '\0';
        middle -= 3;
    }
    if (shown.brief[0] != '\0' && in_pixels && (length > 1 || control >= TW_PAD_A)) {
        draw_tiny(&e, shown.brief, middle, ink);
    } else if (shown.brief[0] != '\0') {
        draw_words(
            &e, shown.full != NULL ? tw_translate(job->sim, tw_language(job->gfx), shown.full) : shown.brief,
            middle, length == 1 ? NARROW - 2 : TW_PROMPT_WIDTH - 3, ink);
    }
}
