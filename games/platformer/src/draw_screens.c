/* The status bar, the title and the cards between levels. */
#include "state.h"

#include <stdio.h>

enum { INK = 0x1b1a35, CREAM = 0xfbf0d3, GOLD = 0xffd84d, AMBER = 0xf7a028, SLATE = 0x748cb2 };
enum { MIDDLE = CANVAS_WIDTH / 2, FADE_TIME = 16, BANNER_TIME = 2 * SECOND };

#define MENU_LOOK                                                                                     \
    .text_size = TW_FONT_SIZE, .radius = 3, .text = TW_RGB_INIT(CREAM), .accent = TW_RGB_INIT(AMBER), \
    .focused_text = TW_RGB_INIT(INK), .panel = TW_RGB_INIT(INK), .border = TW_RGB_INIT(CREAM),        \
    .move_sound = "sounds/move.wav", .choose_sound = "sounds/select.wav"

const tw_menu_style_desc TITLE_STYLE = TW_MENU_STYLE_INIT(.position = {0, 22}, .width = 110, MENU_LOOK);
const tw_menu_style_desc LEVELS_STYLE = TW_MENU_STYLE_INIT(.position = {0, 26}, .width = 130, MENU_LOOK);
const tw_menu_style_desc MENU_STYLE = TW_MENU_STYLE_INIT(.veil = {9, 7, 20, 130}, MENU_LOOK);

typedef struct {
    char text[64];
} Line;

static Line clock_of(const char *label, int32_t ticks) {
    Line line;
    (void)snprintf(line.text, sizeof line.text, "%s%d:%02d.%d", label, (int)(ticks / SECOND / 60),
                   (int)(ticks / SECOND % 60), (int)(ticks % SECOND * 10 / SECOND));
    return line;
}

static void write_at(tw_gfx *gfx, tw_text_desc style, const char *text) {
    const tw_color color = style.color;
    style.color = tw_color_fade(TW_RGB(0x090714), (float)color.a / 255);
    style.position.y += style.size / TW_FONT_SIZE;
    tw_draw_text(gfx, &style, "%s", text);
    style.color = color;
    style.position.y -= style.size / TW_FONT_SIZE;
    tw_draw_text(gfx, &style, "%s", text);
}

static void write_centered(tw_gfx *gfx, float y, int scale, tw_color color, const char *text) {
    write_at(gfx,
             TW_TEXT(.position = {MIDDLE, y}, .size = (float)(scale * TW_FONT_SIZE), .color = color,
                     .align = TW_ALIGN_CENTER),
             text);
}

static void draw_gems(tw_gfx *gfx, int32_t gems, float middle, float y) {
    for (int gem = 0; gem < GEMS_PER_LEVEL; gem++) {
        draw_icon(gfx, gem < gems ? ICON_GEM : ICON_NO_GEM, middle + (float)(gem - 1) * 16, y);
    }
}

static void draw_coins(tw_gfx *gfx, int32_t coins, float x, float y) {
    draw_icon(gfx, ICON_COIN, x, y);
    tw_draw_text(gfx, &TW_TEXT(.position = {x + 9, y - 5}, .size = TW_FONT_SIZE, .color = TW_RGB(GOLD)), "%d",
                 (int)coins);
}

static void draw_card(tw_gfx *gfx, float top, float width, float height) {
    tw_shape_desc card = TW_SHAPE(.position = {MIDDLE, top + height / 2}, .size = {width, height},
                                  .radius = 3, .color = MENU_STYLE.panel);
    tw_draw_shape(gfx, &card);
    card.outline = 1;
    card.color = TW_RGB(CREAM);
    tw_draw_shape(gfx, &card);
}

static void begin_bar(tw_gfx *gfx) {
    tw_set_panel(gfx, (tw_rect){0, 0, CANVAS_WIDTH, BAR_HEIGHT}, tw_v2(0, 0));
    tw_draw_rect(gfx, (tw_rect){0, 0, CANVAS_WIDTH, BAR_HEIGHT}, TW_RGB(0x30355a));
    tw_draw_rect(gfx, (tw_rect){0, BAR_HEIGHT - 1, CANVAS_WIDTH, 1}, TW_RGB(0x090714));
}

static void draw_status_bar(tw_gfx *gfx, const World *world) {
    const tw_sim *sim = tw_sim_of(gfx);
    begin_bar(gfx);
    for (int heart = 0; heart < RULES.hearts; heart++) {
        draw_icon(gfx, heart < world->fox.hearts ? ICON_HEART : ICON_NO_HEART, (float)(11 + heart * 15), 8);
    }
    draw_coins(gfx, world->coins, 68, 8);
    write_centered(gfx, 3, 1, TW_RGB(CREAM), level_title(sim, world->level));
    if (tw_option_bool(sim, "timer")) {
        write_at(gfx, TW_TEXT(.position = {278, 3}, .size = TW_FONT_SIZE, .color = TW_RGB(CREAM)),
                 clock_of("", world->time).text);
    }
    draw_gems(gfx, world->gems, CANVAS_WIDTH - 28, 8);
}

/* Dark just after the fox is placed, and just before it is placed again. */
static void draw_fade(tw_gfx *gfx, const State *state) {
    const int32_t ticks = state->world.phase == FAINTED ? RULES.faint_time - state->world.phase_time
                                                        : state->stage.since_return;
    if (ticks < FADE_TIME) {
        tw_draw_rect(gfx, state->stage.rig.camera.viewport,
                     tw_color_fade(TW_RGB(0x090714), 1 - (float)ticks / FADE_TIME));
    }
}

void draw_play(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const tw_sim *sim = tw_sim_of(gfx);
    const World *world = &state->world;
    draw_world(gfx);
    draw_status_bar(gfx, world);
    tw_set_screen(gfx);
    draw_fade(gfx, state);
    if (world->time < BANNER_TIME && tw_scene_is(sim, "play")) {
        const float opacity = tw_min((float)(BANNER_TIME - world->time) / FADE_TIME, 1);
        tw_draw_rect(gfx, (tw_rect){0, 50, CANVAS_WIDTH, 30}, tw_color_fade(TW_RGB(INK), opacity * 0.7f));
        write_centered(gfx, 55, 2, tw_color_fade(TW_RGB(GOLD), opacity), level_title(sim, world->level));
    }
}

void draw_title(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const tw_sim *sim = tw_sim_of(gfx);
    draw_world(gfx);
    begin_bar(gfx);
    write_centered(gfx, 3, 1, TW_RGB(CREAM),
                   tw_uses_touch(gfx)
                       ? "The stick runs    Hold Jump to go higher    Down and Jump drops"
                       : "Arrows run    Z or Space jumps    Down and jump drops    Esc pauses");
    tw_set_screen(gfx);
    if (!tw_scene_is(sim, "options")) {
        const float bob = tw_round(2 * tw_sin((float)tw_time(gfx) * 1.6f));
        tw_draw_sprite(gfx, &TW_SPRITE(.sheet = tw_sheet_named(gfx, ASSETS[SHEET_LOGO].path),
                                       .position = {MIDDLE, 56 + bob}));
    }
    if (tw_scene_is(sim, "title")) {
        tw_draw_menu(gfx, &state->menu, &TITLE_STYLE);
        write_centered(gfx, CANVAS_HEIGHT - 14, 1, TW_RGB(GOLD), tw_slot_error(sim));
    }
}

void draw_levels(tw_gfx *gfx) {
    const tw_sim *sim = tw_sim_of(gfx);
    const tw_menu *menu = tw_scene_view(gfx);
    tw_draw_menu(gfx, menu, &LEVELS_STYLE);
    if (menu->focus < LEVEL_COUNT) {
        const Record best = saved_record(sim, menu->focus);
        draw_card(gfx, 186, LEVELS_STYLE.width, 22);
        draw_gems(gfx, best.gems, MIDDLE - 35, 197);
        write_at(gfx,
                 TW_TEXT(.position = {MIDDLE + 58, 192}, .size = TW_FONT_SIZE, .color = TW_RGB(CREAM),
                         .align = TW_ALIGN_RIGHT),
                 best.time ? clock_of("Best ", best.time).text : "New");
    }
}

static void draw_prompt(tw_gfx *gfx, float y) {
    write_centered(gfx, y, 1, TW_RGB(tw_scene_ticks(tw_sim_of(gfx)) / 30 % 2 ? SLATE : CREAM),
                   tw_uses_touch(gfx) ? "Tap to go on" : "Jump to go on");
}

void draw_result(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const World *world = &state->world;
    tw_set_panel(gfx, (tw_rect){0}, tw_v2(-80, 20)); /* Clear of the beacon. */
    draw_card(gfx, 22, 170, 78);
    write_centered(gfx, 27, 2, TW_RGB(GOLD), "Beacon lit!");
    draw_gems(gfx, world->gems, MIDDLE - 20, 58);
    draw_coins(gfx, world->coins, MIDDLE + 22, 58);
    write_centered(gfx, 70, 1, TW_RGB(CREAM),
                   clock_of(state->beat_best_time ? "New best time " : "Time ", world->time).text);
    draw_prompt(gfx, 85);
}

void draw_ending(tw_gfx *gfx) {
    const tw_sim *sim = tw_sim_of(gfx);
    tw_set_panel(gfx, (tw_rect){0}, tw_v2(-59, 0));
    draw_card(gfx, 36, 250, 144);
    write_centered(gfx, 44, 2, TW_RGB(GOLD), "The way is lit");
    write_centered(gfx, 66, 1, TW_RGB(CREAM), "Every beacon burns again. Thank you!");
    for (int level = 0; level < LEVEL_COUNT; level++) {
        const Record best = saved_record(sim, level);
        tw_text_desc style = TW_TEXT(.position = {MIDDLE - 108, (float)(88 + level * 18)},
                                     .size = TW_FONT_SIZE, .color = TW_RGB(CREAM));
        write_at(gfx, style, level_title(sim, level));
        draw_gems(gfx, best.gems, MIDDLE + 16, style.position.y + 5);
        style.position.x = MIDDLE + 108;
        style.align = TW_ALIGN_RIGHT;
        write_at(gfx, style, clock_of("", best.time).text);
    }
    draw_prompt(gfx, 164);
}
