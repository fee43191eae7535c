/* Finds the ways into state: games, scenes, sites, and the types that state may hold with nothing to say so.
 */
#include <string.h>

#include "table.h"

/* What the code reads an offset or a ref as. */
typedef struct Pointee {
    Row *row;
    bool is_ambiguous;
} Pointee;

static Root *add_root(Table *table, tw_root_role role, const char *name, Row *row, const Token *token) {
    Root *root = NEW(&table->arena, Root);
    *root = (Root){
        .role = role, .name = name, .function = "", .call = "", .row = row, .place = place_of(table, token)};
    *(table->last_root != NULL ? &table->last_root->next : &table->first_root) = root;
    table->last_root = root;
    return root;
}

static const char *quote(Table *table, const char *name) {
    return arena_print(&table->arena, "\"%s\"", name);
}

static Root *add_loose_root(Table *table, Type *type, const Token *token) {
    while (type->bare->shape == SHAPE_ARRAY && type->bare->base->depth < type->bare->depth) {
        type = pointee(type);
    }
    const Type *bare = type->bare;
    if (bare->shape != SHAPE_RECORD || !bare->is_defined || bare->origin == ORIGIN_SYSTEM) {
        return NULL;
    }
    Row *row = row_of(table, type);
    return add_root(table, TW_ROOT_LOOSE, quote(table, row->name), row, token);
}

static void add_described(Table *table, const Note *note) {
    const Expr *name = note->extra != NULL ? settle(note->extra) : NULL;
    Row *row = row_of_size(table, note->value);
    if (row == NULL) {
        return;
    }
    const char *text = name != NULL && name->form == EXPR_STRING
                           ? arena_print(&table->arena, "%s", name->word->text)
                           : quote(table, note->deed == NOTE_GAME ? row->name : "");
    add_root(table, note->deed == NOTE_GAME ? TW_ROOT_GAME : TW_ROOT_SCENE, text, row, note->token);
}

static void add_holder(Table *table, Root *site, uint64_t key) {
    if (site != NULL && key != 0) {
        Key *holder = NEW(&table->arena, Key);
        *holder = (Key){site->holders, key};
        site->holders = holder;
    }
}

static const char *name_of_callee(const Expr *expr) {
    return expr->form == EXPR_CALL && expr->left->form == EXPR_NAME ? expr->left->symbol->name->text : "";
}

static bool is_one_of(const char *name, const char *const *names) {
    while (*names != NULL && strcmp(name, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

static void add_site(Table *table, const Note *note) {
    const Expr *size = settle(note->value);
    Root *root = add_root(table, TW_ROOT_SITE, arena_print(&table->arena, "%s", note->subject->word->text),
                          row_of_size(table, note->value), note->token);
    root->function = note->function != NULL ? arena_print(&table->arena, "%s", note->function->text) : "";
    root->call = arena_print(&table->arena, "%s", name_of_callee(note->subject));
    if (root->row != NULL || (size->is_known && size->value <= 0) || measures_several_types(note->value)) {
        return;
    }
    root->size = size->is_constant ? print_constant(table, size) : NULL;
    Type *target = pointee(note->extra->type);
    if (target == NULL || target->bare->shape == SHAPE_VOID) {
        target = pointee(settle(note->extra)->type);
    }
    if (target != NULL && has_size(target) && !word_is(target->bare->name, "tw_sim")) {
        fill_with(table, root, row_of(table, target));
        return;
    }
    map_set(&table->sites, key_of(table, note->subject), root);
    add_holder(table, root, key_of(table, note->subject));
}

static void add_conversion(Table *table, const Note *note) {
    static const char *const whole_readers[] = {"tw_state", "tw_view", "tw_scene_state", "tw_scene_view",
                                                NULL};
    static const char *const piece_readers[] = {"tw_state_at", "tw_view_at", "tw_untyped_ref_at", NULL};
    const Expr *value = settle(note->value);
    const bool reads_whole = is_one_of(name_of_callee(value), whole_readers);
    const bool reads_piece = is_one_of(name_of_callee(value), piece_readers) && value->right != NULL;
    /* A process is given its data that way. */
    const bool is_passed =
        value->form == EXPR_NAME && value->symbol->is_parameter && note->type->bare->origin == ORIGIN_OWN;
    if (note->token->origin != ORIGIN_OWN || !(reads_whole || reads_piece || is_passed)) {
        return;
    }
    Root *loose = add_loose_root(table, note->type, note->token);
    if (loose != NULL && !is_passed) {
        loose->is_read_whole = reads_whole;
        loose->call = "tw_state_at";
    }
    const uint64_t key = reads_piece && has_size(note->type) ? key_of(table, settle(value->right)) : 0;
    if (key == 0) {
        return;
    }
    Row *row = row_of(table, note->type);
    Pointee *known = map_get(&table->pointees, key);
    if (known == NULL) {
        known = NEW(&table->arena, Pointee);
        known->row = row;
        map_set(&table->pointees, key, known);
    }
    known->is_ambiguous = known->is_ambiguous || known->row != row;
}

static void add_notes(Table *table) {
    for (const Note *note = table->unit->notes; note != NULL; note = note->next) {
        if (note->deed == NOTE_SITE) {
            add_site(table, note);
        } else if (note->deed == NOTE_GAME || note->deed == NOTE_SCENE) {
            add_described(table, note);
        } else if (note->deed == NOTE_CONVERT) {
            add_conversion(table, note);
        } else if (note->deed != NOTE_SIZEOF) {
            weigh_note(table, note);
        }
        if (note->deed == NOTE_STORE && settle(note->value)->form == EXPR_CALL) {
            add_holder(table, map_get(&table->sites, key_of(table, settle(note->value))),
                       key_of(table, note->subject));
        }
    }
    for (const Note *note = table->unit->notes; note != NULL; note = note->next) {
        if (note->deed == NOTE_SIZEOF && !note->subject->is_claimed) {
            add_loose_root(table, note->subject->operand, note->token);
        }
    }
    for (const EnumLink *link = table->unit->enums; link != NULL; link = link->next) {
        if (is_counting(link->type)) {
            Row *row = row_of(table, link->type);
            add_root(table, TW_ROOT_ENUM, quote(table, row->name), row, link->type->span.first);
        }
    }
}

void add_unit(Table *table, const char *text, const char *const *only) {
    Unit unit;
    parse_unit(&unit, text);
    table->unit = &unit;
    table->unit_count++;
    if (only == NULL) {
        add_notes(table);
    }
    for (; only != NULL && *only != NULL; only++) {
        const Symbol *symbol =
            find_own(&unit, unit.file_scope, intern(&unit.tokens, &unit.arena, *only, strlen(*only)), false);
        if (symbol != NULL && symbol->role == ROLE_TYPE && symbol->type->bare->span.first != NULL) {
            add_loose_root(table, symbol->type, symbol->type->bare->span.first);
        }
    }
    table->unit = NULL;
    free_unit(&unit);
}

static void type_by_use(Table *table, Root *site) {
    Row *row = NULL;
    for (const Key *holder = site->holders; holder != NULL; holder = holder->next) {
        const Pointee *known = map_get(&table->pointees, holder->key);
        if (known != NULL && (known->is_ambiguous || (row != NULL && row != known->row))) {
            return;
        }
        row = known != NULL ? known->row : row;
    }
    if (row != NULL) {
        fill_with(table, site, row);
    }
}

/* Two calls that have one site but not one type leave bytes of which nothing is sure. */
static void loosen(Table *table, Root *site) {
    if (site->role == TW_ROOT_SITE && site->row != NULL) {
        site->row = site->row->kind == TW_TYPE_ARRAY ? site->row->item : site->row;
        site->role = TW_ROOT_LOOSE;
        site->name = quote(table, site->row->name);
        site->function = site->call = "";
        site->choices = (Choices){0};
    }
}

void finish_roots(Table *table) {
    Map seen = {0};
    for (Root *root = table->first_root; root != NULL; root = root->next) {
        type_by_use(table, root);
        if (root->role == TW_ROOT_GAME || root->role == TW_ROOT_SCENE) {
            map_set(&seen, root->row->id, root);
        } else if (root->role == TW_ROOT_SITE) {
            Root *first = map_get(&seen, hash_string(root->name));
            if (first == NULL) {
                map_set(&seen, hash_string(root->name), root);
            } else if (first->row != root->row || first->role != TW_ROOT_SITE) {
                loosen(table, first);
                loosen(table, root);
            }
        }
    }
    for (Root *root = table->first_root; root != NULL; root = root->next) {
        const uint64_t key =
            root->row != NULL ? mix(mix(hash_string(root->name), root->role), root->row->id) : 0;
        Root *first = map_get(&seen, key);
        if (key == 0 || (root->is_read_whole && map_get(&seen, root->row->id) != NULL)) {
            root->row = NULL;
        } else if (first != NULL) {
            if (first->call[0] == '\0') {
                first->call = root->call;
                first->place = root->call[0] != '\0' ? root->place : first->place;
            }
            root->row = NULL;
        } else {
            map_set(&seen, key, root);
        }
    }
    map_free(&seen);
}
