#include "probe/notes.h"

#include <string.h>

void tw_add_note(tw_buffer *notes, tw_probe_note note) {
    const tw_probe_note_head head = {note.kind, note.tick, note.place.line};
    const char *const texts[] = {note.place.file, note.subject, note.texts[0], note.texts[1]};
    tw_buffer_append(notes, &head, sizeof head);
    for (int i = 0; i < TW_COUNT(texts); i++) {
        tw_buffer_append(notes, texts[i] != NULL ? texts[i] : "",
                         texts[i] != NULL ? strlen(texts[i]) + 1 : 1);
    }
}
