#include "app/padding.h"

#include <tickwell/debug.h>
#include <tickwell/internal/fields.h>

#include "base/log.h"

/* A vector may hold its own holder. */
enum { MAX_NESTED_CONTAINERS = 2 };

/* `holder` is the nearest type around it that has a name. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the game's types nest. */
static bool warn_of_gap(const tw_type *type, const char *holder, int containers) {
    holder = type->name[0] != '\0' ? type->name : holder;
    if (type->members == NULL) {
        containers += type->kind != TW_TYPE_ARRAY;
        return type->item != NULL && containers <= MAX_NESTED_CONTAINERS &&
               warn_of_gap(type->item, holder, containers);
    }
    uint32_t end = 0;
    const char *last = "";
    for (const tw_member *member = type->members;
         member < type->members + type->count && member->offset <= end; member++) {
        if (warn_of_gap(member->type, holder, containers)) {
            return true;
        }
        if (member->offset + member->type->size > end) {
            end = member->offset + member->type->size;
            last = member->name;
        }
    }
    if (end < type->size) {
        tw_warn("%s has padding after \"%s\", which can make a replay diverge. Put larger fields first, and "
                "fill what is left with a named one.",
                holder, last);
    }
    return end < type->size;
}

void tw_warn_of_padding(const tw_game *game) {
    const tw_field_table *fields = game->internal.fields;
    for (uint32_t i = 0; fields != NULL && i < fields->root_count; i++) {
        const tw_root *root = &fields->roots[i];
        if ((root->role == TW_ROOT_GAME || root->role == TW_ROOT_SCENE) &&
            warn_of_gap(root->type, root->name, 0)) {
            return;
        }
    }
}
