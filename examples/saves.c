/* A name and a count that are still there in the next run, and an option that the player may also edit in
 * options.xml.
 * Controls: type a name, click to count, and press Tab for the other theme. */
#include <stdio.h>
#include <string.h>

#include <tickwell/tickwell.h>

typedef struct {
    int32_t clicks_today;
} State;

static void start(tw_sim *sim) {
    tw_save_int(sim, "runs", tw_saved_int(sim, "runs", 0) + 1);
}

static void edit_name(tw_sim *sim) {
    char name[24];
    const char *saved = tw_saved_text(sim, "name", "");
    if (tw_key_pressed(sim, TW_KEY_BACKSPACE)) {
        tw_save_remove(sim, "name");
    } else if (tw_typed(sim)[0] != '\0' &&
               snprintf(name, sizeof name, "%s%s", saved, tw_typed(sim)) < (int)sizeof name) {
        tw_save_text(sim, "name", name);
    }
}

static bool is_dark(const tw_sim *sim) {
    return strcmp(tw_option_text(sim, "theme"), "dark") == 0;
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    edit_name(sim);
    if (tw_key_pressed(sim, TW_MOUSE_LEFT)) {
        state->clicks_today++;
        tw_save_int(sim, "clicks", tw_saved_int(sim, "clicks", 0) + 1);
    }
    if (tw_key_pressed(sim, TW_KEY_TAB)) {
        tw_set_option_text(sim, "theme", is_dark(sim) ? "light" : "dark");
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const tw_sim *sim = tw_sim_of(gfx);
    const tw_color ink = is_dark(sim) ? TW_WHITE : TW_BLACK;
    tw_draw_shape(gfx, &TW_SHAPE(.size = {880, 400}, .radius = 24,
                                 .color = is_dark(sim) ? TW_RGB(0x2a2f48) : TW_RGB(0xf2ead8)));
    tw_draw_text(gfx, &TW_TEXT({0, -130}, 40, TW_ORANGE, TW_ALIGN_CENTER), "Hello, %s",
                 tw_saved_text(sim, "name", "(type a name)"));
    tw_draw_text(gfx, &TW_TEXT({0, -20}, 30, ink, TW_ALIGN_CENTER),
                 "This is run %d.\nClicks in this run: %d\nClicks in all: %d",
                 (int)tw_saved_int(sim, "runs", 0), (int)state->clicks_today,
                 (int)tw_saved_int(sim, "clicks", 0));
}

static const tw_option options[] = {{"theme", .choices = "dark|light"}};

TW_GAME(State, .title = "Saves", .name = "tickwell-saves-example", .background = TW_RGB_INIT(0x12101f),
        .start = start, .update = update, .draw = draw, .options = TW_TABLE(options))
