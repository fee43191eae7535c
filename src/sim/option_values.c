/* Reading and setting options. A tick works on the simulation's copy, and each change that it makes is also
 * an effect, which reaches the machine's own options. */
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "base/text.h"
#include "sim/option_text.h"
#include "sim/private.h"

const tw_option_slots *tw_sim_option_slots(const tw_sim *sim) {
    return &sim->option_slots;
}

const char *tw_sim_option_text(const tw_sim *sim, const tw_option_slot *slot) {
    return tw_option_slot_text(slot, &sim->options);
}

static const char *read_slot(const tw_sim *sim, const tw_option_slot *slot) {
    return tw_option_slot_text(slot,
                               tw_reads_local_value(sim, slot->name) ? sim->local.options : &sim->options);
}

static bool set(tw_sim *sim, const tw_option_slot *slot, const char *text) {
    char clean[TW_MAX_OPTION_TEXT];
    if (slot == NULL || text == NULL || !tw_option_slot_clean(slot, text, clean, NULL)) {
        return false;
    }
    const tw_values_result result = tw_option_slot_set(slot, &sim->options, clean);
    if (result == TW_VALUES_CHANGED) {
        tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_OPTION,
                                           tw_owner_of(sim, slot->name),
                                           slot->name,
                                           {(const uint8_t *)clean, strlen(clean)}});
    }
    return result != TW_VALUES_NO_MEMORY;
}

void tw_options_receive(tw_sim *sim, const tw_message *message) {
    const char *name = message->data;
    const tw_option_slot *slot = tw_option_slot_named(&sim->option_slots, name);
    char clean[TW_MAX_OPTION_TEXT];
    if (slot != NULL && strlen(name) < message->size &&
        tw_option_slot_clean(slot, name + strlen(name) + 1, clean, NULL)) {
        tw_option_slot_set(slot, &sim->options, clean);
    }
}

static const tw_option_slot *declared(const tw_sim *sim, const char *name, const char *caller) {
    const tw_option_slot *slot = tw_option_slot_named(&sim->option_slots, name);
    if (slot == NULL) {
        TW_MISUSE(caller, "there is no option \"%s\"; add it to the game's .options",
                  name != NULL ? name : "(null)");
    }
    return slot;
}

const tw_option *tw_find_option(const tw_sim *sim, const char *name) {
    const tw_option_slot *slot = declared(sim, name, __func__);
    return slot != NULL ? slot->row : NULL;
}

static const char *text_of(const tw_sim *sim, const char *name, const char *caller) {
    const tw_option_slot *slot = declared(sim, name, caller);
    return slot != NULL ? read_slot(sim, slot) : "";
}

static double number_of(const tw_sim *sim, const char *name, const char *caller) {
    const char *text = text_of(sim, name, caller);
    double number = strcmp(text, "true") == 0;
    tw_text_to_number(text, &number);
    return number > INT32_MIN && number <= INT32_MAX ? number : 0;
}

bool tw_option_bool(const tw_sim *sim, const char *name) {
    return number_of(sim, name, __func__) != 0;
}

int32_t tw_option_int(const tw_sim *sim, const char *name) {
    return (int32_t)number_of(sim, name, __func__);
}

float tw_option_float(const tw_sim *sim, const char *name) {
    return (float)number_of(sim, name, __func__);
}

const char *tw_option_text(const tw_sim *sim, const char *name) {
    return text_of(sim, name, __func__);
}

static bool set_number(tw_sim *sim, const char *name, double number, const char *caller) {
    char text[TW_MAX_OPTION_TEXT];
    tw_option_write_number(number, text);
    return set(sim, declared(sim, name, caller), text);
}

bool tw_set_option_bool(tw_sim *sim, const char *name, bool value) {
    return set_number(sim, name, value, __func__);
}

bool tw_set_option_int(tw_sim *sim, const char *name, int32_t value) {
    return set_number(sim, name, value, __func__);
}

bool tw_set_option_float(tw_sim *sim, const char *name, float value) {
    return set_number(sim, name, value, __func__);
}

bool tw_set_option_text(tw_sim *sim, const char *name, const char *text) {
    return set(sim, declared(sim, name, __func__), text);
}

static const tw_option_slot *slot_of_action(const tw_sim *sim, int player, const char *name,
                                            const char *caller) {
    const int action = tw_sim_find_action(sim, player, name, caller);
    return action >= 0 ? tw_option_slot_of_action(&sim->option_slots, player, action) : NULL;
}

static tw_bindings bindings_in(const char *text) {
    tw_bindings bindings;
    tw_bindings_read(text, &bindings, NULL);
    return bindings;
}

tw_bindings tw_sim_own_bindings(const tw_sim *sim, int own_player, int action) {
    return bindings_in(read_slot(sim, tw_option_slot_of_action(&sim->option_slots, own_player, action)));
}

tw_bindings tw_sim_shared_bindings(const tw_sim *sim, int player, int action) {
    return bindings_in(tw_sim_option_text(sim, tw_option_slot_of_action(&sim->option_slots, player, action)));
}

/* In a match a machine counts its own players from zero, whichever seats they have. */
tw_bindings tw_action_bindings(const tw_sim *sim, int player, const char *action) {
    const int code = tw_sim_find_action(sim, player, action, __func__);
    if (code < 0) {
        return bindings_in("");
    }
    const uint32_t remote = sim->is_ticking ? 0 : sim->view.remote_players;
    int own_player = 0;
    for (int below = 0; below < player; below++) {
        own_player += (remote >> below & 1) == 0;
    }
    return player >= 0 && (remote >> player & 1) != 0 ? tw_sim_shared_bindings(sim, player, code)
                                                      : tw_sim_own_bindings(sim, own_player, code);
}

void tw_set_action_bindings(tw_sim *sim, int player, const char *action, const tw_bindings *bindings) {
    char text[TW_MAX_OPTION_TEXT];
    if (bindings != NULL) {
        tw_bindings_write(bindings, text);
    }
    bool everybody = player == TW_ANY_PLAYER;
    for (int each = 0; each < (everybody ? sim->actions.players : 1); each++) {
        for (int i = 0; i < (action != NULL ? 1 : sim->actions.count); i++) {
            const char *name = action != NULL ? action : sim->actions.rows[i]->name;
            const tw_option_slot *slot = slot_of_action(sim, everybody ? each : player, name, __func__);
            if (slot != NULL) {
                set(sim, slot, bindings != NULL ? text : slot->initial);
            }
        }
    }
}
