#include "support/support.h"

#include "layout.h"

#define GAME " int size = sizeof(State);"

static tw_error change;

static bool keeps(const char *before, const char *after) {
    tw_buffer layouts[2] = {0};
    assert_true(tw_layout_add(&layouts[0], before) && tw_layout_add(&layouts[1], after));
    assert_true(layouts[0].size > 0 && layouts[1].size > 0);
    bool kept = tw_layout_keeps((const char *)layouts[0].bytes, (const char *)layouts[1].bytes, &change);
    tw_buffer_free(&layouts[0]);
    tw_buffer_free(&layouts[1]);
    return kept;
}

#define assert_changes(name, before, after)                       \
    do {                                                          \
        assert_false(keeps(before, after));                       \
        assert_string_equal(change.message, name " has changed"); \
    } while (0)

TEST(a_reordering_or_another_type_of_the_same_size_is_a_change) {
    assert_changes("State", "typedef struct { int a, b; } State;" GAME,
                   "typedef struct { int b, a; } State;" GAME);
    assert_changes("State", "typedef struct { int a; } State;" GAME,
                   "typedef struct { float a; } State;" GAME);
    assert_changes("Speed", "typedef int Speed; typedef struct { Speed a; } State;" GAME,
                   "typedef float Speed; typedef struct { Speed a; } State;" GAME);
}

TEST(a_change_is_found_through_nested_and_tagged_types) {
#define OUTER                                                                                        \
    "typedef struct Ship Ship; struct Fleet { Ship ships[2]; }; typedef struct { struct Fleet f; } " \
    "State;" GAME
    assert_changes("Ship", "struct Ship { int x; union { int a; }; };" OUTER,
                   "struct Ship { int x; union { float a; }; };" OUTER);
    assert_changes("Ship", "struct __attribute__((packed)) Ship { char x; int y; };" OUTER,
                   "struct Ship { char x; int y; };" OUTER);
    assert_changes("Ship",
                   "#pragma pack(push, 1)\nstruct Ship { char x; int y; };\n#pragma pack(pop)\n" OUTER,
                   "struct Ship { char x; int y; };" OUTER);
}

TEST(an_array_length_counts_and_a_tuning_constant_beside_it_does_not) {
#define ARRAYS "typedef struct { int a[ROCKS], b[ALL - ROCKS]; } State;" GAME
    assert_changes("HALF", "enum { HALF = 2, ROCKS = HALF * 2, ALL = 9, SPEED = 5 };" ARRAYS,
                   "enum { HALF = 3, ROCKS = HALF * 2, ALL = 9, SPEED = 5 };" ARRAYS);
    assert_true(keeps("enum { SPEED = 5, ROCKS = 4, ALL = 9, JUMP = 1 };" ARRAYS,
                      "enum { SPEED = 6, ROCKS = 4, ALL = 9, JUMP = 2 };" ARRAYS));
}

TEST(an_enum_that_counts_may_grow_at_its_end_but_not_be_reordered) {
#define PLAIN "typedef struct { int phase; } State;" GAME
    assert_changes("IDLE", "enum { IDLE, RUNNING };" PLAIN, "enum { RUNNING, IDLE };" PLAIN);
    assert_changes("RUNNING", "enum { IDLE, RUNNING };" PLAIN, "enum { IDLE, WALKING, RUNNING };" PLAIN);
    assert_true(keeps("enum { IDLE, RUNNING };" PLAIN, "enum { IDLE, RUNNING, DEAD, };" PLAIN));
    assert_changes("Kind", "typedef enum { A = 1, B = 2 } Kind; typedef struct { Kind k; } State;" GAME,
                   "typedef enum { A = 2, B = 1 } Kind; typedef struct { Kind k; } State;" GAME);
}

TEST(types_in_the_arena_and_in_a_scenes_state_count) {
#define TAKE "void f(void) { Cell *cell = tw_state_at(sim, tw_state_take(sim, sizeof *cell)); }" PLAIN
#define SCENE "void f(void) { ((Cell *)tw_scene_state(sim))->a++; }" PLAIN
    assert_changes("Cell", "typedef struct { int a, b; } Cell;" TAKE,
                   "typedef struct { int b, a; } Cell;" TAKE);
    assert_changes("Cell", "typedef struct { int a, b; } Cell;" SCENE,
                   "typedef struct { int b, a; } Cell;" SCENE);
}

TEST(code_spacing_and_types_that_state_does_not_hold_do_not_count) {
    assert_true(
        keeps("typedef struct { float jump; } Rules; const Rules rules = {3};\n"
              "char *text = \"typedef struct { \\\" } State;\", brace = '{';" PLAIN,
              "# 7 \"game.c\"\ntypedef struct { float run, jump; } Rules; const Rules rules = {1, 4};\n"
              "typedef struct {\r\n  int   phase ;\n} State;" GAME));
}

TEST(only_the_games_own_files_count) {
#define SYSTEM(text) "# 1 \"/usr/include/a 1.h\" 1 3 4\n" text "\n# 2 \"game.c\" 2\n"
#define ENGINE(text) "# 1 \"/opt/include/tickwell/a.h\" 1\n" text "\n# 3 \"game.c\" 2\n"
#define HEADER(text) "# 1 \"world 3.h\" 1\n" text "\n# 4 \"game.c\" 2\n"
    assert_true(keeps(SYSTEM("enum { A, B };") ENGINE("enum { C, D };") PLAIN, PLAIN));
    assert_changes("E", HEADER(SYSTEM("") "enum { E, F };") PLAIN, HEADER("enum { F, E };") PLAIN);
    /* This is how GCC marks what TW_GAME expands to. */
    assert_changes("State", "typedef int State;\n# 9 \"game.c\" 3 4\n" GAME, "typedef char State;" GAME);
}

TEST(text_that_is_cut_off_anywhere_does_no_harm) {
    const char whole[] =
        "# 1 \"a.h\" 1\nenum E { A = (1), B }; typedef struct S : T { char c['\\'']; } State;" GAME;
    tw_buffer layout = {0};
    for (size_t size = 0; size < sizeof whole; size++) {
        tw_buffer part = {0};
        tw_buffer_print(&part, " %.*s", (int)size, whole);
        assert_true(tw_layout_add(&layout, (const char *)part.bytes));
        tw_buffer_free(&part);
    }
    assert_contains((const char *)layout.bytes, "State ");
    tw_buffer_free(&layout);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reordering_or_another_type_of_the_same_size_is_a_change),
        cmocka_unit_test(a_change_is_found_through_nested_and_tagged_types),
        cmocka_unit_test(an_array_length_counts_and_a_tuning_constant_beside_it_does_not),
        cmocka_unit_test(an_enum_that_counts_may_grow_at_its_end_but_not_be_reordered),
        cmocka_unit_test(types_in_the_arena_and_in_a_scenes_state_count),
        cmocka_unit_test(code_spacing_and_types_that_state_does_not_hold_do_not_count),
        cmocka_unit_test(only_the_games_own_files_count),
        cmocka_unit_test(text_that_is_cut_off_anywhere_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
