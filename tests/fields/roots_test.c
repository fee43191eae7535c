/* Which types the table gives to games, scenes and sites. The functions that have the sites are never called.
 */
#define TW_NO_MAIN
#include "lookup.h"

#include "other_unit.h"

typedef struct {
    int32_t count;
    float speed;
} Wave;

typedef struct {
    int16_t depth, heat, wind;
} Cell;

typedef struct {
    uint32_t width, height;
} Head;

typedef struct {
    uint32_t length;
    Cell cells[];
} Row;

typedef struct {
    float timer;
} Title;

typedef struct {
    char letters[3];
} Local;

typedef struct {
    int32_t only_measured;
} Measured;

typedef struct {
    tw_offset read_one_way, read_two_ways, never_read, whole, misfit;
    tw_ref heap, blob;
    Shared shared;
} State;

static const tw_pause_menu pause = {0};
static const char shop_name[] = "shop";
static const tw_scene scenes[] = {
    {"title", .state_size = sizeof(Title)},
    {.state_size = sizeof(Wave[3]), .name = "waves"},
    {shop_name, .state_size = 2 * sizeof(Cell)},
    TW_PAUSE_SCENE("pause", &pause),
    {"plain"},
};

TW_GAME(State, .scenes = TW_TABLE(scenes))

static void assert_array(const tw_type *array, const char *item, size_t count, size_t item_size) {
    assert_int_equal(array->kind, TW_TYPE_ARRAY);
    assert_string_equal(array->item->name, item);
    assert_int_equal(array->item->size, item_size);
    assert_int_equal(array->count, count);
    assert_int_equal(array->size, count * item_size);
}

TEST(games_and_scenes_are_found_by_their_descriptions) {
    const tw_game other = {.state_size = sizeof(Head)};
    assert_string_equal(tw_fields_game(&tw_this_fields, tw_this_game())->name, "State");
    assert_string_equal(tw_fields_game(&tw_this_fields, &other)->name, "Head");
    assert_string_equal(tw_fields_scene(&tw_this_fields, &scenes[0])->name, "Title");
    assert_array(root_type(TW_ROOT_SCENE, "waves"), "Wave", 3, sizeof(Wave));
    assert_array(root_type(TW_ROOT_SCENE, "shop"), "Cell", 2, sizeof(Cell));
    assert_string_equal(root_type(TW_ROOT_SCENE, "pause")->name, "tw_pause_state");
    assert_null(find_root(TW_ROOT_SCENE, "plain"));
}

#define site(part) root_type(TW_ROOT_SITE, part)

void take_by_size(tw_sim *sim, int rows, int columns) {
    const Wave wave = {5, 2.5f};
    Cell *cells;
    tw_run_process(sim, TW_NOW, "spawn", &wave, sizeof wave);
    tw_post(sim, "hit", &(Cell){1, 2, 3});
    tw_state_take(sim, 100 * sizeof *cells);
    tw_state_take(sim, (uint32_t)((size_t)rows * sizeof(Cell) * (size_t)columns));
    tw_state_take(sim, sizeof(float[rows]));
    tw_state_take(sim, sizeof(Head) + rows * sizeof(Cell));
    tw_state_take(sim, 4 * sizeof(Cell) + sizeof(Head));
    tw_state_take(sim, sizeof(Row) + columns * sizeof(Cell));
    tw_state_take(sim, offsetof(Row, cells) + 7 * sizeof(Cell));
    const uint32_t once = rows * sizeof(Wave);
    tw_state_take(sim, once);
    uint32_t twice = sizeof(Wave);
    twice += columns;
    tw_state_take(sim, twice);
}

TEST(a_site_has_the_type_that_its_size_names) {
    assert_string_equal(site("sizeof wave")->name, "Wave");
    assert_string_equal(find_root(TW_ROOT_SITE, "sizeof wave")->function, "take_by_size");
    assert_string_equal(site("(Cell){1, 2, 3}")->name, "Cell");
    assert_array(site("100 * sizeof *cells"), "Cell", 100, sizeof(Cell));
    assert_array(site("(size_t)rows"), "Cell", 0, sizeof(Cell));
    assert_array(site("float[rows]"), "float", 0, sizeof(float));
    assert_array(site("once"), "Wave", 0, sizeof(Wave));
    assert_null(find_root(TW_ROOT_SITE, "twice"));
}

static void assert_ends_in_cells(const tw_type *type, const char *name, size_t offset, size_t count) {
    assert_int_equal(member_of(type, name)->offset, offset);
    assert_array(member_of(type, name)->type, "Cell", count, sizeof(Cell));
    assert_true(tw_type_fits(type, offset + (count > 0 ? count : 9) * sizeof(Cell)));
}

TEST(a_head_may_have_items_after_it) {
    assert_string_equal(type_of(site("sizeof(Head) + rows"), head)->name, "Head");
    assert_ends_in_cells(site("sizeof(Head) + rows"), "items", sizeof(Head), 0);
    assert_ends_in_cells(site("4 * sizeof(Cell) +"), "items", sizeof(Head), 4);
    assert_ends_in_cells(site("sizeof(Row) +"), "cells", offsetof(Row, cells), 0);
    assert_ends_in_cells(site("offsetof(Row"), "cells", offsetof(Row, cells), 7);
}

static Cell *cells_of(tw_sim *sim, const State *state) {
    return tw_state_at(sim, state->read_one_way);
}

void take_by_use(tw_sim *sim, State *state, const char *text, uint32_t bytes) {
    tw_post_bytes(sim, "say", text, strlen(text) + 1);
    state->read_one_way = tw_state_take(sim, bytes + 1);
    cells_of(sim, state)->heat = 1;
    state->read_two_ways = tw_state_take(sim, bytes + 2);
    ((Cell *)tw_state_at(sim, state->read_two_ways))->heat = 1;
    ((Wave *)tw_state_at(sim, state->read_two_ways))->count = 1;
    state->never_read = tw_state_take(sim, bytes + 3);
    const tw_offset two_arrays = tw_state_take(sim, bytes * (sizeof(Cell) + sizeof(float)));
    ((Cell *)tw_state_at(sim, two_arrays))->heat = 1;
    state->shared.trail = tw_state_take(sim, bytes + 4);
    state->heap = tw_ref_alloc(sim, sizeof(Title) * bytes);
    state->blob = tw_ref_alloc(sim, bytes + 5);
    const Head *head = tw_ref_at(sim, state->blob);
    (void)head;
    const tw_offset local = tw_state_take(sim, 60);
    Cell *ten = tw_state_at(sim, local);
    state->whole = tw_state_take(sim, 8);
    Wave *one = tw_state_at(sim, state->whole);
    one->count = 1;
    state->misfit = tw_state_take(sim, 13);
    one = tw_state_at(sim, state->misfit);
    one->count = ten->heat + (int)sizeof(Measured);
}

TEST(a_site_with_a_plain_size_has_the_type_that_it_is_read_as) {
    assert_array(site("strlen(text)"), "char", 0, 1);
    assert_array(site("bytes + 1"), "Cell", 0, sizeof(Cell));
    assert_null(find_root(TW_ROOT_SITE, "bytes + 2"));
    assert_null(find_root(TW_ROOT_SITE, "bytes + 3"));
    assert_null(find_root(TW_ROOT_SITE, "sizeof(Cell) + sizeof(float)"));
    assert_array(site("bytes + 4"), "tw_vec2", 0, sizeof(tw_vec2));
    assert_array(site("sizeof(Title) * bytes"), "Title", 0, sizeof(Title));
    assert_array(site("bytes + 5"), "Head", 0, sizeof(Head));
    assert_array(site("sim, 60"), "Cell", 60 / sizeof(Cell), sizeof(Cell));
    assert_string_equal(site("sim, 8")->name, "Wave");
    assert_int_equal(site("sim, 13")->kind, TW_TYPE_OPAQUE);
    assert_int_equal(site("sim, 13")->size, 13);
    assert_non_null(find_root(TW_ROOT_LOOSE, "Measured"));
}

static const char *echo_site(const char *site, size_t size) {
    return size > 0 ? site : NULL;
}

TEST(any_call_may_have_a_site_and_the_table_has_its_very_text) {
    const char *text = echo_site(TW_SITE("\"quoted\\\""), sizeof(Title));
    assert_string_equal(find_root(TW_ROOT_SITE, "quoted")->name, text);
}

void take_local(tw_sim *sim, Shared *shared) {
    tw_state_take(sim, sizeof(Local) * 2U);
    tw_trigger(sim, "shared", shared);
}

TEST(units_share_equal_types_and_keep_different_ones_apart) {
    assert_array(site("sizeof(Local) * 1U"), "Local", 1, size_of_library_local());
    assert_array(site("sizeof(Local) * 2U"), "Local", 2, sizeof(Local));
    int count = 0;
    for (uint32_t i = 0; i < tw_this_fields.type_count; i++) {
        count += strcmp(tw_this_fields.types[i].name, "Shared") == 0;
    }
    assert_int_equal(count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_and_scenes_are_found_by_their_descriptions),
        cmocka_unit_test(a_site_has_the_type_that_its_size_names),
        cmocka_unit_test(a_head_may_have_items_after_it),
        cmocka_unit_test(a_site_with_a_plain_size_has_the_type_that_it_is_read_as),
        cmocka_unit_test(any_call_may_have_a_site_and_the_table_has_its_very_text),
        cmocka_unit_test(units_share_equal_types_and_keep_different_ones_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
