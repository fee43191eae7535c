/* How a save or a slot is kept on disk. It is three files in one folder: itself, a copy, and the one before.
 * Each has a checksum and is replaced in one step, so whichever is damaged or whenever the writing stops,
 * another holds everything. */
#ifndef TW_LOCAL_SAFE_FILE_H
#define TW_LOCAL_SAFE_FILE_H

#include <tickwell/asset.h>

#include "base/buffer.h"
#include "platform/os.h"

enum { TW_MAX_SAFE_FILE = 1 << 30 };

/* In the order in which they are trusted. */
typedef enum tw_safe_copy { TW_SAFE_CURRENT, TW_SAFE_COPY, TW_SAFE_PREVIOUS, TW_SAFE_COPIES } tw_safe_copy;

typedef struct tw_safe_file {
    const char *folder, *stem, *extension;
    bool (*is_whole)(tw_bytes file);
} tw_safe_file;

typedef struct tw_safe_path {
    char text[TW_MAX_PATH + 96];
} tw_safe_path;

/* What follows the stem in that copy's name. */
const char *tw_safe_suffix(tw_safe_copy copy);
tw_safe_path tw_safe_file_path(const tw_safe_file *file, tw_safe_copy copy);

typedef struct tw_safe_reading {
    tw_buffer bytes;   /* Empty if no copy is whole. */
    tw_safe_copy copy; /* That they are from, or TW_SAFE_COPIES. */
    bool met_damage;
} tw_safe_reading;

/* Fills a zeroed reading from the first copy that is whole. A damaged one is set aside with a warning. False
 * if one can't be opened, which must then not be written over. */
bool tw_safe_file_read(const tw_safe_file *file, tw_safe_reading *reading, tw_error *error);
/* After a kill or damage the file and its copy may differ, and one more fault would then lose something. */
void tw_safe_file_mend(const tw_safe_file *file, const tw_buffer *good);
bool tw_safe_file_write(const tw_safe_file *file, const tw_buffer *bytes, tw_error *error);
bool tw_safe_file_remove(const tw_safe_file *file, tw_error *error);

#endif
