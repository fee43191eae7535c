#include "sim/slots/shelf.h"

#include <string.h>

#include <tickwell/debug.h>

/* The offset of the first row whose name is not before this one. */
static size_t place_of(const tw_buffer *rows, size_t size, const char *name) {
    size_t low = 0;
    for (size_t high = rows->size / size; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp((const char *)rows->bytes + middle * size, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low * size;
}

void *tw_named_row(const tw_buffer *rows, size_t size, const char *name) {
    const size_t at = place_of(rows, size, name);
    return at < rows->size && strcmp((const char *)rows->bytes + at, name) == 0 ? rows->bytes + at : NULL;
}

void *tw_named_row_put(tw_buffer *rows, size_t size, const char *name) {
    TW_ASSERT(strlen(name) <= TW_MAX_SLOT_NAME, "the name is too long for a row");
    void *found = tw_named_row(rows, size, name);
    if (found != NULL || !tw_buffer_reserve(rows, size)) {
        return found;
    }
    const size_t at = place_of(rows, size, name);
    memmove(rows->bytes + at + size, rows->bytes + at, rows->size - at);
    memset(rows->bytes + at, 0, size);
    memcpy(rows->bytes + at, name, strlen(name) + 1);
    rows->size += size;
    return rows->bytes + at;
}

void tw_named_row_remove(tw_buffer *rows, size_t size, const char *name) {
    uint8_t *row = tw_named_row(rows, size, name);
    if (row != NULL) {
        rows->size -= size;
        memmove(row, row + size, rows->size - (size_t)(row - rows->bytes));
    }
}

bool tw_slot_list_put(tw_buffer *list, const tw_listed_slot *slot) {
    tw_listed_slot *row = list->size / sizeof *slot < TW_MAX_SLOTS
                              ? tw_named_row_put(list, sizeof *slot, slot->name.text)
                              : tw_named_row(list, sizeof *slot, slot->name.text);
    if (row != NULL) {
        *row = *slot;
    }
    return row != NULL;
}

bool tw_slot_list_is_valid(tw_bytes list) {
    if (list.size % sizeof(tw_listed_slot) != 0 || list.size / sizeof(tw_listed_slot) > TW_MAX_SLOTS) {
        return false;
    }
    const char *before = "";
    for (size_t at = 0; at < list.size; at += sizeof(tw_listed_slot)) {
        const char *name = (const char *)list.bytes + at;
        if (name[TW_MAX_SLOT_NAME] != '\0' || !tw_is_slot_name(name) || strcmp(before, name) >= 0) {
            return false;
        }
        before = name;
    }
    return true;
}

bool tw_slot_lists_differ(const tw_buffer *list, tw_bytes other) {
    return list->size != other.size || (other.size > 0 && memcmp(list->bytes, other.bytes, other.size) != 0);
}

tw_held_slot *tw_shelf_put(tw_shelf *shelf, const char *name, tw_bytes file) {
    tw_buffer copy = {0};
    tw_listed_slot listed;
    if (!tw_buffer_reserve(&shelf->held, sizeof(tw_held_slot)) ||
        (file.size > 0 &&
         !(tw_slot_file_listing(file, &listed) && tw_buffer_append(&copy, file.bytes, file.size) &&
           tw_slot_list_put(&shelf->list, &listed)))) {
        tw_buffer_free(&copy);
        return NULL;
    }
    if (file.size == 0) {
        tw_named_row_remove(&shelf->list, sizeof listed, name);
    }
    tw_held_slot *held = tw_named_row_put(&shelf->held, sizeof *held, name);
    TW_ASSERT(held != NULL, "there was room for it");
    tw_buffer_free(&held->file);
    held->file = copy;
    return held;
}

void tw_shelf_let_go(tw_shelf *shelf, const char *name) {
    tw_held_slot *held = tw_named_row(&shelf->held, sizeof *held, name);
    if (held != NULL) {
        tw_buffer_free(&held->file);
        tw_named_row_remove(&shelf->held, sizeof *held, name);
    }
}

void tw_shelf_free(tw_shelf *shelf) {
    tw_held_slot *held = (tw_held_slot *)(void *)shelf->held.bytes;
    for (size_t i = 0; i < shelf->held.size / sizeof *held; i++) {
        tw_buffer_free(&held[i].file);
    }
    tw_buffer_free(&shelf->held);
    tw_buffer_free(&shelf->list);
}
