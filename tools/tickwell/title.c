#include "title.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static bool is_in_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

static const char *skip_blanks(const char *at) {
    for (;;) {
        at += strspn(at, " \t\n\\");
        if (strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\n");
        } else if (strncmp(at, "/*", 2) == 0 && strstr(at + 2, "*/") != NULL) {
            at = strstr(at + 2, "*/") + 2;
        } else {
            return at;
        }
    }
}

/* Where the next token of C starts. */
static const char *next_token(const char *at) {
    const char first = *at;
    at += first != '\0';
    if (first == '"' || first == '\'') {
        while (*at != '\0' && *at != first && *at != '\n') {
            at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
        }
        at += *at == first;
    }
    while (is_in_word(first) && is_in_word(*at)) {
        at++;
    }
    return skip_blanks(at);
}

/* What follows these tokens, which end with NULL, where they first stand in a row; or NULL. */
static const char *after(const char *at, const char *const *tokens) {
    for (; at != NULL && *at != '\0'; at = next_token(at)) {
        const char *next = at;
        const char *const *token = tokens;
        for (; *token != NULL; token++, next = next_token(next)) {
            size_t length = strlen(*token);
            if (strncmp(next, *token, length) != 0 || (is_in_word(*next) && is_in_word(next[length]))) {
                break;
            }
        }
        if (*token == NULL) {
            return next;
        }
    }
    return NULL;
}

/* Reads what follows a backslash, and returns where it ends. */
static const char *read_escape(const char *at, tw_buffer *text) {
    const bool octal = *at >= '0' && *at <= '7';
    const bool unicode = *at == 'u' || *at == 'U';
    if (!octal && !unicode && *at != 'x') {
        tw_buffer_print(text, "%c", isalpha((unsigned char)*at) ? ' ' : *at);
        return at + (*at != '\0');
    }
    char digits[9];
    char *end = NULL;
    snprintf(digits, sizeof digits, "%.*s", octal ? 3 : *at == 'u' ? 4 : 8, at + !octal);
    const unsigned long value = strtoul(digits, &end, octal ? 8 : 16);
    char bytes[4] = {(char)value};
    tw_buffer_append(text, bytes, unicode ? (size_t)tw_utf8_encode((uint32_t)value, bytes) : 1);
    return at + !octal + (end - digits);
}

static void read_strings(const char *at, tw_buffer *text) {
    for (at += strncmp(at, "u8\"", 3) == 0 ? 2 : 0; *at == '"'; at = skip_blanks(at + (*at != '\0'))) {
        for (at++; *at != '"' && *at != '\0';) {
            if (*at == '\\') {
                at = read_escape(at + 1, text);
            } else {
                tw_buffer_append(text, at++, 1);
            }
        }
    }
}

/* The title may be a string, or a macro that the same file defines as one. */
static void scan(const char *source, tw_buffer *title) {
    source = skip_blanks(source);
    const char *game = after(source, (const char *const[]){"TW_GAME", "(", NULL});
    const char *value = after(game, (const char *const[]){".", "title", "=", NULL});
    if (value != NULL && is_in_word(*value) && strncmp(value, "u8\"", 3) != 0) {
        char macro[128] = "";
        for (size_t i = 0; i + 1 < sizeof macro && is_in_word(value[i]); i++) {
            macro[i] = value[i];
        }
        value = after(source, (const char *const[]){"#", "define", macro, NULL});
    }
    if (value != NULL) {
        read_strings(value, title);
    }
}

bool tw_title_find(const tw_build *build, char *title, size_t size, tw_error *error) {
    tw_buffer sources = {0};
    tw_buffer found = {0};
    bool read = tw_build_value(build, "title", title, size, error) &&
                tw_build_describe(build, "source", &sources, error);
    for (size_t at = 0; read && title[0] == '\0' && found.size == 0 && at < sources.size;) {
        char *path = (char *)sources.bytes + at;
        at += strcspn(path, "\n") + 1;
        sources.bytes[at - 1] = '\0';
        tw_buffer text = {0};
        /* A source that the build generates is not there yet. */
        if (tw_read_text(NULL, path, &text, NULL)) {
            scan((const char *)text.bytes, &found);
        }
        tw_buffer_free(&text);
    }
    if (read && title[0] == '\0') {
        snprintf(title, size, "%s",
                 found.size > 0 && found.size < size ? (const char *)found.bytes : build->name);
    }
    tw_buffer_free(&sources);
    tw_buffer_free(&found);
    return read;
}
