/* Pick-ups, hazards and blocks are tiles, known by their class. Taking or breaking one changes the map. */
#include "world.h"

#include <string.h>

typedef struct {
    const tw_map *map;
    int layer;
    tw_cell cell;
    tw_rect bounds;
    const char *class_name;
} Place;

static bool holds(const Place *place, const char *class_name) {
    return strcmp(place->class_name, class_name) == 0;
}

static bool replace(World *world, const Place *place, tw_tile tile, enum IncidentKind kind) {
    if (!tw_set_tile(place->map, &world->changes, place->layer, place->cell.x, place->cell.y, tile)) {
        return false;
    }
    report(world, kind, tw_rect_center(place->bounds));
    return true;
}

static void add_coins(World *world, int32_t coins) {
    const int32_t before = world->coins;
    world->coins += coins;
    if (world->coins / RULES.coins_per_heart > before / RULES.coins_per_heart) {
        heal_fox(world);
    }
}

static void visit_tiles(const tw_map *map, World *world, tw_rect area,
                        void (*visit)(World *, const Place *)) {
    const tw_cell first = tw_cell_at(map, tw_v2(area.x, area.y));
    const tw_cell last = tw_cell_at(map, tw_v2(area.x + area.width, area.y + area.height));
    for (int layer = 0; layer < map->layer_count; layer++) {
        for (int y = first.y; y <= last.y; y++) {
            for (int x = first.x; x <= last.x; x++) {
                const tw_tile tile = tw_tile_at(map, layer, x, y);
                if (tile && tw_rect_overlaps(area, tw_cell_bounds(map, x, y))) {
                    visit(world, &(Place){map,
                                          layer,
                                          {x, y},
                                          tw_cell_bounds(map, x, y),
                                          tw_tile_info_of(map, tile)->class_name});
                }
            }
        }
    }
}

static void strike(World *world, const Place *place) {
    if (holds(place, "crate")) {
        replace(world, place, 0, SMASHED);
    } else if (holds(place, "casket") &&
               replace(world, place, tw_find_tile(place->map, "empty_casket"), OPENED)) {
        add_coins(world, RULES.casket_coins);
    }
}

void strike_blocks(const tw_map *map, World *world) {
    const tw_rect box = box_of(&world->fox.body);
    if (world->fox.body.hit_ceiling) {
        report(world, BUMPED, tw_v2(world->fox.body.position.x, box.y));
        visit_tiles(map, world, (tw_rect){box.x, box.y - 1, box.width, 1}, strike);
    }
}

static void touch(World *world, const Place *place) {
    const bool is_deep = foot_of(&world->fox.body).y > place->bounds.y + RULES.hazard_depth;
    if (holds(place, "coin") && replace(world, place, 0, TOOK_COIN)) {
        add_coins(world, 1);
    } else if (holds(place, "gem") && replace(world, place, 0, TOOK_GEM)) {
        world->gems++;
    } else if (holds(place, "heart") && replace(world, place, 0, TOOK_COIN)) {
        heal_fox(world);
    } else if (holds(place, "spikes") && is_deep) {
        hurt_fox(world, -world->fox.facing);
    } else if (holds(place, "liquid") && is_deep) {
        faint(world);
    }
}

void touch_tiles(const tw_map *map, World *world) {
    visit_tiles(map, world, box_of(&world->fox.body), touch);
}
