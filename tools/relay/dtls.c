#include "dtls.h"

#include <tickwell/memory.h>

#include "tls_library.h"

/* With its headers, this fits the least that IPv6 promises to carry. */
enum { MTU = 1232 };
/* OpenSSL keeps the pieces of a handshake, so these bound what one can cost. */
enum { LONGEST_HANDSHAKE_MESSAGE = 8 << 10, MOST_HANDSHAKE_DATAGRAMS = 64 };
enum { FIRST_REPEAT_MICROSECONDS = 400000 };

struct tw_dtls {
    tw_dtls_server *server;
    SSL *ssl;
    tw_address address;
    tw_bytes unread;
    uint64_t now;
    int handshake_datagrams;
    bool has_ended;
};

struct tw_dtls_server {
    const tw_door *door;
    tw_postbox postbox;
    SSL_CTX *context;
    BIO_METHOD *method;
    BIO_ADDR *unused_address;
};

static int read_datagram(BIO *bio, char *bytes, int capacity) {
    tw_dtls *dtls = BIO_get_data(bio);
    const tw_bytes datagram = dtls->unread;
    dtls->unread = (tw_bytes){0};
    BIO_clear_retry_flags(bio);
    if (datagram.size == 0 || datagram.size > (size_t)capacity) {
        BIO_set_retry_read(bio);
        return -1;
    }
    memcpy(bytes, datagram.bytes, datagram.size);
    return (int)datagram.size;
}

static int write_datagram(BIO *bio, const char *bytes, int size) {
    const tw_dtls *dtls = BIO_get_data(bio);
    const tw_postbox postbox = dtls->server->postbox;
    if (size <= TW_MAX_DATAGRAM) {
        postbox.send(postbox.user, &dtls->address, (tw_bytes){(const uint8_t *)bytes, (size_t)size});
    }
    return size;
}

static long control(BIO *bio, int command, long number, void *pointer) {
    (void)bio;
    (void)number;
    (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static int make_cookie(SSL *ssl, uint8_t *cookie, unsigned *size) {
    const tw_dtls *dtls = SSL_get_app_data(ssl);
    tw_door_make_cookie(dtls->server->door, &dtls->address, dtls->now, cookie);
    *size = TW_COOKIE_SIZE;
    return 1;
}

static int takes_cookie(SSL *ssl, const uint8_t *cookie, unsigned size) {
    const tw_dtls *dtls = SSL_get_app_data(ssl);
    return size == TW_COOKIE_SIZE &&
           tw_door_takes_cookie(dtls->server->door, &dtls->address, dtls->now, cookie);
}

/* OpenSSL would start at a second, and a game gives up after eight. */
static unsigned next_repeat(SSL *ssl, unsigned last) {
    (void)ssl;
    return last == 0 ? FIRST_REPEAT_MICROSECONDS : last + last / 2;
}

static void destroy(tw_dtls *dtls) {
    if (dtls != NULL) {
        SSL_free(dtls->ssl);
        tw_free(dtls, sizeof *dtls);
    }
}

static tw_dtls *create(tw_dtls_server *server) {
    tw_dtls *dtls = tw_alloc(sizeof *dtls);
    if (dtls == NULL) {
        return NULL;
    }
    *dtls = (tw_dtls){server, SSL_new(server->context)};
    BIO *bio = dtls->ssl != NULL && SSL_set_app_data(dtls->ssl, dtls) ? BIO_new(server->method) : NULL;
    if (bio == NULL) {
        destroy(dtls);
        return NULL;
    }
    BIO_set_data(bio, dtls);
    BIO_set_init(bio, 1);
    SSL_set_bio(dtls->ssl, bio, bio);
    SSL_set_accept_state(dtls->ssl);
    return dtls;
}

static bool configure(SSL_CTX *context, const tw_certificate *certificate) {
    SSL_CTX_set_options(context, SSL_OP_NO_QUERY_MTU | SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_max_cert_list(context, LONGEST_HANDSHAKE_MESSAGE);
    SSL_CTX_set_cookie_generate_cb(context, make_cookie);
    SSL_CTX_set_cookie_verify_cb(context, takes_cookie);
    return SSL_CTX_set_min_proto_version(context, DTLS1_2_VERSION) &&
           SSL_CTX_set_max_send_fragment(context, TW_MAX_DATAGRAM) &&
           SSL_CTX_set_cipher_list(context, "ECDHE-ECDSA-AES128-GCM-SHA256:ECDHE-ECDSA-CHACHA20-POLY1305") &&
           SSL_CTX_set1_groups_list(context, "X25519:P-256") &&
           SSL_CTX_use_certificate(context, certificate->x509) &&
           SSL_CTX_use_PrivateKey(context, certificate->key);
}

tw_dtls_server *tw_dtls_server_create(const tw_certificate *certificate, const tw_door *door,
                                      tw_postbox postbox, tw_error *error) {
    tw_dtls_server *server = tw_alloc(sizeof *server);
    if (server != NULL) {
        *server = (tw_dtls_server){door, postbox, SSL_CTX_new(DTLS_server_method()),
                                   BIO_meth_new(BIO_TYPE_SOURCE_SINK, "datagrams"), BIO_ADDR_new()};
    }
    if (server == NULL || server->context == NULL || server->method == NULL ||
        server->unused_address == NULL || !configure(server->context, certificate) ||
        !BIO_meth_set_read(server->method, read_datagram) ||
        !BIO_meth_set_write(server->method, write_datagram) || !BIO_meth_set_ctrl(server->method, control)) {
        tw_fail_in_openssl(error, "serve DTLS");
        tw_dtls_server_destroy(server);
        return NULL;
    }
    return server;
}

void tw_dtls_server_destroy(tw_dtls_server *server) {
    if (server != NULL) {
        SSL_CTX_free(server->context);
        BIO_meth_free(server->method);
        BIO_ADDR_free(server->unused_address);
        tw_free(server, sizeof *server);
    }
}

static void note_result(tw_dtls *dtls, int result) {
    if (result <= 0) {
        dtls->has_ended = SSL_get_error(dtls->ssl, result) != SSL_ERROR_WANT_READ;
        ERR_clear_error();
    }
}

tw_dtls *tw_dtls_accept(tw_dtls_server *server, const tw_address *from, tw_bytes hello, uint64_t now) {
    tw_dtls *dtls = create(server);
    if (dtls == NULL) {
        ERR_clear_error();
        return NULL;
    }
    dtls->address = *from;
    tw_dtls_feed(dtls, hello, now);
    /* Nothing else tells OpenSSL that a handshake is past its cookie. */
    if (DTLSv1_listen(dtls->ssl, server->unused_address) != 1) {
        ERR_clear_error();
        destroy(dtls);
        return NULL;
    }
    SSL_set_mtu(dtls->ssl, MTU);
    DTLS_set_timer_cb(dtls->ssl, next_repeat);
    note_result(dtls, SSL_do_handshake(dtls->ssl));
    return dtls;
}

void tw_dtls_close(tw_dtls *dtls) {
    if (dtls != NULL && tw_dtls_state_of(dtls) == TW_DTLS_OPEN) {
        SSL_shutdown(dtls->ssl);
        ERR_clear_error();
    }
    destroy(dtls);
}

void tw_dtls_feed(tw_dtls *dtls, tw_bytes datagram, uint64_t now) {
    dtls->unread = datagram;
    dtls->now = now;
    if (tw_dtls_state_of(dtls) == TW_DTLS_SHAKING_HANDS) {
        dtls->has_ended = ++dtls->handshake_datagrams > MOST_HANDSHAKE_DATAGRAMS;
    }
}

size_t tw_dtls_read(tw_dtls *dtls, uint8_t bytes[TW_MAX_DATAGRAM]) {
    if (dtls->has_ended) {
        return 0;
    }
    const int size = SSL_read(dtls->ssl, bytes, TW_MAX_DATAGRAM);
    note_result(dtls, size);
    return size > 0 ? (size_t)size : 0;
}

void tw_dtls_write(tw_dtls *dtls, tw_bytes packet) {
    if (tw_dtls_state_of(dtls) == TW_DTLS_OPEN && packet.size <= TW_MAX_DATAGRAM) {
        note_result(dtls, SSL_write(dtls->ssl, packet.bytes, (int)packet.size));
    }
}

void tw_dtls_work(tw_dtls *dtls) {
    if (tw_dtls_state_of(dtls) == TW_DTLS_SHAKING_HANDS && DTLSv1_handle_timeout(dtls->ssl) < 0) {
        dtls->has_ended = true;
        ERR_clear_error();
    }
}

tw_dtls_state tw_dtls_state_of(const tw_dtls *dtls) {
    return dtls->has_ended                   ? TW_DTLS_ENDED
           : SSL_is_init_finished(dtls->ssl) ? TW_DTLS_OPEN
                                             : TW_DTLS_SHAKING_HANDS;
}
