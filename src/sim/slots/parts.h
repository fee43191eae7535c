/* What this folder's files share. */
#ifndef TW_SIM_SLOTS_PARTS_H
#define TW_SIM_SLOTS_PARTS_H

#include "sim/private.h"
#include "sim/slots/slots.h"

#define TW_SLOT_HAS_LIBRARIES "the game keeps a library's heap, and has no .rebuild_libraries"

/* False, after telling the author, unless a tick is running or the simulation is standalone. `fields` may be
 * NULL. It also empties tw_slot_error. */
bool tw_slot_begin_call(tw_sim *sim, const tw_field_table *fields, const char *name, const char *caller);
/* Sets tw_slot_error, as in: "quick" was not saved: it is ... */
void tw_slot_note_failure(tw_sim *sim, const char *name, const char *verb, const char *cause);
bool tw_slot_check_name(const char *name, tw_error *error);
/* These fail if the field table does not know, since a slot would then be bytes that nothing can check. */
bool tw_slot_type_at(const tw_sim *sim, tw_id site, uint32_t size, const tw_type **type, tw_error *error);
bool tw_slot_check_whole(const tw_sim *sim, tw_error *error);

/* Those that were asked for with at most that many changes of scene before them. */
void tw_slot_take_saves(tw_sim *sim, int scene_changes);

/* Forgets the last tick's outcomes, and takes this one's. */
void tw_slot_take_loads(tw_sim *sim);
void tw_slot_send_loads(tw_sim *sim);
void tw_slot_repeat_loads(const tw_sim *sim, tw_outlet outlet);
/* Dooms the loads of structs whose memory goes with that scene. NULL is all of the arena. */
void tw_slot_doom_loads(tw_sim *sim, const tw_scene_entry *scene);

/* Puts a slot's file in state: all of it if `value` is NULL, and otherwise that struct. Then it runs the
 * game's hooks. */
bool tw_slot_open(tw_sim *sim, tw_bytes file, void *value, uint32_t size, const tw_type *type,
                  tw_error *error);

#endif
