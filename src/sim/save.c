#include <tickwell/save.h>

#include <string.h>

#include <tickwell/debug.h>

#include "sim/sim.h"

static bool usable(const char *key, const char *caller) {
    bool fits = key != NULL && key[0] != '\0' && strlen(key) <= TW_MAX_SAVE_KEY;
    if (!fits) {
        TW_DEBUG_ONLY(tw_assert_failed(caller, "a key has 1 to %d bytes", TW_MAX_SAVE_KEY));
    }
    return fits;
}

static bool save(tw_sim *sim, tw_value value, const char *caller) {
    if (!usable(value.key, caller)) {
        return false;
    }
    /* A key or a text that was read from the save would move while it is being copied. */
    char key[TW_MAX_SAVE_KEY + 1];
    value.key = memcpy(key, value.key, strlen(value.key) + 1);
    size_t scratch_mark = sim->scratch.used;
    if ((uintptr_t)value.bytes - (uintptr_t)sim->tables[TW_TABLE_SAVE].bytes <
        sim->tables[TW_TABLE_SAVE].capacity) {
        void *copy = tw_scratch(sim, value.size);
        value.bytes = copy != NULL ? memcpy(copy, value.bytes, value.size) : NULL;
    }
    tw_values_result result =
        value.bytes != NULL ? tw_values_set(sim->tables[TW_TABLE_SAVE], value) : TW_VALUES_FULL;
    sim->scratch.used = scratch_mark;
    if (result == TW_VALUES_FULL && !sim->warned_of_full_save) {
        sim->warned_of_full_save = true;
        tw_warn("\"%s\" was not saved: the game's .save_size of %u bytes is used up", value.key,
                sim->tables[TW_TABLE_SAVE].capacity);
    }
    sim->save_changed = sim->save_changed || result == TW_VALUES_CHANGED;
    return result != TW_VALUES_FULL;
}

/* Every target is little-endian, so numbers are saved as they lie in memory. */
bool tw_save_int(tw_sim *sim, const char *key, int64_t value) {
    return save(sim, (tw_value){key, TW_VALUE_INT, (const uint8_t *)&value, sizeof value}, __func__);
}

bool tw_save_float(tw_sim *sim, const char *key, float value) {
    return save(sim, (tw_value){key, TW_VALUE_FLOAT, (const uint8_t *)&value, sizeof value}, __func__);
}

bool tw_save_text(tw_sim *sim, const char *key, const char *text) {
    text = text != NULL ? text : "";
    return save(sim, (tw_value){key, TW_VALUE_TEXT, (const uint8_t *)text, (uint32_t)strlen(text)}, __func__);
}

bool tw_save_bytes(tw_sim *sim, const char *key, const void *bytes, uint32_t size) {
    return save(sim, (tw_value){key, TW_VALUE_BYTES, size > 0 ? bytes : "", size}, __func__);
}

void tw_save_remove(tw_sim *sim, const char *key) {
    if (usable(key, __func__) && tw_values_remove(sim->tables[TW_TABLE_SAVE], key)) {
        sim->save_changed = true;
    }
}

/* Its type is zero if it is missing. */
static tw_value find(const tw_sim *sim, const char *key, const char *caller) {
    tw_value value;
    return usable(key, caller) && tw_values_find(sim->tables[TW_TABLE_SAVE], key, &value) ? value
                                                                                          : (tw_value){0};
}

static bool read_as(tw_value value, tw_value_type type, void *number, size_t size) {
    return value.type == type && value.size == size && memcpy(number, value.bytes, size) != NULL;
}

int64_t tw_saved_int(const tw_sim *sim, const char *key, int64_t fallback) {
    tw_value value = find(sim, key, __func__);
    float real;
    if (read_as(value, TW_VALUE_FLOAT, &real, sizeof real)) {
        return tw_abs(real) < 9e18f ? (int64_t)real : fallback;
    }
    read_as(value, TW_VALUE_INT, &fallback, sizeof fallback);
    return fallback;
}

float tw_saved_float(const tw_sim *sim, const char *key, float fallback) {
    tw_value value = find(sim, key, __func__);
    int64_t whole;
    if (read_as(value, TW_VALUE_INT, &whole, sizeof whole)) {
        return (float)whole;
    }
    read_as(value, TW_VALUE_FLOAT, &fallback, sizeof fallback);
    return fallback;
}

const char *tw_saved_text(const tw_sim *sim, const char *key, const char *fallback) {
    tw_value value = find(sim, key, __func__);
    return value.type == TW_VALUE_TEXT ? (const char *)value.bytes : fallback;
}

uint32_t tw_saved_bytes(const tw_sim *sim, const char *key, void *bytes, uint32_t capacity) {
    tw_value value = find(sim, key, __func__);
    if (value.type != TW_VALUE_BYTES) {
        return 0;
    }
    if (capacity > 0) {
        memcpy(bytes, value.bytes, value.size < capacity ? value.size : capacity);
    }
    return value.size;
}

uint32_t tw_saved_version(const tw_sim *sim) {
    return sim->engine->saved_version;
}

void tw_save_receive(tw_sim *sim, const tw_message *message) {
    uint32_t version;
    if (message->size < sizeof version) {
        return;
    }
    const uint8_t *table = (const uint8_t *)message->data + sizeof version;
    uint32_t size = message->size - (uint32_t)sizeof version;
    if (size <= sim->tables[TW_TABLE_SAVE].capacity && tw_values_valid(table, size)) {
        memcpy(&sim->engine->saved_version, message->data, sizeof version);
        memcpy(sim->tables[TW_TABLE_SAVE].bytes, table, size);
        *sim->tables[TW_TABLE_SAVE].size = size;
    }
}
