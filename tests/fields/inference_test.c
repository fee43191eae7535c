/* What the table concludes from how members are used. The functions that use them are never called. */
#include "lookup.h"

#include "other_unit.h"

enum { WALKER, BAT, GHOST, KIND_COUNT };
typedef enum { SWORD, BOW, WEAPONS } Weapon;
enum { NO_DOOR = -1, CLOSED, OPEN };
enum { SOLID = 1, WET = 2, HOT = 4 };
enum { WIDTH = 320, HEIGHT = 180, AFTER_HEIGHT };
enum { RED, GREEN, BLUE };

typedef struct {
    int32_t kind;
} Enemy;

typedef struct {
    TW_VECTOR(Enemy) enemies;
    int32_t assigned, compared, switched, initialised, positional, chosen, from_enum, copied, cycled, door;
    uint8_t tiles[4][4];
    int32_t counter, limit, flags, masked, mixed, magic, amount, width, ticking;
    int32_t by_length[KIND_COUNT], by_last[BLUE + 1], by_index[8], by_member[8], by_both[WEAPONS][KIND_COUNT];
    int32_t order[KIND_COUNT], stack[KIND_COUNT], by_number[KIND_COUNT], roomy[KIND_COUNT * 2];
    TW_LIST(int32_t, 4) bag;
    TW_LIST(int32_t, 4) scores;
    tw_menu menu;
    uint32_t taken, not_taken;
    int32_t passed, returned, looked_up, passed_both, from_table, from_sum;
    Shared shared;
} State;

const State first = {.initialised = BAT, GHOST};

int use(tw_sim *sim, State *state, Weapon weapon, int any) {
    state->assigned = BAT;
    state->assigned = 0;
    tw_vector_add(sim, &state->enemies)->kind = BAT;
    state->chosen = any ? WALKER : any > 2 ? BAT : -1;
    state->from_enum = weapon;
    state->copied = state->assigned;
    state->cycled = SWORD;
    state->cycled = (state->cycled + 1) % WEAPONS;
    state->door = any ? OPEN : NO_DOOR;
    state->tiles[any][2] = GHOST;
    state->bag.items[any] = BOW;
    state->scores.items[any] = 100;
    switch (state->switched) {
    case GREEN:
        return GHOST != state->compared;
    default:
        break;
    }

    for (state->counter = 0; state->counter != KIND_COUNT; state->counter++) {
        state->limit = KIND_COUNT - 1;
        state->flags = SOLID;
        state->masked = BAT;
        state->masked |= GHOST;
        state->mixed = any ? BAT : BOW;
        state->magic = state->magic == 2 ? BAT : WALKER;
        state->amount = BAT;
        state->amount += any;
        state->width = AFTER_HEIGHT;
        state->menu.focus = BLUE;
        state->shared.secret = ANGRY;
    }

    state->by_index[GREEN] = state->by_member[state->assigned];
    state->order[any] = BAT;
    state->stack[state->counter++] = state->by_number[2];
    state->taken = tw_state_take(sim, 16);
    state->not_taken = tw_tick(sim);
    return ++state->ticking == 0 || state->ticking == GHOST || sizeof(State) == 0;
}

static void set_passed(State *state, int kind) {
    state->passed = kind;
}

static void set_passed_both(State *state, int value) {
    state->passed_both = value;
}

static int pick(int any) {
    int kind = WALKER;
    if (any > 5) {
        kind = GHOST;
    }
    return kind;
}

void pass_on(State *state, int any) {
    static const int kinds[] = {BAT, GHOST}, points[] = {2, 50};
    set_passed(state, BAT);
    state->returned = pick(any);
    state->looked_up = kinds[any];

    set_passed_both(state, BAT);
    set_passed_both(state, 2);
    state->from_table = state->from_sum = BAT;
    state->from_table = points[any];
    int sum = 0;
    sum += any;
    state->from_sum = sum;
}

#define field(name) type_of(root_type(TW_ROOT_LOOSE, "State"), name)

/* An enum may have no name, so it goes by its first constant. */
static const char *first_of(const tw_type *names) {
    return names != NULL ? names->constants[0].name : "none";
}

TEST(a_number_that_is_used_with_one_enum_holds_it) {
    assert_string_equal(first_of(field(assigned)->item), "WALKER");
    assert_string_equal(first_of(field(compared)->item), "WALKER");
    assert_string_equal(first_of(field(switched)->item), "RED");
    assert_string_equal(first_of(field(initialised)->item), "WALKER");
    assert_string_equal(first_of(field(positional)->item), "WALKER");
    assert_string_equal(first_of(field(chosen)->item), "WALKER");
    assert_string_equal(first_of(field(from_enum)->item), "SWORD");
    assert_string_equal(first_of(field(copied)->item), "WALKER");
    assert_string_equal(first_of(field(cycled)->item), "SWORD");
    assert_string_equal(first_of(field(door)->item), "NO_DOOR");
    assert_string_equal(first_of(field(tiles)->item->item->item), "WALKER");
    assert_string_equal(first_of(type_of(field(bag), items)->item->item), "SWORD");
    assert_string_equal(first_of(type_of(field(shared), mood)->item), "CALM");
    assert_string_equal(first_of(type_of(field(enemies)->item, kind)->item), "WALKER");
    assert_int_equal(field(assigned)->kind, TW_TYPE_SIGNED);
}

TEST(counters_flags_and_amounts_hold_none) {
    assert_null(field(counter)->item);
    assert_null(field(limit)->item);
    assert_null(field(flags)->item);
    assert_null(field(masked)->item);
    assert_null(field(mixed)->item);
    assert_null(field(magic)->item);
    assert_null(field(amount)->item);
    assert_null(field(width)->item);
    assert_null(field(ticking)->item);
    assert_null(type_of(field(scores), items)->item->item);
    assert_null(type_of(field(menu), focus)->item);
    assert_null(type_of(field(shared), secret)->item);
}

TEST(values_are_followed_through_calls_variables_and_tables) {
    assert_string_equal(first_of(field(passed)->item), "WALKER");
    assert_string_equal(first_of(field(returned)->item), "WALKER");
    assert_string_equal(first_of(field(looked_up)->item), "WALKER");
    assert_null(field(passed_both)->item);
    assert_null(field(from_table)->item);
    assert_null(field(from_sum)->item);
}

TEST(an_array_is_keyed_by_its_length_or_its_indexes) {
    assert_string_equal(first_of(field(by_length)->key), "WALKER");
    assert_string_equal(first_of(field(by_last)->key), "RED");
    assert_string_equal(first_of(field(by_index)->key), "RED");
    assert_string_equal(first_of(field(by_member)->key), "WALKER");
    assert_string_equal(first_of(field(by_both)->key), "SWORD");
    assert_string_equal(first_of(field(by_both)->item->key), "WALKER");
}

TEST(a_list_that_is_only_as_long_as_an_enum_has_no_key) {
    assert_null(field(order)->key);
    assert_null(field(stack)->key);
    assert_null(field(by_number)->key);
    assert_null(field(roomy)->key);
}

TEST(a_number_from_tw_state_take_is_an_offset) {
    assert_int_equal(field(taken)->form, TW_FORM_OFFSET);
    assert_int_equal(field(not_taken)->form, TW_FORM_PLAIN);
}

TEST(only_enums_that_count_are_roots) {
    assert_non_null(find_root(TW_ROOT_ENUM, "Weapon"));
    for (uint32_t i = 0; i < tw_this_fields.root_count; i++) {
        const tw_root *root = &tw_this_fields.roots[i];
        assert_true(root->role != TW_ROOT_ENUM || strcmp(first_of(root->type), "SOLID") != 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_that_is_used_with_one_enum_holds_it),
        cmocka_unit_test(counters_flags_and_amounts_hold_none),
        cmocka_unit_test(values_are_followed_through_calls_variables_and_tables),
        cmocka_unit_test(an_array_is_keyed_by_its_length_or_its_indexes),
        cmocka_unit_test(a_list_that_is_only_as_long_as_an_enum_has_no_key),
        cmocka_unit_test(a_number_from_tw_state_take_is_an_offset),
        cmocka_unit_test(only_enums_that_count_are_roots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
