#include "bench.h"

#include <stdio.h>
#include <string.h>

#include "base/unicode.h"
#include "ui/layout.h"

tw_session session;
State *state;
tw_ui_desc ui_desc = TW_UI_INIT();
static Listing *listed;
static bool is_open;

static void update(tw_sim *sim) {
    State *own = tw_state(sim);
    listed(tw_ui_begin(sim, &own->ui, &ui_desc), own);
}

static void draw(tw_gfx *gfx) {
    tw_draw_ui(gfx, &((const State *)tw_view(gfx))->ui, ui_desc.theme);
}

static const tw_mount mounts[] = {{TEST_SOURCE_DIR "/tests/ui/assets"}};
const tw_game bench_game = {.width = 320,
                            .height = 180,
                            .update = update,
                            .draw = draw,
                            .players = 2,
                            .mounts = TW_TABLE(mounts),
                            .state_size = sizeof(State)};

void use_listing(Listing *listing) {
    listed = listing;
}

static void close_session(void) {
    if (is_open) {
        tw_session_close(&session);
    }
    is_open = false;
}

void show_in(const tw_game *game, Listing *listing) {
    static const tw_flags flags = {.headless = true, .seed = {true, 1}};
    close_session();
    listed = listing;
    is_open = true;
    assert_true(tw_session_open(&session, game, &flags, NULL));
    state = tw_state(session.run.sim);
    wait_ticks(2);
}

void show(Listing *listing) {
    show_in(&bench_game, listing);
}

int clear_bench(void **unused) {
    (void)unused;
    close_session();
    ui_desc = TW_UI();
    return 0;
}

void speak(const char *language) {
    tw_local_set_option(&session.local, "language", language);
    wait_ticks(1);
}

void wait_ticks(int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_true(tw_session_tick(&session, NULL));
    }
}

void feed(tw_device_event event) {
    tw_mapper_feed(&session.local.mapper, &event);
}

void set(tw_control control, bool down) {
    feed((tw_device_event){TW_DEVICE_BUTTON, control, .down = down});
    wait_ticks(1);
}

void tap(const char *names) {
    for (char name[32]; *names != '\0'; names += strlen(name) + 1) {
        snprintf(name, sizeof name, "%.*s", (int)strcspn(names, " "), names);
        assert_int_not_equal(tw_control_named(name), TW_CONTROL_NONE);
        set(tw_control_named(name), true);
        set(tw_control_named(name), false);
    }
}

void point(tw_vec2 at) {
    feed((tw_device_event){TW_DEVICE_POINTER, .x = at.x, .y = at.y});
    wait_ticks(1);
}

void click(tw_vec2 at) {
    point(at);
    tap("mouse_left ");
}

void finger(bool down, tw_vec2 at) {
    feed((tw_device_event){TW_DEVICE_TOUCH, .down = down, .x = at.x, .y = at.y});
    wait_ticks(1);
}

void type(const char *text) {
    while (*text != '\0') {
        feed((tw_device_event){TW_DEVICE_TEXT, .codepoint = tw_utf8_next(&text)});
    }
    wait_ticks(1);
}

tw_rect area_of(const char *name) {
    const tw_sim *sim = session.run.sim;
    tw_ui_tree tree;
    assert_true(tw_ui_read(&tree, sim, &state->ui.internal, ui_desc.theme));
    tw_ui_lay_out(&tree, tw_player_language(sim, 0), tw_player_safe_area(sim, 0));
    const tw_ui_node *node = tw_ui_find(&tree, tw_ui_id_named(name));
    assert_non_null(node);
    return node->area;
}

tw_vec2 middle_of(const char *name) {
    return tw_rect_center(area_of(name));
}

bool has_focus(const char *name) {
    return state->ui.internal.focus == tw_ui_id_named(name);
}

void button(tw_ui ui, const char *name, int32_t number) {
    State *own = tw_state(ui.sim);
    if (tw_ui_button(ui, name, &TW_WIDGET(name))) {
        own->chosen = number;
        own->by = tw_ui_player(ui);
        own->times++;
    }
}

void check_area(const char *name, tw_rect expected, const char *file, int line) {
    const tw_rect area = area_of(name);
    check_near(area.x, expected.x, 0, file, line);
    check_near(area.y, expected.y, 0, file, line);
    check_near(area.width, expected.width, 0, file, line);
    check_near(area.height, expected.height, 0, file, line);
}
