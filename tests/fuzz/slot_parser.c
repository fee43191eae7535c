#include "parsers.h"

#include "../slots/playing.h"

bool parse_slot(const uint8_t *bytes, size_t size, tw_error *error) {
    tw_bytes file = {bytes, size};
    tw_buffer wrapped = {0};
    if (!tw_seal_read(file, TW_SLOT_LETTER, &(tw_seal){0}) && wrap_contents(file, &wrapped)) {
        file = (tw_bytes){wrapped.bytes, wrapped.size};
    }
    tw_error cause;
    const bool loaded = play_from(file, &cause) || tw_fail(error, PARSED_FILE ": %s", cause.message);
    tw_buffer_free(&wrapped);
    return loaded;
}
