#include "code.h"

#include <stdlib.h>
#include <string.h>

#include "calls.h"

/* The engine calls a game back through tables, and a callback's parameters tell what it is for. */
typedef enum Role { HELPER, SIMULATES, DRAWS, WORKS_APART } Role;

static const tw_declared_type *find_parameter(const tw_symbol *function, const char *type_name) {
    for (int i = 0; i < function->parameters.count; i++) {
        if (strcmp(function->parameters.items[i].name, type_name) == 0) {
            return &function->parameters.items[i];
        }
    }
    return NULL;
}

static Role role_of(const tw_symbol *symbol) {
    const tw_declared_type *sim = find_parameter(symbol, "tw_sim");
    bool is_bot = sim != NULL && find_parameter(symbol, "tw_commands") != NULL;
    /* `update` reads what a loader makes. */
    bool is_loader = find_parameter(symbol, "tw_bytes") != NULL && find_parameter(symbol, "tw_error") != NULL;
    if (find_parameter(symbol, "tw_gfx") != NULL) {
        return DRAWS;
    }
    if ((sim != NULL && !sim->points_to_const) || is_bot || is_loader) {
        return SIMULATES;
    }
    return find_parameter(symbol, "tw_job") != NULL ? WORKS_APART : HELPER;
}

/* Marks all that the callbacks of one role can reach. It stops at the others', since one table may well hold
 * both how each kind of enemy moves and how it is drawn. */
static void mark_side(tw_code *code, tw_heap *heap, Role role, tw_side side) {
    int *waiting = tw_heap_take(heap, (size_t)code->symbols.count * sizeof *waiting);
    int count = 0;
    for (int i = 0; i < code->symbols.count; i++) {
        if (role_of(&code->symbols.items[i]) == role) {
            code->routes[i] = (tw_route){side};
            waiting[count++] = i;
        }
    }
    while (count > 0) {
        const tw_symbol *user = &code->symbols.items[waiting[--count]];
        for (int i = 0; i < user->references.count; i++) {
            int used = user->references.items[i].symbol;
            if (used >= 0 && code->routes[used].side == TW_SIDE_NEITHER &&
                role_of(&code->symbols.items[used]) == HELPER) {
                code->routes[used] = (tw_route){side, user, user->references.items[i].place};
                waiting[count++] = used;
            }
        }
    }
}

typedef struct Export {
    const char *name;
    int symbol;
} Export;

static int compare_exports(const void *a, const void *b) {
    return strcmp(((const Export *)a)->name, ((const Export *)b)->name);
}

static void link_references(tw_code *code, tw_heap *heap) {
    Export *exports = tw_heap_take(heap, (size_t)code->symbols.count * sizeof *exports);
    size_t count = 0;
    for (int i = 0; i < code->symbols.count; i++) {
        if (code->symbols.items[i].link_name != NULL) {
            exports[count++] = (Export){code->symbols.items[i].link_name, i};
        }
    }
    qsort(exports, count, sizeof *exports, compare_exports);
    for (int i = 0; i < code->symbols.count; i++) {
        for (int j = 0; j < code->symbols.items[i].references.count; j++) {
            tw_reference *reference = &code->symbols.items[i].references.items[j];
            const Export *found = reference->name != NULL ? bsearch(&(Export){reference->name}, exports,
                                                                    count, sizeof *exports, compare_exports)
                                                          : NULL;
            if (found != NULL) {
                *reference = (tw_reference){NULL, found->symbol, reference->place};
            }
        }
    }
}

bool tw_code_read(tw_code *code, tw_heap *heap, const char *const *objects, int count, tw_error *error) {
    *code = (tw_code){0};
    for (int i = 0; i < count; i++) {
        if (!tw_object_read(heap, objects[i], &code->symbols, error)) {
            *code = (tw_code){0};
            return false;
        }
    }
    link_references(code, heap);
    code->routes = tw_heap_take(heap, (size_t)code->symbols.count * sizeof *code->routes);
    mark_side(code, heap, SIMULATES, TW_SIDE_SIMULATION);
    mark_side(code, heap, DRAWS, TW_SIDE_DRAW);
    return true;
}

static bool refers_to(const tw_reference *reference, const char *name) {
    return reference->name != NULL && strcmp(reference->name, name) == 0;
}

bool tw_code_calls(const tw_code *code, const char *name) {
    for (int i = 0; i < code->symbols.count; i++) {
        for (int j = 0; j < code->symbols.items[i].references.count; j++) {
            if (refers_to(&code->symbols.items[i].references.items[j], name)) {
                return true;
            }
        }
    }
    return false;
}

static void check_variable(const tw_symbol *variable, tw_side side, tw_report *report) {
    tw_heap *heap = report->heap;
    const char *what =
        variable->owner != NULL
            ? tw_heap_print(heap, "`%s` is a writable static in `%s`", variable->name, variable->owner)
            : tw_heap_print(heap, "`%s` is a writable %s", variable->name,
                            variable->link_name != NULL ? "global" : "static");
    tw_finding finding = {side == TW_SIDE_SIMULATION ? TW_FAULT : TW_NOTE, variable->place,
                          .acceptable = true};
    finding.cause = tw_heap_print(
        heap, "%s%s", what,
        side == TW_SIDE_SIMULATION ? ", which a rewind or a reload does not restore"
        : side == TW_SIDE_DRAW     ? "; only drawing uses it, so at worst the picture is off after a rewind"
                                   : "; that is harmless unless the simulation reaches it through a pointer");
    if (side == TW_SIDE_SIMULATION) {
        finding.fix = variable->type.holds_pointers
                          ? "if it never changes, make the pointer itself const, as in `const char *const`; "
                            "otherwise keep what it stands for in state"
                          : "move it into state, or make it const if it never changes";
    }
    tw_report_add(report, finding);
}

/* A call in a header of C++'s library, as in std::sin, is shown where the game's code leads to it. */
static tw_route blame(const tw_code *code, tw_route use) {
    while (use.place.file != NULL && strstr(use.place.file, "/include/c++/") != NULL &&
           code->routes[use.user - code->symbols.items].user != NULL) {
        use = code->routes[use.user - code->symbols.items];
    }
    return use;
}

static void check_calls(const tw_code *code, const tw_symbol *user, tw_side side, tw_report *report) {
    for (int i = 0; i < user->references.count; i++) {
        const tw_reference *reference = &user->references.items[i];
        const tw_banned_call *call = reference->name != NULL ? tw_find_banned_call(reference->name) : NULL;
        if (call == NULL) {
            continue;
        }
        tw_route route = blame(code, (tw_route){side, user, reference->place});
        const char *use =
            tw_heap_print(report->heap, "`%s` %s %s", route.user->name != NULL ? route.user->name : "a table",
                          user->kind == TW_SYMBOL_FUNCTION ? "calls" : "holds", reference->name);
        tw_finding finding = {TW_FAULT, route.place, .fix = call->fix, .acceptable = true};
        finding.cause = tw_heap_print(report->heap, "%s, which %s", use, call->fault);
        if (side == TW_SIDE_DRAW) {
            finding.severity = TW_NOTE;
            finding.cause =
                tw_heap_print(report->heap, "%s while drawing, so only the picture may vary", use);
            finding.fix = NULL;
        }
        tw_report_add(report, finding);
    }
}

void tw_code_check(const tw_code *code, tw_report *report) {
    for (int i = 0; i < code->symbols.count; i++) {
        const tw_symbol *symbol = &code->symbols.items[i];
        if (symbol->kind == TW_SYMBOL_WRITABLE && symbol->name != NULL) {
            check_variable(symbol, code->routes[i].side, report);
        }
        if (code->routes[i].side != TW_SIDE_NEITHER) {
            check_calls(code, symbol, code->routes[i].side, report);
        }
    }
}
