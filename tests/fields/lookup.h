/* Finding things in this test's own field table. Each call fails the test if the thing is not there. */
#ifndef TEST_FIELDS_LOOKUP_H
#define TEST_FIELDS_LOOKUP_H

#include "support/support.h"

#include <stdlib.h>
#include <string.h>

#include "sim/fields/table.h"

/* The first root of that role whose name has `part` in it, or NULL. */
static inline const tw_root *find_root(tw_root_role role, const char *part) {
    for (uint32_t i = 0; i < tw_this_fields.root_count; i++) {
        const tw_root *root = &tw_this_fields.roots[i];
        if (root->role == role &&
            (role == TW_ROOT_SITE ? strstr(root->name, part) != NULL : strcmp(root->name, part) == 0)) {
            return root;
        }
    }
    return NULL;
}

static inline const tw_type *root_type(tw_root_role role, const char *part) {
    const tw_root *root = find_root(role, part);
    if (root == NULL) {
        fail_msg("there is no root \"%s\"", part);
        abort();
    }
    return root->type;
}

static inline const tw_member *member_of(const tw_type *type, const char *name) {
    const tw_member *member = tw_type_member(type, name);
    if (member == NULL) {
        fail_msg("%s has no member \"%s\"", type->name, name);
    }
    return member;
}

#define type_of(type_row, name) (member_of(type_row, #name)->type)

/* That the table has the member where the compiler does. */
#define assert_member(type_row, Type, name, its_kind)                               \
    do {                                                                            \
        assert_int_equal((type_row)->size, sizeof(Type));                           \
        assert_int_equal(member_of(type_row, #name)->offset, offsetof(Type, name)); \
        assert_int_equal(type_of(type_row, name)->size, sizeof(((Type *)0)->name)); \
        assert_int_equal(type_of(type_row, name)->kind, its_kind);                  \
    } while (0)

#endif
