#include "input.h"

#include <string.h>

#include <tickwell/memory.h>

enum { BUTTONS = TW_MAX_ACTIONS + TW_KEY_COUNT, TICKS_PER_CHECK = 60 };

typedef struct Grouping {
    int parts;
    int held[TW_MAX_PLAYERS][BUTTONS]; /* One more than the part of each press that awaits its release. */
} Grouping;

static int32_t part_for(Grouping *grouping, const tw_entry *entry, uint32_t frame) {
    const tw_change *change = &entry->change;
    if (entry->kind == TW_ENTRY_MESSAGE) {
        return frame > 0 ? grouping->parts++ : -1;
    }
    if (change->kind != TW_CHANGE_ACTION && change->kind != TW_CHANGE_KEY) {
        return grouping->parts++;
    }
    int *held =
        &grouping->held[change->player][change->code + (change->kind == TW_CHANGE_KEY ? TW_MAX_ACTIONS : 0)];
    const int part = *held > 0 ? *held - 1 : grouping->parts++;
    *held = change->x != 0 ? part + 1 : 0;
    return part;
}

static bool renumber_action(tw_change *change, const tw_journal_header *then, const tw_journal_header *now) {
    for (int action = 0; action < now->action_count; action++) {
        if (now->actions[action] == then->actions[change->code]) {
            change->code = action;
            return true;
        }
    }
    return false;
}

tw_input_list tw_input_list_read(tw_heap *heap, tw_bytes file, const tw_game_account *game) {
    tw_journal_reader reader = {file.bytes, file.size};
    tw_journal_header header;
    tw_journal_read_header(&reader, &header, NULL);
    Grouping *grouping = tw_heap_take(heap, sizeof *grouping);
    TW_GROWING(tw_input_step) steps = {0};
    uint32_t frame = 0;
    for (tw_entry entry; tw_journal_read(&reader, &entry) && entry.kind != TW_ENTRY_END;) {
        frame += entry.kind == TW_ENTRY_START || entry.kind == TW_ENTRY_TICK;
        const bool is_change =
            entry.kind == TW_ENTRY_CHANGE &&
            (entry.change.kind != TW_CHANGE_ACTION || renumber_action(&entry.change, &header, &game->header));
        if (is_change || entry.kind == TW_ENTRY_MESSAGE) {
            const tw_entry *kept = memcpy(tw_heap_take(heap, sizeof entry), &entry, sizeof entry);
            *tw_grow(heap, &steps) = (tw_input_step){kept, frame, part_for(grouping, kept, frame)};
        }
    }
    return (tw_input_list){steps.items, steps.count, grouping->parts, frame - 1};
}

static void write_frame_end(tw_journal_context *context, tw_buffer *file, uint32_t frame,
                            const uint64_t *hashes) {
    const uint64_t hash = frame > 0 && hashes != NULL ? hashes[frame - 1] : 0;
    tw_journal_write(context, file, &(tw_entry){frame > 0 ? TW_ENTRY_TICK : TW_ENTRY_START, .hash = hash});
}

void tw_input_list_write(const tw_input_list *list, const tw_game_account *game, const uint64_t *hashes,
                         tw_buffer *file) {
    tw_journal_context context = {.repeats = tw_alloc(sizeof *context.repeats)};
    tw_journal_write_header(&context, file, &game->header);
    for (int i = 0; i < game->data.count; i++) {
        tw_journal_write(&context, file, &game->data.items[i]);
    }
    int next = 0;
    /* The frame after the last may have an edit, which is made before the last state is drawn. */
    for (uint32_t frame = 0; frame <= list->ticks + 1; frame++) {
        const bool is_run = frame <= list->ticks;
        for (; next < list->count && list->steps[next].frame == frame; next++) {
            tw_journal_write(&context, file, list->steps[next].entry);
        }
        if (hashes != NULL && frame > 0 && is_run && (frame % TICKS_PER_CHECK == 1 || frame == list->ticks)) {
            tw_journal_write(&context, file, &(tw_entry){TW_ENTRY_CHECK, .hash = hashes[frame - 1]});
        }
        if (is_run) {
            write_frame_end(&context, file, frame, hashes);
        }
    }
    tw_journal_write(&context, file, &(tw_entry){TW_ENTRY_END});
    tw_free(context.repeats, sizeof *context.repeats);
}

static tw_input_list empty_like(tw_heap *heap, const tw_input_list *list) {
    return (tw_input_list){tw_heap_take(heap, (size_t)list->count * sizeof *list->steps),
                           .ticks = list->ticks};
}

static void add_step(tw_input_list *list, tw_input_step step) {
    list->steps[list->count++] = step;
    list->parts = step.part < list->parts ? list->parts : step.part + 1;
}

tw_input_list tw_input_list_without_parts(tw_heap *heap, const tw_input_list *list, int first, int end) {
    tw_input_list rest = empty_like(heap, list);
    for (int i = 0; i < list->count; i++) {
        tw_input_step step = list->steps[i];
        if (step.part < first || step.part >= end) {
            step.part -= step.part >= end ? end - first : 0;
            add_step(&rest, step);
        }
    }
    return rest;
}

uint32_t tw_idle_frames_before(const tw_input_list *list, int step) {
    const uint32_t apart = list->steps[step].frame - (step > 0 ? list->steps[step - 1].frame : 0);
    return apart > 0 ? apart - 1 : 0;
}

tw_input_list tw_input_list_sooner(tw_heap *heap, const tw_input_list *list, int first, int end,
                                   uint32_t frames) {
    tw_input_list sooner = empty_like(heap, list);
    uint32_t cut = 0;
    for (int i = 0; i < list->count; i++) {
        const uint32_t idle = i >= first && i < end ? tw_idle_frames_before(list, i) : 0;
        tw_input_step step = list->steps[i];
        cut += idle < frames ? idle : frames;
        step.frame -= cut;
        add_step(&sooner, step);
    }
    sooner.ticks -= cut;
    return sooner;
}

tw_input_list tw_input_list_until(tw_heap *heap, const tw_input_list *list, uint32_t last_frame) {
    tw_input_list start = empty_like(heap, list);
    for (int i = 0; i < list->count && list->steps[i].frame <= last_frame; i++) {
        add_step(&start, list->steps[i]);
    }
    return start;
}
