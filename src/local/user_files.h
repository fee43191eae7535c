/* Whole files in a game's user folder. `path` is a name inside it, by the rules of names.h. */
#ifndef TW_LOCAL_USER_FILES_H
#define TW_LOCAL_USER_FILES_H

#include "base/buffer.h"

/* Either the old file stays or the new one is whole, whenever the program or the machine stops. */
bool tw_user_file_write(const char *folder, const char *path, const void *bytes, size_t size,
                        tw_error *error);
/* Fills an empty buffer. A file that is not there is no error, and leaves its `bytes` NULL. */
bool tw_user_file_read(const char *folder, const char *path, tw_buffer *contents, tw_error *error);

#endif
