/* What the relay reads from strangers before any library does. */
#include <stdlib.h>

#include "client_hello.h"
#include "formats/deflate.h"
#include "parsers.h"
#include "scrape_request.h"
#include "stun.h"

static bool sign_with_zeroes(const char *password, tw_bytes message, uint8_t code[TW_STUN_CODE_SIZE]) {
    (void)password, (void)message;
    memset(code, 0, TW_STUN_CODE_SIZE);
    return true;
}

static bool answers_check(tw_bytes request) {
    tw_writer answer;
    const bool answers =
        tw_stun_answer(request, &(tw_address){{0x20, 0x01, 0x0D, 0xB8}, 9}, sign_with_zeroes, &answer);
    if (answers && answer.size > request.size) {
        abort();
    }
    return answers;
}

static void put_number(uint8_t *bytes, uint32_t value, int size) {
    for (int i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> (8 * (size - 1 - i)));
    }
}

/* A changed check would never get past its length, signature and checksum, so it is also tried with new ones.
 */
bool parse_stun(const uint8_t *bytes, size_t size, tw_error *error) {
    enum { HEAD = 20, SIGNATURE = 4 + TW_STUN_CODE_SIZE, CHECKSUM = 8 };
    uint8_t mended[TW_MAX_DATAGRAM];
    bool answers = answers_check((tw_bytes){bytes, size});
    if (size >= HEAD + SIGNATURE + CHECKSUM && size <= sizeof mended) {
        memcpy(mended, bytes, size);
        memset(mended + size - TW_STUN_CODE_SIZE - CHECKSUM, 0, TW_STUN_CODE_SIZE);
        put_number(mended + 2, (uint32_t)size - HEAD, 2);
        put_number(mended + size - 4, tw_crc32(mended, size - CHECKSUM) ^ 0x5354554E, 4);
        answers = answers_check((tw_bytes){mended, size}) || answers;
    }
    return answers || tw_fail(error, PARSED_FILE ": it is no check");
}

bool parse_client_hello(const uint8_t *bytes, size_t size, tw_error *error) {
    tw_client_hello hello;
    if (!tw_client_hello_read((tw_bytes){bytes, size}, &hello)) {
        return tw_fail(error, PARSED_FILE ": it is no hello");
    }
    uint8_t cookie[UINT8_MAX] = {0};
    memcpy(cookie, hello.cookie.bytes, hello.cookie.size);
    tw_writer request;
    tw_client_hello_ask_again(&hello, cookie, &request);
    if (request.size > size) {
        abort();
    }
    return true;
}

bool parse_scrape_request(const uint8_t *bytes, size_t size, tw_error *error) {
    const tw_scrape_status status = tw_scrape_request_read((tw_bytes){bytes, size});
    return status == TW_SCRAPE_OK || tw_fail(error, PARSED_FILE ": its status is %d", (int)status);
}
