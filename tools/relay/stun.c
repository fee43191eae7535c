#include "stun.h"

#include "formats/deflate.h"

enum { BINDING_REQUEST = 0x0001, BINDING_SUCCESS = 0x0101, MAGIC = 0x2112A442, CHECKSUM_MASK = 0x5354554E };
enum { USERNAME = 0x0006, MESSAGE_INTEGRITY = 0x0008, XOR_MAPPED_ADDRESS = 0x0020, FINGERPRINT = 0x8028 };
/* A head is a type, a length, the magic number and an id. The last two also mask an address. */
enum { HEAD_SIZE = 20, LENGTH_AT = 2, MASK_AT = 4, ATTRIBUTE_HEAD_SIZE = 4 };
/* Bounds the hashing that a stranger can ask for. A browser's check has about 100 bytes. */
enum { LONGEST_REQUEST = 548 };

/* As in src/platform/web/js/rtc.js. */
static const char user[] = "tickwell:";
static const char password[] = "tickwell+relay+version+1";

static void put_number(uint8_t *bytes, size_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> (8 * (size - 1 - i)));
    }
}

static uint32_t checksum_of(const uint8_t *message, size_t size) {
    return tw_crc32(message, size) ^ CHECKSUM_MASK;
}

/* Of the first `size` bytes, as if the code that follows them ended the message. */
static bool sign(tw_stun_signer *signer, const uint8_t *message, size_t size,
                 uint8_t code[TW_STUN_CODE_SIZE]) {
    uint8_t copy[LONGEST_REQUEST];
    memcpy(copy, message, size);
    put_number(copy + LENGTH_AT, size - HEAD_SIZE + ATTRIBUTE_HEAD_SIZE + TW_STUN_CODE_SIZE, 2);
    return signer(password, (tw_bytes){copy, size}, code);
}

static bool is_check(tw_bytes request, tw_stun_signer *signer) {
    tw_reader reader = {request.bytes, request.size, .big_endian = true};
    if (request.size < HEAD_SIZE || request.size > LONGEST_REQUEST ||
        tw_read_u16(&reader) != BINDING_REQUEST || tw_read_u16(&reader) != request.size - HEAD_SIZE ||
        tw_read_u32(&reader) != MAGIC) {
        return false;
    }
    tw_read_bytes(&reader, HEAD_SIZE - MASK_AT - sizeof(uint32_t));
    bool is_named = false;
    bool is_signed = false;
    while (reader.size > 0) {
        const size_t at = request.size - reader.size;
        const int type = tw_read_u16(&reader);
        tw_reader value = tw_read_part(&reader, tw_read_u16(&reader));
        tw_read_bytes(&reader, (4 - value.size % 4) % 4);
        if (type == FINGERPRINT) {
            return is_signed && value.size == 4 && reader.size == 0 &&
                   tw_read_u32(&value) == checksum_of(request.bytes, at);
        }
        if (type == MESSAGE_INTEGRITY && !is_signed) {
            uint8_t code[TW_STUN_CODE_SIZE];
            if (!is_named || value.size != sizeof code || !sign(signer, request.bytes, at, code) ||
                memcmp(code, value.bytes, sizeof code) != 0) {
                return false;
            }
            is_signed = true;
        }
        is_named = is_named || (type == USERNAME && tw_reader_has(&value, 0, user));
    }
    return false;
}

/* Returns where its value goes. */
static uint8_t *add_attribute(tw_writer *message, size_t type, size_t size) {
    uint8_t *attribute = tw_write_room(message, ATTRIBUTE_HEAD_SIZE + size);
    put_number(attribute, type, 2);
    put_number(attribute + 2, size, 2);
    put_number(message->bytes + LENGTH_AT, message->size - HEAD_SIZE, 2);
    return attribute + ATTRIBUTE_HEAD_SIZE;
}

static void add_address(tw_writer *message, const tw_address *address) {
    const bool is_ipv4 = tw_address_is_ipv4(address);
    const size_t size = is_ipv4 ? 4 : sizeof address->ip;
    uint8_t *value = add_attribute(message, XOR_MAPPED_ADDRESS, 4 + size);
    put_number(value, is_ipv4 ? 1 : 2, 2);
    put_number(value + 2, address->port ^ (size_t)MAGIC >> 16, 2);
    for (size_t i = 0; i < size; i++) {
        value[4 + i] = address->ip[sizeof address->ip - size + i] ^ message->bytes[MASK_AT + i];
    }
}

bool tw_stun_answer(tw_bytes request, const tw_address *from, tw_stun_signer *signer, tw_writer *answer) {
    if (!is_check(request, signer)) {
        return false;
    }
    answer->size = 0;
    tw_write_bytes(answer, request.bytes, HEAD_SIZE);
    put_number(answer->bytes, BINDING_SUCCESS, 2);
    add_address(answer, from);
    const size_t signed_size = answer->size;
    const bool is_signed =
        sign(signer, answer->bytes, signed_size, add_attribute(answer, MESSAGE_INTEGRITY, TW_STUN_CODE_SIZE));
    const size_t summed_size = answer->size;
    uint8_t *checksum = add_attribute(answer, FINGERPRINT, 4);
    put_number(checksum, checksum_of(answer->bytes, summed_size), 4);
    return is_signed && answer->size <= request.size;
}
