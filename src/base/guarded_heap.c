#include "base/guarded_heap.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <tickwell/memory.h>

#include "base/log.h"
#include "base/spin_lock.h"

/* Under AddressSanitizer a fence would hide a stray read from it, unless it is poisoned. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define POISON_FENCES
#endif
#endif
#if defined(POISON_FENCES) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

enum { FENCE_SIZE = 32, FENCE_BYTE = 0xFD, BUCKETS = 65521, REMEMBERED_FREES = 256 };

/* Kept apart from its block, so that a stray write can't damage the report. */
typedef struct Record {
    struct Record *next;
    uintptr_t hidden_start; /* Inverted, so that LeakSanitizer does not take it for a reference. */
    uint64_t number;
    size_t size;
    const char *file;
    int line;
} Record;

static struct {
    atomic_flag lock;
    FILE *file;
    uint64_t count;
    uint64_t count_at_start;
    int errors;
    Record *buckets[BUCKETS];
    Record freed[REMEMBERED_FREES]; /* With the place of the release. */
    unsigned freed_count;
} heap = {.lock = ATOMIC_FLAG_INIT};

static uintptr_t hide(const void *block) {
    return ~(uintptr_t)block;
}

static Record **link_to(const void *block) {
    Record **link = &heap.buckets[((uintptr_t)block >> 4) % BUCKETS];
    while (*link != NULL && (*link)->hidden_start != hide(block)) {
        link = &(*link)->next;
    }
    return link;
}

static void note(const char *verb, const Record *record, const char *file, int line) {
    if (heap.file != NULL) {
        fprintf(heap.file, "%s #%" PRIu64 " %zu bytes at %s:%d\n", verb, record->number, record->size, file,
                line);
    }
}

static void report(const char *format, ...) TW_PRINTF(1, 2);

static void report(const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    heap.errors++;
    fprintf(stderr, "memory error: %s\n", message);
    if (heap.file != NULL) {
        fprintf(heap.file, "error: %s\n", message);
        fflush(heap.file);
    }
}

static bool fence_stands(const uint8_t *fence) {
    ASAN_UNPOISON_MEMORY_REGION(fence, FENCE_SIZE);
    return fence[0] == FENCE_BYTE && memcmp(fence, fence + 1, FENCE_SIZE - 1) == 0;
}

static void build_fence(uint8_t *fence) {
    memset(fence, FENCE_BYTE, FENCE_SIZE);
    ASAN_POISON_MEMORY_REGION(fence, FENCE_SIZE);
}

static void check_fence(const uint8_t *fence, const char *side, const Record *record) {
    if (!fence_stands(fence)) {
        report("write %s block #%" PRIu64 " of %zu bytes from %s:%d", side, record->number, record->size,
               record->file, record->line);
    }
}

static void report_stray_free(const void *block, const char *file, int line) {
    for (unsigned age = 1; age <= REMEMBERED_FREES; age++) {
        const Record *old = &heap.freed[(heap.freed_count - age) % REMEMBERED_FREES];
        if (old->hidden_start == hide(block)) {
            report("double free of block #%" PRIu64 " at %s:%d; it was freed at %s:%d", old->number, file,
                   line, old->file, old->line);
            return;
        }
    }
    report("double free, or a pointer that tw_alloc did not give, at %s:%d", file, line);
}

void *tw_guarded_alloc(size_t size, const char *file, int line) {
    uint8_t *outer = size < SIZE_MAX / 2 ? calloc(1, FENCE_SIZE + size + FENCE_SIZE) : NULL;
    Record *record = malloc(sizeof *record);
    if (outer == NULL || record == NULL) {
        free(outer);
        free(record);
        return NULL;
    }
    uint8_t *block = outer + FENCE_SIZE;
    build_fence(outer);
    build_fence(block + size);

    tw_spin_lock(&heap.lock);
    *record = (Record){NULL, hide(block), ++heap.count, size, file, line};
    *link_to(block) = record;
    note("alloc", record, file, line);
    tw_spin_unlock(&heap.lock);
    return block;
}

size_t tw_guarded_free(void *block, size_t size, const char *file, int line) {
    tw_spin_lock(&heap.lock);
    Record **link = link_to(block);
    Record *record = *link;
    if (record == NULL) {
        report_stray_free(block, file, line);
        tw_spin_unlock(&heap.lock);
        return 0;
    }
    *link = record->next;
    note("free", record, file, line);
    if (size != record->size) {
        report("wrong size: block #%" PRIu64 " from %s:%d has %zu bytes, but was freed as %zu at %s:%d",
               record->number, record->file, record->line, record->size, size, file, line);
    }
    uint8_t *outer = (uint8_t *)block - FENCE_SIZE;
    size_t true_size = record->size;
    check_fence(outer, "before", record);
    check_fence((uint8_t *)block + true_size, "after", record);
    heap.freed[heap.freed_count++ % REMEMBERED_FREES] =
        (Record){NULL, hide(block), record->number, true_size, file, line};
    tw_spin_unlock(&heap.lock);

    free(outer);
    free(record);
    return true_size;
}

void tw_memory_log_start(FILE *file) {
    tw_spin_lock(&heap.lock);
    heap.file = file;
    heap.count_at_start = heap.count;
    heap.errors = 0;
    tw_spin_unlock(&heap.lock);
}

int tw_memory_log_stop(void) {
    tw_spin_lock(&heap.lock);
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        for (const Record *record = heap.buckets[bucket]; record != NULL; record = record->next) {
            if (record->number > heap.count_at_start) {
                report("leak of block #%" PRIu64 " of %zu bytes from %s:%d", record->number, record->size,
                       record->file, record->line);
            }
        }
    }
    int errors = heap.errors;
    if (heap.file != NULL) {
        fprintf(heap.file, "peak %zu bytes; %" PRIu64 " allocations; %d errors\n",
                tw_memory_used().peak_bytes, heap.count - heap.count_at_start, errors);
        fflush(heap.file);
    }
    heap.file = NULL;
    tw_spin_unlock(&heap.lock);
    return errors;
}
