/* Failure, memory and files. */
#include "formats/tmx_reader.h"

#include <stdarg.h>
#include <stdio.h>

#include <tickwell/memory.h>

enum { BLOCK_SIZE = 1 << 16, BLOCK_HEADER = 48 };

typedef struct tw_map_block {
    struct tw_map_block *next;
    tw_arena arena;
} tw_map_block;

_Static_assert(sizeof(tw_map_block) <= BLOCK_HEADER, "a block's arena follows its header");

bool tw_tmx_fail(tw_tmx *tmx, tw_node at, const char *format, ...) {
    if (tmx->failed) {
        return false;
    }
    tw_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    tmx->failed = true;
    return tw_fail(tmx->error, "%s:%d: %s", tmx->file, at->line, cause.message);
}

void *tw_tmx_take(tw_tmx *tmx, tw_node at, size_t count, size_t size) {
    tw_map_data *data = tmx->data;
    if (data->bytes > TW_TMX_MAX_BYTES || count > (TW_TMX_MAX_BYTES - data->bytes) / size) {
        tw_tmx_fail(tmx, at, "the map needs more than the limit of 1 GiB of memory");
    }
    if (tmx->failed) {
        return NULL;
    }
    const size_t bytes = count > 0 ? count * size : 1;
    void *piece = data->blocks != NULL ? tw_arena_take(&data->blocks->arena, bytes) : NULL;
    if (piece != NULL) {
        return piece;
    }
    const size_t room = bytes > BLOCK_SIZE ? bytes : BLOCK_SIZE;
    tw_map_block *block = tw_alloc(BLOCK_HEADER + room);
    if (block == NULL) {
        tw_tmx_fail(tmx, at, "not enough memory for the map");
        return NULL;
    }
    *block = (tw_map_block){data->blocks, {(uint8_t *)block + BLOCK_HEADER, room, bytes}};
    data->blocks = block;
    data->bytes += room;
    return block->arena.block;
}

void tw_tmx_destroy(tw_map_data *data) {
    for (tw_map_block *block = data != NULL ? data->blocks : NULL, *next; block != NULL; block = next) {
        next = block->next;
        tw_free(block, BLOCK_HEADER + block->arena.size);
    }
    tw_free(data, sizeof *data);
}

bool tw_tmx_list(tw_tmx *tmx, tw_node at, tw_buffer *list, const void *item, const char *what) {
    if (list->size == TW_TMX_MAX_FILES * sizeof item) {
        return tw_tmx_fail(tmx, at, "there are more than the limit of %d %s", TW_TMX_MAX_FILES, what);
    }
    return tw_buffer_append(list, (const void *)&item, sizeof item) ||
           tw_tmx_fail(tmx, at, "not enough memory");
}

tw_node tw_tmx_find(tw_node node, const char *name) {
    while (node != NULL && !tw_tmx_is(node, name)) {
        node = node->next;
    }
    return node;
}

int tw_tmx_count(tw_node parent, const char *name) {
    int count = 0;
    TW_EACH_CHILD (child, parent, name) {
        count++;
    }
    return count;
}

bool tw_tmx_parse(tw_tmx *tmx, const char *path, tw_bytes file, const char *root, tw_xml *xml) {
    tmx->file = path;
    if (file.size == 0 || file.bytes[0] == '{') {
        tmx->failed = true;
        return tw_fail(tmx->error, "%s:1: %s", path,
                       file.size == 0 ? "the file is empty" : "this is JSON; save it from Tiled as XML");
    }
    if (!tw_xml_parse(xml, path, file.bytes, file.size, tmx->error)) {
        tmx->failed = true;
        return false;
    }
    return tw_tmx_is(xml->root, root) ||
           tw_tmx_fail(tmx, xml->root, "this is not a Tiled %s: it starts with <%s>", root, xml->root->name);
}

bool tw_tmx_open(tw_tmx *tmx, tw_node at, const char *path, const char *root, tw_xml *xml) {
    if (tmx->failed) {
        return false;
    }
    tw_buffer file = {0};
    tw_error cause;
    if (!tmx->files.read(tmx->files.user, path, &file, &cause)) {
        tw_tmx_fail(tmx, at, "%s %s", root, cause.message);
    } else if (file.size > TW_TMX_MAX_OPENED_BYTES - tmx->bytes_opened) {
        tw_tmx_fail(tmx, at, "the tilesets and templates are larger than the limit of 64 MiB in all");
    }
    tmx->bytes_opened += file.size;
    const bool opened = !tmx->failed && tw_tmx_parse(tmx, path, (tw_bytes){file.bytes, file.size}, root, xml);
    tw_buffer_free(&file);
    return opened;
}
