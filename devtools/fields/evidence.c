/* Infers which enum a whole number holds or an array is indexed by, and which numbers are offsets, from how
 * all units use them, and from what flows into them through variables, tables and calls. A wrong guess would
 * change a value when the enum is reordered, so any sign that a member is an amount, a set of bits or a mix
 * of enums outweighs all others. */
#include "table.h"

/* How many copies a value is followed through. */
enum { MAX_COPIES = 8 };

/* About a whole number's values, or about an array's indexes. */
typedef struct Evidence {
    Row *names;
    bool is_firm; /* The code does more than compare it with those. */
    bool is_stepped, is_offset, is_refuted;
} Evidence;

typedef struct Copy {
    struct Copy *next;
    uint64_t from, to;
    bool is_index;
} Copy;

uint64_t member_key(Table *table, const Member *member) {
    /* The engine's structs serve many ends, so one use says nothing of the others. */
    const bool is_own = member->token->origin == ORIGIN_OWN && member->width == NULL &&
                        (form_of(member->owner) == TW_FORM_PLAIN || word_is(member->name, "items"));
    return is_own ? mix(identify(table->unit, member->owner), member->index) : 0;
}

static uint64_t item_key(uint64_t key) {
    return key != 0 ? mix(key, '[') : 0;
}

uint64_t key_of(Table *table, const Expr *expr) {
    if (expr->form == EXPR_CALL) {
        return mix(table->unit_count, (uintptr_t)expr);
    }
    int indexes = 0;
    for (; expr->form == EXPR_INDEX && expr->left->type->bare->shape == SHAPE_ARRAY; expr = expr->left) {
        indexes++;
    }
    uint64_t key = expr->form == EXPR_MEMBER ? member_key(table, expr->member) : 0;
    for (; indexes > 0; indexes--) {
        key = item_key(key);
    }
    return key;
}

Expr *settle(Expr *expr) {
    expr = without_casts(expr);
    for (int steps = 0; expr->form == EXPR_NAME && steps < MAX_DEPTH; steps++) {
        const Symbol *symbol = expr->symbol;
        if (symbol->role != ROLE_VALUE || symbol->value == NULL || symbol->writes != 1 ||
            !(symbol->is_local || symbol->is_const)) {
            break;
        }
        expr = without_casts(symbol->value);
    }
    return expr;
}

static Evidence *evidence_for(Table *table, uint64_t key) {
    Evidence *evidence = map_get(&table->evidence, key);
    if (evidence == NULL) {
        evidence = NEW(&table->arena, Evidence);
        map_set(&table->evidence, key, evidence);
    }
    return evidence;
}

static void vote(Evidence *evidence, Row *names, bool is_firm) {
    evidence->is_refuted = evidence->is_refuted || (evidence->names != NULL && evidence->names != names);
    evidence->is_firm = evidence->is_firm || is_firm;
    evidence->names = names;
}

static bool is_named_value(const Expr *expr) {
    return expr->form == EXPR_NAME && expr->symbol->role == ROLE_CONSTANT && names_values(expr->symbol->type);
}

static void weigh_arithmetic(Table *table, uint64_t key, Deed deed, const Expr *value) {
    Evidence *evidence = evidence_for(table, key);
    const int code = value->word->code;
    const Expr *left = settle(value->left);
    const Expr *right = settle(value->right);
    if (code == '+' || code == '-') {
        const bool is_own = key_of(table, left) == key || flow_in(left) == key;
        const bool is_step = is_own && right->is_known && right->value == 1;
        evidence->is_stepped = evidence->is_stepped || is_step;
        if (is_step || is_named_value(left) || is_named_value(right) || (!is_own && !value->is_constant)) {
            return;
        }
    } else if (code == '%' && (is_named_value(right) || deed == NOTE_ORDERS)) {
        return;
    }
    evidence->is_refuted = evidence->is_refuted || !(value->is_known && value->value <= 0);
}

static void add_copy(Table *table, uint64_t from, uint64_t to, bool is_index) {
    if (from != 0) {
        Copy *copy = NEW(&table->arena, Copy);
        *copy = (Copy){table->copies, from, to, is_index};
        table->copies = copy;
    }
}

static void weigh_value(Table *table, uint64_t key, Deed deed, Expr *given, int *choices_left) {
    Evidence *evidence = evidence_for(table, key);
    const Expr *value = settle(given);
    const bool is_firm = deed != NOTE_EQUALS;
    const bool may_vote = deed != NOTE_ORDERS;
    if (value->form == EXPR_CHOICE && --*choices_left > 0) {
        weigh_value(table, key, deed, value->left, choices_left);
        weigh_value(table, key, deed, value->right, choices_left);
    } else if (is_named_value(value)) {
        if (may_vote && is_listed(value->symbol)) {
            vote(evidence, row_of(table, value->symbol->type), is_firm);
        }
    } else if (value->form == EXPR_BINARY) {
        weigh_arithmetic(table, key, deed, value);
    } else if (value->is_constant || value->form == EXPR_CHANGE) {
        /* Zero is what state starts with, and below it is how one says "none". */
        evidence->is_refuted = evidence->is_refuted || !(value->is_known && value->value <= 0);
    } else if (names_values(value->type->bare) || names_values(given->type->bare)) {
        Type *type = names_values(value->type->bare) ? value->type->bare : given->type->bare;
        if (may_vote) {
            vote(evidence, row_of(table, type), is_firm);
        }
    } else if (deed == NOTE_STORE && flow_in(value) != 0 && form_of(value->type) != TW_FORM_OFFSET) {
        add_copy(table, flow_in(value), key, false);
    } else if (value->form == EXPR_CALL) {
        evidence->is_offset = evidence->is_offset ||
                              (deed == NOTE_STORE && form_of(value->type) == TW_FORM_OFFSET) ||
                              (deed == NOTE_STORE && value->left->form == EXPR_NAME &&
                               word_is(value->left->symbol->name, "tw_typed_take"));
    } else if (deed == NOTE_STORE || deed == NOTE_INDEX) {
        add_copy(table, key_of(table, value), key, deed == NOTE_INDEX);
    }
}

static void weigh_flow(Table *table, const Note *note) {
    if (note->value != NULL) {
        weigh_value(table, note->flow, NOTE_STORE, note->value, &(int){MAX_DEPTH});
    } else {
        evidence_for(table, note->flow)->is_refuted = true;
    }
}

void weigh_note(Table *table, const Note *note) {
    if (note->deed == NOTE_FLOW) {
        weigh_flow(table, note);
        return;
    }
    const bool is_relevant = note->deed == NOTE_INDEX || is_whole(note->subject->type);
    const uint64_t key = is_relevant ? key_of(table, note->subject) : 0;
    if (key == 0) {
        return;
    }
    Evidence *evidence = evidence_for(table, key);
    evidence->is_stepped = evidence->is_stepped || note->deed == NOTE_STEP;
    evidence->is_refuted = evidence->is_refuted || note->deed == NOTE_COMPUTE;
    if (note->value != NULL) {
        int choices_left = MAX_DEPTH;
        weigh_value(table, key, note->deed, note->value, &choices_left);
    }
}

static Row *verdict(const Evidence *evidence) {
    return evidence != NULL && !evidence->is_refuted && (evidence->is_firm || !evidence->is_stepped)
               ? evidence->names
               : NULL;
}

static void pass_on_votes(Table *table) {
    for (const Copy *copy = table->copies; copy != NULL; copy = copy->next) {
        Row *names = verdict(map_get(&table->evidence, copy->from));
        if (names != NULL) {
            vote(evidence_for(table, copy->to), names, false);
        }
    }
}

static void pass_on_refutations(Table *table) {
    for (const Copy *copy = table->copies; copy != NULL; copy = copy->next) {
        const Evidence *from = map_get(&table->evidence, copy->from);
        Evidence *to = evidence_for(table, copy->to);
        /* An array that a counter indexes is a list, however long it is. */
        const bool is_counter = from != NULL && from->is_stepped && verdict(from) == NULL;
        if (from != NULL && (copy->is_index ? is_counter && to->names == NULL : from->is_refuted)) {
            to->is_refuted = true;
        }
    }
}

/* Whether the items say for themselves which of the enum's things they are, as in a shuffled order. */
static bool holds(Table *table, const Row *item, const Row *names) {
    bool does = item == names || (item->kind != TW_TYPE_ARRAY && item->item == names);
    for (uint32_t i = 0; item->fields != NULL && i < item->count; i++) {
        does = does || item->fields[i].row == names ||
               verdict(map_get(&table->evidence, item->fields[i].key)) == names;
    }
    return does;
}

static Row *refine(Table *table, Row *row, uint64_t key) {
    const Evidence *evidence = map_get(&table->evidence, key);
    Row refined = *row;
    if (row->kind == TW_TYPE_ARRAY) {
        refined.item = refine(table, row->item, item_key(key));
        const Row *indexes = evidence != NULL ? evidence->names : NULL;
        const bool is_refuted =
            (evidence != NULL && evidence->is_refuted) ||
            (row->key != NULL &&
             (indexes != NULL ? indexes != row->key : holds(table, refined.item, row->key)));
        refined.key = is_refuted ? NULL : indexes != NULL ? evidence->names : row->key;
    } else if (evidence != NULL && row->form == TW_FORM_PLAIN && row->fields == NULL &&
               row->kind != TW_TYPE_ENUM && row->kind != TW_TYPE_OPAQUE) {
        const bool is_offset =
            evidence->is_offset && !evidence->is_refuted && evidence->names == NULL && !evidence->is_stepped;
        refined.form = is_offset && row->can_be_offset ? TW_FORM_OFFSET : TW_FORM_PLAIN;
        refined.item = evidence->is_offset ? NULL : verdict(evidence);
    }
    if (refined.item == row->item && refined.key == row->key && refined.form == row->form) {
        return row;
    }
    const uint64_t parts =
        mix(refined.item != NULL ? refined.item->id : 0, refined.key != NULL ? refined.key->id : 0);
    return add_row(table, mix(mix(row->id, parts), refined.form), &refined);
}

void apply_evidence(Table *table) {
    for (int pass = 0; pass < 2 * MAX_COPIES; pass++) {
        (pass < MAX_COPIES ? pass_on_votes : pass_on_refutations)(table);
    }
    for (const Row *row = table->last_row; row != NULL; row = row->next) {
        for (uint32_t i = 0; row->fields != NULL && i < row->count; i++) {
            /* Two rows may share their fields. */
            Field *field = &row->fields[i];
            if (field->key != 0 && !field->is_refined) {
                field->row = refine(table, field->row, field->key);
                field->is_refined = true;
            }
        }
    }
}
