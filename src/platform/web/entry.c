/* Text fields, the clipboard and links. */
#include "platform/web/web.h"

#include <string.h>

_Static_assert(TW_EDIT_BACKSPACE == 9, "js/text_mirror.js repeats this number");

static void set_text_entry(tw_backend *backend, const tw_window_entry *entry) {
    (void)backend;
    if (entry == NULL) {
        tw_js_close_entry();
    } else {
        tw_js_set_entry(&entry->field, &entry->caret, entry->selection, entry->keyboard);
    }
}

static void copy_text(tw_backend *backend, const char *text) {
    (void)backend;
    if (tw_clipboard_takes(strlen(text))) {
        tw_js_copy_text(text);
    }
}

static bool open_link(tw_backend *backend, const char *url, tw_error *error) {
    (void)backend;
    return tw_js_open_link(url) || tw_fail(error, "%.200s: the browser does not take it for an address", url);
}

void tw_web_add_entry(tw_backend *backend) {
    backend->set_text_entry = set_text_entry;
    backend->copy_text = copy_text;
    backend->open_link = open_link;
}
