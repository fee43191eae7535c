#include "probe/unlike_settings.h"

#include <string.h>

#include "sim/option_text.h"
#include "sim/snapshot.h"

/* For a number that has no range. */
enum { LARGEST_NUMBER = 100 };
enum { MOST_TRIES = 8 };

static void pick_choice(const char *choices, tw_random *dice, char text[TW_MAX_OPTION_TEXT]) {
    for (int count = 1; choices != NULL; count++) {
        const int length = (int)strcspn(choices, "|");
        if (tw_random_int(dice, 1, count) == 1) {
            snprintf(text, TW_MAX_OPTION_TEXT, "%.*s", length, choices);
        }
        choices = choices[length] == '|' ? choices + length + 1 : NULL;
    }
}

static void pick_value(const tw_option *row, tw_random *dice, char text[TW_MAX_OPTION_TEXT]) {
    const bool has_range = row->low != 0 || row->high != 0;
    if (row->choices != NULL || row->kind == TW_OPTION_BOOL) {
        pick_choice(row->choices != NULL ? row->choices : "false|true", dice, text);
    } else if (row->kind == TW_OPTION_TEXT) {
        snprintf(text, TW_MAX_OPTION_TEXT, "text %d", (int)tw_random_int(dice, 1, LARGEST_NUMBER));
    } else {
        const float number = tw_random_float(dice, row->low, has_range ? row->high : LARGEST_NUMBER);
        tw_option_write_number(row->kind == TW_OPTION_INT ? tw_round(number) : number, text);
    }
}

static void scramble_option(tw_profile *profile, const tw_option_slot *slot, tw_random *dice) {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        char text[TW_MAX_OPTION_TEXT], clean[TW_MAX_OPTION_TEXT];
        pick_value(slot->row, dice, text);
        if (tw_option_slot_clean(slot, text, clean, NULL) && strcmp(clean, slot->initial) != 0) {
            tw_profile_set_option(profile, slot, clean);
            return;
        }
    }
}

void tw_scramble_options(tw_local *local, tw_random *dice) {
    const tw_option_slots *slots = tw_sim_option_slots(local->sim);
    for (int option = 0; option < slots->count && slots->items[option].row != NULL; option++) {
        scramble_option(&local->profile, &slots->items[option], dice);
    }
    const int turn = tw_random_int(dice, 1, slots->actions - 1);
    for (int player = 0; player < slots->players; player++) {
        for (int action = 0; action < slots->actions; action++) {
            const tw_option_slot *other =
                tw_option_slot_of_action(slots, player, (action + turn) % slots->actions);
            tw_profile_set_option(&local->profile, tw_option_slot_of_action(slots, player, action),
                                  other->initial);
        }
    }
    tw_mapper_rebind(&local->mapper);
}

void tw_scramble_save(tw_local *local, const tw_sim *model, tw_random *dice) {
    tw_bytes sections[TW_SECTION_COUNT];
    tw_table_directory directory;
    tw_sim_sections(model, &directory, sections);
    const tw_bytes save = sections[TW_SECTION_TABLES + TW_TABLE_SAVE];
    tw_value value;
    for (size_t at = 0; tw_values_next(save.bytes, save.size, &at, &value);) {
        /* Half of what it was, or one if that was nothing, since the game may use it as an index. */
        int64_t whole = 0;
        float real = 0;
        if (value.type == TW_VALUE_INT && value.size == sizeof whole) {
            memcpy(&whole, value.bytes, sizeof whole);
            whole = whole != 0 ? whole / 2 : 1;
            value.bytes = (const uint8_t *)&whole;
        } else if (value.type == TW_VALUE_FLOAT && value.size == sizeof real) {
            memcpy(&real, value.bytes, sizeof real);
            real *= tw_random_float(dice, 0, 1);
            value.bytes = (const uint8_t *)&real;
        }
        tw_values_set(&local->profile.save, value);
    }
}
