#include "layout.h"

#include <string.h>

#include "base/text.h"

static const tw_type *pointee(const tw_type *type) {
    return type->kind == TW_TYPE_POINTER && type->element != NULL && type->element->size > 0 ? type->element
                                                                                             : NULL;
}

static const tw_type *variable_pointee(const tw_symbol *function, const char *name) {
    for (int i = 0; function != NULL && i < function->variables.count; i++) {
        if (strcmp(function->variables.items[i].name, name) == 0) {
            return pointee(function->variables.items[i].type);
        }
    }
    return NULL;
}

/* A call gives its type away if its line uses nothing else and declares a pointer, or if its function does
 * nothing else and returns one. */
static const tw_type *type_given_to(const tw_symbol *function, const tw_reference *call) {
    for (int i = 0; i < function->references.count; i++) {
        const tw_reference *other = &function->references.items[i];
        if (other != call && tw_same_line(other->place, call->place) && !tw_refers_to(other, "tw_sim_of")) {
            return NULL;
        }
    }
    for (int i = 0; i < function->variables.count; i++) {
        const tw_variable *variable = &function->variables.items[i];
        if (!variable->parameter && tw_same_line(variable->place, call->place)) {
            return pointee(variable->type);
        }
    }
    return function->references.count == 1 ? pointee(function->type) : NULL;
}

/* Each object file has its own copy of a type. */
static void add_piece(tw_layout *layout, tw_heap *heap, tw_piece piece) {
    for (int i = 0; i < layout->pieces.count; i++) {
        const tw_piece *known = &layout->pieces.items[i];
        if (known->of_scene == piece.of_scene && known->type->size == piece.type->size &&
            strcmp(known->type->name, piece.type->name) == 0) {
            return;
        }
    }
    *tw_grow(heap, &layout->pieces) = piece;
}

static void find_pieces(tw_layout *layout, tw_heap *heap, const tw_symbol *function) {
    for (int i = 0; i < function->references.count; i++) {
        const tw_reference *call = &function->references.items[i];
        bool of_scene = tw_refers_to(call, "tw_scene_state") || tw_refers_to(call, "tw_scene_view");
        if (!of_scene && !tw_refers_to(call, "tw_state_at")) {
            continue;
        }
        const tw_type *type = type_given_to(function, call);
        if (type != NULL) {
            add_piece(layout, heap, (tw_piece){type, call->place, of_scene});
        } else {
            *(of_scene ? &layout->untyped_scenes : &layout->untyped_pieces) = true;
        }
    }
}

void tw_layout_find(tw_layout *layout, tw_heap *heap, const tw_code *code) {
    const tw_symbol *game = tw_code_find(code, "tw_clear_state_padding");
    const tw_symbol *engine = tw_code_find(code, "tw_probe_types");
    *layout = (tw_layout){variable_pointee(game, "tw_typed_state"), variable_pointee(engine, "engine"),
                          variable_pointee(engine, "process"), game != NULL ? game->place : (tw_place){0}};
    for (int i = 0; i < code->symbols.count; i++) {
        find_pieces(layout, heap, &code->symbols.items[i]);
    }
}

/* Any size will do if `size` is zero. */
static const tw_piece *only_match(const tw_layout *layout, bool of_scene, uint32_t size) {
    const tw_piece *found = NULL;
    for (int i = 0; i < layout->pieces.count; i++) {
        const tw_piece *piece = &layout->pieces.items[i];
        if (piece->of_scene == of_scene && (size == 0 || piece->type->size == size)) {
            if (found != NULL) {
                return NULL;
            }
            found = piece;
        }
    }
    return found;
}

const tw_piece *tw_layout_scene(const tw_layout *layout, uint32_t size) {
    return only_match(layout, true, size);
}

const tw_piece *tw_layout_only_piece(const tw_layout *layout) {
    return layout->untyped_pieces ? NULL : only_match(layout, false, 0);
}

bool tw_is_engines(const tw_type *type) {
    return tw_text_starts(type->name, "tw_");
}

tw_field tw_field_member(tw_heap *heap, tw_field outer, const tw_member *member) {
    const char *path = member->name == NULL ? outer.path
                                            : tw_heap_print(heap, "%s%s%s", outer.path,
                                                            outer.path[0] != '\0' ? "." : "", member->name);
    bool moves = !tw_is_engines(outer.type) && member->place.file != NULL &&
                 strstr(member->place.file, "/include/tickwell/") == NULL;
    return (tw_field){path, moves ? member->place : outer.place, member->type, outer.offset + member->offset};
}

tw_field tw_field_item(tw_heap *heap, tw_field array, uint32_t index) {
    const tw_type *item = array.type->element;
    return (tw_field){tw_heap_print(heap, "%s[%u]", array.path, index), array.place, item,
                      array.offset + index * item->size};
}

tw_field tw_game_field(const tw_layout *layout) {
    bool has_members = layout->game == NULL || layout->game->members.count > 0;
    return (tw_field){has_members ? "" : "state", layout->game_place, layout->game};
}

tw_field tw_piece_field(const tw_piece *piece) {
    return (tw_field){piece->type->name, piece->place, piece->type};
}

tw_field tw_field_at(tw_heap *heap, tw_field root, uint32_t offset) {
    tw_field field = root;
    while (field.type->kind >= TW_TYPE_ARRAY) {
        const tw_type *type = field.type;
        uint32_t inside = offset - field.offset;
        if (type->kind == TW_TYPE_ARRAY && type->element->kind == TW_TYPE_CHAR) {
            break;
        }
        if (type->kind == TW_TYPE_ARRAY) {
            field = tw_field_item(heap, field, inside / type->element->size);
            continue;
        }
        const tw_member *member = type->members.items;
        const tw_member *end = member + type->members.count;
        while (member != end && (inside < member->offset || inside - member->offset >= member->type->size)) {
            member++;
        }
        if (member == end) {
            const char *name = field.path[0] != '\0' ? field.path : type->name;
            return (tw_field){tw_heap_print(heap, "%s, in its padding at byte %u", name, inside), field.place,
                              NULL, offset};
        }
        field = tw_field_member(heap, field, member);
    }
    return field;
}

/* NOLINTNEXTLINE(misc-no-recursion): types hold types. */
static void add_watches(tw_watches *watches, tw_heap *heap, const tw_type *type, tw_probe_watch watch) {
    if (type->kind == TW_TYPE_CHAR || (type->kind == TW_TYPE_FLOAT && (type->size == 4 || type->size == 8))) {
        watch.kind = type->size == 1 ? TW_WATCH_CHAR : type->size == 4 ? TW_WATCH_FLOAT : TW_WATCH_DOUBLE;
        *tw_grow(heap, watches) = watch;
    } else if (type->kind == TW_TYPE_ARRAY && type->element->kind != TW_TYPE_CHAR) {
        for (uint32_t end = watch.offset + type->size; watch.offset < end;
             watch.offset += type->element->size) {
            add_watches(watches, heap, type->element, watch);
        }
    } else if (type->kind == TW_TYPE_STRUCT) {
        for (int i = 0; i < type->members.count; i++) {
            tw_probe_watch inner = watch;
            inner.offset += type->members.items[i].offset;
            if (!type->members.items[i].bit_field) {
                add_watches(watches, heap, type->members.items[i].type, inner);
            }
        }
    }
}

tw_watches tw_layout_watches(const tw_layout *layout, tw_heap *heap) {
    tw_watches watches = {0};
    if (layout->game != NULL) {
        add_watches(&watches, heap, layout->game, (tw_probe_watch){0});
    }
    for (int i = 0; i < layout->pieces.count; i++) {
        const tw_piece *piece = &layout->pieces.items[i];
        if (tw_layout_scene(layout, piece->type->size) == piece) {
            add_watches(&watches, heap, piece->type,
                        (tw_probe_watch){piece->type->size, .only_if_unique = layout->untyped_scenes});
        }
    }
    return watches;
}
