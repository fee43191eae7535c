/* Saving and removing slots. Each changes the copy of the list at once, and goes to the machine as an effect.
 * In a match that is the maker's, which keeps all but the room's slots in memory. */
#include <tickwell/internal/warnings.h>

#include "sim/carry/carry.h"
#include "sim/slots/parts.h"

typedef struct WaitingSave {
    tw_slot_name_text name;
    int scene_changes; /* How many had been asked for. */
} WaitingSave;

static bool refuse(tw_sim *sim, const char *name, const char *verb, const tw_error *cause) {
    tw_slot_note_failure(sim, name, verb, cause->message);
    TW_WARN_ONCE("the slot %s", tw_slot_error(sim));
    const tw_bytes words = {(const uint8_t *)tw_slot_error(sim), strlen(tw_slot_error(sim))};
    tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_WRITE_SLOT, TW_ALL_ROLES, tw_is_slot_name(name) ? name : "",
                                       words, .refused = true});
    return false;
}

static bool may_replace(const tw_sim *sim, const char *name, tw_error *error) {
    const tw_listed_slot *slot = tw_named_row(&sim->slots.list, sizeof *slot, name);
    return slot == NULL || !tw_slot_is_newer(slot, &sim->game) || tw_fail(error, TW_SLOT_IS_NEWER);
}

static bool may_save(const tw_sim *sim, const char *name, tw_error *error) {
    return tw_slot_check_name(name, error) && may_replace(sim, name, error) &&
           (tw_slot_exists(sim, name) || tw_slot_name(sim, TW_MAX_SLOTS - 1) == NULL ||
            tw_fail(error, "there are %d saved games already", TW_MAX_SLOTS));
}

/* With no bytes, the slot is removed. */
static bool hand_over(tw_sim *sim, const char *name, tw_bytes file, tw_error *error) {
    tw_shelf *shelf = &sim->slots.shelf;
    const bool taken =
        sim->is_standalone
            ? tw_shelf_put(shelf, name, file) != NULL
            : tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_WRITE_SLOT, TW_ALL_ROLES, name, file});
    if (sim->is_standalone && taken && file.size == 0) {
        tw_shelf_let_go(shelf, name);
    }
    return taken || tw_fail(error, TW_SLOT_NEEDS_MEMORY);
}

/* One that would not load is refused now, before it takes the place of one that does. */
static bool store(tw_sim *sim, const char *name, const tw_image *image, tw_error *error) {
    const tw_listed_slot listed = {tw_slot_name_from(name), TW_SLOT_FORMAT, sim->game.save_version};
    tw_buffer file = {0};
    const bool stored = tw_sim_check_image(sim, image, error) &&
                        tw_slot_file_make(&sim->game, name, image, &file, error) &&
                        hand_over(sim, name, (tw_bytes){file.bytes, file.size}, error) &&
                        (tw_slot_list_put(&sim->slots.list, &listed) || tw_fail(error, TW_SLOT_NEEDS_MEMORY));
    tw_buffer_free(&file);
    return stored;
}

static bool save_whole(tw_sim *sim, const char *name) {
    /* The slot is to go on from the tick after this one. */
    const bool counts_tick = sim->is_ticking && !sim->is_starting;
    tw_image image = {0};
    tw_error error;
    sim->engine->tick += counts_tick;
    const bool saved = may_save(sim, name, &error) && tw_slot_check_whole(sim, &error) &&
                       tw_image_of_sim(&image, sim, &error) && store(sim, name, &image, &error);
    sim->engine->tick -= counts_tick;
    tw_image_free(&image);
    return saved || refuse(sim, name, "saved", &error);
}

void tw_slot_take_saves(tw_sim *sim, int scene_changes) {
    tw_buffer *saves = &sim->slots.saves;
    for (size_t at = 0; at < saves->size;) {
        const WaitingSave save = *(const WaitingSave *)(const void *)(saves->bytes + at);
        if (save.scene_changes <= scene_changes) {
            tw_named_row_remove(saves, sizeof save, save.name.text);
            save_whole(sim, save.name.text);
        } else {
            at += sizeof save;
        }
    }
}

bool tw_typed_slot_save(const tw_field_table *fields, tw_sim *sim, const char *name) {
    tw_error error;
    if (!tw_slot_begin_call(sim, fields, name, "tw_slot_save")) {
        return false;
    }
    if (!may_save(sim, name, &error) || !tw_slot_check_whole(sim, &error)) {
        return refuse(sim, name, "saved", &error);
    }
    if (!sim->is_ticking) {
        return save_whole(sim, tw_slot_name_from(name).text);
    }
    WaitingSave *save = tw_named_row_put(&sim->slots.saves, sizeof *save, name);
    if (save == NULL) {
        return refuse(sim, name, "saved", &(tw_error){TW_SLOT_NEEDS_MEMORY});
    }
    save->scene_changes = sim->requests.count;
    return true;
}

bool tw_typed_slot_save_struct(const char *site, const tw_field_table *fields, tw_sim *sim, const char *name,
                               const void *value, size_t size) {
    if (value == NULL) {
        TW_MISUSE("tw_slot_save_struct", "the struct is NULL");
        return false;
    }
    if (!tw_slot_begin_call(sim, fields, name, "tw_slot_save_struct")) {
        return false;
    }
    const tw_type *type;
    tw_image image = {0};
    tw_error error;
    const bool saved = may_save(sim, name, &error) &&
                       tw_slot_type_at(sim, tw_site_id(site), (uint32_t)size, &type, &error) &&
                       tw_image_of_value(&image, sim, value, (uint32_t)size, type, &error) &&
                       store(sim, name, &image, &error);
    tw_image_free(&image);
    if (saved) {
        tw_named_row_remove(&sim->slots.saves, sizeof(WaitingSave), name);
    }
    return saved || refuse(sim, name, "saved", &error);
}

bool tw_slot_remove(tw_sim *sim, const char *name) {
    tw_error error;
    if (!tw_slot_begin_call(sim, NULL, name, __func__)) {
        return false;
    }
    tw_named_row_remove(&sim->slots.saves, sizeof(WaitingSave), name);
    if (!tw_slot_exists(sim, name)) {
        return true;
    }
    if (!may_replace(sim, name, &error) || !hand_over(sim, name, (tw_bytes){0}, &error)) {
        return refuse(sim, name, "removed", &error);
    }
    tw_named_row_remove(&sim->slots.list, sizeof(tw_listed_slot), name);
    return true;
}
