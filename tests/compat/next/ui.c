/* The interface kit, in state and local. */
#include "../0.1/expect.h"

typedef struct {
    tw_ui_state ui;
    int32_t index, told;
    float value;
    char text[15];
    bool flag;
} State;

static const tw_theme_desc theme = TW_THEME_INIT(.text_size = 10);
static const tw_ui_desc for_one = TW_UI_INIT(&theme, .player = 0);
static const tw_widget_desc named = TW_WIDGET_INIT("named", 40, 20);

static void list_groups(tw_ui ui) {
    tw_ui_panel(ui, NULL);
    tw_ui_row(ui, NULL);
    tw_ui_column(ui, NULL);
    tw_ui_stack(ui, NULL);
    tw_ui_grid(ui, TW_MAX_COLUMNS, NULL);
    tw_ui_scroll(ui, NULL);
    tw_ui_scroll_across(ui, NULL);
    EXPECT(!tw_ui_card(ui, NULL));
    for (int i = 0; i < 8; i++) {
        tw_ui_end(ui);
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    const tw_ui ui = tw_ui_begin(sim, &state->ui, &for_one);
    tw_ui_drop drop;
    tw_ui_start_typing(ui);
    list_groups(ui);
    tw_ui_dialog(ui, "Title", NULL);
    tw_ui_label(ui, tw_bindings_phrase(sim, 0, "a"), NULL);
    tw_ui_picture(ui, NULL, 0, &named);
    tw_ui_progress(ui, 0.5f, NULL);
    tw_ui_space(ui, NULL);
    EXPECT(!tw_ui_toggle(ui, "Flag", &state->flag, NULL) &&
           !tw_ui_slider(ui, NULL, &state->value, 0, 1, 0, NULL));
    EXPECT(!tw_ui_list(ui, NULL, &state->index, "A|B", NULL) && !tw_ui_tabs(ui, &state->index, "A|B", NULL));
    EXPECT(!tw_ui_field(ui, NULL, state->text, sizeof state->text, NULL) && !tw_ui_submitted(ui));
    EXPECT(!tw_ui_language(ui, NULL, NULL) && !tw_ui_button(ui, "Last", &TW_WIDGET(.accepts = 1)));
    EXPECT(tw_ui_focused(ui) == (tw_tick(sim) > 0) && !tw_ui_dropped(ui, &drop));
    tw_ui_take_focus(ui);
    tw_ui_end(ui);
    EXPECT(!tw_ui_back(ui) && tw_ui_player(ui) == 0 && !tw_ui_has_pointer(ui) && !tw_ui_is_typing(ui));
    EXPECT(TW_MAX_WIDGETS >= 20000 && TW_MAX_FIELD >= 4096 && TW_UI().player == TW_ANY_PLAYER);
    state->told += tw_message_at(sim, 0) != NULL && tw_message_at(sim, 0)->name == tw_id_of("told");
}

static void draw(tw_gfx *gfx) {
    static const tw_nine_slice_desc none = TW_NINE_SLICE_INIT();
    const State *state = tw_view(gfx);
    tw_draw_ui(gfx, &state->ui, &TW_THEME(.text_size = 10));
    tw_draw_nine_slice(gfx, &none);
    EXPECT(tw_ui_areas_in(gfx, &state->ui, &theme, "named", NULL, 0) == 0);
    EXPECT(tw_ui_area(gfx, &state->ui, &theme, "named").width == 40 && TW_NINE_SLICE().scale == 1);
}

static void update_local(tw_sim *local) {
    const State *state = tw_shared_state(local);
    EXPECT(tw_shared_player(local, 0) == 0 && tw_tick(tw_shared_sim(local)) == (uint32_t)state->told);
    tw_tell_game(local, 0, "told", NULL, 0);
    tw_withhold_input(local, 0, TW_WITHHOLD_ALL);
    if (state->told == 4) {
        puts("passed");
    }
}

TW_GAME(State, .title = "Interface", .update = update, .draw = draw,
        .local_ui = TW_LOCAL_UI(int, .update = update_local))
