/* A player's save on disk, as a safe file. docs/saves.md has the format. */
#ifndef TW_LOCAL_SAVE_FILE_H
#define TW_LOCAL_SAVE_FILE_H

#include "base/buffer.h"

#define TW_SAVE_FORMAT 1

typedef enum tw_save_condition {
    TW_SAVE_MISSING, /* Or it can't be opened. */
    TW_SAVE_WHOLE,
    TW_SAVE_NEWER,
    TW_SAVE_DAMAGED
} tw_save_condition;

/* Whether that is the name of one of the three files. */
bool tw_is_save_file(const char *name);
/* These only look: at one file, and at the latest save in a folder, which is damaged if both its copies are.
 */
tw_save_condition tw_save_file_inspect(const char *path, uint32_t game_version);
tw_save_condition tw_save_inspect(const char *folder, uint32_t game_version);

/* Fills an empty buffer with the game's version as four bytes, then the values; it stays empty if there is
 * no save. A damaged file is set aside with a warning. False if there is a save that this game can't read,
 * such as one from a newer version, which must then not be written over. */
bool tw_save_file_read(const char *folder, uint32_t game_version, uint32_t capacity, tw_buffer *save,
                       tw_error *error);
bool tw_save_file_write(const char *folder, uint32_t game_version, const uint8_t *values, uint32_t size,
                        tw_error *error);
/* Copies the save to a name that `run` makes unique, and gives that path. */
bool tw_save_file_keep(const char *folder, uint32_t run, char *kept, size_t kept_size, tw_error *error);

#endif
