#ifndef TW_RELAY_HMAC_H
#define TW_RELAY_HMAC_H

#include "stun.h"

tw_stun_signer tw_hmac_sha1;

#endif
