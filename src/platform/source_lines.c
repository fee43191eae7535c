#include "platform/source_lines.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "platform/child.h"

/* Windows limits the length of a command. */
enum { OPTIONS = 3, MOST_AT_ONCE = 512 };

static const char *known(const char *text) {
    return strcmp(text, "??") != 0 ? text : "";
}

/* It writes each address, and then two lines for each function: its name, and "FILE:LINE". Its warnings come
 * in between. */
static void read_output(char *output, int first, int end, tw_line_taker take, void *user) {
    int index = first - 1;
    const char *function = NULL;
    for (char *next = output; *next != '\0';) {
        char *line = next;
        next += strcspn(next, "\r\n");
        if (*next != '\0') {
            *next++ = '\0';
        }
        char *remark = strstr(line, " (discriminator");
        if (remark != NULL) {
            *remark = '\0';
        }
        char *colon = strrchr(line, ':');
        if (*line == '\0' || strstr(line, "addr2line: ") != NULL || strstr(line, "addr2line.exe: ") != NULL) {
            continue;
        }
        if (function == NULL && tw_text_starts(line, "0x")) {
            index++;
        } else if (function == NULL) {
            function = line;
        } else if (colon != NULL && index >= first && index < end) {
            *colon = '\0';
            take(user, index, known(function), known(line), (int)strtol(colon + 1, NULL, 10));
            function = NULL;
        }
    }
}

bool tw_source_lines_find(const char *module, const uint64_t *addresses, int count, tw_line_taker take,
                          void *user) {
    bool ran = true;
    for (int first = 0; ran && first < count; first += MOST_AT_ONCE) {
        const int end = count - first < MOST_AT_ONCE ? count : first + MOST_AT_ONCE;
        char texts[MOST_AT_ONCE][20];
        const char *arguments[OPTIONS + MOST_AT_ONCE + 1] = {"addr2line", "-aCfie", module};
        for (int i = 0; i < end - first; i++) {
            snprintf(texts[i], sizeof texts[i], "0x%" PRIx64, addresses[first + i]);
            arguments[OPTIONS + i] = texts[i];
        }
        tw_buffer output = {0};
        tw_child_end ending;
        ran = tw_child_run(&(tw_child_desc){arguments, .capture = true}, &output, &ending, NULL) &&
              ending.status == 0 && output.size > 0;
        if (ran) {
            read_output((char *)output.bytes, first, end, take, user);
        }
        tw_buffer_free(&output);
    }
    return ran;
}
