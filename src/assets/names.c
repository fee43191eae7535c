#include "assets/names.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "base/unicode.h"

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

/* Appends the part of a path that `*at` starts, and moves past it. */
static bool append_part(const char **at, char name[TW_MAX_NAME], size_t *size) {
    if (*size > 0) {
        name[(*size)++] = '/';
    }
    while (**at != '\0' && !is_separator(**at)) {
        if (*size + TW_MAX_DECOMPOSED + 2 > TW_MAX_NAME) {
            return false;
        }
        if ((uint8_t) * *at < 0x80) {
            name[(*size)++] = *(*at)++;
        } else {
            *size += tw_utf8_decompose(tw_utf8_next(at), name + *size);
        }
    }
    return true;
}

static bool part_is(const char *at, const char *part) {
    size_t size = strlen(part);
    return strncmp(at, part, size) == 0 && (at[size] == '\0' || is_separator(at[size]));
}

bool tw_name_clean(const char *path, char name[TW_MAX_NAME], tw_error *error) {
    if (is_separator(path[0]) || (path[0] != '\0' && path[1] == ':')) {
        return tw_fail(error, "%s: the path is absolute; name the file from inside its folder", path);
    }
    size_t size = 0;
    for (const char *at = path; *at != '\0';) {
        if (is_separator(*at) || part_is(at, ".")) {
            at++;
        } else if (part_is(at, "..")) {
            if (size == 0) {
                return tw_fail(error, "%s: the path leads out of its folder", path);
            }
            while (size > 0 && name[--size] != '/') {
            }
            at += 2;
        } else if (!append_part(&at, name, &size)) {
            return tw_fail(error, "%.60s...: the path is longer than the limit of %d bytes", path,
                           TW_MAX_NAME - TW_MAX_DECOMPOSED - 1);
        }
    }
    name[size] = '\0';
    return true;
}

void tw_name_compose(const char *name, char composed[TW_MAX_NAME]) {
    int size = 0;
    while (*name != '\0') {
        size += tw_utf8_encode(tw_utf8_next_composed(&name), composed + size);
    }
    composed[size] = '\0';
}

bool tw_name_alike(const char *a, const char *b) {
    while (*a != '\0' && *b != '\0') {
        if (tw_fold_case(tw_utf8_next(&a)) != tw_fold_case(tw_utf8_next(&b))) {
            return false;
        }
    }
    return *a == *b;
}

bool tw_name_ends(const char *path, const char *extension) {
    size_t size = strlen(path);
    size_t wanted = strlen(extension);
    return size >= wanted && tw_text_same(path + size - wanted, extension);
}

bool tw_name_ends_any(const char *path, const char *const *endings, int count) {
    for (int i = 0; i < count; i++) {
        if (tw_name_ends(path, endings[i])) {
            return true;
        }
    }
    return false;
}

int tw_name_depth(const char *name) {
    int depth = 1;
    for (; *name != '\0'; name++) {
        depth += *name == '/';
    }
    return depth;
}

bool tw_join_path(char *path, size_t size, const char *folder, const char *name) {
    return (size_t)snprintf(path, size, "%s%s%s", folder, folder[0] != '\0' ? "/" : "", name) < size;
}
