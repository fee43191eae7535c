/* Memory, maps and text for tickwell-fields. It uses nothing of the engine, whose own build runs it, and a
 * cross build can then compile it for the host with one command. Short of memory, it exits with a message. */
#ifndef TW_FIELDS_SUPPORT_H
#define TW_FIELDS_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <tickwell/internal/compiler.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

void *resize_memory(void *memory, size_t size);

/* Zeroed, each of these three is empty. */
typedef struct Arena {
    struct Block *blocks;
    size_t left;
} Arena;

/* Its keys are hashes, of which two are taken never to be equal by chance. */
typedef struct Map {
    struct Entry *entries;
    size_t count, capacity;
} Map;

typedef struct Text {
    char *bytes;
    size_t size, capacity;
} Text;

/* Zeroed. */
void *arena_take(Arena *arena, size_t size);
#define NEW(arena, Type) ((Type *)arena_take((arena), sizeof(Type)))
char *arena_copy(Arena *arena, const char *text, size_t length);
char *arena_print(Arena *arena, const char *format, ...) TW_PRINTF(2, 3);
void arena_free(Arena *arena);

void *map_get(const Map *map, uint64_t key);
void map_set(Map *map, uint64_t key, void *value);
void map_free(Map *map);

void text_append(Text *text, const char *bytes, size_t size);
void text_add(Text *text, const char *string);
void text_print(Text *text, const char *format, ...) TW_PRINTF(2, 3);
const char *text_string(const Text *text);
void text_free(Text *text);

uint64_t hash_bytes(const char *bytes, size_t size);
uint64_t hash_string(const char *string);
uint64_t mix(uint64_t hash, uint64_t value);

#endif
