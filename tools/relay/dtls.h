/* The server's end of DTLS 1.2, which seals a browser's packets. It has no socket of its own. */
#ifndef TW_RELAY_DTLS_H
#define TW_RELAY_DTLS_H

#include "certificate.h"
#include "net/door.h"

typedef struct tw_dtls_server tw_dtls_server;
typedef struct tw_dtls tw_dtls;

/* Its cookies are those of `door`. */
tw_dtls_server *tw_dtls_server_create(const tw_certificate *certificate, const tw_door *door,
                                      tw_postbox postbox, tw_error *error);
/* After its connections. */
void tw_dtls_server_destroy(tw_dtls_server *server);

/* Starts a handshake from a hello that has a good cookie. NULL if it fails at once. */
tw_dtls *tw_dtls_accept(tw_dtls_server *server, const tw_address *from, tw_bytes hello, uint64_t now);
/* Tells the other end. */
void tw_dtls_close(tw_dtls *dtls);

/* Its bytes must last until tw_dtls_read has returned zero. */
void tw_dtls_feed(tw_dtls *dtls, tw_bytes datagram, uint64_t now);
/* Returns the size of the next packet that was sealed in it, or zero. */
size_t tw_dtls_read(tw_dtls *dtls, uint8_t bytes[TW_MAX_DATAGRAM]);
void tw_dtls_write(tw_dtls *dtls, tw_bytes packet);
/* During the handshake, repeats what has had no answer. */
void tw_dtls_work(tw_dtls *dtls);

typedef enum tw_dtls_state { TW_DTLS_SHAKING_HANDS, TW_DTLS_OPEN, TW_DTLS_ENDED } tw_dtls_state;

tw_dtls_state tw_dtls_state_of(const tw_dtls *dtls);

#endif
