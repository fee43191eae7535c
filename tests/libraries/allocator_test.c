#include "support/support.h"

#include <string.h>

#include "sim/library/allocator.h"

enum { ROOM = 1 << 22, SLOTS = 300 };

static _Alignas(16) union {
    tw_allocator allocator;
    uint8_t bytes[ROOM];
} heap;
static uint32_t empty_end;

static bool fits(uint32_t end) {
    return end <= ROOM;
}

static int open_dirty_heap(void **unused) {
    (void)unused;
    memset(&heap, 0xAB, sizeof heap);
    heap.allocator = (tw_allocator){0};
    tw_allocator_open(&heap.allocator, sizeof heap.allocator);
    empty_end = heap.allocator.end;
    return 0;
}

static uint8_t *take(size_t size) {
    return tw_allocator_take(&heap.allocator, size, fits);
}

static uint8_t *resize(void *memory, size_t size) {
    return tw_allocator_resize(&heap.allocator, memory, size, fits);
}

static void release(void *memory) {
    tw_allocator_release(&heap.allocator, memory);
}

static bool is_all(const uint8_t *bytes, size_t size, int value) {
    return size == 0 || (bytes[0] == value && memcmp(bytes, bytes + 1, size - 1) == 0);
}

TEST(random_use_keeps_every_block_whole_and_wastes_little) {
    uint8_t *blocks[SLOTS] = {0};
    size_t sizes[SLOTS] = {0}, held = 0, most_held = 0, furthest = 0;
    tw_random dice = tw_random_seeded(3);
    for (int step = 0; step < 60000; step++) {
        const int slot = tw_random_int(&dice, 0, SLOTS - 1), mark = slot % 255 + 1;
        const int bits = tw_random_int(&dice, 1, 14);
        const size_t size = (size_t)tw_random_int(&dice, 0, 1 << bits);
        assert_true(is_all(blocks[slot], sizes[slot], mark));
        held -= sizes[slot];
        if (blocks[slot] != NULL && tw_random_chance(&dice, 0.5f)) {
            release(blocks[slot]);
            assert_false(tw_allocator_holds(&heap.allocator, blocks[slot]));
            blocks[slot] = NULL;
            sizes[slot] = 0;
            continue;
        }
        const size_t kept = size < sizes[slot] ? size : sizes[slot];
        uint8_t *block = blocks[slot] = blocks[slot] != NULL ? resize(blocks[slot], size) : take(size);
        assert_true(tw_allocator_holds(&heap.allocator, block) && (uintptr_t)block % 16 == 0);
        assert_true(is_all(block, kept, mark) && is_all(block + kept, size - kept, 0));
        memset(block, mark, size);
        held += sizes[slot] = size;
        most_held = held > most_held ? held : most_held;
        furthest = heap.allocator.end > furthest ? heap.allocator.end : furthest;
    }
    assert_in_range(furthest, most_held, most_held * 3 / 2);
    for (int slot = 0; slot < SLOTS; slot++) {
        if (blocks[slot] != NULL) {
            release(blocks[slot]);
        }
    }
    assert_true(heap.allocator.end == empty_end && heap.allocator.levels_in_use == 0);
}

TEST(a_freed_block_joins_both_of_its_neighbours) {
    uint8_t *first = take(1000), *second = take(1000), *third = take(1000);
    take(1);
    const uint32_t end = heap.allocator.end;
    release(first);
    release(third);
    release(second);
    assert_ptr_equal(take(3000), first);
    assert_int_equal(heap.allocator.end, end);
}

TEST(a_block_grows_where_it_stands_if_there_is_room) {
    uint8_t *first = take(100), *second = take(100), *last = take(100);
    release(second);
    assert_ptr_equal(resize(first, 200), first);
    assert_ptr_equal(resize(last, 100000), last);
}

TEST(a_refusal_changes_nothing) {
    uint8_t *block = memset(take(100), 7, 100);
    const tw_allocator before = heap.allocator;
    const size_t sizes[] = {ROOM, UINT32_MAX - 3, SIZE_MAX};
    for (int i = 0; i < TW_COUNT(sizes); i++) {
        assert_true(take(sizes[i]) == NULL && resize(block, sizes[i]) == NULL);
    }
    assert_memory_equal(&heap.allocator, &before, sizeof before);
    assert_true(is_all(block, 100, 7));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(random_use_keeps_every_block_whole_and_wastes_little, open_dirty_heap),
        cmocka_unit_test_setup(a_freed_block_joins_both_of_its_neighbours, open_dirty_heap),
        cmocka_unit_test_setup(a_block_grows_where_it_stands_if_there_is_room, open_dirty_heap),
        cmocka_unit_test_setup(a_refusal_changes_nothing, open_dirty_heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
