/* A slot's file: a head that says whose it is, and then an image, compressed. docs/slots.md has the format.
 * Whatever reads one trusts nothing in it. Its errors name neither the slot nor the file. */
#ifndef TW_SIM_SLOTS_FILE_H
#define TW_SIM_SLOTS_FILE_H

#include <tickwell/slot.h>

#include "base/seal.h"
#include "sim/carry/image.h"

#define TW_SLOT_FORMAT 1
#define TW_SLOT_LETTER 'L'
#define TW_SLOT_IS_DAMAGED "it is damaged"
#define TW_SLOT_IS_MISSING "there is no such saved game"
#define TW_SLOT_IS_NEWER "it is from a newer version of the game"
#define TW_SLOT_NEEDS_MEMORY "there is not enough memory"

enum {
    TW_MAX_SLOT_CONTENTS = 1 << 29, /* Before they are compressed. */
    TW_SLOT_LISTING_BYTES = sizeof(tw_seal) + 1 + TW_MAX_SLOT_NAME
};

/* Zeroes fill the rest. */
typedef struct tw_slot_name_text {
    char text[TW_MAX_SLOT_NAME + 1];
} tw_slot_name_text;

/* What every format starts with. Recordings hold these. */
typedef struct tw_listed_slot {
    tw_slot_name_text name;
    uint32_t format, save_version;
} tw_listed_slot;

typedef struct tw_slot_head {
    tw_listed_slot listed;
    tw_slot_name_text identity, title; /* Of the game. */
    uint32_t contents_size;
    tw_bytes packed;
} tw_slot_head;

bool tw_is_slot_name(const char *name);
/* As many of its characters as fit. */
tw_slot_name_text tw_slot_name_from(const char *text);
bool tw_slot_is_newer(const tw_listed_slot *slot, const tw_game *game);

/* Fills an empty buffer, which must be freed even if this fails. */
bool tw_slot_file_make(const tw_game *game, const char *name, const tw_image *image, tw_buffer *file,
                       tw_error *error);

/* None of these looks at the checksum. The first needs only the file's first TW_SLOT_LISTING_BYTES. */
bool tw_slot_file_listing(tw_bytes file, tw_listed_slot *slot);
bool tw_slot_file_head(tw_bytes file, tw_slot_head *head, tw_error *error);
/* Fills an empty image, which must be freed even if this fails. */
bool tw_slot_file_image(const tw_slot_head *head, tw_image *image, tw_error *error);

/* The contents alone, not compressed. The image that is read points into them. */
bool tw_slot_contents_write(const tw_image *image, tw_buffer *contents, tw_error *error);
bool tw_slot_contents_read(tw_bytes contents, tw_image *image, tw_error *error);

/* Deflate, which lies above this layer. local/slots.c defines these, and calling them is what links that. */
bool tw_slot_pack(tw_bytes contents, tw_buffer *file);
bool tw_slot_unpack(const tw_slot_head *head, tw_image *image, tw_bytes *contents, tw_error *error);

#endif
