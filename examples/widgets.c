/* Every widget of the interface kit, as it looks with no art and no theme. */
#include <tickwell/tickwell.h>

typedef struct State {
    tw_ui_state ui;
    int32_t page, size, clicks;
    int32_t order[6];
    float volume;
    char name[48];
    bool is_on, is_asking, unused[2];
} State;

static const char story[] =
    "A panel of text takes the focus itself, so that keys and pads can scroll it. It also "
    "follows the wheel, its bar, and a finger.\n\nLabels wrap to the room that they get, and a "
    "panel that scrolls gives way when the screen is too small for everything.\n\nNothing here "
    "has a position: rows, columns and grids work those out from what is in them.\n\nThat is all.";

static void list_values(tw_ui ui, State *state) {
    tw_ui_toggle(ui, "Toggle", &state->is_on, &TW_WIDGET(.tooltip = "It lets the button below work"));
    tw_ui_slider(ui, "Slider", &state->volume, 0, 1, 0.05f, NULL);
    tw_ui_list(ui, "List", &state->size, "Small|Medium|Large", NULL);
    tw_ui_field(ui, "Field", state->name, sizeof state->name, &TW_WIDGET(.detail = "Your name"));
    tw_ui_progress(ui, state->volume, NULL);
    tw_ui_space(ui, NULL);
    tw_ui_row(ui, &TW_WIDGET(.justify = TW_PLACE_END));
    state->clicks += tw_ui_button(
        ui,
        TW_PHRASE(ui.sim, TW_PLURAL("{count} click", "{count} clicks"), TW_COUNT_ARG("count", state->clicks)),
        &TW_WIDGET(.disabled = !state->is_on));
    state->is_asking = tw_ui_button(ui, "Reset...", NULL) || state->is_asking;
    tw_ui_end(ui);
}

static void list_tiles(tw_ui ui, State *state) {
    const tw_color colors[] = {TW_RED, TW_ORANGE, TW_GREEN, TW_BLUE, TW_PURPLE, TW_BROWN};
    tw_ui_label(ui, "Drag one onto another, or pick it up with [button=a]", &TW_WIDGET(.markup = true));
    tw_ui_grid(ui, 3, NULL);
    for (int32_t i = 0; i < TW_COUNT(state->order); i++) {
        tw_ui_drop drop;
        tw_ui_stack(ui, &TW_WIDGET(.height = 100, .background = colors[state->order[i]], .drags_as = 1,
                                   .accepts = 1, .payload = i));
        tw_ui_label(ui, tw_verbatim(ui.sim, "%d", (int)state->order[i] + 1),
                    &TW_WIDGET(.text_size = 40, .color = TW_WHITE));
        tw_ui_end(ui);
        if (tw_ui_dropped(ui, &drop)) {
            const int32_t here = state->order[i];
            state->order[i] = state->order[drop.payload];
            state->order[drop.payload] = here;
        }
    }
    tw_ui_end(ui);
}

static void start(tw_sim *sim) {
    *(State *)tw_state(sim) = (State){.order = {0, 1, 2, 3, 4, 5}, .size = 1, .volume = 0.6f};
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    const tw_ui ui = tw_ui_begin(sim, &state->ui, NULL);
    tw_ui_panel(ui, &TW_WIDGET(.width = 520, .height = 340));
    tw_ui_tabs(ui, &state->page, "Values|Text|Tiles", NULL);
    if (state->page == 0) {
        list_values(ui, state);
    } else if (state->page == 1) {
        tw_ui_scroll(ui, NULL);
        tw_ui_label(ui, story, &TW_WIDGET(.text_size = 30));
        tw_ui_end(ui);
    } else {
        list_tiles(ui, state);
    }
    tw_ui_end(ui);

    if (state->is_asking) {
        tw_ui_dialog(ui, "Put everything back as it was?", NULL);
        tw_ui_row(ui, &TW_WIDGET(.justify = TW_PLACE_FILL));
        const bool resets = tw_ui_button(ui, "Reset", NULL);
        state->is_asking =
            !tw_ui_button(ui, "Cancel", &TW_WIDGET(.starts_in_focus = true)) && !tw_ui_back(ui);
        tw_ui_end(ui);
        tw_ui_end(ui);
        if (resets) {
            start(sim);
        }
    }
}

static void draw(tw_gfx *gfx) {
    tw_draw_ui(gfx, &((const State *)tw_view(gfx))->ui, NULL);
}

TW_GAME(State, .title = "Widgets", .background = TW_RGB_INIT(0x1d2233), .start = start, .update = update,
        .draw = draw)
