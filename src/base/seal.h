/* How the player's saves and slots start. The magic and the checksum of all that follows stand first in every
 * format, so that a newer file can be told from a damaged one. Numbers are little-endian, like every target.
 */
#ifndef TW_BASE_SEAL_H
#define TW_BASE_SEAL_H

#include <stddef.h>
#include <string.h>

#include <tickwell/asset.h>

#include "base/hash.h"

typedef struct tw_seal {
    uint8_t magic[8];
    uint64_t checksum;
    uint32_t format, save_version;
} tw_seal;

/* `letter` tells the kinds of file apart. */
static inline tw_seal tw_seal_for(char letter, uint32_t format, uint32_t save_version) {
    return (tw_seal){{0x89, 'T', 'W', (uint8_t)letter, '\r', '\n', 0x1A, '\n'}, 0, format, save_version};
}

static inline uint64_t tw_seal_checksum(tw_bytes file) {
    return tw_hash(file.bytes + offsetof(tw_seal, format), file.size - offsetof(tw_seal, format), 0);
}

/* Fills in the checksum of a file that starts with a seal. */
static inline void tw_seal_close(uint8_t *file, size_t size) {
    const uint64_t checksum = tw_seal_checksum((tw_bytes){file, size});
    memcpy(file + offsetof(tw_seal, checksum), &checksum, sizeof checksum);
}

/* False unless the file starts with a seal of that kind. The checksum is not looked at. */
static inline bool tw_seal_read(tw_bytes file, char letter, tw_seal *seal) {
    const tw_seal model = tw_seal_for(letter, 0, 0);
    if (file.size < sizeof *seal) {
        return false;
    }
    memcpy(seal, file.bytes, sizeof *seal);
    return memcmp(seal->magic, model.magic, sizeof model.magic) == 0;
}

static inline bool tw_seal_holds(tw_bytes file, char letter, tw_seal *seal) {
    return tw_seal_read(file, letter, seal) && seal->checksum == tw_seal_checksum(file);
}

#endif
