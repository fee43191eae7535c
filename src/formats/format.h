/* Which format a file is in, and whether this program can read it.
 *
 * A program links only the decoders that its description lists, so nothing else may refer to a decoder's
 * symbols. cmake/TickwellFormats.cmake declares the formats. */
#ifndef TW_FORMATS_FORMAT_H
#define TW_FORMATS_FORMAT_H

#include <tickwell/core.h>

/* Each format defines one, named tw_format_NAME. */
typedef struct tw_format {
    const char *name;  /* As given to FORMATS. */
    const void *calls; /* A table of functions, of a type that the format's kind decides. */
} tw_format;

/* The calls of a linked format. If it is not linked: NULL, and an error on `file` that says how to link it.
 */
const void *tw_format_require(const char *format, const char *file, tw_error *error);

typedef enum tw_file_kind { TW_FILE_UNKNOWN, TW_FILE_PICTURE, TW_FILE_SOUND } tw_file_kind;

typedef struct tw_file_type {
    tw_file_kind kind;
    const char *format; /* NULL for a type that is recognised only so that it can be refused by name. */
    const char *title;
    size_t start; /* Where the format's own bytes begin, after any tag put in front of them. */
} tw_file_type;

/* Judges by content, and links no decoder. */
tw_file_type tw_file_identify(const uint8_t *bytes, size_t size);
/* The calls that read a file of `type` as a `kind`, or NULL with an error that says why there are none. */
const void *tw_format_for(tw_file_type type, tw_file_kind kind, const char *file, size_t size,
                          tw_error *error);

/* Puts "name: " before the message, and returns false. Decoders give only the cause. */
bool tw_fail_in(const char *name, tw_error *error);
/* "the file is truncated: it ends in " and `part`. */
bool tw_fail_truncated(tw_error *error, const char *part);

#endif
