/* Sets a level up from its objects, and has the order of play. */
#include "world.h"

#include "assets.h"

#include <string.h>

tw_map map_of(const tw_sim *sim, const World *world) {
    return tw_map_named(sim, ASSETS[FIRST_MAP + world->level].path, &world->changes);
}

void report(World *world, enum IncidentKind kind, tw_vec2 position) {
    Incident *incident = tw_list_add(&world->incidents);
    if (incident) {
        *incident = (Incident){(int32_t)kind, position};
    }
}

tw_rect box_of(const tw_mover *body) {
    return tw_rect_around(body->position, body->size);
}

tw_vec2 foot_of(const tw_mover *body) {
    return tw_v2(body->position.x, body->position.y + body->size.y / 2);
}

tw_mover body_on(tw_vec2 foot, tw_vec2 size) {
    return (tw_mover){.position = {foot.x, foot.y - size.y / 2}, .size = size};
}

static bool is_a(const tw_map_object *object, const char *class_name) {
    return strcmp(object->class_name, class_name) == 0;
}

/* At the start, and again after each fall. What was taken or broken stays so. */
static void place_cast(const tw_map *map, World *world) {
    world->phase = PLAYING;
    world->fox =
        (Fox){.body = body_on(world->checkpoint, RULES.fox_size), .facing = 1, .hearts = RULES.hearts};
    tw_list_clear(&world->enemies);
    for (int index = 0; index < map->objects.count; index++) {
        for (int kind = 0; kind < ENEMY_KINDS; kind++) {
            if (is_a(&map->objects.items[index], RULES.enemies[kind].class_name)) {
                add_enemy(world, (enum EnemyKind)kind, map->objects.items[index].position);
            }
        }
    }
    report(world, RETURNED, world->checkpoint);
}

static void add_ferry(World *world, const tw_map_object *line) {
    tw_platform *ferry = line->point_count >= 2 ? tw_list_add(&world->ferries) : NULL;
    if (ferry) {
        const Route route = {tw_vec2_add(line->position, line->points[0]),
                             tw_vec2_add(line->position, line->points[line->point_count - 1])};
        world->routes[ferry - world->ferries.items] = route;
        *ferry = (tw_platform){.position = route.from, .size = RULES.ferry_size, .one_way = true};
    }
}

static void add_object(World *world, const tw_map_object *object) {
    static const char *const FIXTURES[FIXTURE_KINDS] = {"spring", "lantern", "beacon"};
    if (is_a(object, "start")) {
        world->checkpoint = object->position;
    } else if (is_a(object, "ferry")) {
        add_ferry(world, object);
    }
    for (int kind = 0; kind < FIXTURE_KINDS; kind++) {
        Fixture *fixture = is_a(object, FIXTURES[kind]) ? tw_list_add(&world->fixtures) : NULL;
        if (fixture) {
            *fixture = (Fixture){.foot = object->position, .kind = kind};
        }
    }
}

void start_world(const tw_sim *sim, World *world, int level) {
    memset(world, 0, sizeof *world);
    world->level = level;
    const tw_map map = map_of(sim, world);
    for (int index = 0; index < map.objects.count; index++) {
        add_object(world, &map.objects.items[index]);
    }
    place_cast(&map, world);
}

/* They slow down at each end, which gives time to step on. */
static void move_ferries(World *world) {
    for (int index = 0; index < world->ferries.count; index++) {
        const Route route = world->routes[index];
        const float crossing = tw_max(tw_vec2_distance(route.from, route.to) / RULES.ferry_speed * SECOND, 1);
        const float along = (1 - tw_cos(TW_PI * (float)world->time / crossing)) / 2;
        const tw_vec2 at = tw_vec2_lerp(route.from, route.to, along);
        tw_move_platform(&world->ferries.items[index], tw_v2(tw_round(at.x), tw_round(at.y)));
    }
}

static void use_fixture(World *world, Fixture *fixture) {
    Fox *fox = &world->fox;
    if (fixture->kind == SPRING) {
        if (fox->body.velocity.y >= 0) {
            fixture->used = 1;
            throw_fox(fox, RULES.spring_speed);
            report(world, SPRANG, fixture->foot);
        }
    } else if (!fixture->used) {
        fixture->used = 1;
        world->checkpoint = fixture->foot;
        fox->hearts = RULES.hearts;
        world->phase = fixture->kind == BEACON ? FINISHED : PLAYING;
        world->phase_time = 0;
        report(world, fixture->kind == BEACON ? LIT_BEACON : LIT_LANTERN, fixture->foot);
    }
}

static void use_fixtures(World *world) {
    const tw_vec2 sizes[FIXTURE_KINDS] = {RULES.spring_size, RULES.lantern_size, RULES.beacon_size};
    TW_LIST_EACH (Fixture, fixture, &world->fixtures) {
        const tw_mover reach = body_on(fixture->foot, sizes[fixture->kind]);
        fixture->used += fixture->used > 0;
        if (world->phase == PLAYING && tw_rect_overlaps(box_of(&reach), box_of(&world->fox.body))) {
            use_fixture(world, fixture);
        }
    }
}

void step_world(const tw_sim *sim, World *world, Command command) {
    const tw_map map = map_of(sim, world);
    const float earlier_foot = foot_of(&world->fox.body).y;
    tw_list_clear(&world->incidents);
    world->phase_time++;
    world->time += world->phase != FINISHED;
    move_ferries(world);
    move_enemies(sim, &map, world);
    move_fox(sim, &map, world, world->phase == PLAYING ? command : (Command){0});
    if (world->phase == PLAYING) {
        strike_blocks(&map, world);
        meet_enemies(world, earlier_foot);
        touch_tiles(&map, world);
    } else if (world->phase == FAINTED && world->phase_time >= RULES.faint_time) {
        place_cast(&map, world);
    }
    use_fixtures(world);
}
