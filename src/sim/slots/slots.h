/* The simulation's half of slots, as the machine's half in local/ sees it. */
#ifndef TW_SIM_SLOTS_SLOTS_H
#define TW_SIM_SLOTS_SLOTS_H

#include "sim/frame.h"
#include "sim/slots/shelf.h"

/* Starts a TW_SLOT_MESSAGE. The slot's file follows it if it was found, and otherwise the reason in words. */
typedef struct tw_slot_answer {
    tw_slot_name_text name;
    uint32_t found;
    uint32_t is_whole; /* As the effect that asked had it. */
} tw_slot_answer;

extern const tw_slot_hooks tw_slot_hook_table;

/* Each is false if memory is short. The first sends nothing if the simulation's copy is the same. */
bool tw_send_slot_list(tw_frame *frame, const tw_sim *sim, const tw_buffer *list);
bool tw_send_slot(tw_frame *frame, const tw_effect *read, bool found, tw_bytes body);

#endif
