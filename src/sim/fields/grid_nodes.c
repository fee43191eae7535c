/* The nodes of a grid. Its children are its chunks, `[chunk 32,0]`, and theirs are cells, `[40,7]`. A path
 * may leave the chunk out. */
#include "sim/fields/node_parts.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"
#include "sim/grid/tools.h"

#define CHUNK_WORD "chunk "

static tw_grid_head head_of(const tw_node *grid) {
    tw_grid_head head;
    memcpy(&head, grid->bytes, sizeof head);
    return head;
}

static uint32_t cell_size_of(const tw_node *grid) {
    return grid->type->item->size;
}

uint64_t tw_grid_node_count(const tw_sim *sim, const tw_node *grid) {
    const tw_grid_head head = head_of(grid);
    return (uint64_t)tw_grid_count(sim, &head, cell_size_of(grid));
}

uint64_t tw_grid_node_hash(const tw_sim *sim, const tw_node *grid) {
    const tw_grid_head head = head_of(grid);
    return tw_grid_hash(sim, &head);
}

static tw_node chunk_at(const tw_sim *sim, const tw_node *grid, int32_t x, int32_t y) {
    const tw_grid_head head = head_of(grid);
    tw_node chunk = *grid;
    chunk.group = TW_GROUP_CHUNK;
    chunk.x = tw_chunk_start(x);
    chunk.y = tw_chunk_start(y);
    chunk.bytes = tw_grid_read(sim, &head, cell_size_of(grid), chunk.x, chunk.y);
    chunk.size = TW_CHUNK_CELLS * cell_size_of(grid);
    chunk.grid = grid->bytes;
    tw_node_name(&chunk, "[" CHUNK_WORD "%" PRId32 ",%" PRId32 "]", chunk.x, chunk.y);
    return chunk;
}

bool tw_grid_node_child(const tw_sim *sim, const tw_node *grid, uint64_t position, tw_node *chunk) {
    const tw_grid_head head = head_of(grid);
    int32_t x, y;
    if (position > UINT32_MAX || !tw_grid_nth(sim, &head, cell_size_of(grid), (uint32_t)position, &x, &y)) {
        return false;
    }
    *chunk = chunk_at(sim, grid, x, y);
    return true;
}

static tw_node cell_at(const tw_node *chunk, uint32_t index) {
    const uint32_t size = cell_size_of(chunk);
    tw_node cell = tw_node_within(chunk, chunk->type->item, chunk->bytes + (size_t)index * size, size);
    cell.x += (int32_t)(index % TW_CHUNK_SIDE);
    cell.y += (int32_t)(index / TW_CHUNK_SIDE);
    cell.position = index;
    tw_node_name(&cell, "[%" PRId32 ",%" PRId32 "]", cell.x, cell.y);
    return cell;
}

bool tw_chunk_node_child(const tw_node *chunk, uint64_t position, tw_node *cell) {
    const uint32_t size = cell_size_of(chunk);
    if (position >= TW_CHUNK_CELLS || memcmp(chunk->bytes + position * size, tw_grid_blank(), size) == 0) {
        return false;
    }
    *cell = cell_at(chunk, (uint32_t)position);
    return true;
}

static bool read_coordinate(const char **text, char ending, int32_t *coordinate) {
    char *end;
    errno = 0;
    const long long value = strtoll(*text, &end, 10);
    const bool is_read = end != *text && errno == 0 && value >= INT32_MIN && value <= INT32_MAX;
    end += strspn(end, " ");
    *coordinate = is_read ? (int32_t)value : 0;
    *text = end + (*end != '\0');
    return is_read && *end == ending;
}

static bool find_position(const tw_sim *sim, const tw_node *grid, tw_node *chunk) {
    const tw_grid_head head = head_of(grid);
    chunk->position = 0;
    for (tw_chunk_cursor at = {0}; tw_grid_next(sim, &head, cell_size_of(grid), &at); chunk->position++) {
        if (at.x == chunk->x && at.y == chunk->y) {
            return true;
        }
    }
    return false;
}

bool tw_grid_node_find(const tw_sim *sim, const tw_node *parent, const char *key, tw_node *child) {
    const bool names_chunk = tw_text_starts(key, CHUNK_WORD);
    key += names_chunk ? strlen(CHUNK_WORD) : 0;
    int32_t x, y;
    if (!read_coordinate(&key, ',', &x) || !read_coordinate(&key, '\0', &y)) {
        return false;
    }
    tw_node chunk = parent->group == TW_GROUP_CHUNK ? *parent : chunk_at(sim, parent, x, y);
    if (names_chunk && (parent->group == TW_GROUP_CHUNK || !find_position(sim, parent, &chunk))) {
        return false;
    }
    *child = names_chunk ? chunk : cell_at(&chunk, tw_grid_index((uint32_t)x, (uint32_t)y, TW_CHUNK_SHIFT));
    return chunk.x == tw_chunk_start(x) && chunk.y == tw_chunk_start(y);
}
