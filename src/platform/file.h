/* Whole files, on top of os.h. */
#ifndef TW_PLATFORM_FILE_H
#define TW_PLATFORM_FILE_H

#include "base/buffer.h"

/* Fills an empty buffer, or leaves it empty. Fails for a file of more than `limit` bytes. Reads pipes too. */
bool tw_file_read(const char *path, size_t limit, tw_buffer *contents, tw_error *error);
bool tw_file_write(const char *path, const void *bytes, size_t size, tw_error *error);

#endif
