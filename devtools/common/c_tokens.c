#include "common/c_tokens.h"

#include <ctype.h>
#include <string.h>

#include "base/hash.h"
#include "base/text.h"

enum { MAX_NESTING = 256 };

typedef struct Place {
    bool foreign[MAX_NESTING]; /* Of each file in the chain of includes. */
    int nesting;
    uint32_t packing[MAX_NESTING];
    int pushed;
} Place;

static bool has(const char *start, const char *end, const char *part) {
    for (size_t length = strlen(part); start + length <= end; start++) {
        if (memcmp(start, part, length) == 0) {
            return true;
        }
    }
    return false;
}

/* A marker is `# 12 "file" FLAGS`, where 1 enters a file, 2 returns to one, and 3 says that it is the
 * system's. Only a 3 on entry counts, since GCC also puts one on what a system header's macro expands to. */
static void read_marker(Place *place, const char *line, const char *end) {
    const char *flags = end;
    while (flags > line && flags[-1] != '"') {
        flags--;
    }
    if (has(flags, end, "1") && place->nesting + 1 < MAX_NESTING) {
        place->foreign[++place->nesting] = has(flags, end, "3") || has(line, flags, "include/tickwell/");
    } else if (has(flags, end, "2") && place->nesting > 0) {
        place->nesting--;
    }
}

static void read_packing(Place *place, const char *line, const char *end) {
    if (has(line, end, "pop")) {
        place->pushed -= place->pushed > 0;
        return;
    }
    place->pushed += has(line, end, "push") && place->pushed + 1 < MAX_NESTING;
    place->packing[place->pushed] =
        has(line, end, "()") ? 0 : (uint32_t)tw_hash(line, (size_t)(end - line), 0);
}

static const char *read_directive(Place *place, const char *line) {
    const char *end = line + strcspn(line, "\n");
    if (tw_text_starts(line, "#pragma pack")) {
        read_packing(place, line, end);
    } else if (line[1] == ' ') {
        read_marker(place, line, end);
    }
    return end;
}

static bool in_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$' || (unsigned char)letter >= 0x80;
}

static const char *end_of_token(const char *start) {
    const char *at = start + 1;
    if (in_word(*start)) {
        while (in_word(*at)) {
            at++;
        }
    } else if (*start == '"' || *start == '\'') {
        while (*at != *start && *at != '\n' && *at != '\0') {
            at += *at == '\\' && at[1] != '\0' ? 2 : 1;
        }
        at += *at == *start;
    }
    return at;
}

static const char *end_of_comment(const char *start) {
    const char *end = start[1] == '*' ? strstr(start + 2, "*/") : strpbrk(start, "\r\n");
    return end == NULL ? start + strlen(start) : start[1] == '*' ? end + 2 : end;
}

static void tokenize(const char *text, bool is_preprocessed, tw_buffer *tokens) {
    const tw_c_token edge = {""};
    Place place = {0};
    tw_buffer_append(tokens, &edge, sizeof edge);
    for (const char *at = text; *at != '\0';) {
        if (isspace((unsigned char)*at) || *at == '\\') {
            at++;
        } else if (at[0] == '/' && (at[1] == '*' || at[1] == '/')) {
            at = end_of_comment(at);
        } else if (*at == '#' && is_preprocessed) {
            at = read_directive(&place, at);
        } else {
            const char *end = end_of_token(at);
            tw_c_token token = {at, (uint32_t)(end - at), place.packing[place.pushed], in_word(*at),
                                !place.foreign[place.nesting]};
            tw_buffer_append(tokens, &token, sizeof token);
            at = end;
        }
    }
    tw_buffer_append(tokens, &edge, sizeof edge);
}

void tw_c_tokenize(const char *text, tw_buffer *tokens) {
    tokenize(text, true, tokens);
}

void tw_c_tokenize_source(const char *text, tw_buffer *tokens) {
    /* A byte order mark would count as part of the first word. */
    tokenize(tw_text_starts(text, "\xEF\xBB\xBF") ? text + 3 : text, false, tokens);
}
