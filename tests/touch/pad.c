/* The controls on screen, and text entry, in an app whose window is a phone's. */
#include "timeline/rig.h"

#include <string.h>

int test_pad(void);

typedef struct State {
    tw_vec2 stick, aim;
    int32_t fingers, clicks, jumps;
} State;

/* What the game does, which a test may change as it runs. */
static struct {
    const char *actions[4];
    bool steers, aims, points, reserves_all, types;
    tw_rect reserved;
    char composed[16];
} script;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    for (int i = 0; i < TW_COUNT(script.actions) && script.actions[i] != NULL; i++) {
        state->jumps += tw_pressed(sim, 0, script.actions[i]) && i == 0;
        tw_amount(sim, 0, script.actions[i]);
    }
    state->stick = script.steers ? tw_stick(sim, 0) : state->stick;
    state->aim = script.aims ? tw_aim(sim, 0) : state->aim;
    tw_finger finger;
    for (state->fingers = 0; script.points && tw_finger_at(sim, 0, state->fingers, &finger);) {
        state->fingers++;
    }
    state->clicks += script.points && tw_key_pressed(sim, TW_MOUSE_LEFT);
}

static void draw(tw_gfx *gfx) {
    if (script.reserves_all || script.reserved.width > 0) {
        tw_reserve_for_touch(gfx, script.reserves_all ? NULL : &script.reserved);
    }
    if (script.types) {
        tw_show_text_entry(gfx, &(tw_text_entry){{0, 0, 160, 90}, {80, 0, 0, 90}, "word", TW_KEYBOARD_CODE});
    }
    snprintf(script.composed, sizeof script.composed, "%s", tw_composition_of(gfx).text);
}

static tw_window_info phone;
static tw_window_entry entry;
static int entries_told;

static tw_window_info phone_info(tw_backend *backend) {
    (void)backend;
    return phone;
}

static void set_text_entry(tw_backend *backend, const tw_window_entry *given) {
    (void)backend;
    entry = given != NULL ? *given : (tw_window_entry){0};
    entries_told++;
}

static void step(int ticks) {
    tw_devices_end_events(&app);
    frame(ticks);
    tw_devices_begin_picture(&app);
    tw_screen_draw_game(&app.screen, tw_app_sim(&app), 1);
    tw_devices_end_picture(&app);
}

static void touch(int finger, tw_vec2 at, bool down) {
    tw_devices_play(&app,
                    (tw_device_event){TW_DEVICE_TOUCH, .finger = finger, .down = down, .x = at.x, .y = at.y});
}

static void tap(tw_vec2 at) {
    touch(0, at, true);
    touch(0, at, false);
    step(1);
}

static const tw_window_info sideways = {844, 390, .unsafe = {47, 0, 47, 21}, .density = 1};
static const tw_window_info upright = {780, 1688, .unsafe = {0, 94, 0, 68}, .density = 2};
static const tw_vec2 top_right_of_picture = {600, 30};

static void open_untouched(tw_game game, tw_window_info window) {
    static tw_game opened;
    opened = game;
    opened.width = 320;
    opened.height = 180;
    opened.update = update;
    opened.draw = draw;
    opened.state_size = sizeof(State);
    phone = window;
    open_app(&opened, (tw_flags){.screenshot = "pad.png", .window = {window.width, window.height}});
    app.backend->window_info = phone_info;
    app.backend->set_text_entry = set_text_entry;
    app.flags.screenshot = NULL;
    step(2);
}

static void open_phone(tw_game game, tw_window_info window) {
    open_untouched(game, window);
    tw_devices_play(&app, (tw_device_event){TW_DEVICE_TOUCH, .cancelled = true});
    step(1);
}

static void close_phone(void) {
    close_app();
    memset(&script, 0, sizeof script);
}

static const tw_touch_spots *spots(void) {
    return &app.devices.touch_pad.spots;
}

static int id_of(const char *name) {
    return strcmp(name, "stick") == 0 ? TW_USE_STICK
           : strcmp(name, "aim") == 0 ? TW_USE_AIM
                                      : tw_actions_find(tw_sim_actions(tw_app_sim(&app)), tw_id_of(name));
}

static tw_touch_spot spot(const char *name) {
    int i = 0;
    while (i < spots()->count && spots()->items[i].id != id_of(name)) {
        i++;
    }
    assert_true(i < spots()->count);
    return spots()->items[i];
}

static const State *state(void) {
    return tw_state(tw_app_sim(&app));
}

/* Unlike tw_down, it does not count as the game's reading. */
static bool is_down(const char *action) {
    return tw_bit_at(tw_sim_input(tw_app_sim(&app))->players[0].controller.actions, id_of(action));
}

TEST(controls_come_with_the_first_finger_which_already_steers_and_go_with_a_key) {
    script.steers = true;
    open_untouched((tw_game){0}, sideways);
    assert_int_equal(spots()->count, 0);
    touch(0, tw_v2(300, 200), true);
    touch(0, tw_v2(400, 200), true);
    step(1);
    assert_int_equal(spots()->count, 1);
    assert_true(state()->stick.x == 1 && state()->stick.y == 0 && is_down("right"));
    /* The stick has followed the thumb, so it need not go all the way back. */
    touch(0, tw_v2(310, 200), true);
    step(1);
    assert_true(state()->stick.x == -1 && is_down("left") && !is_down("right"));
    tw_devices_play(&app, (tw_device_event){TW_DEVICE_BUTTON, TW_KEY_P, .down = true});
    touch(0, tw_v2(305, 200), true);
    step(1);
    assert_true(spots()->count == 0 && state()->stick.x == 0 && !is_down("left"));
    close_phone();
}

TEST(a_game_that_reads_only_the_pointer_or_turns_them_off_has_none) {
    for (int off = 0; off < 2; off++) {
        script.points = true;
        script.steers = off != 0;
        open_phone((tw_game){.touch.off = off != 0}, sideways);
        tap(tw_v2(130, 280));
        assert_true(spots()->count == 0 && state()->clicks == 1);
        close_phone();
    }
}

TEST(what_a_menu_read_while_it_hid_the_controls_gets_none_afterwards) {
    script.steers = true;
    open_phone((tw_game){0}, sideways);
    script.actions[0] = "b";
    script.reserves_all = true;
    step(2);
    step(1);
    script.actions[0] = NULL;
    script.reserves_all = false;
    step(1);
    step(1);
    assert_true(spots()->count == 1 && spots()->items[0].id == TW_USE_STICK);
    close_phone();
}

TEST(buttons_are_for_the_games_own_actions_and_for_those_it_has_read_lately) {
    static const tw_action actions[] = {{"dash", {TW_KEY_LEFT_SHIFT}},
                                        {"jump", {TW_KEY_UP, TW_KEY_SPACE, TW_PAD_A}},
                                        {"brake", {TW_KEY_S, TW_KEY_DOWN}},
                                        {"pick", {TW_MOUSE_LEFT}},
                                        {"taunt", {TW_KEY_T}, .player = 1}};
    memcpy(script.actions, (const char *[]){"a", "x", "start", "y"}, sizeof script.actions);
    open_phone((tw_game){.actions = TW_TABLE(actions)}, sideways);
    /* The stick, "jump" for "a" too, "dash", "x", "y" and "start". tw_amount calls up no aim stick. */
    assert_int_equal(spots()->count, 6);
    assert_true(spot("jump").radius > spot("dash").radius && spot("start").starts);
    touch(0, spot("jump").at, true);
    touch(1, tw_v2(150, 200), true);
    touch(1, tw_v2(150, 300), true);
    step(1);
    assert_true(is_down("jump") && is_down("a") && is_down("brake") && is_down("down"));
    touch(0, spot("jump").at, false);
    touch(1, tw_v2(150, 100), true);
    step(1);
    assert_true(is_down("up") && !is_down("jump"));

    const tw_vec2 place_of_y = spot("y").at;
    script.actions[1] = "a";
    step(599);
    assert_int_equal(spots()->count, 6);
    step(2);
    assert_int_equal(spots()->count, 5);
    assert_true(tw_vec2_distance(spot("y").at, place_of_y) == 0);
    close_phone();
}

TEST(a_finger_on_a_control_is_not_the_games_and_the_next_one_is_the_pointer) {
    script.steers = script.aims = script.points = true;
    script.actions[0] = "a";
    open_phone((tw_game){0}, sideways);
    touch(0, spot("aim").at, true);
    tw_devices_play(&app,
                    (tw_device_event){TW_DEVICE_BUTTON, TW_MOUSE_LEFT, .down = true, .by_finger = true});
    touch(0, tw_vec2_add(spot("aim").at, tw_v2(0, -60)), true);
    touch(1, spot("a").at, true);
    touch(1, spot("a").at, false);
    step(1);
    assert_true(state()->aim.y == -1 && state()->jumps == 1 && state()->fingers == 0 && state()->clicks == 0);
    /* On the stick's side, but on the picture and far from it. */
    touch(1, tw_v2(94 + 656.0f / 4, 41), true);
    step(1);
    assert_true(state()->fingers == 1 && state()->clicks == 1);
    assert_near(tw_pointer(tw_app_sim(&app)).x, 80, 0.2);
    assert_near(tw_pointer(tw_app_sim(&app)).y, 20, 0.2);
    close_phone();
}

TEST(a_thumb_slides_between_buttons_but_not_onto_the_pause) {
    memcpy(script.actions, (const char *[]){"a", "b", "start", NULL}, sizeof script.actions);
    open_phone((tw_game){0}, sideways);
    touch(0, spot("a").at, true);
    touch(0, spot("b").at, true);
    step(1);
    assert_true(state()->jumps == 1 && !is_down("a") && is_down("b"));
    touch(0, spot("start").at, true);
    step(1);
    assert_true(!is_down("b") && !is_down("start"));
    close_phone();
}

TEST(a_menu_hides_them_and_releases_them_and_an_area_moves_them) {
    script.steers = script.points = true;
    script.actions[0] = "a";
    open_phone((tw_game){0}, sideways);
    const tw_vec2 button = spot("a").at;
    touch(0, button, true);
    step(1);
    script.reserves_all = true;
    step(1);
    touch(0, tw_v2(400, 100), true);
    step(1);
    assert_true(spots()->count == 0 && !is_down("a") && state()->fingers == 0);
    touch(0, button, false);

    script.reserves_all = false;
    script.reserved = (tw_rect){0, 120, 320, 60};
    step(1);
    assert_true(spot("stick").at.y + spot("stick").radius <= 247 && spot("a").at.y < button.y);
    tap(tw_v2(130, 280));
    assert_int_equal(state()->clicks, 1);
    close_phone();
}

TEST(many_controls_fit_either_way_up_and_go_below_an_upright_picture) {
    static const tw_action actions[] = {{"1"}, {"2"}, {"3"}, {"4"}, {"5"}, {"6"}, {"7"}, {"8"}, {"9"}};
    for (int is_upright = 0; is_upright < 2; is_upright++) {
        script.steers = script.aims = true;
        open_phone((tw_game){.actions = TW_TABLE(actions)}, is_upright ? upright : sideways);
        const tw_area picture = tw_screen_fit(&app.screen, tw_app_game(&app)).box;
        const float top = (float)(is_upright ? picture.y + picture.height : 0);
        assert_int_equal(spots()->count, 11);
        for (const tw_touch_spot *one = spots()->items; one < spots()->items + spots()->count; one++) {
            assert_true(one->radius >= 32 * phone.density);
            assert_in_range(one->at.x, (float)phone.unsafe.left + one->radius,
                            (float)(phone.width - phone.unsafe.right) - one->radius);
            assert_in_range(one->at.y, top + one->radius,
                            (float)(phone.height - phone.unsafe.bottom) - one->radius);
            for (const tw_touch_spot *other = spots()->items; other < one; other++) {
                assert_true(tw_vec2_distance(one->at, other->at) > one->radius + other->radius);
            }
        }
        close_phone();
    }
}

static void leave_on_a(tw_sim *sim) {
    if (tw_pressed(sim, 0, "a")) {
        tw_scene_change(sim, "play");
    }
}

static void read_b(tw_sim *sim) {
    tw_pressed(sim, 0, "b");
}

static const tw_scene scenes[] = {{"title", .update = leave_on_a}, {"play", .update = read_b}};

TEST(a_new_scene_forgets_what_the_last_one_read) {
    open_phone((tw_game){.scenes = TW_TABLE(scenes)}, sideways);
    tap(spot("a").at);
    step(1);
    assert_true(spots()->count == 1 && spots()->items[0].id == id_of("b"));
    close_phone();
}

static tw_color pixel_at(tw_vec2 at) {
    tw_bitmap seen = {0};
    const tw_draw_list *list = tw_screen_draw_game(&app.screen, tw_app_sim(&app), 1);
    assert_true(tw_screen_render(&app.screen, list, &seen, NULL));
    const tw_color color = seen.pixels[(int)at.y * seen.width + (int)at.x];
    tw_bitmap_destroy(&seen);
    return color;
}

TEST(the_games_table_places_and_colours_them_by_scene) {
    static const tw_touch_control rows[] = {
        {"a", .scenes = "title", .corner = TW_TOUCH_TOP_LEFT, .inset = {20, 200}, .size = 40,
         .color = {255, 0, 0, 255}},
        {"y", TW_TOUCH_STICK, "play", TW_TOUCH_BOTTOM_RIGHT, {100, 100}, .size = 100, .fixed = true}};
    open_phone((tw_game){.scenes = TW_TABLE(scenes), .touch.controls = TW_TABLE(rows)}, sideways);
    assert_int_equal(spots()->count, 1);
    const tw_vec2 rim = {47 + 20, 200 - 19};
    assert_true(pixel_at(rim).r > 150 && pixel_at(rim).g < 20);
    tap(tw_v2(47 + 20, 200));
    assert_int_equal(pixel_at(rim).r, 0);
    touch(0, tw_v2(844 - 47 - 100 - 25, 390 - 21 - 100), true);
    step(1);
    assert_true(is_down("left") && !is_down("y"));
    touch(0, tw_v2(500, 390 - 21 - 100), true);
    step(1);
    assert_true(is_down("left") && is_down("y"));
    close_phone();
}

TEST(a_mistake_in_that_table_is_named_at_the_start) {
    static const tw_touch_control rows[] = {{"jmup"}, {"a", .scenes = "play|ttile"}, {NULL}};
    static const char *const named[] = {"\"jmup\", which is no action", "\"play|ttile\"", "no action"};
    for (int i = 0; i < TW_COUNT(rows); i++) {
        tw_error error;
        assert_null(tw_sim_create(&(tw_game){.scenes = TW_TABLE(scenes), .touch.controls = {&rows[i], 1}}, 0,
                                  &error));
        assert_non_null(strstr(error.message, named[i]));
    }
}

TEST(the_past_has_no_controls_and_a_finger_that_it_had_is_cancelled) {
    script.steers = script.points = true;
    open_phone((tw_game){0}, sideways);
    touch(0, top_right_of_picture, true);
    step(10);
    touch(0, top_right_of_picture, false);
    step(10);
    seek(8);
    step(0);
    assert_true(spots()->count == 0 && state()->fingers == 1);
    tw_timeline_take_over(&app);
    step(2);
    assert_true(spots()->count == 1 && state()->fingers == 0);
    close_phone();
}

static const tw_device_event *next_event;

static bool poll_events(tw_backend *backend, tw_device_event *event) {
    (void)backend;
    *event = *next_event;
    next_event += event->by_finger || event->kind == TW_DEVICE_TOUCH;
    return event->by_finger || event->kind == TW_DEVICE_TOUCH;
}

TEST(a_finger_on_the_timelines_bar_is_not_the_games) {
    script.points = true;
    open_phone((tw_game){0}, sideways);
    hold(TW_KEY_F1, true);
    hold(TW_KEY_F1, false);
    tw_timeline_pause(&app, false);
    tw_timeline_tools.show(&app);
    app.backend->poll = poll_events;
    /* Between its buttons, and then above it. */
    const tw_rect bar = app.timeline->overlay.bar;
    for (int clicks = 0; clicks < 2; clicks++) {
        const tw_vec2 at = {bar.x + 2, clicks == 0 ? bar.y + bar.height - 2 : 100};
        next_event = (tw_device_event[]){{TW_DEVICE_TOUCH, .down = true, .x = at.x, .y = at.y},
                                         {TW_DEVICE_POINTER, .x = at.x, .y = at.y, .by_finger = true},
                                         {TW_DEVICE_BUTTON, TW_MOUSE_LEFT, .down = true, .by_finger = true},
                                         {TW_DEVICE_TOUCH, .x = at.x, .y = at.y},
                                         {TW_DEVICE_BUTTON, TW_MOUSE_LEFT, .by_finger = true},
                                         {0}};
        assert_true(tw_app_frame(&app));
        assert_int_equal(state()->clicks, clicks);
    }
    close_phone();
}

TEST(a_frame_with_thumbs_on_the_controls_allocates_nothing) {
    script.steers = true;
    script.actions[0] = "a";
    open_phone((tw_game){0}, sideways);
    pixel_at(tw_v2(0, 0));
    const uint64_t before = tw_memory_used().allocations;
    touch(0, spot("a").at, true);
    touch(1, spot("stick").at, true);
    touch(1, tw_v2(300, 100), true);
    step(1);
    assert_true(tw_screen_show(&app.screen, tw_app_sim(&app), 1, NULL));
    assert_int_equal(tw_memory_used().allocations, before);
    close_phone();
}

TEST(the_back_end_hears_of_a_field_once_and_of_its_end_in_the_past) {
    script.types = true;
    entries_told = 0;
    open_untouched((tw_game){0}, sideways);
    tw_devices_play(&app, (tw_device_event){TW_DEVICE_COMPOSITION, .text = "にほ", .x = 4});
    step(5);
    assert_int_equal(entries_told, 1);
    assert_memory_equal(&entry.field, (&(tw_area){94, 0, 328, 185}), sizeof entry.field);
    assert_true(entry.caret.x == 258 && entry.keyboard == TW_KEYBOARD_CODE);
    assert_string_equal(entry.selection, "word");
    assert_string_equal(script.composed, "にほ");
    assert_int_equal(tw_composition_of(app.screen.gfx).caret, 3);
    seek(2);
    step(0);
    step(0);
    assert_true(entries_told == 2 && entry.selection == NULL && script.composed[0] == '\0');
    close_phone();
}

int test_pad(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_come_with_the_first_finger_which_already_steers_and_go_with_a_key),
        cmocka_unit_test(a_game_that_reads_only_the_pointer_or_turns_them_off_has_none),
        cmocka_unit_test(what_a_menu_read_while_it_hid_the_controls_gets_none_afterwards),
        cmocka_unit_test(buttons_are_for_the_games_own_actions_and_for_those_it_has_read_lately),
        cmocka_unit_test(a_finger_on_a_control_is_not_the_games_and_the_next_one_is_the_pointer),
        cmocka_unit_test(a_thumb_slides_between_buttons_but_not_onto_the_pause),
        cmocka_unit_test(a_menu_hides_them_and_releases_them_and_an_area_moves_them),
        cmocka_unit_test(many_controls_fit_either_way_up_and_go_below_an_upright_picture),
        cmocka_unit_test(a_new_scene_forgets_what_the_last_one_read),
        cmocka_unit_test(the_games_table_places_and_colours_them_by_scene),
        cmocka_unit_test(a_mistake_in_that_table_is_named_at_the_start),
        cmocka_unit_test(the_past_has_no_controls_and_a_finger_that_it_had_is_cancelled),
        cmocka_unit_test(a_finger_on_the_timelines_bar_is_not_the_games),
        cmocka_unit_test(a_frame_with_thumbs_on_the_controls_allocates_nothing),
        cmocka_unit_test(the_back_end_hears_of_a_field_once_and_of_its_end_in_the_past),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
