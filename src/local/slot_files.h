/* The slots in a folder. Each is a safe file, whose name is made from the slot's. */
#ifndef TW_LOCAL_SLOT_FILES_H
#define TW_LOCAL_SLOT_FILES_H

#include "local/losses.h"
#include "local/safe_file.h"
#include "sim/slots/shelf.h"

/* Damage, and a file that can't be opened, are warned of and set in `losses`. */
typedef struct tw_slot_folder {
    const char *path;
    const tw_game *game;
    tw_losses *losses;
} tw_slot_folder;

tw_safe_path tw_slot_path(const char *folder, const char *name, tw_safe_copy copy);

/* Adds them to a list, from the first bytes of each. */
void tw_slot_files_list(const tw_slot_folder *folder, tw_buffer *list);
/* Fills an empty buffer. If it fails, the error is the reason for the player, with no path in it, and
 * `is_gone` says whether there is now no such slot. */
bool tw_slot_files_read(const tw_slot_folder *folder, const char *name, tw_buffer *file, bool *is_gone,
                        tw_error *error);
/* Writes it, or with no bytes removes it. A slot from a newer version is left as it is, and sets `is_newer`.
 */
bool tw_slot_files_replace(const tw_slot_folder *folder, const tw_held_slot *slot, bool *is_newer,
                           tw_error *error);

#endif
