/* A shader's file in the asset store, which loads it afresh when it is saved. */
#ifndef TW_RENDER_SHADER_FILE_H
#define TW_RENDER_SHADER_FILE_H

#include "assets/cache.h"

typedef struct tw_shader_file {
    tw_content content;
    /* Plain ASCII with the file's own lines, but with blanks for comments, #version and `precision`. */
    tw_buffer code;
    uint64_t hash; /* Of the file, and never zero. */
} tw_shader_file;

extern const tw_kind tw_shader_kind;

/* The line on which the code first has the identifier that `name` starts with, or zero. */
int tw_shader_file_find(const tw_shader_file *file, const char *name);

/* Whether a `uniform` statement has that name, or the struct that it is a member of. */
bool tw_shader_file_declares(const tw_shader_file *file, const char *name);

/* Words the first error in a driver's log as "path:line: cause". The file followed `lines_before` others. */
void tw_shader_explain(const char *log, const char *path, int lines_before, tw_error *error);

#endif
