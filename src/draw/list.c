#include <string.h>

#include <tickwell/debug.h>

#include "draw/context.h"

/* Enough that most games never allocate after their start. Pages that stay untouched cost nothing. */
enum { FIRST_ITEMS = 4096, FIRST_RUNS = 512, FIRST_SHEETS = 128 };

typedef struct declared_sheet {
    tw_sheet sheet;
    bool was_resident;
} declared_sheet;

static size_t item_count(const tw_gfx *gfx) {
    return (size_t)(gfx->queue.next - (const tw_queued_sprite *)gfx->items.items);
}

bool tw_draw_list_create(tw_gfx *gfx) {
    return tw_array_reserve(&gfx->items, FIRST_ITEMS, sizeof(tw_item)) &&
           tw_array_reserve(&gfx->sorted_items, FIRST_ITEMS, sizeof(tw_item)) &&
           tw_array_reserve(&gfx->runs, FIRST_RUNS, sizeof(tw_draw_run)) &&
           tw_array_reserve(&gfx->sheets, FIRST_SHEETS, sizeof(tw_used_sheet));
}

void tw_draw_list_destroy(tw_gfx *gfx) {
    tw_array_free(&gfx->data);
    tw_array_free(&gfx->declared);
    tw_array_free(&gfx->sheets);
    tw_array_free(&gfx->runs);
    tw_array_free(&gfx->sorted_items);
    tw_array_free(&gfx->items);
}

/* A row that is no picture gets an index too, which never becomes resident. */
bool tw_draw_list_declare(tw_gfx *gfx, tw_asset_table assets) {
    if (!tw_array_reserve(&gfx->declared, gfx->declared_count + (size_t)assets.count,
                          sizeof(declared_sheet))) {
        return false;
    }
    for (int i = 0; i < assets.count && gfx->list.source.resident != NULL; i++) {
        const tw_sheet sheet = tw_sheet_named(gfx, assets.rows[i].path);
        if (sheet.index != 0) {
            ((declared_sheet *)gfx->declared.items)[gfx->declared_count++] = (declared_sheet){sheet};
        }
    }
    return true;
}

void tw_draw_list_clear(tw_gfx *gfx) {
    const tw_used_sheet *used = gfx->sheets.items;
    for (size_t i = 0; i < gfx->list.sheet_count; i++) {
        gfx->list.sheet_is_used[used[i].index / 8] = 0;
    }
    for (uint32_t i = 0; i < TW_QUEUE_SHEETS; i++) {
        gfx->queue.ready[i] = ~i; /* No sheet with that index belongs in this slot. */
    }
    gfx->queue.next = gfx->items.items;
    gfx->list.item_count = gfx->list.run_count = gfx->list.sheet_count = 0;
    gfx->data_size = gfx->list.screen_shader = 0;
    gfx->list.failed = false;
    tw_draw_list_break(gfx);
}

void tw_draw_list_break(tw_gfx *gfx) {
    gfx->run_is_open = false;
    gfx->queue.end = gfx->queue.next;
}

static bool open_run(tw_gfx *gfx, tw_item_kind kind) {
    const size_t count = gfx->list.run_count;
    TW_ASSERT(!gfx->run_is_open || count > 0, "the open run is the last, so there must be one");
    if (gfx->run_is_open && ((const tw_draw_run *)gfx->runs.items)[count - 1].kind == kind) {
        return true;
    }
    if (!tw_array_reserve(&gfx->runs, count + 1, sizeof(tw_draw_run))) {
        return false;
    }
    const tw_edges a = gfx->clip;
    const tw_edges b = gfx->viewport;
    const int64_t pass = gfx->visit != 0 ? -(int64_t)gfx->visit : gfx->pass;
    ((tw_draw_run *)gfx->runs.items)[gfx->list.run_count++] =
        (tw_draw_run){.depth = pass * ((int64_t)1 << 32) + gfx->layer,
                      .visit = gfx->visit,
                      .shader = gfx->shader,
                      .first = item_count(gfx),
                      .kind = kind,
                      .transform = gfx->transform,
                      .clip = {tw_max(a.left, b.left), tw_max(a.top, b.top), tw_min(a.right, b.right),
                               tw_min(a.bottom, b.bottom)}};
    gfx->run_is_open = true;
    return true;
}

tw_item *tw_draw_list_append(tw_gfx *gfx, tw_item_kind kind, size_t count) {
    const size_t first = item_count(gfx);
    if (!open_run(gfx, kind) || !tw_array_reserve(&gfx->items, first + count, sizeof(tw_item))) {
        gfx->list.failed = true;
        tw_draw_list_break(gfx);
        return NULL;
    }
    tw_queued_sprite *slots = gfx->items.items;
    gfx->queue.next = slots + first + count;
    gfx->queue.end = kind == TW_ITEM_SPRITE ? slots + gfx->items.bytes / sizeof *slots : gfx->queue.next;
    return (tw_item *)gfx->items.items + first;
}

/* They get a run of their own, so that items and loops need no room for a blend that is rare. */
void tw_sprite_queue_multiply(tw_gfx *gfx, size_t last_items) {
    TW_ASSERT(gfx->list.run_count > 0 && last_items <= item_count(gfx), "those items were never queued");
    const tw_item_kind kind = ((const tw_draw_run *)gfx->runs.items)[gfx->list.run_count - 1].kind;
    tw_draw_list_break(gfx);
    if (tw_draw_list_append(gfx, kind, 0) != NULL) {
        tw_draw_run *run = (tw_draw_run *)gfx->runs.items + gfx->list.run_count - 1;
        run->first -= last_items;
        run->multiplies = true;
        tw_draw_list_break(gfx);
    }
}

const tw_sheet_data *tw_draw_list_find_sheet(tw_gfx *gfx, tw_sheet sheet) {
    const tw_sheet_source *source = &gfx->list.source;
    if (sheet.index == TW_SHEET_WHITE) {
        return &gfx->white;
    }
    if (sheet.index == TW_SHEET_FONT) {
        return &gfx->font.data;
    }
    if (sheet.index == TW_SHEET_PIXELS && gfx->pixels.revision != 0) {
        return &gfx->pixels;
    }
    if (sheet.index == TW_SHEET_TOOL) {
        return gfx->tool_sheet;
    }
    if (sheet.index - TW_FIRST_TARGET_SHEET < gfx->target_count) {
        return &gfx->target_sheets[sheet.index - TW_FIRST_TARGET_SHEET];
    }
    if (sheet.index < TW_FIRST_ASSET_SHEET || sheet.index > TW_MAX_SHEETS || source->get == NULL) {
        return NULL;
    }
    return source->get(source->user, sheet.index);
}

bool tw_draw_list_uses(const tw_draw_list *list, uint32_t sheet) {
    return sheet <= TW_MAX_SHEETS && (list->sheet_is_used[sheet / 8] >> sheet % 8 & 1) != 0;
}

bool tw_draw_list_use_sheet(tw_gfx *gfx, tw_sheet sheet) {
    if (tw_draw_list_uses(&gfx->list, sheet.index)) {
        return true;
    }
    const tw_sheet_data *data = tw_draw_list_find_sheet(gfx, sheet);
    if (data == NULL) {
        return false;
    }
    if (!tw_array_reserve(&gfx->sheets, gfx->list.sheet_count + 1, sizeof(tw_used_sheet))) {
        gfx->list.failed = true;
        return false;
    }
    ((tw_used_sheet *)gfx->sheets.items)[gfx->list.sheet_count++] = (tw_used_sheet){sheet.index, data};
    gfx->list.sheet_is_used[sheet.index / 8] |= (uint8_t)(1U << sheet.index % 8);
    return true;
}

bool tw_sprite_queue_prepare(tw_gfx *gfx, tw_sheet sheet) {
    if (!tw_draw_list_use_sheet(gfx, sheet)) {
        TW_ASSERT(sheet.index == 0 || gfx->list.failed,
                  "a sprite's sheet, %lu, did not come from tw_sheet_named", (unsigned long)sheet.index);
        return false;
    }
    gfx->queue.ready[sheet.index % TW_QUEUE_SHEETS] = sheet.index;
    if (tw_draw_list_append(gfx, TW_ITEM_SPRITE, 1) == NULL) {
        return false;
    }
    gfx->queue.next--; /* The caller takes the slot itself. */
    return true;
}

static int compare_depths(const void *a, const void *b, void *user) {
    (void)user;
    const int64_t first = ((const tw_draw_run *)a)->depth;
    const int64_t second = ((const tw_draw_run *)b)->depth;
    return (first > second) - (first < second);
}

static bool same_point(tw_vec2 a, tw_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static bool can_join(const tw_draw_run *a, const tw_draw_run *b) {
    return a->kind == b->kind && a->multiplies == b->multiplies && a->visit == b->visit &&
           a->shader == b->shader && same_point(a->transform.position, b->transform.position) &&
           same_point(a->transform.axis, b->transform.axis) &&
           same_point(a->transform.center, b->transform.center) && a->clip.left == b->clip.left &&
           a->clip.top == b->clip.top && a->clip.right == b->clip.right && a->clip.bottom == b->clip.bottom;
}

/* The items move too, so that a game that gives each sprite its own layer still makes few runs. */
static void sort_by_depth(tw_gfx *gfx) {
    tw_draw_list *list = &gfx->list;
    tw_draw_run *runs = gfx->runs.items;
    if (!tw_array_reserve(&gfx->sorted_items, list->item_count, sizeof(tw_item))) {
        list->failed = true;
        return;
    }
    tw_sort(runs, list->run_count, sizeof *runs, compare_depths, NULL);
    tw_item *sorted = gfx->sorted_items.items;
    size_t first = 0;
    for (size_t i = 0; i < list->run_count; i++) {
        memcpy(sorted + first, list->items + runs[i].first, runs[i].count * sizeof *sorted);
        runs[i].first = first;
        first += runs[i].count;
    }
    TW_ASSERT(first == list->item_count, "each item must be in one run");
    list->items = sorted;
}

static void join_runs(tw_gfx *gfx) {
    tw_draw_run *runs = gfx->runs.items;
    size_t kept = 0;
    for (size_t i = 0; i < gfx->list.run_count; i++) {
        if (kept > 0 && can_join(&runs[kept - 1], &runs[i])) {
            runs[kept - 1].count += runs[i].count;
        } else if (runs[i].count > 0) {
            runs[kept++] = runs[i];
        }
    }
    gfx->list.run_count = kept;
}

static void use_newly_loaded_sheets(tw_gfx *gfx) {
    const tw_sheet_source *source = &gfx->list.source;
    declared_sheet *declared = gfx->declared.items;
    if (!gfx->has_finished_a_frame) {
        gfx->has_finished_a_frame = true;
        tw_draw_list_use_sheet(gfx, (tw_sheet){TW_SHEET_WHITE});
        tw_draw_list_use_sheet(gfx, (tw_sheet){TW_SHEET_FONT});
    }
    for (size_t i = 0; i < gfx->declared_count; i++) {
        const bool is_resident = source->resident(source->user, declared[i].sheet.index) != 0;
        if (is_resident && !declared[i].was_resident) {
            tw_draw_list_use_sheet(gfx, declared[i].sheet);
        }
        declared[i].was_resident = is_resident;
    }
}

void tw_draw_list_finish(tw_gfx *gfx) {
    use_newly_loaded_sheets(gfx);
    tw_draw_list *list = &gfx->list;
    tw_draw_run *runs = gfx->runs.items;
    list->items = gfx->items.items;
    list->item_count = item_count(gfx);
    list->runs = runs;
    list->sheets = gfx->sheets.items;
    bool in_order = true;
    for (size_t i = 0; i < list->run_count; i++) {
        const bool is_last = i + 1 == list->run_count;
        TW_ASSERT(runs[i].first <= (is_last ? list->item_count : runs[i + 1].first),
                  "a run starts after its end");
        runs[i].count = (is_last ? list->item_count : runs[i + 1].first) - runs[i].first;
        in_order = in_order && (is_last || runs[i].depth <= runs[i + 1].depth);
    }
    if (!in_order) {
        sort_by_depth(gfx);
    }
    join_runs(gfx);
    list->data = gfx->data.items;
    list->target_runs = runs;
    for (list->target_run_count = 0; list->run_count > 0 && list->runs->visit != 0; list->run_count--) {
        list->target_run_count++;
        list->runs++;
    }
    tw_draw_list_break(gfx);
}

bool tw_draw_list_keeps(const tw_draw_list *list, uint32_t sheet) {
    return sheet < TW_FIRST_ASSET_SHEET || list->is_overlay || tw_draw_list_uses(list, sheet) ||
           (list->source.resident != NULL && list->source.resident(list->source.user, sheet) != 0);
}

bool tw_draw_list_smooths(const tw_draw_list *list, const tw_sheet_data *sheet) {
    return sheet->filter == TW_FILTER_DEFAULT ? !list->pixel_perfect : sheet->filter == TW_FILTER_LINEAR;
}
