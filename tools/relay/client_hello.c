#include "client_hello.h"

enum { HANDSHAKE = 22, CLIENT_HELLO = 1, HELLO_VERIFY_REQUEST = 3, DTLS_MAJOR = 0xFE, DTLS_1_0_MINOR = 0xFF };
enum { RECORD_NUMBER_SIZE = 6, MESSAGE_HEAD_SIZE = 12, VERSION_SIZE = 2, RANDOM_SIZE = 32 };

bool tw_client_hello_read(tw_bytes datagram, tw_client_hello *hello) {
    tw_reader reader = {datagram.bytes, datagram.size, .big_endian = true};
    const int type = tw_read_u8(&reader);
    const int version = tw_read_u16(&reader);
    const int epoch = tw_read_u16(&reader);
    hello->record_number = tw_read_bytes(&reader, RECORD_NUMBER_SIZE);
    tw_reader record = tw_read_part(&reader, tw_read_u16(&reader));

    const int kind = tw_read_u8(&record);
    const uint64_t whole_size = tw_read_number(&record, 3);
    tw_read_u16(&record); /* The message's number. */
    const uint64_t offset = tw_read_number(&record, 3);
    tw_reader piece = tw_read_part(&record, tw_read_number(&record, 3));
    const bool is_first_piece = offset == 0 && piece.size <= whole_size;

    tw_read_bytes(&piece, VERSION_SIZE + RANDOM_SIZE);
    tw_read_bytes(&piece, tw_read_u8(&piece)); /* A session's id. */
    const tw_reader cookie = tw_read_part(&piece, tw_read_u8(&piece));
    hello->cookie = (tw_bytes){cookie.bytes, cookie.size};
    return !cookie.overrun && type == HANDSHAKE && version >> 8 == DTLS_MAJOR && epoch == 0 &&
           kind == CLIENT_HELLO && is_first_piece;
}

void tw_client_hello_ask_again(const tw_client_hello *hello, const uint8_t cookie[TW_COOKIE_SIZE],
                               tw_writer *request) {
    enum { SIZE = VERSION_SIZE + 1 + TW_COOKIE_SIZE };
    /* This one message names version 1.0, whichever is to be agreed. */
    static const uint8_t record_start[] = {HANDSHAKE, DTLS_MAJOR, DTLS_1_0_MINOR, 0, 0};
    static const uint8_t record_size[] = {0, MESSAGE_HEAD_SIZE + SIZE};
    static const uint8_t message_head[MESSAGE_HEAD_SIZE] = {HELLO_VERIFY_REQUEST, [3] = SIZE, [11] = SIZE};
    static const uint8_t before_cookie[] = {DTLS_MAJOR, DTLS_1_0_MINOR, TW_COOKIE_SIZE};
    request->size = 0;
    tw_write_bytes(request, record_start, sizeof record_start);
    tw_write_bytes(request, hello->record_number, RECORD_NUMBER_SIZE);
    tw_write_bytes(request, record_size, sizeof record_size);
    tw_write_bytes(request, message_head, sizeof message_head);
    tw_write_bytes(request, before_cookie, sizeof before_cookie);
    tw_write_bytes(request, cookie, TW_COOKIE_SIZE);
}
