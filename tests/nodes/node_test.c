#include "support/support.h"

#include <float.h>
#include <string.h>

#include "sim/fields/node.h"
#include "sim/sim.h"

typedef enum Mood { CALM, ANGRY, ASLEEP } Mood;

typedef struct Enemy {
    tw_vec2 position;
    int32_t health;
    Mood mood;
} Enemy;

typedef struct Cell {
    int32_t depth;
    float heat;
} Cell;

typedef struct Link {
    int32_t value;
    tw_ref next;
} Link;

typedef struct Quest {
    tw_string title;
    TW_VECTOR(int32_t) steps;
} Quest;

typedef struct State {
    TW_GRID(Cell) world;
    uint64_t wide;
    double exact;
    Enemy hero;
    char name[8];
    int8_t small;
    uint8_t byte;
    bool flag;
    uint8_t unused;
    struct {
        int32_t inner;
    };
    TW_POOL(Enemy, 4) enemies;
    TW_LIST(int32_t, 4) scores;
    tw_offset cells, third;
    TW_VECTOR(Quest) quests;
    TW_DICTIONARY(tw_string, int32_t) bag;
    TW_DICTIONARY(int32_t, float) prices;
    tw_ref chain;
} State;

typedef struct Level {
    int32_t timer;
} Level;

typedef struct Wave {
    int32_t count;
} Wave;

static tw_status wait_for_ever(tw_sim *sim, void *data) {
    (void)sim, (void)data;
    return TW_RUNNING;
}

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    *state = (State){.wide = UINT64_MAX,
                     .exact = 0.1,
                     .hero = {{1.5f, 100}, 7, ANGRY},
                     .name = "A\"d\xff",
                     .small = -3,
                     .flag = true,
                     .inner = 11};
    Enemy *first = tw_pool_take(sim, &state->enemies);
    Enemy *second = tw_pool_take(sim, &state->enemies);
    second->health = 20;
    tw_pool_release(&state->enemies, first);
    *(int32_t *)tw_list_add(&state->scores) = 5;
    state->cells = tw_state_take(sim, 3 * sizeof(Cell));
    state->third = state->cells + 2 * sizeof(Cell);
    ((Cell *)tw_state_at(sim, state->third))->depth = 9;
    Quest *quest = tw_vector_add(sim, &state->quests);
    tw_string_set(sim, &quest->title, "Zoë");
    *tw_vector_add(sim, &quest->steps) = 42;
    *tw_dictionary_put(sim, &state->bag, "a]b.\"") = 3;
    *tw_dictionary_put(sim, &state->prices, -4) = 0.25f;
    state->chain = tw_ref_alloc(sim, sizeof(Link));
    *(Link *)tw_ref_at(sim, state->chain) = (Link){8, state->chain};
    tw_grid_set(sim, &state->world, -4, 17, (Cell){1, 2.5f});
    tw_run_process(sim, TW_NOW, "spawn", &(Wave){12}, sizeof(Wave));
    tw_post(sim, "wave", &(Wave){13});
}

static void enter(tw_sim *sim) {
    ((Level *)tw_scene_state(sim))->timer = 60;
}

static const tw_scene scenes[] = {{"play", .enter = enter, .state_size = sizeof(Level)}};
static const tw_process_kind processes[] = {{"spawn", .update = wait_for_ever}};

static tw_sim *sim;
static tw_buffer text;

static int create(void **unused) {
    (void)unused;
    static tw_game game = {.start = start,
                           .scenes = TW_TABLE(scenes),
                           .processes = TW_TABLE(processes),
                           .state_size = sizeof(State)};
    game.internal.fields = &tw_this_fields;
    sim = tw_sim_create(&game, 1, NULL);
    return sim == NULL;
}

static int destroy(void **unused) {
    (void)unused;
    tw_sim_destroy(sim);
    tw_buffer_free(&text);
    return 0;
}

static tw_node node_at(const char *path) {
    tw_node node;
    tw_error error;
    if (!tw_node_find(sim, path, &node, &error)) {
        fail_msg("%s", error.message);
    }
    return node;
}

static const char *value_at(const char *path) {
    const tw_node node = node_at(path);
    tw_buffer_clear(&text);
    tw_node_print(sim, &node, &text);
    return tw_buffer_text(&text);
}

TEST(each_kind_of_value_is_found_by_its_path_and_printed) {
    static const char *const rows[][2] = {{"hero.position.x", "1.5"},
                                          {"hero.position", "{1.5, 100}"},
                                          {"hero.mood", "ANGRY"},
                                          {"wide", "18446744073709551615"},
                                          {"exact", "0.1"},
                                          {"name", "\"A\\\"d\\ufffd\""},
                                          {"small", "-3"},
                                          {"flag", "true"},
                                          {"inner", "11"},
                                          {"enemies", "1 of 4"},
                                          {"enemies[1].health", "20"},
                                          {"scores[0]", "5"},
                                          {"cells", "@arena[0]"},
                                          {"third", "@arena[0][2]"},
                                          {"cells.*[2].depth", "9"},
                                          {"third.*.depth", "9"},
                                          {"quests[0].title", "\"Zoë\""},
                                          {"quests[0].steps[0]", "42"},
                                          {"bag[\"a]b.\\\"\"]", "3"},
                                          {"prices[-4]", "0.25"},
                                          {"chain.*.next.*.value", "8"},
                                          {"world[-4,17].heat", "2.5"},
                                          {"world[1000, -1000].heat", "0"},
                                          {"@scenes[0].timer", "60"},
                                          {"@processes[1].count", "12"},
                                          {"@events[0].count", "13"},
                                          {"@engine.scene_depth", "1"}};
    for (int i = 0; i < TW_COUNT(rows); i++) {
        assert_string_equal(value_at(rows[i][0]), rows[i][1]);
    }
}

TEST(a_wrong_path_names_the_step_that_failed) {
    static const char *const rows[][2] = {{"hero.helth", "hero has no field helth"},
                                          {"nobody", "the state has no field nobody"},
                                          {"enemies[0]", "enemies has no item [0]"},
                                          {"scores[1]", "scores has no item [1]"},
                                          {"enemies.slots", "enemies has no field slots"},
                                          {"unused", "the state has no field unused"},
                                          {"world[3]", "world has no item [3]"},
                                          {"hero[", "is not a path"},
                                          {"hero..health", "is not a path"}};
    for (int i = 0; i < TW_COUNT(rows); i++) {
        tw_node node;
        tw_error error;
        assert_false(tw_node_find(sim, rows[i][0], &node, &error));
        assert_contains(error.message, rows[i][1]);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): it walks a tree. */
static int expect_paths_to_lead_back(const tw_node *parent, tw_buffer *path) {
    int count = 0;
    tw_node child;
    for (uint64_t cursor = 0; tw_node_next(sim, parent, &cursor, &child); count++) {
        const size_t length = path->size;
        tw_path_add_step(path, &child);
        const tw_node found = node_at(tw_buffer_text(path));
        assert_ptr_equal(found.bytes, child.bytes);
        assert_int_equal(found.position, child.position);
        count += child.is_link ? 0 : expect_paths_to_lead_back(&child, path);
        path->size = length;
    }
    return count;
}

TEST(every_node_is_found_again_by_the_path_that_a_walk_gives_it) {
    const tw_node root = tw_root_node(sim);
    assert_true(expect_paths_to_lead_back(&root, &text) > 60);
}

TEST(an_address_gives_the_path_of_its_field) {
    static const char *const paths[] = {"hero.position.y",    "enemies[1].health",  "quests[0].steps[0]",
                                        "prices[-4]",         "@arena[0][2].depth", "@scenes[0].timer",
                                        "@processes[1].count"};
    for (int i = 0; i < TW_COUNT(paths); i++) {
        tw_node node;
        assert_true(tw_node_at_address(sim, node_at(paths[i]).bytes + 1, &node, &text));
        assert_string_equal(tw_buffer_text(&text), paths[i]);
    }
    assert_false(tw_node_at_address(sim, &text, &(tw_node){0}, &text));
}

static bool type_in(const char *path, const char *typed, tw_error *error) {
    const tw_node node = node_at(path);
    return tw_node_parse(&node, typed, (uint8_t *)node.bytes, error);
}

TEST(typed_values_are_read_as_the_field_holds_them) {
    const State *state = tw_state(sim);
    assert_true(type_in("hero.mood", " ASLEEP ", NULL) && type_in("small", "-128", NULL) &&
                type_in("byte", "0xff", NULL) && type_in("flag", "false", NULL) &&
                type_in("hero.position.x", "0,1", NULL) && type_in("name", "\"a\\nb\"", NULL) &&
                type_in("wide", "18446744073709551614", NULL));
    assert_int_equal(state->hero.mood, ASLEEP);
    assert_int_equal(state->small, -128);
    assert_int_equal(state->byte, 255);
    assert_false(state->flag);
    assert_true(state->hero.position.x == 0.1f);
    assert_memory_equal(state->name, "a\nb\0\0\0\0", sizeof state->name);
    assert_true(state->wide == UINT64_MAX - 1);
}

TEST(a_value_that_does_not_fit_is_refused_and_changes_nothing) {
    static const char *const rows[][3] = {
        {"small", "128", "from -128 to 127"},          {"byte", "-1", "from 0 to 255"},
        {"wide", "18446744073709551616", "from 0 to"}, {"hero.health", "1.5", "whole number"},
        {"hero.health", "", "whole number"},           {"hero.mood", "SAD", "such as CALM"},
        {"hero.position.x", "1e39", "a number"},       {"flag", "2", "true or false"},
        {"name", "12345678", "at most 7 bytes"},       {"cells", "16", "the engine's"},
        {"@engine.scene_depth", "9", "the engine's"},  {"enemies", "9", "no single value"}};
    const uint64_t hash = tw_sim_hash(sim);
    for (int i = 0; i < TW_COUNT(rows); i++) {
        tw_error error;
        assert_false(type_in(rows[i][0], rows[i][1], &error));
        assert_contains(error.message, rows[i][2]);
    }
    assert_true(tw_sim_hash(sim) == hash);
}

TEST(a_printed_float_reads_back_as_the_same_float) {
    State *state = tw_state(sim);
    tw_random random = tw_random_seeded(3);
    for (int i = 0; i < 2000; i++) {
        const uint32_t bits = tw_random_bits(&random) & ~(1U << 23);
        memcpy(&state->hero.position.x, &bits, sizeof bits);
        assert_true(type_in("hero.position.y", value_at("hero.position.x"), NULL));
        assert_memory_equal(&state->hero.position.y, &bits, sizeof bits);
    }
    state->hero.position.x = FLT_MAX;
    assert_true(type_in("hero.position.y", value_at("hero.position.x"), NULL));
    assert_true(state->hero.position.y == FLT_MAX);
}

TEST(a_hash_follows_what_containers_hold) {
    const tw_node quests = node_at("quests"), world = node_at("world"), hero = node_at("hero");
    const uint64_t before[] = {tw_node_hash(sim, &quests), tw_node_hash(sim, &world),
                               tw_node_hash(sim, &hero)};
    State *state = tw_state(sim);
    *tw_vector_at(sim, &tw_vector_at(sim, &state->quests, 0)->steps, 0) = 43;
    tw_grid_edit(sim, &state->world, -4, 17)->depth++;
    assert_true(tw_node_hash(sim, &quests) != before[0]);
    assert_true(tw_node_hash(sim, &world) != before[1]);
    assert_true(tw_node_hash(sim, &hero) == before[2]);
}

TEST(json_has_every_part_of_state) {
    tw_state_to_json(sim, &text);
    static const char *const parts[] = {
        "{\"tick\": 0, \"hash\": \"",
        "\"state\": {\"world\": {\"-4,17\": {\"depth\": 1, \"heat\": 2.5}}, \"wide\": 18446744073709551615, ",
        "\"hero\": {\"position\": {\"x\": 1.5, \"y\": 100}, \"health\": 7, \"mood\": \"ANGRY\"}",
        "\"flag\": true, \"inner\": 11, \"enemies\": {\"1\": {",
        "\"scores\": [5], \"cells\": \"@arena[0]\"",
        "\"quests\": [{\"title\": \"Zoë\", \"steps\": [42]}], \"bag\": {\"a]b.\\\"\": 3}, ",
        "\"prices\": {\"-4\": 0.25}",
        "\"scenes\": [{\"name\": \"play\", \"state\": {\"timer\": 60}}]",
        "{\"depth\": 9, \"heat\": 0}]]",
        "{\"value\": 8, \"next\": \"@heap[",
        "\"processes\": {\"1\": {\"name\": \"spawn\", \"state\": {\"count\": 12}}}",
        "\"state\": {\"count\": 13}}]}\n"};
    for (int i = 0; i < TW_COUNT(parts); i++) {
        assert_contains(tw_buffer_text(&text), parts[i]);
    }
}

TEST(a_damaged_count_shows_no_item_outside_its_list) {
    State *state = tw_state(sim);
    state->scores.count = state->enemies.slots.end = 1000;
    const tw_node scores = node_at("scores"), enemies = node_at("enemies");
    assert_int_equal(tw_node_span(sim, &scores), 4);
    assert_int_equal(tw_node_span(sim, &enemies), 4);
}

#define NODE_TEST(name) cmocka_unit_test_setup_teardown(name, create, destroy)

int main(void) {
    const struct CMUnitTest tests[] = {
        NODE_TEST(each_kind_of_value_is_found_by_its_path_and_printed),
        NODE_TEST(a_wrong_path_names_the_step_that_failed),
        NODE_TEST(every_node_is_found_again_by_the_path_that_a_walk_gives_it),
        NODE_TEST(an_address_gives_the_path_of_its_field),
        NODE_TEST(typed_values_are_read_as_the_field_holds_them),
        NODE_TEST(a_value_that_does_not_fit_is_refused_and_changes_nothing),
        NODE_TEST(a_printed_float_reads_back_as_the_same_float),
        NODE_TEST(a_hash_follows_what_containers_hold),
        NODE_TEST(json_has_every_part_of_state),
        NODE_TEST(a_damaged_count_shows_no_item_outside_its_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
