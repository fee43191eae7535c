/* What is drawn and heard, read from the draw list and the loops that state declares. */
#include "asteroids_rig.h"

#include "draw/list.h"

typedef struct {
    int count, added;
    tw_vec2 on_screen; /* Of the last. */
} Drawn;

static uint32_t find_sheet(void *user, const char *path) {
    (void)user;
    for (uint32_t i = 0; i < ASSET_COUNT; i++) {
        if (strcmp(ASSETS[i].path, path) == 0) {
            return TW_FIRST_ASSET_SHEET + i;
        }
    }
    fail_msg("%s is not declared", path);
    return 0;
}

static const tw_sheet_data *blank_sheet(void *user, uint32_t index) {
    static const tw_area frame = {0, 0, 64, 64};
    static const tw_sheet_data blank = {.frames = &frame, .frame_count = 1, .revision = 1};
    (void)user;
    (void)index;
    return &blank;
}

static tw_gfx *draw_frame(const Rig *rig) {
    tw_gfx *gfx =
        tw_gfx_create(tw_game_of(rig->sim), (tw_sheet_source){.find = find_sheet, .get = blank_sheet}, NULL);
    tw_gfx_begin(gfx, rig->sim, tw_tick(rig->sim), 1);
    draw_play(gfx);
    return gfx;
}

/* For what is drawn at a zoom of 1. */
static tw_vec2 on_screen(const tw_draw_run *part, tw_vec2 place) {
    return tw_vec2_add(tw_vec2_sub(place, part->transform.position), part->transform.center);
}

static Drawn drawn(const Rig *rig, enum Asset sheet) {
    tw_gfx *gfx = draw_frame(rig);
    const tw_draw_list *list = tw_gfx_end(gfx);
    Drawn found = {0};
    for (const tw_draw_run *part = list->runs; part < list->runs + list->run_count; part++) {
        for (size_t i = 0; part->kind == TW_ITEM_SPRITE && i < part->count; i++) {
            const tw_queued_sprite *sprite = &list->items[part->first + i].sprite;
            if (sprite->sheet == TW_FIRST_ASSET_SHEET + (uint32_t)sheet) {
                found.count++;
                found.added += (sprite->flags & TW_QUEUED_ADD) != 0;
                found.on_screen = on_screen(part, sprite->middle);
            }
        }
    }
    tw_gfx_destroy(gfx);
    return found;
}

static void put_one_of_each(Rig *rig, tw_vec2 at) {
    put_rock(rig, at, 60);
    put_shot(rig, at);
    put_power_up(rig, at, BLUE);
    Saucer *saucer = tw_pool_take(rig->sim, &rig->world->saucers);
    saucer->body = (Body){.position = at, .radius = 34};
}

TEST(what_is_off_screen_is_not_drawn) {
    RIG;
    const enum Asset sheets[] = {SHEET_ROCKS, SHEET_SHOTS, SHEET_SAUCER};
    const int icons = drawn(rig, SHEET_POWER_UPS).count;
    put_one_of_each(rig, tw_v2(800, 0));
    put_one_of_each(rig, tw_v2(0, -520));
    for (int i = 0; i < TW_COUNT(sheets); i++) {
        assert_int_equal(drawn(rig, sheets[i]).count, 0);
    }
    assert_int_equal(drawn(rig, SHEET_POWER_UPS).count, icons);
    assert_int_equal(drawn(rig, SHEET_WALL).count, 0);
    put_one_of_each(rig, tw_v2(644, 0));
    for (int i = 0; i < TW_COUNT(sheets); i++) {
        assert_true(drawn(rig, sheets[i]).count > 0);
    }
    assert_int_equal(drawn(rig, SHEET_POWER_UPS).count, icons + 1);
}

TEST(the_camera_follows_the_ship_as_far_as_the_walls) {
    RIG;
    rig->ship->body.position = tw_v2(1000, 200);
    run(rig, 2 * SECOND);
    assert_near(tw_vec2_distance(drawn(rig, SHEET_SHIP).on_screen, tw_v2(640, 360)), 0, 1);
    rig->ship->body.position = tw_v2(1890, 200);
    run(rig, 2 * SECOND);
    assert_near(drawn(rig, SHEET_SHIP).on_screen.x, 1280 - 150 - 30, 1);
    assert_true(drawn(rig, SHEET_WALL).count > 0);
}

TEST(shots_shields_and_explosions_blend_additively) {
    RIG;
    run(rig, 2 * SECOND);
    const int stars = drawn(rig, SHEET_PARTICLES).added;
    assert_int_equal(drawn(rig, SHEET_SHIELD).count, 0);
    put_rock(rig, tw_v2(200, 200), 19);
    put_shot(rig, tw_v2(200, 200));
    put_shot(rig, tw_v2(-200, -200));
    ram(rig, 30);
    assert_int_equal(drawn(rig, SHEET_SHOTS).added, 1);
    assert_int_equal(drawn(rig, SHEET_SHIELD).added, 1);
    assert_int_equal(drawn(rig, SHEET_SHOCK_WAVE).added, 2);
    assert_true(drawn(rig, SHEET_PARTICLES).added > stars + 40);
    assert_int_equal(drawn(rig, SHEET_SHIP).added, 0);
}

TEST(a_destroyed_ship_explodes_in_particles_that_die_away) {
    RIG;
    run(rig, 2 * SECOND);
    assert_int_equal(tw_particles_count(&rig->state->particles), 0);
    ram(rig, 201);
    assert_true(tw_particles_count(&rig->state->particles) > 30);
    assert_int_equal(drawn(rig, SHEET_SHIP).count, 0);
    run(rig, 2 * SECOND);
    assert_int_equal(tw_particles_count(&rig->state->particles), 0);
}

TEST(explosions_have_no_effect_on_play) {
    Rig with = open_game(5);
    Rig without = open_game(5);
    tw_listen(without.sim, "effects", false);
    run(&with, 10 * SECOND);
    run(&without, 10 * SECOND);
    assert_true(with.world->score > 0);
    assert_memory_not_equal(&with.state->particles, &without.state->particles, sizeof with.state->particles);
    assert_memory_equal(with.world, without.world, sizeof(World));
    tw_sim_destroy(with.sim);
    tw_sim_destroy(without.sim);
}

static void assert_engines(const Rig *rig, bool thrust, bool boost) {
    assert_int_equal(drawn(rig, SHEET_THRUST).count > 0, thrust);
    assert_int_equal(is_looping(rig, "sounds/thrust.wav"), thrust);
    assert_int_equal(drawn(rig, SHEET_BOOST).count > 0, boost);
    assert_int_equal(is_looping(rig, "sounds/boost.wav"), boost);
    assert_true(is_looping(rig, "music/field.ogg"));
}

TEST(thrust_and_boost_each_have_their_own_flame_and_loop_over_the_music) {
    RIG;
    tap(rig, "thrust");
    assert_engines(rig, true, false);
    tap(rig, "boost");
    assert_engines(rig, false, true);
    run(rig, 1);
    assert_engines(rig, false, false);
}

TEST(boosting_shakes_the_camera_and_the_hud_more) {
    RIG;
    const tw_vec2 radar_at_rest = drawn(rig, SHEET_RADAR).on_screen;
    const char *const actions[] = {"thrust", "boost"};
    float camera[2] = {0};
    float hud[2] = {0};
    for (int i = 0; i < 2; i++) {
        hold(rig, actions[i], true);
        for (int tick = 0; tick < 20; tick++) {
            run(rig, 1);
            const tw_vec2 steady =
                tw_world_to_screen(rig->sim, &rig->state->rigs[0].camera, rig->ship->body.position);
            camera[i] += tw_vec2_distance(drawn(rig, SHEET_SHIP).on_screen, steady) / 20;
            hud[i] += tw_vec2_distance(drawn(rig, SHEET_RADAR).on_screen, radar_at_rest) / 20;
        }
    }
    assert_near(camera[0] + hud[0], 0, 0.01);
    assert_true(camera[1] > 1 && hud[1] > 2 * camera[1]);
}

static int blips_at(const Rig *rig, tw_vec2 place) {
    tw_gfx *gfx = draw_frame(rig);
    const tw_draw_list *list = tw_gfx_end(gfx);
    int count = 0;
    for (const tw_draw_run *part = list->runs; part < list->runs + list->run_count; part++) {
        for (size_t i = 0; part->kind == TW_ITEM_BOX && i < part->count; i++) {
            count +=
                tw_vec2_distance(on_screen(part, list->items[part->first + i].box.middle), place) < 0.01f;
        }
    }
    tw_gfx_destroy(gfx);
    return count;
}

/* Its map of the whole world is 288 by 108. */
TEST(the_radar_shows_far_rocks_saucers_and_power_ups) {
    RIG;
    const tw_vec2 blip = tw_vec2_add(drawn(rig, SHEET_RADAR).on_screen, tw_v2(108, -27));
    assert_int_equal(blips_at(rig, blip), 0);
    put_one_of_each(rig, tw_v2(1440, -360));
    assert_int_equal(blips_at(rig, blip), 3);
}

static Views views_shown(const Rig *rig) {
    tw_gfx *gfx = draw_frame(rig);
    const Views views = choose_views(gfx);
    tw_gfx_destroy(gfx);
    return views;
}

TEST(the_screen_splits_among_those_who_play_and_each_share_holds_its_ship) {
    RIG;
    static const tw_vec2 SIZES[] = {{1280, 720}, {638, 720}, {638, 358}, {638, 358}};
    static const tw_vec2 CORNERS[] = {{-1890, -690}, {1890, -690}, {1890, 690}, {-1890, 690}};
    tw_pool_clear(&rig->world->rocks);
    put_rock(rig, tw_v2(0, 600), 30);
    for (int count = 1; count <= 4; count++) {
        tap_as(rig, count - 1, "fire");
        rig->world->ships[count - 1].body.position = CORNERS[count - 1];
        run(rig, SECOND);
        const Views views = views_shown(rig);
        assert_int_equal(views.count, count);
        for (int player = 0; player < count; player++) {
            const View *view = &views.items[player];
            assert_int_equal(view->player, player);
            assert_near(tw_vec2_distance(tw_rect_size(view->area), SIZES[count - 1]), 0, 0);
            assert_true(tw_rect_contains(tw_rect_grow(view->area, -20),
                                         tw_world_to_screen(rig->sim, &view->camera, CORNERS[player])));
        }
    }
}

TEST(the_reticle_in_a_share_lies_where_the_ship_points) {
    RIG;
    tap_as(rig, 1, "fire");
    rig->ship->body.position = tw_v2(1700, 500);
    tw_frame_add_change(
        tw_sim_inbox(rig->sim),
        (tw_change){.kind = TW_CHANGE_POINTER, .x = 1200 * TW_POINTER_STEPS, .y = 100 * TW_POINTER_STEPS});
    run(rig, 2 * SECOND);
    tw_gfx *gfx = draw_frame(rig);
    const View view = choose_views(gfx).items[0];
    const tw_vec2 reticle = aim_on_screen(gfx, &view);
    const tw_vec2 ship = tw_world_to_screen(rig->sim, &view.camera, rig->ship->body.position);
    assert_true(tw_rect_contains(view.area, reticle));
    assert_near(tw_vec2_angle(tw_vec2_sub(reticle, ship)), rig->ship->heading, 0.01);
    tw_gfx_destroy(gfx);
}

TEST(a_machine_in_a_match_shows_its_own_players_and_a_watcher_shows_all) {
    Rig rig = rig_of(start_match(1));
    for (int player = 1; player < 4; player++) {
        set_seated(rig.sim, player, true);
    }
    run(&rig, 1);
    tw_sim_edit_view(rig.sim)->remote_players = 0xFB;
    assert_int_equal(views_shown(&rig).count, 1);
    assert_int_equal(views_shown(&rig).items[0].player, 2);
    assert_int_equal(drawn(&rig, SHEET_SHIP).count, 3);
    tw_sim_edit_view(rig.sim)->remote_players = 0xF5;
    assert_int_equal(views_shown(&rig).count, 2);
    assert_int_equal(views_shown(&rig).items[1].player, 3);
    tw_sim_edit_view(rig.sim)->remote_players = 0xFF;
    assert_int_equal(views_shown(&rig).count, 3);
    tw_sim_destroy(rig.sim);
}

TEST(a_long_name_is_cut_between_its_characters) {
    Rig rig = rig_of(start_match(1));
    set_seated(rig.sim, 0, true);
    set_name(rig.sim, 0, "%s*ééééééééééééé");
    run(&rig, 1);
    tw_gfx *gfx = draw_frame(&rig);
    assert_string_equal(name_of(gfx, 0, 20, 1000).text, "%s*ééééééééééééé");
    for (int width = 80; width < 120; width += 5) {
        const Name name = name_of(gfx, 0, 20, (float)width);
        assert_string_equal(name.text + strlen(name.text) - strlen("é.."), "é..");
        assert_true(tw_measure_text(rig.sim, &TW_TEXT(.size = 20, .font = FONT), "%s", name.text).x <=
                    (float)width);
    }
    tw_gfx_destroy(gfx);
    tw_sim_destroy(rig.sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RULE(what_is_off_screen_is_not_drawn),
        RULE(the_camera_follows_the_ship_as_far_as_the_walls),
        RULE(shots_shields_and_explosions_blend_additively),
        RULE(a_destroyed_ship_explodes_in_particles_that_die_away),
        cmocka_unit_test(explosions_have_no_effect_on_play),
        RULE(thrust_and_boost_each_have_their_own_flame_and_loop_over_the_music),
        RULE(boosting_shakes_the_camera_and_the_hud_more),
        RULE(the_radar_shows_far_rocks_saucers_and_power_ups),
        RULE(the_screen_splits_among_those_who_play_and_each_share_holds_its_ship),
        RULE(the_reticle_in_a_share_lies_where_the_ship_points),
        cmocka_unit_test(a_machine_in_a_match_shows_its_own_players_and_a_watcher_shows_all),
        cmocka_unit_test(a_long_name_is_cut_between_its_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
