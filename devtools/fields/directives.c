#include "directives.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct File {
    const char *literal;
    Origin origin;
} File;

static const char *skip_blanks(const char *at) {
    return at + strspn(at, " \t");
}

static bool starts(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static Origin find_origin(const char *path, const char *flags, const char *end) {
    if (strstr(path, "include/tickwell/") != NULL || strstr(path, "include\\\\tickwell") != NULL) {
        return ORIGIN_ENGINE;
    }
    /* Microsoft's markers have no flags. */
    const bool is_system = memchr(flags, '3', (size_t)(end - flags)) != NULL ||
                           strstr(path, "Microsoft Visual Studio") != NULL ||
                           strstr(path, "Windows Kits") != NULL;
    return is_system ? ORIGIN_SYSTEM : ORIGIN_OWN;
}

/* A marker is `12 "file" FLAGS`, where a flag of 3 says that the file is the system's. Only its first marker
 * counts, since GCC also puts a 3 on what a system header's macro expands to. */
static void read_marker(Position *position, Arena *arena, const char *at, const char *end) {
    char *rest;
    const unsigned long line = strtoul(at, &rest, 10);
    position->line = line < INT32_MAX / 2 ? (int32_t)line - 1 : 0;
    const char *open = skip_blanks(rest);
    if (*open != '"') {
        return;
    }
    const char *close = open + 1;
    while (close < end && *close != '"') {
        close += *close == '\\' ? 2 : 1;
    }
    if (close >= end) {
        return;
    }
    const size_t length = (size_t)(close + 1 - open);
    const uint64_t key = hash_bytes(open, length);
    File *file = map_get(&position->files, key);
    if (file == NULL) {
        file = NEW(arena, File);
        file->literal = arena_copy(arena, open, length);
        file->origin = find_origin(file->literal, close, end);
        map_set(&position->files, key, file);
    }
    position->file = file->literal;
    position->origin = (uint8_t)file->origin;
}

static void pop_packing(Position *position, uint64_t label) {
    while (position->pushed_count > 0) {
        position->pushed_count--;
        position->packing = position->pushed[position->pushed_count].packing;
        if (label == 0 || position->pushed[position->pushed_count].label == label) {
            return;
        }
    }
}

void read_pragma(Position *position, const char *at) {
    at = skip_blanks(at);
    if (!starts(at, "pack") || *skip_blanks(at + 4) != '(') {
        return;
    }
    bool pushes = false;
    bool pops = false;
    uint64_t label = 0;
    long number = -1;
    at = skip_blanks(at + 4);
    do {
        at = skip_blanks(at + 1);
        const size_t length = strcspn(at, " \t,)\n");
        if (length == 4 && starts(at, "push")) {
            pushes = true;
        } else if (length == 3 && starts(at, "pop")) {
            pops = true;
        } else if (length == 4 && starts(at, "show")) {
            return;
        } else if (isdigit((unsigned char)*at)) {
            number = strtol(at, NULL, 0);
        } else if (length > 0) {
            label = hash_bytes(at, length);
        }
        at = skip_blanks(at + length);
    } while (*at == ',');

    if (pushes && position->pushed_count < MAX_PUSHED_PACKINGS) {
        position->pushed[position->pushed_count].label = label;
        position->pushed[position->pushed_count++].packing = position->packing;
    } else if (pops) {
        pop_packing(position, label);
    }
    if (number >= 0) {
        position->packing = number <= 16 && (number & (number - 1)) == 0 ? (uint8_t)number : UNKNOWN_PACKING;
    } else if (label != 0 && !pops && position->origin != ORIGIN_SYSTEM) {
        /* It may be a macro, which Clang expands when it compiles, but not in what it prints. */
        position->packing = UNKNOWN_PACKING;
    } else if (!pushes && !pops) {
        position->packing = 0;
    }
}

const char *read_directive(Position *position, Arena *arena, const char *at) {
    const char *end = at + strcspn(at, "\n");
    at = skip_blanks(at);
    if (starts(at, "line ")) {
        at = skip_blanks(at + 5);
    }
    if (isdigit((unsigned char)*at)) {
        read_marker(position, arena, at, end);
    } else if (starts(at, "pragma")) {
        read_pragma(position, at + 6);
    }
    return end;
}
