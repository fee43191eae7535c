#include "rig.h"

#include <string.h>

#include "assets/cache.h"
#include "assets/reload.h"

#define assert_rect(rect, left, top, wide, tall) \
    assert_memory_equal(&(rect), (&(tw_rect){left, top, wide, tall}), sizeof(tw_rect))

static const char ROCK[] =
    "<tileset tilewidth='16' tileheight='8' tilecount='6'><image source='../t.png'/>"
    "<tile id='1' type='wall'><properties><property name='hits' type='int' value='3'/>"
    "<property name='drop' value='coin'/></properties>"
    "<objectgroup><object x='0' y='8'><polygon points='0,0 16,-8 16,0'/></object></objectgroup></tile>"
    "<tile id='4' class='lava'/></tileset>";

TEST(a_cell_gives_its_tile_with_its_flips_class_properties_and_shapes) {
    put_text("data/sets/rock.tsx", ROCK);
    tw_sim *sim = sim_with_map(MAP TILESET "<tileset firstgid='7' source='sets/rock.tsx'/>" LAYER(
        "ground", "1,0,2684354568,11,6,0") "<objectgroup name='things'/></map>");
    const tw_map map = tw_map_named(sim, "m.tmx", NULL);
    assert_rect(map.bounds, 0, 0, 48, 16);
    assert_int_equal(tw_find_layer(&map, "things"), 1);
    assert_int_equal(tw_find_layer(&map, "sky"), -1);
    assert_int_equal(tw_tile_at(&map, 0, 2, 0), 8 | TW_TILE_FLIP_X | TW_TILE_FLIP_DIAGONAL);
    const tw_tile_info *wall = tw_tile_info_of(&map, tw_tile_at(&map, 0, 2, 0));
    assert_int_equal(wall->class_id, tw_id_of("wall"));
    assert_int_equal(tw_property_int(wall->properties, "hits", 0), 3);
    assert_int_equal(wall->shapes.items[0].point_count, 3);
    assert_rect(wall->shapes.items[0].bounds, 0, 0, 16, 8);
    assert_int_equal(tw_find_tile(&map, "lava"), 11);
    assert_int_equal(tw_tile_info_of(&map, 2)->class_id, 0);
    assert_string_equal(tw_tile_info_of(&map, 0)->class_name, "");
    assert_int_equal(tw_tile_at(&map, 0, 3, 0) | tw_tile_at(&map, 0, 0, -1) | tw_tile_at(&map, 1, 0, 0) |
                         tw_tile_at(&map, -1, 0, 0) | tw_tile_at(&map, 0, INT32_MIN, INT32_MAX),
                     0);
    tw_sim_destroy(sim);
}

TEST(properties_keep_their_types) {
    tw_sim *sim = sim_with_map(
        MAP "<properties><property name='n' type='int' value='-2147483647'/><property name='f' type='float' "
            "value='2.5e-1'/><property name='b' type='bool' value='true'/><property name='c' type='color' "
            "value='#80ff0001'/><property name='unset' type='color' value=''/><property name='p' type='file' "
            "value='a/../b\\c.ogg'/><property name='u' type='file' value='a://b/../c'/><property "
            "name='t'>two\nlines</property><property name='k' type='class' "
            "propertytype='Door'><properties><property name='to' type='object' value='9'/></properties>"
            "</property><property name='l' type='list'><item value='x'/><item type='list'><item type='int' "
            "value='4'/></item></property></properties></map>");
    const tw_properties all = tw_map_named(sim, "m.tmx", NULL).properties;
    assert_int_equal(tw_property_int(all, "n", 0), -2147483647);
    assert_near(tw_property_float(all, "f", 0), 0.25, 0);
    assert_true(tw_property_bool(all, "b", false) && tw_property_bool(all, "absent", true));
    const tw_color colors[] = {tw_property_color(all, "c", TW_RED),
                               tw_property_color(all, "unset", TW_WHITE)};
    assert_memory_equal(colors, "\xff\x00\x01\x80\xff\xff\xff\xff", 8);
    assert_string_equal(tw_property_text(all, "p", ""), "b/c.ogg");
    assert_string_equal(tw_property_text(all, "u", ""), "a://b/../c");
    assert_string_equal(tw_property_text(all, "t", ""), "two\nlines");
    assert_int_equal(tw_property_int(all, "t", 7), 7);
    assert_string_equal(tw_find_property(all, "k")->class_name, "Door");
    assert_int_equal(tw_property_int(tw_find_property(all, "k")->members, "to", 0), 9);
    assert_int_equal(tw_find_property(all, "l")->members.items[1].members.items[0].integer, 4);
    tw_sim_destroy(sim);
}

TEST(a_part_of_a_picture_reaches_its_far_edges_unless_told_otherwise) {
    tw_sim *sim = sim_with_map(
        MAP
        "<tileset firstgid='1'>"
        "<tile id='0' x='4'><image source='t.png' width='10' height='6'/></tile>"
        "<tile id='1' y='1' width='3'><image source='t.png' width='10' height='6'/></tile></tileset></map>");
    const tw_map map = tw_map_named(sim, "m.tmx", NULL);
    const tw_vec2 sizes[] = {tw_tile_info_of(&map, 1)->size, tw_tile_info_of(&map, 2)->size};
    assert_memory_equal(sizes, ((const float[]){6, 6, 3, 5}), sizeof sizes);
    tw_sim_destroy(sim);
}

TEST(objects_of_every_shape_are_placed_in_the_world) {
    tw_sim *sim = sim_with_map(
        MAP TILESET
        "<group offsetx='100' opacity='0.5'><objectgroup offsety='200' opacity='0.5'>"
        "<object id='5' x='1' y='2' width='3' height='4' rotation='90'/><object><ellipse/></object>"
        "<object name='start' x='7' y='8'><point/></object>"
        "<object x='10' y='10'><polygon points='0,0 -4,2.5 6,-1'/></object>"
        "<object><polyline points='0,0 1,1'/></object><object gid='2' x='20' y='30'/>"
        "<object><text>Hello</text></object><object><capsule/></object></objectgroup></group></map>");
    const tw_map map = tw_map_named(sim, "m.tmx", NULL);
    const tw_map_object *objects = map.objects.items;
    assert_int_equal(map.layers[1].objects.count, 8);
    assert_near(map.layers[1].opacity, 0.25, 0);
    for (int i = 0; i < 8; i++) {
        assert_int_equal(objects[i].shape, i);
        assert_int_equal(objects[i].layer, 1);
    }
    assert_rect(tw_find_object_by_id(&map, 5)->bounds, 101, 202, 3, 4);
    assert_near(objects[0].angle, 1.5707963, 1e-6);
    assert_rect(tw_find_object(&map, "start")->bounds, 107, 208, 0, 0);
    assert_rect(objects[TW_OBJECT_POLYGON].bounds, 106, 209, 10, 3.5f);
    assert_rect(objects[TW_OBJECT_TILE].bounds, 120, 222, 16, 8);
    assert_string_equal(objects[TW_OBJECT_TEXT].text, "Hello");
    assert_null(tw_find_object(&map, "end"));
    tw_sim_destroy(sim);
}

TEST(an_object_inherits_from_its_template_and_then_from_its_tile) {
    put_text("data/sets/rock.tsx", ROCK);
    put_text(
        "data/kinds/block.tx",
        "<template><tileset firstgid='50' source='../sets/rock.tsx'/><object name='block' gid='2147483699' "
        "width='32' height='32'><properties><property name='drop' value='gem'/>"
        "<property name='heavy' type='bool' value='true'/></properties></object></template>");
    tw_sim *sim =
        sim_with_map(MAP TILESET "<objectgroup><object template='kinds/block.tx' x='5' y='40' width='8'>"
                                 "<properties><property name='heavy' type='bool' value='false'/>"
                                 "</properties></object></objectgroup></map>");
    const tw_map map = tw_map_named(sim, "m.tmx", NULL);
    const tw_map_object *block = tw_find_object(&map, "block");
    assert_int_equal(block->tile, 8 | TW_TILE_FLIP_X);
    assert_string_equal(block->class_name, "wall");
    assert_rect(block->bounds, 5, 8, 8, 32);
    assert_int_equal(block->properties.count, 3);
    assert_false(tw_property_bool(block->properties, "heavy", true));
    assert_string_equal(tw_property_text(block->properties, "drop", ""), "gem");
    assert_int_equal(tw_property_int(block->properties, "hits", 0), 3);
    tw_sim_destroy(sim);
}

TEST(objects_are_found_by_id_in_any_order_and_layer) {
    tw_sim *sim =
        sim_with_map(MAP "<objectgroup><object id='9'/><object id='2' name='first'/><object/></objectgroup>"
                         "<objectgroup><object id='4'/><object id='2'/><object id='1'/></objectgroup></map>");
    const tw_map map = tw_map_named(sim, "m.tmx", NULL);
    for (int32_t id = 0; id <= 10; id++) {
        const tw_map_object *object = tw_find_object_by_id(&map, id);
        assert_int_equal(object != NULL ? object->id : -1,
                         id == 1 || id == 2 || id == 4 || id == 9 ? id : -1);
    }
    assert_string_equal(tw_find_object_by_id(&map, 2)->name, "first");
    tw_sim_destroy(sim);
}

TEST(a_map_wraps_on_the_axes_that_it_is_told_to) {
    static tw_tile_changes changes;
    tw_sim *sim = sim_with_map(
        MAP "<properties><property name='wrap_x' type='bool' value='true'/></properties>" TILESET LAYER(
            "", "1,2,3,4,5,6") "</map>");
    tw_map map = tw_map_named(sim, "m.tmx", &changes);
    assert_int_equal(tw_tile_at(&map, 0, -1, 0), 3);
    assert_int_equal(tw_tile_at(&map, 0, 301, 1), 5);
    assert_int_equal(tw_tile_at(&map, 0, 0, 2), 0);
    map.wrap_y = true;
    assert_int_equal(tw_tile_at(&map, 0, -3, -1), 4);
    assert_false(tw_set_tile(&map, &changes, 1, 0, 0, 1));
    assert_true(tw_set_tile(&map, &changes, 0, -1, 3, 1));
    assert_int_equal(tw_tile_at(&map, 0, 2, 1), 1);
    tw_sim_destroy(sim);
}

TEST(an_isometric_map_wraps_its_cells) {
    tw_sim *sim = sim_with_map(
        "<map orientation='isometric' width='3' height='2' tilewidth='16' tileheight='8'>" TILESET LAYER(
            "", "1,2,3,4,5,6") "</map>");
    tw_map map = tw_map_named(sim, "m.tmx", NULL);
    map.wrap_x = true;
    /* Three cells up and to the left of the middle of the second cell. */
    const tw_cell cell = tw_cell_at(&map, tw_v2(24 - 3 * 8, 8 - 3 * 4));
    assert_int_equal(tw_tile_at(&map, 0, cell.x, cell.y), 2);
    assert_int_equal(tw_tile_at(&map, 0, 0, -1), 0);
    map.wrap_y = true;
    assert_int_equal(tw_tile_at(&map, 0, 0, -1), 4);
    tw_sim_destroy(sim);
}

/* Points just inside the four tips of a diamond are inside a hexagon of the same box too. */
TEST(a_point_is_in_the_cell_whose_outline_holds_it) {
    static const char *const maps[] = {
        MAP "</map>",
        MAP_WITH("orientation='isometric'") "</map>",
        MAP_WITH("orientation='staggered'") "</map>",
        MAP_WITH("orientation='staggered' staggeraxis='x' staggerindex='even'") "</map>",
        MAP_WITH("orientation='hexagonal' hexsidelength='4' staggerindex='even'") "</map>",
        MAP_WITH("orientation='hexagonal' hexsidelength='6' staggeraxis='x'") "</map>"};
    static const tw_vec2 tips[] = {{7.5f, 0}, {-7.5f, 0}, {0, 3.7f}, {0, -3.7f}, {3.8f, 1.9f}};
    for (int i = 0; i < TW_COUNT(maps); i++) {
        tw_sim *sim = sim_with_map(maps[i]);
        const tw_map map = tw_map_named(sim, "m.tmx", NULL);
        for (int k = 0; k < 36 * TW_COUNT(tips); k++) {
            const tw_cell cell = {k % 6 - 3, k / 6 % 6 - 3};
            const tw_vec2 middle = tw_rect_center(tw_cell_bounds(&map, cell.x, cell.y));
            const tw_cell found = tw_cell_at(&map, tw_vec2_add(middle, tips[k / 36]));
            assert_memory_equal(&found, &cell, sizeof cell);
        }
        tw_sim_destroy(sim);
    }
}

TEST(far_apart_chunks_cost_little) {
    tw_sim *sim =
        sim_with_map(MAP_WITH("infinite='1'") TILESET
                     "<layer><data encoding='csv'><chunk x='-2000' y='-17' width='1' height='1'>2</chunk>"
                     "<chunk x='2000' y='900' width='2' height='1'>0,5</chunk></data></layer></map>");
    const tw_map map = tw_map_named(sim, "m.tmx", NULL);
    assert_memory_equal(&map.cells, (&(tw_area){-2000, -32, 4016, 944}), sizeof map.cells);
    assert_int_equal(tw_tile_at(&map, 0, -2000, -17), 2);
    assert_int_equal(tw_tile_at(&map, 0, 2001, 900), 5);
    assert_in_range(tw_store_bytes(tw_store_of(sim)), 1, 1 << 20);
    tw_sim_destroy(sim);
}

static void keep_hash(void *user, const char *key, uint64_t hash) {
    assert_string_equal(key, "map m.tmx");
    *(uint64_t *)user = hash;
}

TEST(a_changed_tileset_reloads_the_map_and_changes_its_hash) {
    put_text("data/rock.tsx", ROCK);
    tw_sim *sim = sim_with_map(MAP "<tileset firstgid='1' source='rock.tsx'/></map>");
    uint64_t hash = 0;
    tw_store_watch_data(tw_store_of(sim), keep_hash, &hash);
    tw_map map = tw_map_named(sim, "m.tmx", NULL);
    const uint64_t before = hash;
    put_text("data/rock.tsx", "<tileset><tile id='2' type='lava'/></tileset>");
    tw_buffer faults = {0};
    tw_store_outdate(tw_store_of(sim), "rock.tsx");
    assert_true(tw_store_reload(tw_store_of(sim), &faults).data && faults.size == 0);
    map = tw_map_named(sim, "m.tmx", NULL);
    assert_int_equal(tw_find_tile(&map, "lava"), 3);
    assert_true(before != 0 && hash != before);
    tw_sim_destroy(sim);
}

TEST(a_broken_map_is_empty_after_one_warning) {
    tw_sim *sim = sim_with_map(MAP "<tileset firstgid='1' source='rock.tsx'/></map>");
    for (int i = 0; i < 2; i++) {
        const tw_map map = tw_map_named(sim, "m.tmx", NULL);
        assert_null(map.data);
        assert_int_equal(
            tw_tile_at(&map, 0, 0, 0) | tw_find_tile(&map, "wall") | tw_tile_info_of(&map, 1)->class_id, 0);
    }
    assert_warned(1, "m.tmx:2: tileset rock.tsx: not found");
    tw_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_cell_gives_its_tile_with_its_flips_class_properties_and_shapes),
        SCRATCH_TEST(properties_keep_their_types),
        SCRATCH_TEST(a_part_of_a_picture_reaches_its_far_edges_unless_told_otherwise),
        SCRATCH_TEST(objects_of_every_shape_are_placed_in_the_world),
        SCRATCH_TEST(an_object_inherits_from_its_template_and_then_from_its_tile),
        SCRATCH_TEST(objects_are_found_by_id_in_any_order_and_layer),
        SCRATCH_TEST(a_map_wraps_on_the_axes_that_it_is_told_to),
        SCRATCH_TEST(an_isometric_map_wraps_its_cells),
        SCRATCH_TEST(a_point_is_in_the_cell_whose_outline_holds_it),
        SCRATCH_TEST(far_apart_chunks_cost_little),
        SCRATCH_TEST(a_changed_tileset_reloads_the_map_and_changes_its_hash),
        SCRATCH_TEST(a_broken_map_is_empty_after_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
