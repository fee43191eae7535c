/* The table of cpp_game.cpp. */
#include "lookup.h"

#include "cpp_game.h"

TEST(plain_structs_have_their_fields) {
    assert_non_null(cpp_places[0].type);
    for (const CppPlace *place = cpp_places; place->type != NULL; place++) {
        const tw_type *type = root_type(TW_ROOT_LOOSE, place->type);
        assert_int_equal(type->size, place->type_size);
        assert_int_equal(member_of(type, place->member)->offset, place->offset);
        assert_int_equal(member_of(type, place->member)->type->size, place->size);
    }
}

TEST(enums_and_sites_are_read_as_in_c) {
    const tw_type *enemy = root_type(TW_ROOT_SITE, "&enemy");
    const tw_type *kind = type_of(enemy, kind);
    assert_int_equal(enemy->count, 6);
    assert_string_equal(tw_type_constant_name(kind, 2), "Ghost");
    assert_string_equal(type_of(enemy, mood)->item->name, "Mood");
    assert_ptr_equal(type_of(root_type(TW_ROOT_LOOSE, "State"), kills)->key, kind);
    assert_string_equal(root_type(TW_ROOT_SITE, "State::Score")->item->name, "Score");
}

TEST(bases_virtuals_and_templates_are_opaque) {
    const char *const sites[] = {"Derived", "Virtual", "Boxed"};
    for (int i = 0; i < TW_COUNT(sites); i++) {
        assert_int_equal(root_type(TW_ROOT_SITE, sites[i])->kind, TW_TYPE_OPAQUE);
        assert_int_not_equal(root_type(TW_ROOT_SITE, sites[i])->source_hash, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_structs_have_their_fields),
        cmocka_unit_test(enums_and_sites_are_read_as_in_c),
        cmocka_unit_test(bases_virtuals_and_templates_are_opaque),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
