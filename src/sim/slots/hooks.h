/* All that a simulation knows of slots when its program has none. The rest of this folder, and the machine's
 * half in local/, are linked only by a call from slot.h, and then install themselves before `main`: the list
 * of slots must reach `start`, which is earlier than any call could ask for it. */
#ifndef TW_SIM_SLOTS_HOOKS_H
#define TW_SIM_SLOTS_HOOKS_H

#include "sim/effect.h"

struct tw_scene_entry;

/* Zeroed, it has no slots. */
typedef struct tw_shelf {
    tw_buffer list; /* Of tw_listed_slot. */
    tw_buffer held; /* Of tw_held_slot. */
} tw_shelf;

typedef struct tw_sim_slots {
    tw_buffer list;  /* TW_TABLE_SLOTS: a copy of the machine's. */
    tw_buffer loads; /* TW_TABLE_SLOT_LOADS: nothing, or a tw_error and then each tw_slot_request. */
    tw_buffer saves; /* Those of all state that wait for this tick's end. */
    tw_shelf shelf;  /* A standalone simulation has no machine to keep its slots. */
} tw_sim_slots;

typedef struct tw_slot_hooks {
    /* Before state is copied for smoothing, and before the frame's input. */
    void (*begin_tick)(tw_sim *sim);
    /* `done` is how many of this tick's changes have been carried out. */
    void (*before_scene_change)(tw_sim *sim, int done);
    void (*before_release)(tw_sim *sim, const struct tw_scene_entry *scene);
    void (*end_tick)(tw_sim *sim);
    void (*repeat_requests)(const tw_sim *sim, tw_outlet outlet);
    void (*close)(tw_sim *sim);
} tw_slot_hooks;

/* NULL in a program that has no slots. */
extern const tw_slot_hooks *tw_linked_slot_hooks;

#define TW_SLOT_HOOK(hook, ...) \
    (tw_linked_slot_hooks != NULL ? tw_linked_slot_hooks->hook(__VA_ARGS__) : (void)0)

#endif
