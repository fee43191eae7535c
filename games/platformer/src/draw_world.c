/* The level, with the cast between its layers. */
#include "state.h"

static tw_sheet sheet_of(tw_gfx *gfx, int asset) {
    return tw_sheet_named(gfx, ASSETS[asset].path);
}

static tw_vec2 on_pixel(tw_vec2 point) {
    return tw_v2(tw_round(point.x), tw_round(point.y));
}

/* A sprite that is placed by the middle of its bottom edge, whose last row sinks into the ground. */
static tw_sprite_desc standing(tw_gfx *gfx, int asset, int frame, tw_vec2 foot) {
    const tw_sheet sheet = sheet_of(gfx, asset);
    return TW_SPRITE(.sheet = sheet, .frame = frame, .position = on_pixel(foot),
                     .origin = {0, tw_frame_size(gfx, sheet, frame).y / 2 - 1});
}

/* A box rests on a slope by its corner, so a ray finds the ground under its middle. */
static tw_vec2 drawn_foot(tw_gfx *gfx, const tw_map *map, const tw_mover *body) {
    tw_vec2 foot = tw_smooth(gfx, &body->position);
    foot.y += body->size.y / 2;
    tw_map_hit hit;
    if (body->on_ground && tw_map_raycast(map, foot, tw_v2(foot.x, foot.y + body->size.x / 2 + 1), &hit)) {
        return hit.point;
    }
    return foot;
}

static void draw_glow(tw_gfx *gfx, tw_vec2 at, float radius) {
    const float flicker = tw_sin((float)tw_scene_time(gfx) * 9);
    for (int ring = 1; ring <= 3; ring++) {
        tw_draw_shape(gfx, &TW_SHAPE(.position = at, .radius = radius * (float)(ring + 1) / 4 + flicker,
                                     .color = TW_RGBA(255, 150, 50, 20), .blend = TW_BLEND_ADD));
    }
}

static void draw_fixture(tw_gfx *gfx, const Fixture *fixture) {
    enum { BOUNCE_TIME = 16 };
    const int asset = FIRST_FIXTURE + fixture->kind;
    const char *tag = fixture->used ? "lit" : "dark";
    if (fixture->kind == SPRING) {
        tag = fixture->used && fixture->used < BOUNCE_TIME ? "bounce" : "rest";
    } else if (fixture->used) {
        const bool is_beacon = fixture->kind == BEACON;
        draw_glow(gfx, tw_vec2_add(fixture->foot, is_beacon ? tw_v2(0, -40) : tw_v2(4, -22)),
                  is_beacon ? 44.0f : 22.0f);
    }
    const int frame = tw_frame_at(tw_sim_of(gfx), ASSETS[asset].path, tag, (double)fixture->used / SECOND);
    const tw_sprite_desc sprite = standing(gfx, asset, frame, fixture->foot);
    tw_draw_sprite(gfx, &sprite);
}

static void draw_enemy(tw_gfx *gfx, const tw_map *map, const Enemy *enemy) {
    const int asset = FIRST_ENEMY + enemy->kind;
    const char *tag = enemy->kind == FROG && enemy->body.on_ground ? "sit" : "move";
    const int frame = tw_frame_at(tw_sim_of(gfx), ASSETS[asset].path, tag, (double)enemy->time / SECOND);
    tw_sprite_desc sprite = standing(gfx, asset, frame, drawn_foot(gfx, map, &enemy->body));
    sprite.flip = enemy->facing < 0 ? TW_FLIP_X : TW_FLIP_NONE;
    if (enemy->defeated) {
        sprite.position = on_pixel(tw_smooth(gfx, &enemy->body.position));
        sprite.origin.y = 4;
        sprite.flip = enemy->facing < 0 ? TW_FLIP_BOTH : TW_FLIP_Y;
        sprite.flash = enemy->defeated < 6 ? 1.0f : 0.0f;
    }
    tw_draw_sprite(gfx, &sprite);
}

static void draw_fox(tw_gfx *gfx, const tw_map *map, const State *state) {
    const Fox *fox = &state->world.fox;
    tw_sprite_desc sprite =
        standing(gfx, SHEET_FOX, state->stage.fox.frame, drawn_foot(gfx, map, &fox->body));
    sprite.scale = tw_v2(1 + state->stage.squash, 1 - state->stage.squash);
    sprite.flip = fox->facing < 0 ? TW_FLIP_X : TW_FLIP_NONE;
    sprite.flash = fox->stunned > RULES.stun_time - 5 ? 1.0f : 0.0f;
    sprite.tint = tw_color_fade(TW_WHITE, fox->mercy / 5 % 2 ? 0.4f : 1);
    tw_draw_sprite(gfx, &sprite);
}

void draw_world(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const World *world = &state->world;
    const tw_map map = map_of(tw_sim_of(gfx), world);
    tw_set_rig(gfx, &state->stage.rig);
    tw_debug_use_camera(gfx);
    tw_draw_map(gfx, &map, "distance");
    tw_draw_map(gfx, &map, "scenery");
    TW_LIST_EACH (const Fixture, fixture, &world->fixtures) {
        draw_fixture(gfx, fixture);
    }
    tw_draw_map(gfx, &map, "ground");
    tw_draw_map(gfx, &map, "items");
    TW_LIST_EACH (const tw_platform, ferry, &world->ferries) {
        const tw_vec2 at = on_pixel(tw_smooth(gfx, &ferry->position));
        tw_draw_sprite(gfx, &TW_SPRITE(.sheet = sheet_of(gfx, SHEET_FERRY), .position = {at.x, at.y + 4}));
    }
    TW_LIST_EACH (const Enemy, enemy, &world->enemies) {
        draw_enemy(gfx, &map, enemy);
    }
    draw_fox(gfx, &map, state);
    tw_draw_map(gfx, &map, "front");
    draw_particles(gfx, &state->stage);
}

void draw_icon(tw_gfx *gfx, enum Icon icon, float x, float y) {
    tw_draw_sprite(gfx,
                   &TW_SPRITE(.sheet = sheet_of(gfx, SHEET_ICONS), .frame = (int)icon, .position = {x, y}));
}
