#include "app/text_entry.h"

#include <string.h>

#include "base/hash.h"

void tw_text_entry_compose(tw_input_wishes *wishes, const tw_device_event *event) {
    tw_buffer *text = &wishes->composition;
    tw_buffer_clear(text);
    if (event->text != NULL && event->text[0] != '\0') {
        tw_buffer_append(text, event->text, strlen(event->text));
    }
    size_t caret = (size_t)tw_clamp(event->x, 0, (float)text->size);
    while (caret > 0 && caret < text->size && (text->bytes[caret] & 0xC0) == 0x80) {
        caret--;
    }
    wishes->composition_caret = (int32_t)caret;
}

void tw_text_entry_follow(tw_told_entry *told, tw_backend *backend, tw_input_wishes *wishes,
                          const tw_fit *fit, bool is_played) {
    const bool is_open = is_played && wishes->has_entry;
    if (!is_open) {
        tw_text_entry_compose(wishes, &(tw_device_event){TW_DEVICE_COMPOSITION});
    }
    if (backend->set_text_entry == NULL || (!is_open && !told->is_open)) {
        return;
    }
    const tw_window_entry entry = {tw_fit_area_to_pixels(fit, wishes->entry.field),
                                   tw_fit_area_to_pixels(fit, wishes->entry.caret),
                                   tw_buffer_text(&wishes->selection), wishes->entry.keyboard};
    const tw_area areas[] = {entry.field, entry.caret};
    const uint64_t hash =
        tw_hash(areas, sizeof areas, tw_hash(entry.selection, wishes->selection.size, entry.keyboard));
    if (is_open != told->is_open || hash != told->hash) {
        *told = (tw_told_entry){is_open, hash};
        backend->set_text_entry(backend, is_open ? &entry : NULL);
    }
}
