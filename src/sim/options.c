#include "sim/options.h"

#include <stdio.h>
#include <string.h>

#include <tickwell/bitmap.h>
#include <tickwell/internal/warnings.h>

#include "base/text.h"
#include "sim/option_text.h"
#include "sim/private.h"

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

/* A game's own row by this name takes its place, with its own kind and choices. */
static const tw_option language = {"language", .initial = "auto"};

const tw_option_slot *tw_option_slot_named(const tw_option_slots *slots, const char *name) {
    for (int i = 0; name != NULL && i < slots->count; i++) {
        if (strcmp(slots->items[i].name, name) == 0) {
            return &slots->items[i];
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
    tw_option_slot *slot = (tw_option_slot *)tw_option_slot_named(&sim->option_slots, row->name);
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

void tw_name_bindings(char name[TW_MAX_OPTION_TEXT], int player, const char *action) {
    if (player == 0) {
        snprintf(name, TW_MAX_OPTION_TEXT, "bind %s", action);
    } else {
        snprintf(name, TW_MAX_OPTION_TEXT, "bind#%d %s", player, action);
    }
}

static void add_action(tw_sim *sim, int player, int action) {
    tw_option_slot *slot = &sim->option_slots.items[sim->option_slots.count++];
    tw_name_bindings(slot->name, player, sim->actions.rows[action]->name);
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

static bool has_row_like(tw_option_table options, const char *name) {
    for (int i = 0; i < options.count; i++) {
        if (tw_text_same_name(options.rows[i].name, name)) {
            return true;
        }
    }
    return false;
}

bool tw_options_prepare(tw_sim *sim, tw_error *error) {
    tw_option_table own = sim->game.options;
    sim->option_slots.capacity =
        TW_COUNT(standard) + own.count + 1 + sim->actions.players * sim->actions.count;
    sim->option_slots.players = sim->actions.players;
    sim->option_slots.actions = sim->actions.count;
    sim->option_slots.items = tw_alloc((size_t)sim->option_slots.capacity * sizeof(tw_option_slot));
    if (sim->option_slots.items == NULL) {
        return tw_fail(error, "not enough memory for the game's options");
    }
    for (int i = 0; i < TW_COUNT(standard) + own.count; i++) {
        if (!add_row(sim, i < TW_COUNT(standard) ? &standard[i] : &own.rows[i - TW_COUNT(standard)], error)) {
            return false;
        }
    }
    if (!has_row_like(own, language.name) && !add_row(sim, &language, error)) {
        return false;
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

const char *tw_option_slot_text(const tw_option_slot *slot, const tw_values *values) {
    const tw_value value = tw_values_find(values, slot->name);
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

tw_values_result tw_option_slot_set(const tw_option_slot *slot, tw_values *values, const char *text) {
    const tw_value value = {slot->name, TW_VALUE_TEXT, (const uint8_t *)text, (uint32_t)strlen(text)};
    return tw_values_set(values, strcmp(text, slot->initial) != 0 ? value : (tw_value){slot->name});
}

const tw_option_slot *tw_option_slot_of_action(const tw_option_slots *slots, int player, int action) {
    TW_ASSERT(action >= 0 && action < slots->actions, "there is no action %d", action);
    const int first = slots->count - slots->players * slots->actions;
    const int owner = player > 0 && player < slots->players ? player : 0;
    return &slots->items[first + owner * slots->actions + action];
}
