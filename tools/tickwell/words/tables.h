/* Which of a game's tables gets which of its words. */
#ifndef TW_TOOLS_WORDS_TABLES_H
#define TW_TOOLS_WORDS_TABLES_H

#include "write.h"

typedef struct tw_words_request {
    const char *folder, *assets;
    const char *template_path;     /* Unless NULL, only that is written. */
    tw_tag_list columns, po_files; /* To add. */
} tw_words_request;

/* Says what it writes. */
bool tw_write_words(const tw_words_request *request, const tw_words *words, tw_error *error);

#endif
