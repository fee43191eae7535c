/* Takes a slot out of a standalone simulation, and gives one to another. */
#ifndef TEST_SLOTS_HANDLING_H
#define TEST_SLOTS_HANDLING_H

#include "sim/private.h"
#include "sim/slots/slots.h"

static inline tw_bytes file_of(const tw_sim *sim, const char *name) {
    const tw_held_slot *held = tw_named_row(&sim->slots.shelf.held, sizeof *held, name);
    return held != NULL ? (tw_bytes){held->file.bytes, held->file.size} : (tw_bytes){0};
}

/* Answers a load that has been asked for, as a machine would. */
static inline bool answer_with(tw_sim *sim, const char *name, bool is_whole, tw_bytes file) {
    const tw_effect read = {TW_EFFECT_READ_SLOT, .name = name, .is_whole = is_whole};
    return tw_send_slot(tw_sim_inbox(sim), &read, true, file);
}

/* Appends a file of format 1 that has those contents, and a checksum that is right. */
static inline bool wrap_contents(tw_bytes contents, tw_buffer *file) {
    const tw_seal seal = tw_seal_for(TW_SLOT_LETTER, 1, 0);
    const bool wrapped = tw_buffer_append(file, &seal, sizeof seal) && tw_buffer_append(file, "\1a\0\0", 4) &&
                         tw_buffer_append(file, &(uint32_t){(uint32_t)contents.size}, sizeof(uint32_t)) &&
                         tw_slot_pack(contents, file);
    if (wrapped) {
        tw_seal_close(file->bytes, file->size);
    }
    return wrapped;
}

#endif
