#include "scrape_request.h"

#include "formats/reader.h"

static bool has_blank_line(tw_bytes request) {
    const tw_reader reader = {request.bytes, request.size};
    for (size_t at = 0; at < request.size; at++) {
        if (tw_reader_has(&reader, at, "\n\r\n") || tw_reader_has(&reader, at, "\n\n")) {
            return true;
        }
    }
    return false;
}

/* Moves past it, and past the byte that ends it. */
static tw_reader read_word(tw_reader *reader) {
    size_t length = 0;
    while (length < reader->size && reader->bytes[length] > ' ') {
        length++;
    }
    const tw_reader word = tw_read_part(reader, length);
    tw_read_u8(reader);
    return word;
}

static bool is_word(const tw_reader *word, const char *text) {
    return word->size == strlen(text) && tw_reader_has(word, 0, text);
}

tw_scrape_status tw_scrape_request_read(tw_bytes request) {
    if (!has_blank_line(request)) {
        return request.size < TW_LONGEST_SCRAPE_REQUEST ? TW_SCRAPE_UNFINISHED : TW_SCRAPE_TOO_LONG;
    }
    tw_reader reader = {request.bytes, request.size};
    const tw_reader method = read_word(&reader);
    const tw_reader path = read_word(&reader);
    const tw_reader version = read_word(&reader);
    if (!is_word(&version, "HTTP/1.1") && !is_word(&version, "HTTP/1.0")) {
        return TW_SCRAPE_MALFORMED;
    }
    if (!is_word(&method, "GET")) {
        return TW_SCRAPE_WRONG_METHOD;
    }
    return is_word(&path, "/metrics") || tw_reader_has(&path, 0, "/metrics?") ? TW_SCRAPE_OK
                                                                              : TW_SCRAPE_NOT_FOUND;
}
