/* What may not be in state, as far as its types tell. */
#include <string.h>

#include "layout.h"

typedef struct Inspection {
    tw_report *report;
    bool comparable;
} Inspection;

/* A struct is judged once, however many fields have its type, so the key leaves the path out. */
static void fault(Inspection *inspection, tw_place place, const char *key, const char *cause,
                  const char *fix) {
    if (tw_report_add(inspection->report, (tw_finding){TW_FAULT, place, cause, NULL, fix, key, true})) {
        inspection->comparable = false;
    }
}

static bool is_one_of(const char *name, const char *const *names) {
    while (*names != NULL && strcmp(name, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

/* The name, among a number's typedefs, that makes its size differ between targets; or NULL. */
static const char *varying_name(const tw_type *type) {
    static const char *const fixed[] = {"int64_t",        "uint64_t",     "int_least64_t",
                                        "uint_least64_t", "int_fast64_t", "uint_fast64_t",
                                        "intmax_t",       "uintmax_t",    NULL};
    static const char *const varying[] = {
        "size_t",        "ssize_t",      "ptrdiff_t",     "intptr_t",    "uintptr_t",
        "wchar_t",       "wint_t",       "time_t",        "clock_t",     "int_fast16_t",
        "uint_fast16_t", "int_fast32_t", "uint_fast32_t", "long double", NULL};
    for (; type != NULL && !is_one_of(type->name, fixed); type = type->element) {
        if (is_one_of(type->name, varying)) {
            return type->name;
        }
        /* Compilers spell these in several ways, such as "long unsigned int". */
        if (type->element == NULL && strstr(type->name, "long") != NULL &&
            strstr(type->name, "long long") == NULL && type->size == sizeof(long)) {
            return type->kind == TW_TYPE_UNSIGNED ? "unsigned long" : "long";
        }
    }
    return NULL;
}

static void inspect_number(Inspection *inspection, tw_field field, const char *key) {
    const char *name = varying_name(field.type);
    if (name != NULL) {
        fault(inspection, field.place, key,
              tw_heap_print(inspection->report->heap,
                            "`%s` has the type %s, whose size differs between platforms", field.path, name),
              field.type->kind == TW_TYPE_FLOAT      ? "use float or double"
              : field.type->kind == TW_TYPE_UNSIGNED ? "use uint32_t or uint64_t"
                                                     : "use int32_t or int64_t");
    }
}

static void report_padding(Inspection *inspection, tw_field whole, const tw_member *member, uint32_t size) {
    tw_heap *heap = inspection->report->heap;
    tw_field field = tw_field_member(heap, whole, member);
    const char *name = member->name != NULL            ? member->name
                       : member->type->name[0] != '\0' ? member->type->name
                                                       : "the anonymous member";
    const char *fix =
        tw_heap_print(heap, "put larger fields first, or add `uint8_t unused[%u];` after `%s`", size, name);
    if (whole.type->kind == TW_TYPE_UNION) {
        fix = tw_heap_print(heap, "make `%s` as large as the union, %u bytes", name, whole.type->size);
    } else if (whole.type->name[0] == '\0' && strcmp(name, "items") == 0) {
        fix = "add a named field to the item, so that its size is a multiple of four";
    } else if (tw_is_engines(whole.type)) {
        fix = tw_heap_print(heap, "%s is not meant for state; keep only the fields that you need",
                            whole.type->name);
    }
    const char *in = whole.type->name[0] != '\0' ? tw_heap_print(heap, " in %s", whole.type->name) : "";
    fault(inspection, field.place, tw_heap_print(heap, "padding after %s", name),
          tw_heap_print(heap, "`%s` is followed by %s of padding%s, which an assignment fills with garbage",
                        field.path[0] != '\0' ? field.path : name, tw_count_of(heap, size, "byte"), in),
          fix);
}

static void inspect_struct_padding(Inspection *inspection, tw_field whole) {
    const tw_member *members = whole.type->members.items;
    for (int i = 0, count = whole.type->members.count; i < count; i++) {
        uint32_t end = members[i].offset + members[i].type->size;
        uint32_t next = i + 1 < count ? members[i + 1].offset : whole.type->size;
        if (next > end && !members[i].bit_field && (i + 1 == count || !members[i + 1].bit_field)) {
            report_padding(inspection, whole, &members[i], next - end);
        }
    }
}

/* Bytes that no member covers are padding. Those that only some cover are sound if the game never assigns the
 * union whole, which only the runs can tell. */
static void inspect_union_padding(Inspection *inspection, tw_field whole) {
    tw_heap *heap = inspection->report->heap;
    const tw_member *largest = whole.type->members.items, *smallest = largest;
    for (int i = 1; i < whole.type->members.count; i++) {
        const tw_member *member = &whole.type->members.items[i];
        largest = member->type->size > largest->type->size ? member : largest;
        smallest = member->type->size < smallest->type->size ? member : smallest;
    }
    if (largest->type->size < whole.type->size) {
        report_padding(inspection, whole, largest, whole.type->size - largest->type->size);
    } else if (smallest->type->size < whole.type->size) {
        tw_field field = tw_field_member(heap, whole, smallest);
        tw_report_add(inspection->report,
                      (tw_finding){TW_NOTE, field.place,
                                   tw_heap_print(heap,
                                                 "`%s` fills %u of its union's %u bytes, and assigning the "
                                                 "whole union may leave garbage in the rest",
                                                 field.path, smallest->type->size, whole.type->size),
                                   .fix = "make the members equally large, or only ever set them one by one",
                                   .key = "short member", .acceptable = true});
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): types hold types. */
static void inspect(Inspection *inspection, tw_field field, const char *key) {
    tw_heap *heap = inspection->report->heap;
    const tw_type *type = field.type;
    if (type->kind == TW_TYPE_POINTER) {
        fault(inspection, field.place, key,
              tw_heap_print(heap, "`%s` is a pointer, and addresses differ from run to run", field.path),
              "keep an index, a tw_handle into a pool, a tw_offset into the arena, or the tw_id of a name");
    } else if (strcmp(type->name, "tw_sheet") == 0) {
        fault(inspection, field.place, key,
              tw_heap_print(heap, "`%s` is a tw_sheet, whose number depends on the order of first use",
                            field.path),
              "keep an index into a const table of paths, and look the sheet up in `draw`");
    } else if (type->kind == TW_TYPE_ARRAY) {
        inspect(inspection, tw_field_item(heap, field, 0), key);
    } else if (type->kind < TW_TYPE_POINTER) {
        inspect_number(inspection, field, key);
    } else if (type->members.count > 0) {
        for (int i = 0; i < type->members.count; i++) {
            const tw_member *member = &type->members.items[i];
            tw_field inner = tw_field_member(heap, field, member);
            if (member->bit_field) {
                fault(inspection, inner.place, member->name,
                      tw_heap_print(heap, "`%s` is a bit-field, which compilers lay out differently",
                                    inner.path),
                      "use a bool or a uint8_t, or masks on a uint32_t");
            } else {
                inspect(inspection, inner, member->name);
            }
        }
        (type->kind == TW_TYPE_UNION ? inspect_union_padding : inspect_struct_padding)(inspection, field);
    }
}

bool tw_layout_check(const tw_layout *layout, tw_report *report) {
    Inspection inspection = {report, true};
    if (layout->game != NULL) {
        inspect(&inspection, tw_game_field(layout), NULL);
    }
    for (int i = 0; i < layout->pieces.count; i++) {
        inspect(&inspection, tw_piece_field(&layout->pieces.items[i]), NULL);
    }
    return inspection.comparable;
}
