/* HMAC-SHA-1, which STUN demands. It guards nothing here, since the password is public. OpenSSL's would
 * allocate for a stranger's packet. */
#ifndef TW_RELAY_SHA1_H
#define TW_RELAY_SHA1_H

#include <tickwell/asset.h>

enum { TW_SHA1_SIZE = 20 };

/* Of two pieces end to end. The password has at most 64 bytes. */
void tw_hmac_sha1(const char *password, tw_bytes first, tw_bytes second, uint8_t code[TW_SHA1_SIZE]);

#endif
