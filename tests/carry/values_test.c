/* The rules for values that name nothing outside themselves. */
#include "carry/rig.h"

#include <float.h>
#include <math.h>

typedef struct {
    int32_t x;
    float gone;
    int16_t y;
    char flag;
} Plain;
typedef struct {
    char flag;
    double gold;
    int16_t y;
    int32_t x;
} Shuffled;

TEST(fields_are_added_removed_and_reordered_and_padding_is_zero) {
    Plain *state = memset(BEGIN(Plain, Shuffled), 0xAB, sizeof *state);
    state->x = 5;
    state->y = -3;
    state->flag = 'k';
    Shuffled expected;
    memset(&expected, 0, sizeof expected);
    expected.x = 5;
    expected.y = -3;
    expected.flag = 'k';
    EACH_WAY(way) {
        assert_memory_equal(carry(way), &expected, sizeof expected);
        assert_losses("gone: was removed\n");
        assert_changes("gold: was added\n");
    }
}

typedef struct {
    int32_t fits, large, negative, yes;
    float whole, part, huge, nan;
    uint64_t top;
    double wide;
    bool on;
    int32_t odd;
} Numbers;
typedef struct {
    int8_t fits;
    uint8_t large;
    uint16_t negative;
    bool yes;
    int64_t whole;
    int32_t part, huge, nan;
    int64_t top;
    float wide, on, odd;
} Retyped;

TEST(a_retyped_number_keeps_its_value_or_saturates_and_says_so) {
    *BEGIN(Numbers, Retyped) =
        (Numbers){-100, 300, -1, 1, -4e9f, -2.75f, 1e20f, NAN, UINT64_MAX, -1e300, true, 16777217};
    EACH_WAY(way) {
        const Retyped *now = carry(way);
        assert_true(now->fits == -100 && now->large == 255 && now->negative == 0 && now->yes);
        assert_true(now->whole == -4000000000 && now->part == -2 && now->huge == INT32_MAX && now->nan == 0);
        assert_true(now->top == INT64_MAX && now->wide == -FLT_MAX && now->on == 1 &&
                    now->odd == 16777216.0f);
        assert_contains(tw_buffer_text(&report.losses), "large: 300 does not fit in ");
        assert_contains(tw_buffer_text(&report.losses), "part: -2.75 does not fit in ");
        assert_int_equal(report.loss_count, 8);
    }
}

typedef struct {
    int32_t one;
    float many[3];
    tw_vec2 at;
    tw_vec2 unfit;
} Scalars;
typedef struct {
    int32_t one[2];
    float many;
    tw_vec2 at[2];
    int32_t unfit;
} Arrays;

TEST(a_value_becomes_the_first_item_of_an_array_and_back) {
    *BEGIN(Scalars, Arrays) = (Scalars){7, {1, 0, 3}, {4, 5}, {1, 1}};
    EACH_WAY(way) {
        assert_memory_equal(carry(way), &((Arrays){{7}, 1, {{4, 5}}}), sizeof(Arrays));
        assert_losses(
            "many: has no room for 1 of its items\nunfit: is zeroed, since tw_vec2 can't become int32_t\n");
    }
}

typedef struct {
    int32_t a;
    float speed, drag;
    int32_t b;
    tw_vec2 from, to;
    int32_t c;
    int32_t score;
    int32_t d;
    float lag;
} Named;
typedef struct {
    int32_t a;
    float velocity, friction;
    int32_t b;
    tw_vec2 start, end;
    int32_t c;
    float timer;
    int32_t d;
    int32_t extra;
    float delay;
} Renamed;

TEST(a_rename_in_place_keeps_its_value_unless_the_type_differs) {
    *BEGIN(Named, Renamed) = (Named){1, 2, 3, 4, {5, 6}, {7, 8}, 9, 10, 11, 12};
    EACH_WAY(way) {
        assert_memory_equal(carry(way), &((Renamed){1, 2, 3, 4, {5, 6}, {7, 8}, 9, 0, 11, 0, 12}),
                            sizeof(Renamed));
        assert_losses("score: was removed\n");
        assert_changes(
            "velocity: was renamed from speed\nfriction: was renamed from drag\nstart: was renamed from "
            "from\n"
            "end: was renamed from to\ntimer: was added\nextra: was added\ndelay: was renamed from lag\n");
    }
}

typedef struct {
    int32_t a, old_name, b, c;
} Apart;
typedef struct {
    int32_t a, b, new_name, c;
} Elsewhere;

TEST(a_field_of_another_name_in_another_place_is_no_rename) {
    *BEGIN(Apart, Elsewhere) = (Apart){1, 2, 3, 4};
    assert_memory_equal(carry(LIVE), &((Elsewhere){1, 3, 0, 4}), sizeof(Elsewhere));
}

typedef struct {
    float x, y;
    int32_t health;
    struct {
        int32_t gold, keys;
    } bag;
    struct {
        int32_t level;
    };
} Flat;
typedef struct {
    tw_vec2 at;
    int32_t armour;
    struct {
        int32_t health, most;
    } stats;
    struct {
        int32_t gold;
    } bag;
    int32_t level, keys;
} Nested;

TEST(a_field_follows_its_name_into_and_out_of_a_nested_struct) {
    *BEGIN(Flat, Nested) = (Flat){1, 2, 3, {4, 5}, {6}};
    EACH_WAY(way) {
        assert_memory_equal(carry(way), &((Nested){{1, 2}, 0, {3, 0}, {4}, 6, 5}), sizeof(Nested));
        assert_losses("");
        assert_contains(tw_buffer_text(&report.changes), "stats.health: was health\n");
        assert_contains(tw_buffer_text(&report.changes), "keys: was bag.keys\n");
    }
}

typedef struct {
    int32_t id;
    float x;
} Loner;
typedef struct {
    tw_vec2 from, to;
    int32_t id;
} Twins;

TEST(a_field_that_could_have_moved_to_two_places_goes_to_neither) {
    *BEGIN(Loner, Twins) = (Loner){1, 2};
    assert_memory_equal(carry(LIVE), &((Twins){.id = 1}), sizeof(Twins));
    assert_losses("x: was removed\n");
}

typedef struct {
    char cut[12], grown[4], board[3], accent[8];
} Texts;
typedef struct {
    char cut[4], grown[8], board[3], accent[3];
} Resized;

TEST(text_stays_terminated_and_whole_and_a_full_array_stays_full) {
    *BEGIN(Texts, Resized) = (Texts){"Adelaide", "Bo", {'x', 'o', 'x'}, "a\xc3\xa9z"};
    EACH_WAY(way) {
        assert_memory_equal(carry(way), &((Resized){"Ade", "Bo", {'x', 'o', 'x'}, "a"}), sizeof(Resized));
        assert_losses("cut: was cut to 3 bytes\naccent: was cut to 1 bytes\n");
    }
}

typedef struct {
    int32_t speed;
    float heat;
} Foe;
typedef struct {
    float heat;
    uint8_t speed;
    uint8_t unused[3];
} NewFoe;
typedef struct {
    TW_POOL(Foe, 8) enemies;
    TW_LIST(Foe, 4) sparks;
    TW_PARTICLES(4) smoke;
} Crowd;
typedef struct {
    TW_POOL(NewFoe, 5) enemies;
    TW_LIST(NewFoe, 2) sparks;
    TW_PARTICLES(2) smoke;
} SmallCrowd;
typedef struct {
    TW_POOL(NewFoe, 600) enemies;
    TW_LIST(NewFoe, 9) sparks;
    TW_PARTICLES(9) smoke;
} LargeCrowd;

static void fill_crowd(Crowd *crowd, tw_handle handles[7]) {
    for (int i = 0; i < 7; i++) {
        Foe *foe = tw_pool_take(NULL, &crowd->enemies);
        *foe = (Foe){100 * i, (float)i};
        handles[i] = tw_pool_handle(&crowd->enemies, foe);
    }
    tw_pool_release(&crowd->enemies, &crowd->enemies.items[1]);
    tw_pool_release(&crowd->enemies, &crowd->enemies.items[5]);
    for (int i = 0; i < 3; i++) {
        *(Foe *)tw_list_add(&crowd->sparks) = (Foe){i + 1};
        crowd->smoke.items[crowd->smoke.set.count++].seed = (uint32_t)i + 1;
    }
    crowd->smoke.set.ticks = 77;
}

TEST(a_pool_that_shrinks_keeps_its_handles_and_counts_what_it_lost) {
    tw_handle handles[7];
    fill_crowd(BEGIN(Crowd, SmallCrowd), handles);
    EACH_WAY(way) {
        SmallCrowd *now = carry(way);
        assert_int_equal(tw_pool_count(&now->enemies), 4);
        assert_true(tw_pool_get(&now->enemies, handles[2]) == &now->enemies.items[2] &&
                    tw_pool_get(&now->enemies, handles[4]) == &now->enemies.items[4]);
        assert_true(now->enemies.items[2].speed == 200 && now->enemies.items[4].heat == 4);
        assert_true(tw_pool_get(&now->enemies, handles[1]) == NULL &&
                    tw_pool_get(&now->enemies, handles[6]) == NULL);
        assert_ptr_equal(tw_pool_take(NULL, &now->enemies), &now->enemies.items[1]);
        assert_null(tw_pool_get(&now->enemies, handles[1]));
        assert_true(now->sparks.count == 2 && now->sparks.items[1].speed == 2);
        assert_true(now->smoke.set.count == 2 && now->smoke.set.ticks == 77 && now->smoke.items[1].seed == 2);
        assert_losses("enemies[].speed: 300 does not fit in uint8_t, and became 255\nenemies: has no room "
                      "for 1 of its items\n"
                      "sparks: has no room for 1 of its items\nsmoke: has no room for 1 of its items\n");
    }
}

TEST(a_pool_that_grows_goes_on_from_its_lowest_free_slot) {
    tw_handle handles[7];
    fill_crowd(BEGIN(Crowd, LargeCrowd), handles);
    LargeCrowd *now = carry(SLOT);
    assert_true(tw_pool_get(&now->enemies, handles[6]) == &now->enemies.items[6] &&
                now->enemies.items[6].heat == 6);
    static const int slots[] = {1, 5, 7, 8};
    for (int i = 0; i < TW_COUNT(slots); i++) {
        assert_ptr_equal(tw_pool_take(NULL, &now->enemies), &now->enemies.items[slots[i]]);
    }
}

typedef struct {
    int32_t to_pool[4], to_list[2];
    TW_LIST(int32_t, 4) to_array, list_to_pool;
    TW_POOL(int32_t, 4) packed;
} Kinds;
typedef struct {
    TW_POOL(int32_t, 4) to_pool;
    TW_LIST(int32_t, 4) to_list;
    int32_t to_array[4];
    TW_POOL(int32_t, 4) list_to_pool;
    TW_LIST(int32_t, 4) packed;
} OtherKinds;

TEST(arrays_lists_and_pools_become_each_other) {
    Kinds *state = BEGIN(Kinds, OtherKinds);
    *state = (Kinds){{1, 0, 3}, {4, 0}, {2, 0, {5, 6, 99}}, {1, 0, {7, 99}}};
    for (int i = 0; i < 3; i++) {
        *(int32_t *)tw_pool_take(NULL, &state->packed) = 10 + i;
    }
    tw_pool_release(&state->packed, &state->packed.items[0]);
    EACH_WAY(way) {
        OtherKinds *now = carry(way);
        assert_true(tw_pool_count(&now->to_pool) == 2 && now->to_pool.items[2] == 3);
        assert_ptr_equal(tw_pool_take(NULL, &now->to_pool), &now->to_pool.items[1]);
        assert_true(now->to_list.count == 2 && now->to_list.items[0] == 4);
        assert_memory_equal(now->to_array, ((int32_t[4]){5, 6}), sizeof now->to_array);
        assert_true(tw_pool_count(&now->list_to_pool) == 1 && now->list_to_pool.items[0] == 7);
        assert_true(now->packed.count == 2 && now->packed.items[0] == 11 && now->packed.items[1] == 12);
        assert_losses("");
    }
}

/* Two enums can't share their constants' names in one program, so these are written out. */
#define ENUM(...)                                                                                 \
    {                                                                                             \
        "Mood", TW_TYPE_ENUM, .size = 4, .count = TW_COUNT(((const tw_constant[]){__VA_ARGS__})), \
                              .constants = (const tw_constant[]) {                                \
            __VA_ARGS__                                                                           \
        }                                                                                         \
    }

typedef struct {
    int32_t mood;
    uint8_t small;
    uint8_t unused[3];
    int32_t by_mood[5];
} Moody;

typedef struct MoodyTypes {
    tw_type small, by_mood, whole;
    tw_member members[3];
} MoodyTypes;

static const tw_type *moody_with(MoodyTypes *types, const tw_type *mood) {
    *types =
        (MoodyTypes){{"uint8_t", TW_TYPE_UNSIGNED, .size = 1, .item = mood},
                     *type_of(TYPE(Moody), by_mood),
                     {"Moody", TW_TYPE_STRUCT, .size = sizeof(Moody), .count = 3, .members = types->members},
                     {{"mood", mood, 0}, {"small", &types->small, 4}, {"by_mood", &types->by_mood, 8}}};
    types->by_mood.key = mood;
    return &types->whole;
}

static Moody *begin_moody(const tw_type *from, const tw_type *to) {
    static MoodyTypes types[2];
    return begin_with(moody_with(&types[0], from), moody_with(&types[1], to));
}

static const tw_type moods = ENUM({"CALM", 0}, {"SAD", 1}, {"ANGRY", 2}, {"GLAD", 3}, {"MOODS", 4});
static const tw_type reordered =
    ENUM({"CALM", 0}, {"GLAD", 1}, {"SLY", 2}, {"SAD", 3}, {"ANGRY", 4}, {"MOODS", 5});
static const tw_type reworded = ENUM({"CALM", 0}, {"BLUE", 1}, {"CROSS", 2}, {"GLAD", 3}, {"MOODS", 4});
static const tw_type fewer = ENUM({"CALM", 0}, {"ANGRY", 1}, {"GLAD", 2}, {"MOODS", 3});
static const tw_type flags = ENUM({"WET", 1}, {"HOT", 2}, {"LIT", 4});
static const tw_type other_flags = ENUM({"LIT", 1}, {"ICY", 2}, {"WET", 4}, {"HOT", 8});

TEST(a_reordered_enum_is_followed_in_fields_small_numbers_and_indices) {
    *begin_moody(&moods, &reordered) = (Moody){2, 3, .by_mood = {10, 11, 12, 13}};
    EACH_WAY(way) {
        assert_memory_equal(carry(way), &((Moody){4, 1, .by_mood = {10, 13, 0, 11, 12}}), sizeof(Moody));
        assert_losses("");
    }
    tw_image image = {0};
    double number = 0;
    assert_true(tw_image_of_sim(&image, old, &error) && tw_image_number(&image, "by_mood[SAD]", &number));
    assert_true(number == 11);
    tw_image_free(&image);
}

TEST(constants_that_are_renamed_in_place_keep_their_values) {
    *begin_moody(&moods, &reworded) = (Moody){2, 1, .by_mood = {10, 11, 12, 13}};
    assert_memory_equal(carry(LIVE), tw_state(old), sizeof(Moody));
    assert_changes("BLUE: was renamed from SAD\nCROSS: was renamed from ANGRY\n");
}

TEST(a_constant_that_has_gone_becomes_zero_and_is_reported) {
    *begin_moody(&moods, &fewer) = (Moody){1, 255, .by_mood = {10, 11, 12, 13}};
    assert_memory_equal(carry(SLOT), &((Moody){0, 255, .by_mood = {10, 12, 13}}), sizeof(Moody));
    assert_losses("mood: SAD has gone, and became CALM\nby_mood: has no room for 1 of its items\n");
}

TEST(flags_follow_one_by_one) {
    *begin_moody(&flags, &other_flags) = (Moody){1 | 4, 1 | 2};
    EACH_WAY(way) {
        assert_memory_equal(carry(way), &((Moody){4 | 1, 4 | 8}), sizeof(Moody));
    }
}

TEST(an_enum_that_the_game_left_outside_its_constants_is_kept) {
    begin_moody(&moods, &reworded)->mood = -1;
    EACH_WAY(way) {
        assert_int_equal(((Moody *)carry(way))->mood, -1);
    }
}

TEST(a_renumbered_enum_that_no_field_is_known_to_hold_is_reported) {
    BEGIN(Plain, Plain);
    add_root(&before, TW_ROOT_ENUM, "Mood", "", &moods);
    add_root(&after, TW_ROOT_ENUM, "Mood", "", &reordered);
    EACH_WAY(way) {
        carry(way);
        assert_losses(
            "Mood: was renumbered, and an integer that holds one of its constants keeps its number\n");
    }
}

typedef enum { SHAPE_NONE, SHAPE_CIRCLE, SHAPE_BOX } ShapeKind;
typedef struct {
    ShapeKind kind;
    union {
        struct {
            float radius;
        } circle;
        struct {
            int32_t width, height;
        } box;
    };
} Shape;
typedef struct {
    union {
        struct {
            int32_t sides;
            float radius;
        } circle;
        struct {
            int32_t height, width;
        } box;
    };
    ShapeKind kind;
} NewShape;
typedef struct {
    Shape shapes[2];
} Shapes;
typedef struct {
    NewShape shapes[2];
} NewShapes;

TEST(a_union_with_an_enum_beside_it_converts_the_member_that_it_holds) {
    *BEGIN(Shapes, NewShapes) = (Shapes){{{SHAPE_CIRCLE, .circle = {2.5f}}, {SHAPE_BOX, .box = {3, 4}}}};
    EACH_WAY(way) {
        const NewShape *now = ((NewShapes *)carry(way))->shapes;
        assert_true(now[0].circle.radius == 2.5f && now[0].circle.sides == 0);
        assert_true(now[1].box.width == 3 && now[1].box.height == 4);
        assert_losses("");
    }
}

typedef struct {
    enum { ITEM_KEY, ITEM_COIN, ITEM_NAMED_KEY } kind;
    union {
        int32_t key, coin;
        tw_string named;
    };
} Item;

TEST(an_enum_that_may_name_the_wrong_member_is_no_tag) {
    Item *item = BEGIN(Item, Item);
    item->kind = ITEM_NAMED_KEY;
    tw_string_set(old, &item->named, "Skeleton key");
    const Item *now = carry(SLOT);
    assert_string_equal(tw_string_text(carried, now->named), "Skeleton key");
}

typedef struct {
    union {
        int32_t gold;
        float dust;
    };
    union {
        int32_t arrows;
        float quiver;
    };
    char row[8];
} Purse;
typedef struct {
    union {
        int32_t mana;
        float glow;
    };
    union {
        int32_t arrows;
        float quiver;
    };
    union {
        int32_t gold;
        float dust;
    };
    char row[4];
} NewPurse;

TEST(anonymous_unions_go_by_their_members_and_chars_past_a_text_are_not_lost_in_silence) {
    *BEGIN(Purse, NewPurse) = (Purse){.gold = 500, .arrows = 9, .row = {[6] = 'X'}};
    EACH_WAY(way) {
        const NewPurse *now = carry(way);
        assert_true(now->gold == 500 && now->arrows == 9 && now->mana == 0);
        assert_changes("mana: was added\n");
        assert_losses("row: has no room for some chars that follow the end of its text\n");
    }
}

typedef struct {
    union {
        int32_t whole;
        float real;
    } same, grown;
    union {
        int32_t whole;
        Foe foe;
    } mixed;
    union {
        Foe foe;
    } lost;
} Unions;
typedef struct {
    union {
        int32_t whole;
        NewFoe foe;
    } mixed;
    union {
        NewFoe foe;
    } lost;
    union {
        float real;
        int32_t whole;
    } same;
    union {
        int32_t whole;
        float real;
        double wide;
    } grown;
} NewUnions;

TEST(any_other_union_keeps_its_bytes_while_that_is_right_for_some_member) {
    *BEGIN(Unions, NewUnions) = (Unions){{.real = 1.5f}, {7}, {8}, {{9, 9}}};
    EACH_WAY(way) {
        const NewUnions *now = carry(way);
        assert_true(now->same.real == 1.5f && now->grown.whole == 7 && now->mixed.whole == 8 &&
                    now->lost.foe.heat == 0);
        assert_losses("mixed: the union keeps its bytes, which is wrong if it held `foe`\n"
                      "lost: the union is zeroed, since `foe` has changed and no enum says what it held\n");
    }
}

typedef struct {
    const char *name;
    long count;
} Pointing;
typedef struct {
    long long count;
    const char *name;
} NewPointing;

TEST(a_pointer_is_kept_in_a_live_edit_and_zeroed_from_a_slot) {
    static const char name[] = "Ada";
    *BEGIN(Pointing, NewPointing) = (Pointing){name, -9};
    assert_ptr_equal(((NewPointing *)carry(LIVE))->name, name);
    const NewPointing *now = carry(SLOT);
    assert_true(now->name == NULL && now->count == -9);
    assert_losses("name: is a pointer, and became NULL\n");
}

typedef struct {
    unsigned low : 3, high : 5;
    int32_t x;
} Bits;
typedef struct {
    int32_t x;
    unsigned low : 3, high : 5;
} MovedBits;
typedef struct {
    unsigned low : 4, high : 5;
    int32_t x;
} OtherBits;

TEST(bit_fields_move_as_one_and_a_change_in_them_is_never_missed) {
    *BEGIN(Bits, MovedBits) = (Bits){5, 17, 3};
    assert_int_equal(((MovedBits *)carry(SLOT))->high, 17);
    *BEGIN(Bits, OtherBits) = (Bits){5, 17, 3};
    assert_refused(LIVE, "low: its type has changed, and the build could not read its fields");
    assert_true(((OtherBits *)carry(SLOT))->x == 3 && report.loss_count == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(fields_are_added_removed_and_reordered_and_padding_is_zero),
        CASE(a_retyped_number_keeps_its_value_or_saturates_and_says_so),
        CASE(a_value_becomes_the_first_item_of_an_array_and_back),
        CASE(a_rename_in_place_keeps_its_value_unless_the_type_differs),
        CASE(a_field_of_another_name_in_another_place_is_no_rename),
        CASE(a_field_follows_its_name_into_and_out_of_a_nested_struct),
        CASE(a_field_that_could_have_moved_to_two_places_goes_to_neither),
        CASE(text_stays_terminated_and_whole_and_a_full_array_stays_full),
        CASE(a_pool_that_shrinks_keeps_its_handles_and_counts_what_it_lost),
        CASE(a_pool_that_grows_goes_on_from_its_lowest_free_slot),
        CASE(arrays_lists_and_pools_become_each_other),
        CASE(a_reordered_enum_is_followed_in_fields_small_numbers_and_indices),
        CASE(constants_that_are_renamed_in_place_keep_their_values),
        CASE(a_constant_that_has_gone_becomes_zero_and_is_reported),
        CASE(flags_follow_one_by_one),
        CASE(an_enum_that_the_game_left_outside_its_constants_is_kept),
        CASE(a_renumbered_enum_that_no_field_is_known_to_hold_is_reported),
        CASE(a_union_with_an_enum_beside_it_converts_the_member_that_it_holds),
        CASE(an_enum_that_may_name_the_wrong_member_is_no_tag),
        CASE(anonymous_unions_go_by_their_members_and_chars_past_a_text_are_not_lost_in_silence),
        CASE(any_other_union_keeps_its_bytes_while_that_is_right_for_some_member),
        CASE(a_pointer_is_kept_in_a_live_edit_and_zeroed_from_a_slot),
        CASE(bit_fields_move_as_one_and_a_change_in_them_is_never_missed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
