/* What may not be in state, as far as its types tell. */
#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"
#include "probe/notes.h"

typedef struct Inspection {
    tw_buffer *notes;
    tw_buffer path;
    tw_buffer judged; /* The structs and unions, each of which is judged once. */
} Inspection;

typedef struct Text {
    char letters[512];
} Text;

static Text text_of(const char *format, ...) TW_PRINTF(1, 2);

static Text text_of(const char *format, ...) {
    Text text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.letters, sizeof text.letters, format, arguments);
    va_end(arguments);
    return text;
}

static void note(Inspection *inspection, tw_probe_note_kind kind, tw_source_line place, Text cause,
                 const char *fix) {
    const char *path = tw_buffer_text(&inspection->path);
    const Text whole = text_of("`%s` %s", path[0] != '\0' ? path : "state", cause.letters);
    tw_add_note(inspection->notes, (tw_probe_note){kind, .place = place, whole.letters, {fix}});
}

static bool is_engines(const tw_type *type) {
    return tw_text_starts(type->name, "tw_");
}

/* The engine's own structs keep the place of the game's field that holds them, since that is the one that an
 * author can change. */
static tw_source_line enter_member(Inspection *inspection, const tw_member *member, tw_source_line outer) {
    tw_buffer_print(&inspection->path, "%s%s",
                    inspection->path.size > 0 && member->name[0] != '\0' ? "." : "", member->name);
    return member->place.file != NULL ? member->place : outer;
}

static void leave(Inspection *inspection, size_t length) {
    inspection->path.size = length;
    tw_buffer_print(&inspection->path, "%s", "");
}

static void note_padding(Inspection *inspection, const tw_type *whole, const tw_member *member,
                         tw_source_line place, uint32_t size) {
    const char *name = member->name[0] != '\0'         ? member->name
                       : member->type->name[0] != '\0' ? member->type->name
                                                       : "the anonymous member";
    Text fix =
        text_of("put larger fields first, or add `uint8_t unused[%u];` after `%s`", (unsigned)size, name);
    if (whole->kind == TW_TYPE_UNION) {
        fix = text_of("make `%s` as large as the union, %u bytes", name, (unsigned)whole->size);
    } else if (whole->form != TW_FORM_PLAIN) {
        fix = text_of("add a named field to the item, so that its size is a multiple of four");
    } else if (is_engines(whole)) {
        fix = text_of("%s is not meant for state; keep only the fields that you need", whole->name);
    }
    note(inspection, TW_NOTE_LAYOUT_FAULT, place,
         text_of("is followed by %u byte%s of padding%s%s, which an assignment fills with garbage",
                 (unsigned)size, size != 1 ? "s" : "", whole->name[0] != '\0' ? " in " : "", whole->name),
         fix.letters);
}

/* Bytes of a union that no member covers are padding. Those that only some cover are sound if the game never
 * assigns the union whole, which only the runs can tell. */
static void inspect_gap(Inspection *inspection, const tw_type *whole, uint32_t index, tw_source_line place) {
    const tw_member *member = &whole->members[index];
    const uint32_t end = member->offset + member->type->size;
    if (whole->kind == TW_TYPE_STRUCT) {
        const uint32_t next = index + 1 < whole->count ? member[1].offset : whole->size;
        if (next > end && !tw_type_is_open(member->type)) {
            note_padding(inspection, whole, member, place, next - end);
        }
        return;
    }
    const tw_member *largest = whole->members, *smallest = largest;
    for (const tw_member *other = largest; other < whole->members + whole->count; other++) {
        largest = other->type->size > largest->type->size ? other : largest;
        smallest = other->type->size < smallest->type->size ? other : smallest;
    }
    if (member == largest && end < whole->size) {
        note_padding(inspection, whole, member, place, whole->size - end);
    } else if (member == smallest && end < whole->size && largest->type->size == whole->size) {
        note(inspection, TW_NOTE_LAYOUT_DOUBT, place,
             text_of("fills %u of its union's %u bytes, and assigning the whole union may leave garbage in "
                     "the rest",
                     (unsigned)end, (unsigned)whole->size),
             "make the members equally large, or only ever set them one by one");
    }
}

static void inspect_scalar(Inspection *inspection, const tw_type *type, tw_source_line place) {
    if (type->kind == TW_TYPE_POINTER) {
        note(inspection, TW_NOTE_LAYOUT_FAULT, place,
             text_of("is a pointer, and addresses differ from run to run"),
             "keep an index, a tw_handle into a pool, a tw_ref into the heap, or the tw_id of a name");
    } else if (strcmp(type->name, "bit-fields") == 0) {
        note(inspection, TW_NOTE_LAYOUT_FAULT, place,
             text_of("is a bit-field, which compilers lay out differently"),
             "use a bool or a uint8_t, or masks on a uint32_t");
    } else if (type->varies != NULL && strcmp(type->varies, "tw_sheet") == 0) {
        note(inspection, TW_NOTE_LAYOUT_FAULT, place,
             text_of("is a tw_sheet, whose number depends on the order of first use"),
             "keep an index into a const table of paths, and look the sheet up in `draw`");
    } else if (type->varies != NULL) {
        note(inspection, TW_NOTE_LAYOUT_FAULT, place,
             text_of("has the type %s, whose size differs between platforms", type->varies),
             type->kind == TW_TYPE_FLOAT      ? "use float or double"
             : type->kind == TW_TYPE_UNSIGNED ? "use uint32_t or uint64_t"
                                              : "use int32_t or int64_t");
    } else if (type->kind == TW_TYPE_OPAQUE) {
        note(inspection, TW_NOTE_LAYOUT_DOUBT, place,
             text_of("has a type whose fields the build can't read, so only the runs check it"), NULL);
    }
}

static bool is_new(Inspection *inspection, const tw_type *type) {
    const uintptr_t *judged = (const uintptr_t *)(const void *)inspection->judged.bytes;
    for (size_t i = 0; i < inspection->judged.size / sizeof *judged; i++) {
        if (judged[i] == (uintptr_t)type) {
            return false;
        }
    }
    return tw_buffer_append(&inspection->judged, &(uintptr_t){(uintptr_t)type}, sizeof *judged);
}

static void inspect(Inspection *inspection, const tw_type *type, tw_source_line place) {
    const size_t length = inspection->path.size;
    if (type->kind == TW_TYPE_ARRAY || type->form >= TW_FORM_VECTOR) {
        if (type->form == TW_FORM_DICTIONARY) {
            tw_buffer_print(&inspection->path, ".key");
            inspect(inspection, type->key, place);
            leave(inspection, length);
        }
        tw_buffer_print(&inspection->path, type->form == TW_FORM_GRID ? "[0,0]" : "[0]");
        inspect(inspection, type->item, place);
    } else if (type->members == NULL || type->varies != NULL) {
        inspect_scalar(inspection, type, place);
    } else if (is_new(inspection, type)) {
        for (uint32_t i = 0; i < type->count; i++) {
            const tw_source_line inner = enter_member(inspection, &type->members[i], place);
            inspect(inspection, type->members[i].type, inner);
            inspect_gap(inspection, type, i, inner);
            leave(inspection, length);
        }
    }
    leave(inspection, length);
}

/* A triggered payload is gone when its listeners return, and a loose type may have nothing to do with state.
 */
static bool leads_into_state(const tw_root *root) {
    const char *call = root->call != NULL ? root->call : "";
    return root->role == TW_ROOT_SCENE ||
           (root->role == TW_ROOT_SITE && strcmp(call, "tw_typed_trigger") != 0) ||
           (root->role == TW_ROOT_LOOSE && call[0] != '\0');
}

void tw_note_layout(const tw_game *game, tw_buffer *notes) {
    const tw_field_table *fields = game->internal.fields;
    const tw_type *state = tw_fields_game(fields, game);
    Inspection inspection = {notes};
    for (uint32_t i = 0; state != NULL && i < fields->root_count && notes->size == 0; i++) {
        if (fields->roots[i].role == TW_ROOT_GAME && fields->roots[i].type == state) {
            tw_add_note(notes, (tw_probe_note){TW_NOTE_GAME, .place = fields->roots[i].place});
            inspect(&inspection, state, fields->roots[i].place);
        }
    }
    for (uint32_t i = 0; fields != NULL && i < fields->root_count; i++) {
        const tw_root *root = &fields->roots[i];
        const tw_type *type = root->type->kind == TW_TYPE_ARRAY ? root->type->item : root->type;
        if (leads_into_state(root)) {
            tw_buffer_print(&inspection.path, "%s", type->name);
            inspect(&inspection, type, root->place);
            leave(&inspection, 0);
        }
    }
    notes->failed = notes->failed || inspection.path.failed || inspection.judged.failed;
    tw_buffer_free(&inspection.path);
    tw_buffer_free(&inspection.judged);
}
