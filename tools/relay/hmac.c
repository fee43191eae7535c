#include "hmac.h"

#include "tls_library.h"

bool tw_hmac_sha1(const char *password, tw_bytes message, uint8_t code[TW_STUN_CODE_SIZE]) {
    return HMAC(EVP_sha1(), password, (int)strlen(password), message.bytes, message.size, code, NULL) != NULL;
}
