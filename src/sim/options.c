#include "sim/options.h"

#include <stdio.h>
#include <string.h>

#include <tickwell/bitmap.h>
#include <tickwell/internal/warnings.h>

#include "base/text.h"
#include "sim/option_text.h"
#include "sim/sim.h"

static const tw_option standard[] = {
    {"width", TW_OPTION_INT, .high = TW_MAX_BITMAP_SIDE},
    {"height", TW_OPTION_INT, .high = TW_MAX_BITMAP_SIDE},
    {"fullscreen", TW_OPTION_BOOL},
    {"vsync", TW_OPTION_BOOL, "true"},
    {"renderer", .choices = "auto|gl|soft"},
    {"volume", TW_OPTION_FLOAT, "1", .high = 1},
    {"music_volume", TW_OPTION_FLOAT, "1", .high = 1},
    {"effects_volume", TW_OPTION_FLOAT, "1", .high = 1},
};

static tw_option_slot *find_slot(const tw_sim *sim, const char *name) {
    for (int i = 0; name != NULL && i < sim->option_slots.count; i++) {
        if (strcmp(sim->option_slots.items[i].name, name) == 0) {
            return &sim->option_slots.items[i];
        }
    }
    return NULL;
}

/* It becomes the name of an XML element. */
static bool is_good_name(const char *name) {
    size_t length = name != NULL ? strlen(name) : 0;
    return length > 0 && length < 64 && name[0] > '9' && strcmp(name, "bind") != 0 &&
           strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") == length;
}

static bool add_row(tw_sim *sim, const tw_option *row, tw_error *error) {
    if (!is_good_name(row->name)) {
        return tw_fail(
            error, "\"%s\" can't name an option: use letters, digits and underscores, starting with a letter",
            row->name != NULL ? row->name : "");
    }
    tw_option_slot *slot = find_slot(sim, row->name);
    if (slot != NULL && slot - sim->option_slots.items >= TW_COUNT(standard)) {
        return tw_fail(error, "the game's .options has \"%s\" twice", row->name);
    }
    if (slot == NULL) {
        slot = &sim->option_slots.items[sim->option_slots.count++];
        snprintf(slot->name, sizeof slot->name, "%s", row->name);
        slot->row = row;
    }
    /* A standard option keeps its own kind and range. */
    tw_option with_initial = *slot->row;
    with_initial.initial = row->initial != NULL ? row->initial : with_initial.initial;
    tw_error cause;
    return tw_option_initial(&with_initial, slot->initial, &cause) ||
           tw_fail(error, "the option \"%s\" has a wrong .initial: %s", row->name, cause.message);
}

/* Named as local/options_file.h has it. */
static void add_action(tw_sim *sim, int player, int action) {
    tw_option_slot *slot = &sim->option_slots.items[sim->option_slots.count++];
    const char *name = sim->actions.rows[action]->name;
    if (player == 0) {
        snprintf(slot->name, sizeof slot->name, "bind %s", name);
    } else {
        snprintf(slot->name, sizeof slot->name, "bind#%d %s", player, name);
    }
    tw_bindings bindings;
    memcpy(bindings.controls, sim->actions.controls[player][action], sizeof bindings.controls);
    tw_bindings_write(&bindings, slot->initial);
}

/* The file matches names loosely, so one of two such would get the other's value. */
static bool check_names(const tw_option_slots *slots, tw_error *error) {
    for (int later = 0; later < slots->count; later++) {
        for (int earlier = 0; earlier < later; earlier++) {
            const char *a = slots->items[earlier].name;
            const char *b = slots->items[later].name;
            if ((slots->items[earlier].row == NULL) == (slots->items[later].row == NULL) &&
                tw_text_same_name(a, b)) {
                return tw_fail(error, "the options file can't tell \"%s\" and \"%s\" apart; rename one", a,
                               b);
            }
        }
    }
    return true;
}

bool tw_options_prepare(tw_sim *sim, tw_error *error) {
    tw_option_table own = sim->game.options;
    sim->option_slots.capacity = TW_COUNT(standard) + own.count + sim->actions.players * sim->actions.count;
    sim->option_slots.items = tw_alloc((size_t)sim->option_slots.capacity * sizeof(tw_option_slot));
    if (sim->option_slots.items == NULL) {
        return tw_fail(error, "not enough memory for the game's options");
    }
    for (int i = 0; i < TW_COUNT(standard) + own.count; i++) {
        if (!add_row(sim, i < TW_COUNT(standard) ? &standard[i] : &own.rows[i - TW_COUNT(standard)], error)) {
            return false;
        }
    }
    for (int player = 0; player < sim->actions.players; player++) {
        for (int action = 0; action < sim->actions.count; action++) {
            add_action(sim, player, action);
        }
    }
    return check_names(&sim->option_slots, error);
}

void tw_options_free(tw_sim *sim) {
    tw_free(sim->option_slots.items, (size_t)sim->option_slots.capacity * sizeof(tw_option_slot));
}

const char *tw_option_slot_text(const tw_sim *sim, const tw_option_slot *slot) {
    const tw_value value = tw_values_find(&sim->options, slot->name);
    return value.type != 0 ? (const char *)value.bytes : slot->initial;
}

bool tw_option_slot_clean(const tw_option_slot *slot, const char *text, char clean[TW_MAX_OPTION_TEXT],
                          tw_error *error) {
    if (slot->row != NULL) {
        return tw_option_clean(slot->row, text, clean, error);
    }
    tw_bindings bindings;
    bool read = tw_bindings_read(text, &bindings, error);
    tw_bindings_write(&bindings, clean);
    return read;
}

static bool set(tw_sim *sim, const tw_option_slot *slot, const char *text) {
    char clean[TW_MAX_OPTION_TEXT];
    if (slot == NULL || text == NULL || !tw_option_slot_clean(slot, text, clean, NULL)) {
        return false;
    }
    tw_value value = {slot->name, TW_VALUE_TEXT, (const uint8_t *)clean, (uint32_t)strlen(clean)};
    const tw_values_result result =
        tw_values_set(&sim->options, strcmp(clean, slot->initial) != 0 ? value : (tw_value){slot->name});
    sim->options_changed = sim->options_changed || result == TW_VALUES_CHANGED;
    return result != TW_VALUES_NO_MEMORY;
}

bool tw_options_queue(tw_sim *sim, const char *name, const char *text) {
    char data[2 * TW_MAX_OPTION_TEXT];
    int size = snprintf(data, sizeof data, "%.255s%c%.255s", name, '\0', text);
    return tw_sim_send_message(sim, TW_OPTION_MESSAGE, data, (uint32_t)size);
}

void tw_options_receive(tw_sim *sim, const char *name, const char *text) {
    set(sim, find_slot(sim, name), text);
}

static const tw_option_slot *declared(const tw_sim *sim, const char *name, const char *caller) {
    const tw_option_slot *slot = find_slot(sim, name);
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
    return slot != NULL ? tw_option_slot_text(sim, slot) : "";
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
    const tw_actions *actions = &sim->actions;
    int action = tw_sim_find_action(sim, player, name, caller);
    int first = sim->option_slots.count - actions->players * actions->count;
    int owner = player > 0 && player < actions->players ? player : 0;
    return action >= 0 ? &sim->option_slots.items[first + owner * actions->count + action] : NULL;
}

tw_bindings tw_action_bindings(const tw_sim *sim, int player, const char *action) {
    const tw_option_slot *slot = slot_of_action(sim, player, action, __func__);
    tw_bindings bindings;
    tw_bindings_read(slot != NULL ? tw_option_slot_text(sim, slot) : "", &bindings, NULL);
    return bindings;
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

void tw_capture_control(tw_sim *sim, bool on) {
    tw_effect *effect = tw_sim_add_effect(sim, TW_EFFECT_CAPTURE);
    if (effect != NULL) {
        effect->capture = on;
    }
}

tw_control tw_captured_control(const tw_sim *sim) {
    const tw_message *message;
    for (int i = 0; (message = tw_message_at(sim, i)) != NULL; i++) {
        if (message->name == tw_id_of(TW_CAPTURE_MESSAGE) && message->size == sizeof(uint32_t)) {
            return (tw_control)(*(const uint32_t *)message->data & 0xFFFF);
        }
    }
    return TW_CONTROL_NONE;
}
