#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 1 << 16 };

typedef struct Block {
    struct Block *next;
    uint64_t room[];
} Block;

typedef struct Entry {
    uint64_t key;
    void *value;
} Entry;

static void *require(void *memory) {
    if (memory == NULL) {
        fputs("tickwell-fields: there is not enough memory\n", stderr);
        exit(1);
    }
    return memory;
}

void *resize_memory(void *memory, size_t size) {
    return require(realloc(memory, size));
}

void *arena_take(Arena *arena, size_t size) {
    size = (size + sizeof(uint64_t)) / sizeof(uint64_t) * sizeof(uint64_t);
    if (size > arena->left) {
        arena->left = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        Block *block = require(calloc(1, sizeof(Block) + arena->left));
        block->next = arena->blocks;
        arena->blocks = block;
    }
    arena->left -= size;
    return (char *)arena->blocks->room + arena->left;
}

char *arena_copy(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_take(arena, length + 1), text, length);
}

static size_t measure(const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    const int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    return length > 0 ? (size_t)length : 0;
}

char *arena_print(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = measure(format, arguments) + 1;
    char *text = arena_take(arena, size);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena) {
    while (arena->blocks != NULL) {
        Block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    arena->left = 0;
}

static Entry *find_entry(const Map *map, uint64_t key) {
    size_t at = (size_t)key & (map->capacity - 1);
    while (map->entries[at].value != NULL && map->entries[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->entries[at];
}

void *map_get(const Map *map, uint64_t key) {
    return map->count > 0 ? find_entry(map, key)->value : NULL;
}

void map_set(Map *map, uint64_t key, void *value) {
    if (2 * map->count >= map->capacity) {
        Map larger = {NULL, map->count, map->capacity > 0 ? 4 * map->capacity : 1024};
        larger.entries = require(calloc(larger.capacity, sizeof(Entry)));
        for (size_t i = 0; i < map->capacity; i++) {
            if (map->entries[i].value != NULL) {
                *find_entry(&larger, map->entries[i].key) = map->entries[i];
            }
        }
        free(map->entries);
        *map = larger;
    }
    Entry *entry = find_entry(map, key);
    map->count += entry->value == NULL;
    *entry = (Entry){key, value};
}

void map_free(Map *map) {
    free(map->entries);
    *map = (Map){0};
}

static char *make_room(Text *text, size_t size) {
    if (text->size + size >= text->capacity) {
        text->capacity = 2 * (text->size + size) + 64;
        text->bytes = resize_memory(text->bytes, text->capacity);
    }
    text->size += size;
    text->bytes[text->size] = '\0';
    return text->bytes + text->size - size;
}

void text_append(Text *text, const char *bytes, size_t size) {
    memcpy(make_room(text, size), bytes, size);
}

void text_add(Text *text, const char *string) {
    text_append(text, string, strlen(string));
}

void text_print(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = measure(format, arguments);
    vsnprintf(make_room(text, size), size + 1, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text) {
    return text->size > 0 ? text->bytes : "";
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ (hash >> 31)) * UINT64_C(0x9E3779B97F4A7C15) + value + 1;
    hash = (hash ^ (hash >> 29)) * UINT64_C(0xBF58476D1CE4E5B9);
    return hash ^ (hash >> 32);
}

uint64_t hash_bytes(const char *bytes, size_t size) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001B3);
    }
    return mix(hash, size);
}

uint64_t hash_string(const char *string) {
    return hash_bytes(string, strlen(string));
}
