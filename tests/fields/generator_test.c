/* The generator on text of this test's making, most of which no compiler would accept. */
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fields/table.h"

#define AS_CPP "\nextern \"C\" {}\n"
#define KEPT "struct Kept { int first; }; int size = sizeof(struct Kept);\n"

static Text table_of(const char *source, bool has_places) {
    Table table = {.has_places = has_places};
    Text out = {0};
    add_unit(&table, source, NULL);
    write_table(&table, "the_table", &out);
    free_table(&table);
    return out;
}

static bool make_the_same_table(const char *one, const char *other) {
    Text first = table_of(one, false);
    Text second = table_of(other, false);
    const bool are_same = strcmp(first.bytes, second.bytes) == 0;
    text_free(&first);
    text_free(&second);
    return are_same;
}

static void assert_table_has(const char *source, bool has_places, const char *part) {
    Text table = table_of(source, has_places);
    assert_contains(table.bytes, part);
    text_free(&table);
}

TEST(a_table_has_lines_only_on_request) {
    assert_true(make_the_same_table(KEPT, "\n\nvoid f(void) {}\n" KEPT));
    assert_table_has("# 7 \"dir/a.c\"\n\n" KEPT, true, "{\"dir/a.c\", 8}");
}

TEST(a_check_is_told_what_varies_and_which_function_a_site_calls) {
    static const char source[] = "typedef unsigned long size_t, uint64_t; typedef size_t Count;"
                                 "struct A { Count a; uint64_t b; }; void post(const char *, void *, size_t);"
                                 "void f(void) { post(\"tw_site:a\", 0, sizeof(struct A)); }";
    assert_table_has(source, true, "0x0U, \"size_t\"},\n    {\"uint64_t\"");
    assert_table_has(source, true, "0x0U, NULL},\n};");
    assert_table_has(source, true, "\"f\", {\"\", 1}, \"post\"}");
}

TEST(microsofts_output_is_read) {
    assert_table_has("#line 7 \"C:\\\\game\\\\a.c\"\n" KEPT, true, "{\"C:\\\\game\\\\a.c\", 7}");
    assert_table_has("__pragma(pack(push, 2))\n" KEPT "__pragma(pack(pop))", false, "#pragma pack(push, 2)");
    assert_table_has("struct __declspec(align(16)) A { unsigned __int64 a; }; int a = sizeof(struct A);",
                     false, "struct TW_FIELD_ALIGNED(16)");
}

#define BOXED(item, length, body)                                       \
    AS_CPP "struct Item { " item " a; }; constexpr int N = " length ";" \
           "template <class T, int n> struct Box { T items[n]; };"      \
           "struct State { Box<Item, N> box; int f() { return " body "; } }; int size = sizeof(State);"

TEST(an_opaque_type_changes_with_all_that_it_names) {
    assert_false(make_the_same_table(BOXED("int", "1", "1"), BOXED("float", "1", "1")));
    assert_false(make_the_same_table(BOXED("int", "1", "1"), BOXED("int", "2", "1")));
    assert_true(make_the_same_table(BOXED("int", "1", "1"), BOXED("int", "1", "2")));
}

/* Each is a start, what is repeated, a middle, what is repeated after that, and an end. */
TEST(endless_nesting_and_chains_cost_nothing_else) {
    static const char *const patterns[][5] = {
        {"int a = ", "(", "1", ")", ";"},
        {"int a = ", "-(int)", "1", "", ";"},
        {"struct A { char a[1", "+1", "", "", "]; }; int a = sizeof(struct A);"},
        {"int ", "(*", "a", ")", ";"},
        {"int a", "[1]", "", "", "; int b = sizeof a;"},
        {"", "struct { ", "int a;", "} a;", ""},
        {"int a[] = ", "{", "1", "}", ";"},
        {"void f(void) ", "{ if (1) ", ";", "}", ""},
        {"int a = ", "1 ? 1 : ", "1", "", ";"},
        {"typedef int T;", "typedef T T;", "", "", "struct A { T a; }; int a = sizeof(struct A);"},
        {"typedef int T;", "typedef struct { T a; } T;", "", "", "int a = sizeof(T);"},
        {"enum { A = sizeof(int) };", "enum { A = A + A };", "", "",
         "struct A { int a[A]; }; int a = sizeof(struct A);"},
        {AS_CPP, "namespace a { ", "int a;", "}", ""},
        {(AS_CPP "int a = "), "b<", "1", "", ";"},
        {(AS_CPP "struct T : X {};"), "struct T { T a; X<T> b; };", "", "", "int a = sizeof(T);"},
    };
    for (size_t i = 0; i < COUNT(patterns); i++) {
        Text source = {0};
        for (int part = 0; part < 5; part++) {
            for (int times = part % 2 == 0 ? 1 : 5000; times > 0; times--) {
                text_add(&source, patterns[i][part]);
            }
        }
        text_add(&source, KEPT);
        assert_table_has(source.bytes, false, "{\"first\", ");
        text_free(&source);
    }
}

static void add_file(Text *text, const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/fields/%s", TEST_SOURCE_DIR, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    for (int letter = fgetc(file); letter != EOF; letter = fgetc(file)) {
        text_append(text, &(char){(char)letter}, 1);
    }
    fclose(file);
}

static void damage(Text *text, size_t spared, tw_random *random) {
    static const char marks[] = "(){}[]<>;:,*&=.\"'#\\\n0 ";
    const int room = (int)(text->size - spared - 64);
    char *at = text->bytes + spared + tw_random_int(random, 0, room);
    const size_t length = (size_t)tw_random_int(random, 1, 40);
    switch (tw_random_int(random, 0, 3)) {
    case 0:
        *at = marks[tw_random_int(random, 0, sizeof marks - 2)];
        break;
    case 1:
        *at = (char)tw_random_int(random, 1, 255);
        break;
    case 2:
        memset(at, ' ', length);
        break;
    default:
        memmove(at, text->bytes + spared + tw_random_int(random, 0, room), length);
    }
}

TEST(damage_does_not_spoil_what_came_before_it) {
    static const char *const names[] = {"layout_test.c", "roots_test.c", "inference_test.c", "cpp_game.cpp"};
    /* These sources are not preprocessed, so this stands in for their headers. */
    static const char header[] =
        KEPT "typedef int int32_t, int16_t, bool; typedef unsigned uint32_t, tw_offset;"
             "void *tw_state_at(void *, tw_offset);\n";
    const char *wanted = getenv("TICKWELL_DAMAGE_SEEDS");
    const uint64_t seeds = wanted != NULL ? strtoull(wanted, NULL, 10) : 200;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        tw_random random = tw_random_seeded(seed);
        Text source = {0};
        text_add(&source, seed % COUNT(names) == 3 ? AS_CPP : "");
        text_add(&source, header);
        const size_t spared = source.size;
        add_file(&source, names[seed % COUNT(names)]);
        for (char *call = strstr(source.bytes, "_take(sim,"); call != NULL;
             call = strstr(call, "_take(sim,")) {
            static const char site[] = "f(\"tw_site:\", sim,";
            memcpy(call - strlen("tw_state"), site, sizeof site - 1);
        }
        for (int count = tw_random_int(&random, 1, 30); count > 0; count--) {
            damage(&source, spared, &random);
        }
        assert_table_has(source.bytes, true, "{\"first\", ");
        text_free(&source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_has_lines_only_on_request),
        cmocka_unit_test(a_check_is_told_what_varies_and_which_function_a_site_calls),
        cmocka_unit_test(microsofts_output_is_read),
        cmocka_unit_test(an_opaque_type_changes_with_all_that_it_names),
        cmocka_unit_test(endless_nesting_and_chains_cost_nothing_else),
        cmocka_unit_test(damage_does_not_spoil_what_came_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
