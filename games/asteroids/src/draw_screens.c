/* The screens, and the style of their menus. */
#include "looks.h"

#define MIDDLE (CANVAS_WIDTH / 2.0f)
#define SHARE_WIDTH 240.0f
#define STYLE(size)                                                                                          \
    .text_size = (size), .font = FONT, .radius = 10, .text = TW_RGB_INIT(0xe8f2ff),                          \
    .accent = TW_RGB_INIT(0x7fe4ff), .focused_text = TW_RGB_INIT(0x06101f), .border = TW_RGB_INIT(0x2f5f90), \
    .move_sound = SELECT_SOUND, .choose_sound = SELECT_SOUND

const tw_menu_style_desc TITLE_STYLE =
    TW_MENU_STYLE_INIT(STYLE(32), .position = {-450, 50}, .width = 290, .panel = {8, 14, 32, 205});
const tw_menu_style_desc GAME_OVER_STYLE =
    TW_MENU_STYLE_INIT(STYLE(30), .position = {0, 170}, .width = 320, .panel = {8, 14, 32, 205});
const tw_menu_style_desc PAUSE_STYLE =
    TW_MENU_STYLE_INIT(STYLE(28), .width = 680, .panel = {8, 14, 32, 250}, .veil = {3, 4, 12, 170});

static const tw_rect HELP = {865, 244, 370, 426};

static void draw_veil(tw_gfx *gfx, float opacity) {
    tw_set_screen(gfx);
    tw_draw_rect(gfx, (tw_rect){0, 0, CANVAS_WIDTH, CANVAS_HEIGHT}, tw_color_fade(NIGHT, opacity));
}

void draw_panel(tw_gfx *gfx, tw_rect area, tw_color fill) {
    tw_shape_desc panel = TW_SHAPE(.position = tw_rect_center(area), .size = tw_rect_size(area),
                                   .radius = TITLE_STYLE.radius, .color = fill);
    tw_draw_shape(gfx, &panel);
    panel.outline = 2;
    panel.color = TITLE_STYLE.border;
    tw_draw_shape(gfx, &panel);
}

static void draw_help_row(tw_gfx *gfx, int row, const char *label, const char *controls) {
    const float y = HELP.y + 92 + 30 * (float)row;
    tw_draw_text(gfx, TEXT(HELP.x + 24, y, 20, DIM_INK, TW_ALIGN_LEFT), "%s", label);
    tw_draw_text(gfx, TEXT(HELP.x + 104, y, 20, INK, TW_ALIGN_LEFT), "%s", controls);
}

/* They are read from the bindings, which the player may have changed. */
static void draw_controls(tw_gfx *gfx) {
    static const char *const ROWS[][2] = {{"Left", "turn_left"},
                                          {"Right", "turn_right"},
                                          {"Thrust", "thrust"},
                                          {"Boost", "boost"},
                                          {"Fire", "fire"}};
    draw_help_row(gfx, 0, "Aim", "Mouse / Left stick");
    draw_help_row(gfx, 1, "Click", "Left fires, right thrusts");
    for (int row = 0; row < TW_COUNT(ROWS); row++) {
        char controls[64];
        tw_describe_bindings(tw_sim_of(gfx), 0, ROWS[row][1], controls, sizeof controls);
        draw_help_row(gfx, row + 2, ROWS[row][0], controls);
    }
}

static void draw_touch_controls(tw_gfx *gfx) {
    draw_help_row(gfx, 1, "Aim", "Lean the stick");
    draw_help_row(gfx, 2, "Thrust", "Push it all the way");
    draw_help_row(gfx, 3, "Fire", "Its button, or touch a rock");
    draw_help_row(gfx, 4, "Boost", "The smaller button");
}

static void draw_instructions(tw_gfx *gfx) {
    static const char *const GIFTS[POWER_UP_KINDS] = {
        [RED] = "Faster reload", [YELLOW] = "Shield, and its recovery", [BLUE] = "Power, thrust and boost"};
    draw_panel(gfx, HELP, TITLE_STYLE.panel);
    tw_draw_text(gfx, TEXT(HELP.x + 24, HELP.y + 22, 23, ACCENT, TW_ALIGN_LEFT),
                 "Shoot every rock.\nThe bigger, the more it hurts.");
    (tw_uses_touch(gfx) ? draw_touch_controls : draw_controls)(gfx);
    for (int kind = 0; kind < POWER_UP_KINDS; kind++) {
        const float y = HELP.y + 326 + 34 * (float)kind;
        draw_sheet(gfx, SHEET_POWER_UPS, 0.42f, TW_SPRITE(.frame = kind, .position = {HELP.x + 38, y}));
        tw_draw_text(gfx, TEXT(HELP.x + 64, y - 11, 20, INK, TW_ALIGN_LEFT), "%s", GIFTS[kind]);
    }
}

void draw_menu(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    draw_world(gfx);
    tw_set_screen(gfx);
    if (!tw_scene_is(tw_sim_of(gfx), "menu")) {
        return;
    }
    draw_sheet(gfx, SHEET_LOGO, 0.95f, TW_SPRITE(.position = {MIDDLE, 125}));
    draw_instructions(gfx);
    if (state->best_before > 0) {
        tw_draw_text(gfx, TEXT(MIDDLE + TITLE_STYLE.position.x, 520, 24, INK, TW_ALIGN_CENTER), "BEST %d",
                     (int)state->best_before);
    }
    tw_draw_menu(gfx, &state->menu, &TITLE_STYLE);
}

void draw_play(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    draw_world(gfx);
    draw_hud(gfx);
    if (state->banner > 0) {
        const int level = (int)state->world.level;
        tw_draw_text(gfx, TEXT(MIDDLE, 130, 80, tw_color_fade(INK, state->banner), TW_ALIGN_CENTER),
                     "LEVEL %d", level);
        if (level == RULES.saucer.first_level) {
            tw_draw_text(gfx,
                         TEXT(MIDDLE, 216, 28, tw_color_fade(SAUCER_GREEN, state->banner), TW_ALIGN_CENTER),
                         "Saucers are on your trail");
        }
    }
}

void draw_countdown(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const int32_t step = tw_sequence_step(&state->countdown);
    const float progress = tw_sequence_progress(&state->countdown);
    const int level = (int)state->world.level;
    draw_world(gfx);
    draw_hud(gfx);
    if (step == CHEER) {
        tw_draw_text(gfx, TEXT(MIDDLE, 184, 72, tw_color_fade(INK, tw_min(progress * 6, 1)), TW_ALIGN_CENTER),
                     "LEVEL %d CLEARED", level);
    } else if (step != 0) {
        const tw_color fading = tw_color_fade(ACCENT, 1 - tw_ease(TW_EASE_CUBIC_IN, progress));
        tw_draw_text(gfx, TEXT(MIDDLE, 64, 36, INK, TW_ALIGN_CENTER), "LEVEL %d IN", level + 1);
        draw_sheet(gfx, SHEET_SHOCK_WAVE, 0.6f + 0.3f * tw_ease(TW_EASE_CUBIC_OUT, progress),
                   TW_SPRITE(.position = {MIDDLE, 200}, .tint = fading, .blend = TW_BLEND_ADD));
        tw_draw_text(gfx, TEXT(MIDDLE, 149, 100, INK, TW_ALIGN_CENTER), "%d", (int)step);
    }
}

/* Each ship's part of the score, in a row along the bottom. */
static void draw_shares(tw_gfx *gfx, const World *world, float shown) {
    float x = MIDDLE - SHARE_WIDTH * (float)(count_ships(world) - 1) / 2;
    for (int player = 0; player < MAX_SHIPS; player++) {
        if (world->ships[player].has_joined) {
            draw_sheet(gfx, SHEET_SHIP, 0.42f,
                       TW_SPRITE(.frame = player, .position = {x - 70, 660}, .angle = -TW_PI / 2,
                                 .tint = tw_color_fade(TW_WHITE, shown)));
            tw_draw_text(gfx,
                         TEXT(x - 34, 632, 22, tw_color_fade(PLAYER_COLORS[player], shown), TW_ALIGN_LEFT),
                         "%s", name_of(gfx, player, 22, SHARE_WIDTH - 80).text);
            tw_draw_text(gfx, TEXT(x - 34, 656, 30, tw_color_fade(INK, shown), TW_ALIGN_LEFT), "%d",
                         (int)world->ships[player].points);
            x += SHARE_WIDTH;
        }
    }
}

void draw_game_over(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const float shown = state->banner;
    const bool is_record = state->world.score > state->best_before;
    draw_world(gfx);
    draw_veil(gfx, (count_ships(&state->world) > 1 ? 0.75f : 0.55f) * shown);
    tw_draw_text(gfx, TEXT(MIDDLE, 110, 110, tw_color_fade(ALARM, shown), TW_ALIGN_CENTER), "GAME OVER");
    tw_draw_text(gfx,
                 TEXT(MIDDLE, 256, 26, tw_color_fade(is_record ? ACCENT : DIM_INK, shown), TW_ALIGN_CENTER),
                 "%s", is_record ? "NEW BEST SCORE" : "SCORE");
    tw_draw_text(gfx, TEXT(MIDDLE, 288, 90, tw_color_fade(INK, shown), TW_ALIGN_CENTER), "%d",
                 (int)state->world.score);
    tw_draw_text(gfx, TEXT(MIDDLE, 386, 26, tw_color_fade(DIM_INK, shown), TW_ALIGN_CENTER), "on level %d",
                 (int)state->world.level);
    if (count_ships(&state->world) > 1) {
        draw_shares(gfx, &state->world, shown);
    }
    if (!tw_is_online(tw_sim_of(gfx))) {
        tw_draw_menu(gfx, &state->menu, &GAME_OVER_STYLE);
    } else if (shown >= 1) {
        tw_draw_text(gfx, TEXT(MIDDLE, 500, 32, ACCENT, TW_ALIGN_CENTER), "%s",
                     tw_uses_touch(gfx) ? "Tap to play again" : "Press fire to play again");
    }
}

static void draw_reticle(tw_gfx *gfx, tw_vec2 at) {
    tw_set_screen(gfx);
    draw_sheet(gfx, SHEET_RETICLE, 0.55f, TW_SPRITE(.position = tw_vec2_add(at, tw_v2(1, 1)), .tint = NIGHT));
    draw_sheet(gfx, SHEET_RETICLE, 0.55f, TW_SPRITE(.position = at));
}

/* In flight it shows only while the mouse steers. A pointer that has never moved is at the origin. */
void draw_pointer(tw_gfx *gfx) {
    const tw_sim *sim = tw_sim_of(gfx);
    const State *state = tw_view(gfx);
    if (tw_scene_is(sim, "play") || tw_scene_is(sim, "countdown")) {
        const Views views = choose_views(gfx);
        for (const View *view = views.items; view < views.items + views.count; view++) {
            if (tw_is_local(gfx, view->player) && state->world.ships[view->player].follows_pointer) {
                draw_reticle(gfx, aim_on_screen(gfx, view));
            }
        }
    } else if (!tw_is_online(sim) && !tw_uses_touch(gfx) && tw_vec2_length(tw_pointer(sim)) > 0) {
        draw_reticle(gfx, tw_pointer(sim));
    }
}
