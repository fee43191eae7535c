#include "inspector/paths.h"

#include <string.h>

size_t tw_end_of_step(const char *path, size_t start) {
    if (path[start] != '[') {
        return path[start] == '\0' ? start : start + 1 + strcspn(path + start + 1, ".[");
    }
    size_t at = start;
    for (bool is_quoted = false; path[at] != '\0' && (is_quoted || path[at] != ']'); at++) {
        if (path[at] == '\\' && path[at + 1] != '\0') {
            at++;
        } else if (path[at] == '"') {
            is_quoted = !is_quoted;
        }
    }
    return at + (path[at] == ']');
}

size_t tw_path_parent_length(const char *path) {
    size_t start = 0;
    for (size_t end = tw_end_of_step(path, 0); path[end] != '\0'; end = tw_end_of_step(path, end)) {
        start = end;
    }
    return start;
}

bool tw_path_is_inside(const char *path, const char *outer) {
    size_t length = strlen(outer);
    if (length == 0) {
        return path[0] != '\0';
    }
    return strncmp(path, outer, length) == 0 && (path[length] == '.' || path[length] == '[');
}

void tw_path_cut(tw_buffer *path, size_t length) {
    if (length < path->size) {
        path->size = length;
        path->bytes[length] = '\0';
    }
}

void tw_path_set(tw_buffer *path, const char *text) {
    tw_buffer_clear(path);
    tw_buffer_append(path, text, strlen(text));
}

/* A path may leave out a cell's chunk, but the tree has a row for it. */
static void add_chunk(const tw_sim *sim, const tw_node *cell, tw_buffer *path) {
    size_t length = path->size;
    tw_node chunk;
    bool exists = tw_buffer_print(path, "[chunk %d,%d]", (int)cell->x, (int)cell->y) &&
                  tw_node_find(sim, tw_buffer_text(path), &chunk, NULL);
    tw_path_cut(path, length);
    if (exists) {
        tw_path_add_step(path, &chunk);
    }
}

bool tw_path_respell(const tw_sim *sim, const char *typed, tw_buffer *path) {
    tw_node node = {0};
    tw_buffer_clear(path);
    for (size_t start = 0, end = 0; typed[start] != '\0'; start = end) {
        size_t length = path->size;
        bool was_in_grid = node.grid != NULL;
        end = tw_end_of_step(typed, start);
        if (!tw_buffer_append(path, typed + start, end - start) ||
            !tw_node_find(sim, tw_buffer_text(path), &node, NULL)) {
            return false;
        }
        tw_path_cut(path, length);
        if (node.grid != NULL && node.group == 0 && !was_in_grid) {
            add_chunk(sim, &node, path);
        }
        tw_path_add_step(path, &node);
    }
    return path->size > 0;
}
