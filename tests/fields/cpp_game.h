#ifndef TEST_FIELDS_CPP_GAME_H
#define TEST_FIELDS_CPP_GAME_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

typedef struct CppPlace {
    const char *type, *member;
    size_t type_size, offset, size;
} CppPlace;

/* The last has no type. */
extern const CppPlace cpp_places[];

TW_END_DECLS

#endif
