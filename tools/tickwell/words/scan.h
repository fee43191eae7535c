/* Finds keys in source as it was written. */
#ifndef TW_TOOLS_WORDS_SCAN_H
#define TW_TOOLS_WORDS_SCAN_H

#include "upgrade/source.h"
#include "words.h"

/* A macro that stands for a string. */
typedef struct tw_text_macro {
    const char *name, *text, *file;
} tw_text_macro;

typedef struct tw_scan {
    tw_words *words;
    bool is_engines;
    TW_GROWING(tw_text_macro) macros;
    const tw_source *source; /* Its path must last as long as the words. */
    size_t counted;          /* The bytes whose lines have been. */
    int line;
} tw_scan;

/* Call the first for every file, and then the second. */
void tw_scan_macros(tw_scan *scan, const tw_source *source);
void tw_scan_keys(tw_scan *scan, const tw_source *source);

/* If a string starts at that token, returns it and moves past it; otherwise NULL. It may be made of several
 * literals, macros that stand for one, and the three macros of language.h. */
char *tw_scan_string(const tw_scan *scan, int *at);

#endif
