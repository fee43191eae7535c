/* OpenSSL, for certificate.c, dtls.c and hmac.c. */
#ifndef TW_RELAY_TLS_LIBRARY_H
#define TW_RELAY_TLS_LIBRARY_H

#include <openssl/err.h>
#include <openssl/hmac.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include "certificate.h"

struct tw_certificate {
    X509 *x509;
    EVP_PKEY *key;
};

static inline bool tw_fail_in_openssl(tw_error *error, const char *job) {
    const char *reason = ERR_reason_error_string(ERR_get_error());
    ERR_clear_error();
    return tw_fail(error, "OpenSSL can't %s: %s", job, reason != NULL ? reason : "it gives no reason");
}

#endif
