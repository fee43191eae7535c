#include "common/build_feed.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static const char *const kinds[] = {"project", "assets", "logs",      "building", "message",
                                    "failed",  "built",  "unchanged", "quit",     "play"};

void tw_feed_write(FILE *file, tw_feed_kind kind, uint64_t time, const char *text) {
    size_t length = strcspn(text, "\r\n");
    fprintf(file, "%s %" PRIu64 " %.*s\n", kinds[kind], time,
            length < TW_MAX_PATH ? (int)length : TW_MAX_PATH - 1, text);
    fflush(file);
}

static bool parse(const char *line, tw_feed_entry *entry) {
    size_t length = strcspn(line, " ");
    for (int kind = 0; kind < TW_COUNT(kinds); kind++) {
        if (tw_text_is_word(line, length, kinds[kind])) {
            char *text = NULL;
            *entry = (tw_feed_entry){(tw_feed_kind)kind, strtoull(line + length, &text, 10)};
            text += *text == ' ';
            snprintf(entry->text, sizeof entry->text, "%.*s", (int)strcspn(text, "\n"), text);
            return true;
        }
    }
    return false;
}

bool tw_feed_read(FILE *file, tw_feed_entry *entry) {
    char line[TW_MAX_PATH + 64];
    /* Some C libraries remember a file's end until a seek, whatever `clearerr` says. */
    fseek(file, ftell(file), SEEK_SET);
    while (fgets(line, sizeof line, file) != NULL) {
        if (feof(file)) {
            fseek(file, -(long)strlen(line), SEEK_CUR);
            return false;
        }
        if (parse(line, entry)) {
            return true;
        }
    }
    return false;
}
