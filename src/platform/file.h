/* Whole files, on top of os.h. */
#ifndef TW_PLATFORM_FILE_H
#define TW_PLATFORM_FILE_H

#include "base/buffer.h"

/* Fills an empty buffer, or leaves it empty. Fails for a file of more than `limit` bytes. Reads pipes too. */
bool tw_file_read(const char *path, size_t limit, tw_buffer *contents, tw_error *error);
bool tw_file_write(const char *path, const void *bytes, size_t size, tw_error *error);
/* Writes beside the file and then takes its place, so that a kill or a full disk leaves the old one whole.
 * Makes the folders above it. */
bool tw_file_replace(const char *path, const void *bytes, size_t size, tw_error *error);
/* The same for the player's data, which is closed to other users. */
bool tw_file_replace_private(const char *path, const void *bytes, size_t size, tw_error *error);

#endif
