#include "certificate.h"

#include <tickwell/memory.h>

#include "tls_library.h"

static bool sign(X509 *x509, EVP_PKEY *key) {
    uint64_t serial;
    tw_crypto_random(&serial, sizeof serial);
    X509_NAME *name = X509_get_subject_name(x509);
    /* Shipped games hold its fingerprint, so it can never be renewed. RFC 5280 has that date for no end. */
    return X509_set_version(x509, X509_VERSION_3) &&
           ASN1_INTEGER_set_uint64(X509_get_serialNumber(x509), serial >> 1 | 1) &&
           ASN1_TIME_set_string_X509(X509_getm_notBefore(x509), "20000101000000Z") &&
           ASN1_TIME_set_string_X509(X509_getm_notAfter(x509), "99991231235959Z") &&
           X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"tickwell", -1, -1, 0) &&
           X509_set_issuer_name(x509, name) && X509_set_pubkey(x509, key) &&
           X509_sign(x509, key, EVP_sha256()) > 0;
}

bool tw_certificate_make(tw_buffer *text, tw_error *error) {
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    X509 *x509 = X509_new();
    BIO *pem = BIO_new(BIO_s_secmem());
    bool made = key != NULL && x509 != NULL && pem != NULL && sign(x509, key) &&
                PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL) &&
                PEM_write_bio_X509(pem, x509);
    if (made) {
        char *bytes = NULL;
        const long size = BIO_get_mem_data(pem, &bytes);
        made = tw_buffer_append(text, bytes, (size_t)size);
    }
    BIO_free(pem);
    X509_free(x509);
    EVP_PKEY_free(key);
    return made || tw_fail_in_openssl(error, "make a certificate");
}

static bool is_sound(const tw_certificate *certificate) {
    if (certificate->key == NULL || certificate->x509 == NULL) {
        return false;
    }
    EVP_PKEY_CTX *check = EVP_PKEY_CTX_new(certificate->key, NULL);
    const bool is_pair = check != NULL && EVP_PKEY_pairwise_check(check) == 1;
    EVP_PKEY_CTX_free(check);
    return is_pair && X509_check_private_key(certificate->x509, certificate->key) == 1;
}

tw_certificate *tw_certificate_read(const char *text) {
    tw_certificate *certificate = tw_alloc(sizeof *certificate);
    BIO *pem = BIO_new_mem_buf(text, -1);
    if (certificate != NULL && pem != NULL) {
        /* Without a password of ours, OpenSSL would ask at the terminal for one. */
        certificate->key = PEM_read_bio_PrivateKey(pem, NULL, NULL, (char[]){""});
        certificate->x509 = PEM_read_bio_X509(pem, NULL, NULL, (char[]){""});
    }
    BIO_free(pem);
    if (certificate != NULL && !is_sound(certificate)) {
        tw_certificate_destroy(certificate);
        certificate = NULL;
    }
    ERR_clear_error();
    return certificate;
}

void tw_certificate_destroy(tw_certificate *certificate) {
    if (certificate != NULL) {
        X509_free(certificate->x509);
        EVP_PKEY_free(certificate->key);
        tw_free(certificate, sizeof *certificate);
    }
}

tw_key tw_certificate_fingerprint(const tw_certificate *certificate) {
    tw_key fingerprint = {{0}};
    X509_digest(certificate->x509, EVP_sha256(), fingerprint.bytes, NULL);
    return fingerprint;
}
