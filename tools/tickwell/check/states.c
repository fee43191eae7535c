#include "states.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/values.h"
#include "platform/file.h"
#include "sim/snapshot.h"

enum { MAX_STATE_BYTES = (1 << 30) + 4096, SHOWN_TEXT = 40, PIECE_ALIGNMENT = 16 };

bool tw_saved_state_read(tw_saved_state *state, tw_heap *heap, const char *path, tw_error *error) {
    tw_buffer file = {0};
    if (!tw_file_read(path, MAX_STATE_BYTES, &file, error)) {
        return false;
    }
    size_t size = file.size;
    const uint8_t *bytes = tw_heap_adopt(heap, &file);
    if (size < sizeof state->header + sizeof state->engine) {
        return tw_fail(error, "%s is cut short", path);
    }
    *state = (tw_saved_state){.bytes = bytes + sizeof state->header, .size = size - sizeof state->header};
    memcpy(&state->header, bytes, sizeof state->header);
    return (tw_snapshot_split((tw_bytes){state->bytes, state->size}, &state->engine, &state->tables) &&
            state->engine.used >= (uint64_t)state->header.game_offset + state->header.state_size) ||
           tw_fail(error, "%s: the engine's state is damaged; does the game write outside its own?", path);
}

static const char *show_text(tw_heap *heap, const uint8_t *bytes, uint32_t size, uint32_t differs_at) {
    const uint8_t *end = memchr(bytes, 0, size);
    uint32_t length = end != NULL ? (uint32_t)(end - bytes) : size;
    bool plain = differs_at <= length && length <= SHOWN_TEXT;
    for (uint32_t i = 0; i < length; i++) {
        plain = plain && bytes[i] >= ' ' && bytes[i] <= '~';
    }
    return plain ? tw_heap_print(heap, "\"%.*s\"", (int)length, (const char *)bytes)
                 : tw_heap_print(heap, "%u at [%u]", bytes[differs_at], differs_at);
}

static const char *show_number(tw_heap *heap, const tw_type *type, const uint8_t *bytes) {
    union {
        uint64_t bits;
        float single;
        double wide;
    } value = {0};
    memcpy(&value, bytes, type->size < sizeof value ? type->size : sizeof value);
    if (type->kind == TW_TYPE_FLOAT && type->size <= sizeof value) {
        double number = type->size == sizeof(float) ? value.single : value.wide;
        return isunordered(number, number)
                   ? tw_heap_print(heap, "NaN (0x%" PRIx64 ")", value.bits)
                   : tw_heap_print(heap, "%.*g", type->size == sizeof(float) ? 9 : 17, number);
    }
    if (type->kind == TW_TYPE_BOOL && value.bits <= 1) {
        return value.bits != 0 ? "true" : "false";
    }
    if (type->kind == TW_TYPE_SIGNED && type->size <= sizeof value) {
        uint64_t sign = (uint64_t)1 << (8 * type->size - 1);
        return tw_heap_print(heap, "%" PRId64, (int64_t)((value.bits ^ sign) - sign));
    }
    return tw_heap_print(heap, type->kind == TW_TYPE_POINTER ? "0x%" PRIx64 : "%" PRIu64, value.bits);
}

/* Bytes of no known type may be a float of everyday size, or a small integer. */
static const char *show_word(tw_heap *heap, const uint8_t *bytes, uint32_t size) {
    int32_t integer = 0;
    float real = 0;
    memcpy(&integer, bytes, size);
    memcpy(&real, bytes, size);
    if (fabsf(real) > 1e-4f && fabsf(real) < 1e5f) {
        return tw_heap_print(heap, "0x%08" PRIx32 " (%.9g as a float)", (uint32_t)integer, real);
    }
    return integer > -1000000 && integer < 1000000 ? tw_heap_print(heap, "%" PRId32, integer)
                                                   : tw_heap_print(heap, "0x%08" PRIx32, (uint32_t)integer);
}

typedef struct Comparison {
    const tw_layout *layout;
    tw_heap *heap;
    const tw_saved_state *states[2];
    tw_differences differences;
} Comparison;

/* A stretch of both states. With no type in `root`, its path says what the bytes are. */
typedef struct Region {
    tw_field root;
    size_t starts[2];
    uint32_t size;
} Region;

static void add(Comparison *comparison, tw_difference difference) {
    tw_differences *differences = &comparison->differences;
    if (differences->count < TW_SHOWN_DIFFERENCES) {
        differences->first[differences->count] = difference;
    }
    differences->count++;
}

/* Returns the offset after the field. */
static uint32_t add_field_at(Comparison *comparison, const Region *region, uint32_t offset) {
    tw_heap *heap = comparison->heap;
    bool typed = region->root.type != NULL && offset < region->root.type->size;
    uint32_t word = offset / 4 * 4;
    tw_field field = typed ? tw_field_at(heap, region->root, offset)
                           : (tw_field){tw_heap_print(heap, "byte %u of %s", word, region->root.path),
                                        region->root.place, NULL, word};
    uint32_t size = field.type != NULL ? field.type->size : typed ? 1 : 4;
    size = size < region->size - field.offset ? size : region->size - field.offset;
    tw_difference difference = {typed ? tw_heap_print(heap, "`%s`", field.path) : field.path, field.place};
    for (int side = 0; side < 2; side++) {
        const uint8_t *bytes = comparison->states[side]->bytes + region->starts[side] + field.offset;
        difference.values[side] =
            field.type == NULL || size < field.type->size ? show_word(heap, bytes, size < 4 ? size : 4)
            : field.type->kind == TW_TYPE_ARRAY ? show_text(heap, bytes, size, offset - field.offset)
                                                : show_number(heap, field.type, bytes);
    }
    add(comparison, difference);
    return field.offset + size;
}

static void compare_region(Comparison *comparison, Region region) {
    enum { MOST_COUNTED = 1000 };
    const uint8_t *a = comparison->states[0]->bytes + region.starts[0];
    const uint8_t *b = comparison->states[1]->bytes + region.starts[1];
    for (uint32_t at = 0; at < region.size && comparison->differences.count < MOST_COUNTED;) {
        at = a[at] != b[at] ? add_field_at(comparison, &region, at) : at + 1;
    }
}

static size_t table_start(const tw_saved_state *state, int table) {
    size_t start = state->engine.used + sizeof state->tables;
    for (int before = 0; before < table; before++) {
        start += state->tables.sizes[before];
    }
    return start;
}

/* Between two offsets, which may be in the annex. */
static void compare_block(Comparison *comparison, tw_field root, uint32_t start, uint32_t end) {
    const bool in_annex = start >= TW_ANNEX;
    Region region = {root};
    for (int side = 0; side < 2; side++) {
        const tw_saved_state *state = comparison->states[side];
        const uint32_t used = in_annex ? TW_ANNEX + state->tables.sizes[TW_TABLE_ANNEX] : state->engine.used;
        end = end < used ? end : used;
        region.starts[side] = in_annex ? table_start(state, TW_TABLE_ANNEX) + (start - TW_ANNEX) : start;
    }
    if (start < end) {
        region.size = end - start;
        compare_region(comparison, region);
    }
}

static tw_field array_of(tw_heap *heap, tw_field item, uint32_t size) {
    tw_type *array = tw_heap_take(heap, sizeof *array);
    *array = (tw_type){TW_TYPE_ARRAY, "", size / item.type->size * item.type->size, item.type};
    return (tw_field){item.path, item.place, array};
}

/* The first tw_offset in the game's struct, from `from` on, that points between `start` and `end` and before
 * all the others that do. Its type is NULL if there is none. */
static tw_field next_owner(const Comparison *comparison, uint32_t start, uint32_t end, uint32_t *target) {
    const tw_saved_state *state = comparison->states[0];
    tw_field owner = {0};
    *target = end;
    for (uint32_t at = 0; comparison->layout->game != NULL && at + 4 <= state->header.state_size; at += 4) {
        uint32_t value = 0;
        memcpy(&value, state->bytes + state->header.game_offset + at, sizeof value);
        if (value >= start && value < *target && value % PIECE_ALIGNMENT == 0) {
            tw_field field = tw_field_at(comparison->heap, tw_game_field(comparison->layout), at);
            if (field.type != NULL && strcmp(field.type->name, "tw_offset") == 0) {
                owner = field;
                *target = value;
            }
        }
    }
    return owner;
}

/* The arena does not know its pieces, so each is named after the field that points to it. */
static void compare_taken(Comparison *comparison, uint32_t start, uint32_t end) {
    tw_heap *heap = comparison->heap;
    const tw_piece *piece = tw_layout_only_piece(comparison->layout);
    uint32_t next = end;
    tw_field owner = next_owner(comparison, start, end, &next);
    compare_block(comparison, (tw_field){"what tw_state_take gave", comparison->layout->game_place}, start,
                  next);
    while (owner.type != NULL) {
        start = next;
        tw_field root = {tw_heap_print(heap, "the arena's piece at `%s`", owner.path), owner.place};
        const char *path = tw_heap_print(heap, "tw_state_at(%s)", owner.path);
        owner = next_owner(comparison, start + 1, end, &next);
        if (piece != NULL && next - start >= piece->type->size) {
            root = array_of(heap, (tw_field){path, root.place, piece->type}, next - start);
        }
        compare_block(comparison, root, start, next);
    }
}

static void compare_arena(Comparison *comparison) {
    const tw_saved_state *state = comparison->states[0];
    uint32_t at = state->header.game_offset + state->header.state_size;
    for (int level = 0; level < state->engine.scene_depth && level < TW_SCENES_IN_BLOCK; level++) {
        const tw_probe_scene *scene = &state->header.scenes[level];
        const tw_piece *piece =
            scene->state_size > 0 ? tw_layout_scene(comparison->layout, scene->state_size) : NULL;
        tw_field root = {tw_heap_print(comparison->heap, "the state of the scene \"%s\"", scene->name),
                         comparison->layout->game_place};
        uint32_t mark = state->engine.scenes[level].arena_mark;
        compare_taken(comparison, at, mark);
        at = mark + scene->state_size;
        compare_block(comparison, piece != NULL ? tw_piece_field(piece) : root, mark, at);
    }
    compare_taken(comparison, at, state->engine.used);
    compare_taken(comparison, TW_ANNEX, TW_ANNEX + state->tables.sizes[TW_TABLE_ANNEX]);
}

static const char *show_value(tw_heap *heap, tw_value value, uint32_t differs_at) {
    if (value.type == TW_VALUE_INT || value.type == TW_VALUE_FLOAT) {
        tw_type type = {value.type == TW_VALUE_INT ? TW_TYPE_SIGNED : TW_TYPE_FLOAT, "", value.size};
        return show_number(heap, &type, value.bytes);
    }
    return show_text(heap, value.bytes, value.size + 1, differs_at);
}

/* False if the two have other keys. */
static bool compare_values(Comparison *comparison, const Region *region, const char *what) {
    const uint8_t *a = comparison->states[0]->bytes + region->starts[0];
    const uint8_t *b = comparison->states[1]->bytes + region->starts[1];
    size_t at[2] = {0, 0};
    tw_value values[2];
    while (tw_values_next(a, region->size, &at[0], &values[0])) {
        if (!tw_values_next(b, region->size, &at[1], &values[1]) || at[0] != at[1] ||
            strcmp(values[0].key, values[1].key) != 0) {
            return false;
        }
        uint32_t same = 0;
        while (same < values[0].size && values[0].bytes[same] == values[1].bytes[same]) {
            same++;
        }
        if (same < values[0].size) {
            add(comparison, (tw_difference){tw_heap_print(comparison->heap, "%s \"%s\"", what, values[0].key),
                                            region->root.place,
                                            {show_value(comparison->heap, values[0], same),
                                             show_value(comparison->heap, values[1], same)}});
        }
    }
    return at[0] == region->size;
}

static void compare_tables(Comparison *comparison) {
    static const char *const names[TW_TABLE_COUNT] = {
        [TW_TABLE_OPTIONS] = "the options",
        [TW_TABLE_SAVE] = "the save",
        [TW_TABLE_EVENTS] = "the posted events (whose first payload is at 16)",
        [TW_TABLE_SWITCHED] = "the list of switched listeners",
        [TW_TABLE_PROCESSES] = "the processes",
        [TW_TABLE_PROCESS_DATA] = "the processes' data",
    };
    const tw_layout *layout = comparison->layout;
    const tw_saved_state *a = comparison->states[0], *b = comparison->states[1];
    for (int table = 0; table < TW_TABLE_COUNT; table++) {
        if (names[table] == NULL) {
            continue;
        }
        Region region = {{names[table], layout->game_place}, {table_start(a, table), table_start(b, table)}};
        region.size =
            a->tables.sizes[table] < b->tables.sizes[table] ? a->tables.sizes[table] : b->tables.sizes[table];
        if (table == TW_TABLE_PROCESSES && layout->process != NULL) {
            region.root =
                array_of(comparison->heap,
                         (tw_field){"engine.processes", layout->game_place, layout->process}, region.size);
        }
        bool has_keys = table == TW_TABLE_OPTIONS || table == TW_TABLE_SAVE;
        if (!has_keys ||
            !compare_values(comparison, &region, table == TW_TABLE_SAVE ? "the saved" : "the option")) {
            compare_region(comparison, region);
        }
    }
}

tw_differences tw_compare_states(const tw_layout *layout, tw_heap *heap, const tw_saved_state *a,
                                 const tw_saved_state *b) {
    Comparison comparison = {layout, heap, {a, b}};
    if (a->header.state_size != b->header.state_size) {
        add(&comparison, (tw_difference){"the size of the game's struct",
                                         layout->game_place,
                                         {tw_count_of(heap, a->header.state_size, "byte"),
                                          tw_count_of(heap, b->header.state_size, "byte")}});
        return comparison.differences;
    }
    tw_field game = layout->game != NULL ? tw_game_field(layout) : (tw_field){"the game's struct"};
    compare_block(&comparison, game, a->header.game_offset, a->header.game_offset + a->header.state_size);
    /* In other scenes, the same bytes of the arena mean other things. */
    if (memcmp(a->header.scenes, b->header.scenes, sizeof a->header.scenes) == 0) {
        compare_arena(&comparison);
    }
    compare_tables(&comparison);
    compare_block(&comparison,
                  (tw_field){layout->engine != NULL ? "engine" : "the engine's state", layout->game_place,
                             layout->engine},
                  0, sizeof a->engine);
    return comparison.differences;
}
