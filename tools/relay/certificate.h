/* The certificate that browsers see, with its private key. It is signed by itself: a browser is told its
 * fingerprint, and asks no authority. */
#ifndef TW_RELAY_CERTIFICATE_H
#define TW_RELAY_CERTIFICATE_H

#include "base/buffer.h"
#include "net/crypto.h"

typedef struct tw_certificate tw_certificate;

/* Appends a new key and its certificate, as PEM. */
bool tw_certificate_make(tw_buffer *text, tw_error *error);
/* NULL unless the text has both, and they belong together. */
tw_certificate *tw_certificate_read(const char *text);
void tw_certificate_destroy(tw_certificate *certificate);
/* Its SHA-256. */
tw_key tw_certificate_fingerprint(const tw_certificate *certificate);

#endif
