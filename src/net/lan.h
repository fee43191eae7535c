/* Finding a room on the local network. A seeker broadcasts a random challenge, and each game that is its own
 * relay answers with its key, vouched for by its room's code. The code itself is never sent in the clear. */
#ifndef TW_NET_LAN_H
#define TW_NET_LAN_H

#include "net/sealed.h"

enum { TW_FIRST_LAN_PORT = 47810, TW_LAN_PORTS = 4, TW_CHALLENGE_SIZE = 16 };
/* A question is padded to the size of its answer. */
enum { TW_LAN_PACKET_SIZE = 1 + TW_KEY_SIZE + TW_TAG_SIZE };

static inline tw_key tw_vouch_for_key(const tw_room_code *code, const uint8_t *challenge,
                                      const uint8_t *key) {
    tw_key secret = {{0}};
    memcpy(secret.bytes, code->text, TW_CODE_LENGTH);
    return tw_authenticate(&secret, (tw_bytes){challenge, TW_CHALLENGE_SIZE}, (tw_bytes){key, TW_KEY_SIZE});
}

#endif
