/* The table against this file's own offsetof and sizeof. Taking a type's size is what puts it in the table.
 */
#include "lookup.h"

#include <stdalign.h>
#include <time.h>

#include "sim/fields/engine_fields.h"
#include "sim/process.h"
#include "sim/state.h"

#define loose(Type) root_type(TW_ROOT_LOOSE, #Type)

typedef enum Weather { SUN = -1, RAIN, SNOW = 1 << 4, HAIL, FOG = sizeof(long), MIST } Weather;
typedef int32_t Score;
typedef float Matrix[2][3];

typedef struct Plain {
    bool flag;
    char name[sizeof "four" + 2];
    signed char tiny;
    unsigned short small;
    long wide;
    unsigned long long widest;
    Score score;
    double precise;
    Weather weather;
    Matrix matrices[2];
    struct Plain *next;
    int (*callback)(int, char **), (*rows[3])[4];
    tw_vec2 position;
    struct tm time;
} Plain;

TEST(each_kind_of_member_lies_where_the_compiler_put_it) {
    const tw_type *plain = loose(Plain);
    assert_int_equal(plain->count, 15);
    assert_member(plain, Plain, flag, TW_TYPE_BOOL);
    assert_member(plain, Plain, name, TW_TYPE_ARRAY);
    assert_member(plain, Plain, tiny, TW_TYPE_SIGNED);
    assert_member(plain, Plain, small, TW_TYPE_UNSIGNED);
    assert_member(plain, Plain, wide, TW_TYPE_SIGNED);
    assert_member(plain, Plain, widest, TW_TYPE_UNSIGNED);
    assert_member(plain, Plain, score, TW_TYPE_SIGNED);
    assert_member(plain, Plain, precise, TW_TYPE_FLOAT);
    assert_member(plain, Plain, weather, TW_TYPE_ENUM);
    assert_member(plain, Plain, matrices, TW_TYPE_ARRAY);
    assert_member(plain, Plain, next, TW_TYPE_POINTER); /* NOLINT(bugprone-sizeof-expression) */
    assert_member(plain, Plain, callback, TW_TYPE_POINTER);
    assert_member(plain, Plain, rows, TW_TYPE_ARRAY);
    assert_member(plain, Plain, position, TW_TYPE_STRUCT);
    assert_member(plain, Plain, time, TW_TYPE_STRUCT);
    assert_member(type_of(plain, time), struct tm, tm_year, TW_TYPE_SIGNED);
    assert_int_equal(type_of(plain, name)->item->kind, TW_TYPE_CHAR);
    assert_string_equal(type_of(plain, score)->name, "Score");
    assert_string_equal(type_of(plain, small)->name, "unsigned short");
    assert_string_equal(type_of(plain, matrices)->item->name, "Matrix");
    assert_int_equal(type_of(plain, matrices)->item->item->count, 3);
    assert_null(member_of(plain, "flag")->place.file);
}

TEST(an_enum_has_the_compilers_values) {
    const tw_type *weather = root_type(TW_ROOT_ENUM, "Weather");
    const int64_t values[] = {SUN, RAIN, SNOW, HAIL, FOG, MIST};
    assert_int_equal(weather->count, TW_COUNT(values));
    for (uint32_t i = 0; i < weather->count; i++) {
        assert_int_equal(weather->constants[i].value, values[i]);
    }
    assert_string_equal(weather->constants[3].name, "HAIL");
    assert_ptr_equal(weather, type_of(loose(Plain), weather));
}

#pragma pack(push, 2)
typedef struct {
    char a;
    double b;
} PackedByPragma;
#pragma pack(push, 1)
#pragma pack(pop)
typedef struct {
    char a;
    int64_t b;
} StillPacked;
#pragma pack(pop)

typedef int __attribute__((aligned(16))) AlignedInt;
typedef enum __attribute__((packed)) { OFF, ON } Tiny;

typedef struct __attribute__((packed)) {
    char a;
    int32_t b;
} PackedBefore;

typedef struct {
    char a;
    PackedByPragma by_pragma;
    StillPacked still;
    PackedBefore before;
    struct {
        char a;
        int32_t b;
    } __attribute__((packed, aligned(2))) after;
    Tiny tiny;
    int32_t loose __attribute__((packed));
    alignas(32) char by_keyword;
    alignas(double) char by_type;
    AlignedInt by_typedef;
} Attributed;

TEST(packing_and_alignment_are_kept) {
    const tw_type *all = loose(Attributed);
    assert_member(type_of(all, by_pragma), PackedByPragma, b, TW_TYPE_FLOAT);
    assert_member(type_of(all, still), StillPacked, b, TW_TYPE_SIGNED);
    assert_member(type_of(all, before), PackedBefore, b, TW_TYPE_SIGNED);
    assert_member(all, Attributed, after, TW_TYPE_STRUCT);
    assert_member(all, Attributed, tiny, TW_TYPE_ENUM);
    assert_member(all, Attributed, loose, TW_TYPE_SIGNED);
    assert_member(all, Attributed, by_keyword, TW_TYPE_CHAR);
    assert_member(all, Attributed, by_type, TW_TYPE_CHAR);
    assert_member(all, Attributed, by_typedef, TW_TYPE_SIGNED);
}

static void nothing(void) {
}

static const struct {
    const char *name;
    void (*act)(void);
} moves[] = {{"walk", nothing}, {"run", nothing}, {.act = nothing}};
static const int sparse[] = {[HAIL] = 1, 2, [RAIN] = 3};
static const int by_target[] = {[MIST] = 1, 2};
static const char greeting[] = "hel"
                               "lo\n";
enum { MOVE_COUNT = TW_COUNT(moves), HALF_SECOND = (int)30.5 };

typedef struct {
    int32_t uses[MOVE_COUNT];
    char bytes[sizeof moves];
    char spread[sizeof sparse / sizeof *sparse], odd[TW_COUNT(by_target)];
    char text[sizeof greeting];
    char before_score[offsetof(Plain, matrices[1][1]) + sizeof(((Plain *)0)->score)];
    char frames[HALF_SECOND > 'a' - 'A' ? 1 : HALF_SECOND];
    __typeof__(moves[0].act) like_act;
} Measured;

TEST(a_length_may_depend_on_a_table) {
    const tw_type *measured = loose(Measured);
    assert_member(measured, Measured, uses, TW_TYPE_ARRAY);
    assert_member(measured, Measured, bytes, TW_TYPE_ARRAY);
    assert_member(measured, Measured, spread, TW_TYPE_ARRAY);
    assert_member(measured, Measured, odd, TW_TYPE_ARRAY);
    assert_member(measured, Measured, text, TW_TYPE_ARRAY);
    assert_member(measured, Measured, before_score, TW_TYPE_ARRAY);
    assert_member(measured, Measured, frames, TW_TYPE_ARRAY);
    assert_member(measured, Measured, like_act, TW_TYPE_POINTER);
}

typedef float Lanes __attribute__((vector_size(16)));

typedef struct {
    int32_t before;
    unsigned : 2, alive : 1, team : 3;
    int32_t after;
    union {
        float speed;
        struct {
            int16_t low, high;
        };
    };
    _Atomic int32_t shared;
    Lanes lanes;
    long double extended;
} Odd;

TEST(what_has_no_fields_is_opaque_but_has_its_place) {
    const tw_type *odd = loose(Odd);
    const tw_member *bits = member_of(odd, "alive");
    assert_int_equal(bits->type->kind, TW_TYPE_OPAQUE);
    assert_int_equal(bits->offset, sizeof(int32_t));
    assert_int_equal(bits->offset + bits->type->size, offsetof(Odd, after));
    assert_int_not_equal(bits->type->source_hash, 0);
    assert_member(odd, Odd, shared, TW_TYPE_OPAQUE);
    assert_member(odd, Odd, lanes, TW_TYPE_OPAQUE);
    assert_member(odd, Odd, extended, TW_TYPE_OPAQUE);

    const tw_member *either = member_of(odd, "");
    const tw_member *halves = member_of(either->type, "");
    assert_int_equal(either->type->kind, TW_TYPE_UNION);
    assert_int_equal(either->offset + halves->offset + member_of(halves->type, "high")->offset,
                     offsetof(Odd, high));
}

typedef tw_offset Level;
typedef struct Tree Tree;
typedef TW_VECTOR(Tree) Trees;

struct Tree {
    Trees children;
};

typedef struct {
    Level level;
    tw_ref ref;
    tw_string name;
    TW_POOL(tw_vec2, 5) pool;
    TW_LIST(float, 4) list;
    TW_PARTICLES(8) sparks;
    Trees forest;
    TW_DICTIONARY(tw_string, Score) scores;
    TW_GRID(uint8_t) sand;
    tw_menu menu;
} Formed;

TEST(the_engines_types_have_their_forms) {
    const tw_type *formed = loose(Formed);
    assert_int_equal(type_of(formed, level)->form, TW_FORM_OFFSET);
    assert_int_equal(type_of(formed, ref)->form, TW_FORM_REF);
    assert_int_equal(type_of(formed, name)->form, TW_FORM_STRING);
    assert_int_equal(type_of(formed, pool)->form, TW_FORM_POOL);
    assert_int_equal(type_of(formed, list)->form, TW_FORM_LIST);
    assert_int_equal(type_of(formed, sparks)->form, TW_FORM_PARTICLES);
    assert_int_equal(type_of(formed, menu)->form, TW_FORM_PLAIN);
    assert_member(formed, Formed, forest, TW_TYPE_UNION);
    assert_member(formed, Formed, menu, TW_TYPE_STRUCT);

    const tw_type *forest = type_of(formed, forest);
    assert_int_equal(forest->form, TW_FORM_VECTOR);
    assert_int_equal(forest->count, 0);
    assert_ptr_equal(type_of(forest->item, children), forest);
    assert_int_equal(type_of(formed, scores)->key->form, TW_FORM_STRING);
    assert_string_equal(type_of(formed, scores)->item->name, "Score");
    assert_int_equal(type_of(formed, sand)->form, TW_FORM_GRID);
    assert_int_equal(type_of(formed, sand)->item->size, 1);
}

TEST(a_type_may_be_local_to_a_function) {
    enum { SIDE = 3 };
    typedef double Score;
    typedef struct {
        char mark;
        Score cells[SIDE];
    } Inner;
    assert_member(loose(Inner), Inner, cells, TW_TYPE_ARRAY);
}

TEST(the_engine_has_a_table_of_its_own) {
    assert_int_equal(tw_engine_fields.root_count, 2);
    assert_member(tw_engine_fields.roots[0].type, tw_engine_state, requests, TW_TYPE_STRUCT);
    assert_member(tw_engine_fields.roots[1].type, tw_process_state, progress, TW_TYPE_FLOAT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_member_lies_where_the_compiler_put_it),
        cmocka_unit_test(an_enum_has_the_compilers_values),
        cmocka_unit_test(packing_and_alignment_are_kept),
        cmocka_unit_test(a_length_may_depend_on_a_table),
        cmocka_unit_test(what_has_no_fields_is_opaque_but_has_its_place),
        cmocka_unit_test(the_engines_types_have_their_forms),
        cmocka_unit_test(a_type_may_be_local_to_a_function),
        cmocka_unit_test(the_engine_has_a_table_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
