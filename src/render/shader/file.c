#include "render/shader/file.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/text.h"

#define DIGITS "0123456789"
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

static int line_at(const char *code, const char *at) {
    int line = 1;
    for (; code < at; code++) {
        line += *code == '\n';
    }
    return line;
}

/* The first identifier from `at` on that is the one which `name` starts with, or NULL. */
static const char *find_word(const char *at, const char *name) {
    const size_t wanted = strspn(name, NAME_LETTERS);
    while (*at != '\0') {
        const size_t length = strspn(at, NAME_LETTERS);
        if (length > 0 && length == wanted && memcmp(at, name, length) == 0) {
            return at;
        }
        at += length > 0 ? length : 1;
    }
    return NULL;
}

int tw_shader_file_find(const tw_shader_file *file, const char *name) {
    const char *code = (const char *)file->code.bytes;
    const char *word = find_word(code, name);
    return word != NULL ? line_at(code, word) : 0;
}

bool tw_shader_file_declares(const tw_shader_file *file, const char *name) {
    if (name[strspn(name, NAME_LETTERS)] != '\0' && strchr(name, '.') == NULL) {
        return false;
    }
    for (const char *at = (const char *)file->code.bytes; (at = find_word(at, "uniform")) != NULL;) {
        const char *word = find_word(at, name);
        at += strcspn(at, ";");
        if (word != NULL && word < at) {
            return true;
        }
    }
    return false;
}

/* Drivers disagree about what a comment may hold, so none gets to see one. */
static bool blank_what_is_not_code(char *code, const char *path, tw_error *error) {
    for (char *at = code; *at != '\0';) {
        const char *end = at;
        if (strncmp(at, "//", 2) == 0 || tw_text_starts(at, "#version")) {
            end = at + strcspn(at, "\n");
        } else if (strncmp(at, "/*", 2) == 0) {
            end = strstr(at + 2, "*/");
            if (end == NULL) {
                return tw_fail(error, "%s:%d: this comment never ends", path, line_at(code, at));
            }
            end += 2;
        } else if (strncmp(at, "\xc2\xa0", 2) == 0) {
            end = at + 2; /* A no-break space, as in code copied from a web page. */
        } else if ((unsigned char)*at >= 0x80) {
            end = at;
            tw_utf8_next(&end);
            return tw_fail(error, "%s:%d: GLSL allows \"%.*s\" only in a comment", path, line_at(code, at),
                           (int)(end - at), at);
        } else {
            at++;
        }
        for (; at < end; at++) {
            *at = *at == '\n' ? '\n' : ' ';
        }
    }
    return true;
}

/* Everything is as precise as the card allows, so that a phone shows what the author saw. */
static void blank_precisions(char *code) {
    for (const char *word = find_word(code, "precision"); word != NULL; word = find_word(word, "precision")) {
        const size_t length = strcspn(word, ";\n");
        memset(code + (word - code), ' ', length + (word[length] == ';'));
    }
}

static bool decode(const tw_entry *entry, tw_buffer *bytes, tw_content *content, tw_error *error) {
    tw_shader_file *file = (tw_shader_file *)content;
    const char *path = entry->asset.path;
    if (!tw_text_decode(path, bytes->bytes, bytes->size, &file->code, error)) {
        return false;
    }
    if (!tw_buffer_append(&file->code, "\n", 1)) {
        return tw_fail(error, "%s: not enough memory to load it", path);
    }
    content->bytes = file->code.size;
    file->hash = tw_hash(file->code.bytes, file->code.size, 0) | 1;
    if (!blank_what_is_not_code((char *)file->code.bytes, path, error)) {
        return false;
    }
    blank_precisions((char *)file->code.bytes);
    const int main_line = tw_shader_file_find(file, "main");
    if (main_line != 0) {
        return tw_fail(error, "%s:%d: a shader has no main; return the colour from vec4 shade(vec2 uv)", path,
                       main_line);
    }
    return tw_shader_file_find(file, "shade") != 0 ||
           tw_fail(error, "%s:1: it needs the function vec4 shade(vec2 uv)", path);
}

static void release(tw_content *content) {
    tw_buffer_free(&((tw_shader_file *)content)->code);
}

const tw_kind tw_shader_kind = {sizeof(tw_shader_file), decode, release, "; drawing without it"};

static const char *past(const char *text, const char *word) {
    return tw_text_starts(text, word) ? text + strlen(word) : text;
}

/* Mesa writes "0:12(5): error: cause", ANGLE, AMD and Intel "ERROR: 0:12: cause", and NVIDIA
 * "0(12) : error C1008: cause". Returns the cause, or NULL for a line that is no error with a place. */
static const char *read_error(const char *text, long *line) {
    const char *at = past(text, "ERROR: ");
    const bool is_marked = at != text;
    if (at[0] != '0' || (at[1] != ':' && at[1] != '(')) {
        return NULL;
    }
    *line = strtol(at + 2, NULL, 10);
    at += strspn(at, DIGITS ":()");
    at += strspn(at, " :");
    at = past(at, "preprocessor ");
    if (past(at, "error") == at) {
        return is_marked ? at : NULL;
    }
    at += strcspn(at, ":\n");
    return at + strspn(at, ": ");
}

void tw_shader_explain(const char *log, const char *path, int lines_before, tw_error *error) {
    for (const char *text = log; *text != '\0'; text = past(text + strcspn(text, "\n"), "\n")) {
        long line = 0;
        const char *cause = read_error(text, &line);
        if (cause != NULL && line > lines_before) {
            tw_fail(error, "%s:%ld: %.*s", path, line - lines_before, (int)strcspn(cause, "\n"), cause);
            return;
        }
    }
    log = past(past(log, "ERROR: "), "error: ");
    tw_fail(error, "%s: %.*s", path, (int)strcspn(log, "\n"), log);
}
