#include <tickwell/save.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "base/hash.h"
#include "sim/attachment.h"

enum { SAVE_LIMIT = 1 << 26 };

uint32_t tw_save_limit(const tw_game *game) {
    return game->save_size > SAVE_LIMIT ? game->save_size : SAVE_LIMIT;
}

static bool usable(const char *key, const char *caller) {
    bool fits = key != NULL && key[0] != '\0' && strlen(key) <= TW_MAX_SAVE_KEY;
    if (!fits) {
        TW_MISUSE(caller, "a key has 1 to %d bytes", TW_MAX_SAVE_KEY);
    }
    return fits;
}

/* The attachment of saved bytes has a second key, made from the first. The two change together, so merging
 * the saves of two runs takes both from the same one. */
typedef struct AttachedKey {
    char text[32];
} AttachedKey;

static AttachedKey attached_key(const char *key) {
    AttachedKey attached;
    snprintf(attached.text, sizeof attached.text, "tickwell.kept.%016" PRIx64, tw_hash(key, strlen(key), 0));
    return attached;
}

static tw_roles roles_in(tw_value written) {
    tw_roles roles = 0;
    if (written.type != 0) {
        memcpy(&roles, written.bytes, sizeof roles);
    }
    return roles;
}

/* Also if the copy has that value already, since after a rewind the machine's own save may not. */
static bool mark_written(tw_sim *sim, const char *key, tw_roles roles) {
    roles |= roles_in(tw_values_find(&sim->written_keys, key));
    const tw_value mark = {key, TW_VALUE_BYTES, (const uint8_t *)&roles, sizeof roles};
    return tw_values_set(&sim->written_keys, mark) != TW_VALUES_NO_MEMORY;
}

/* Sets all of them, or if they would pass the limit none. */
static bool set_all(tw_sim *sim, const tw_value *values, int count) {
    const tw_roles owner = tw_owner_of(sim, values[0].key);
    uint64_t size = sim->save.size;
    for (int i = 0; i < count; i++) {
        size = size + tw_value_room(values[i]) - tw_value_room(tw_values_find(&sim->save, values[i].key));
    }
    if (size > tw_save_limit(&sim->game)) {
        tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_SAVE_FULL, owner});
        TW_WARN_ONCE("\"%s\" was not saved: the save is full, at %u MiB", values[0].key,
                     tw_save_limit(&sim->game) >> 20);
        return false;
    }
    bool set = true;
    for (int i = 0; i < count && set; i++) {
        set = mark_written(sim, values[i].key, owner) &&
              tw_values_set(&sim->save, values[i]) != TW_VALUES_NO_MEMORY;
    }
    return set;
}

static bool save(tw_sim *sim, tw_value value, const char *caller) {
    if (!usable(value.key, caller)) {
        return false;
    }
    if (value.type != TW_VALUE_BYTES && tw_values_find(&sim->save, value.key).type != TW_VALUE_BYTES) {
        return set_all(sim, &value, 1);
    }
    tw_bytes attachment = {0};
    if (value.type == TW_VALUE_BYTES && value.size <= tw_save_limit(&sim->game) &&
        !(tw_can_leave_state(sim, (tw_bytes){value.bytes, value.size}, value.key, caller) &&
          tw_attachment_make(sim, (tw_bytes){value.bytes, value.size}, &attachment))) {
        return false;
    }
    const AttachedKey key = attached_key(value.key);
    const tw_value attached = {key.text, TW_VALUE_BYTES, attachment.bytes, (uint32_t)attachment.size};
    return set_all(sim, (tw_value[]){value, attachment.size > 0 ? attached : (tw_value){key.text}}, 2);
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
    if (bytes == NULL && size > 0) {
        TW_MISUSE(__func__, "the bytes are NULL");
        return false;
    }
    return save(sim, (tw_value){key, TW_VALUE_BYTES, size > 0 ? bytes : "", size}, __func__);
}

void tw_save_remove(tw_sim *sim, const char *key) {
    save(sim, (tw_value){key}, __func__);
}

void tw_save_for_player(tw_sim *sim, int player, const char *key) {
    if (player < TW_ANY_PLAYER || player >= TW_MAX_PLAYERS) {
        TW_MISUSE(__func__, "there is no player %d", player);
    } else if (usable(key, __func__) && tw_values_find(&sim->save, key).type != 0) {
        mark_written(sim, key, tw_role_of_player(player));
        mark_written(sim, attached_key(key).text, tw_role_of_player(player));
    }
}

/* One effect holds all of a tick's keys, so that no machine can come to have only some. Each is its tw_roles,
 * and then its entry. */
void tw_save_end_tick(tw_sim *sim) {
    if (sim->written_keys.size == 0) {
        return;
    }
    const tw_bytes written = tw_values_packed(&sim->written_keys);
    tw_buffer *data = &sim->written_values;
    tw_roles all_roles = 0;
    tw_value mark;
    tw_buffer_clear(data);
    for (size_t at = 0; tw_values_next(written.bytes, written.size, &at, &mark);) {
        const tw_roles roles = roles_in(mark);
        tw_value value = tw_values_find(&sim->save, mark.key);
        value.key = mark.key;
        all_roles |= roles;
        tw_buffer_append(data, &roles, sizeof roles);
        tw_value_pack(data, value);
    }
    if (data->failed) {
        TW_WARN_ONCE("there is not enough memory to save");
    } else {
        tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_SAVE, all_roles, .data = {data->bytes, data->size}});
    }
    tw_values_clear(&sim->written_keys);
}

bool tw_save_unpack(const tw_effect *save, tw_roles roles, tw_buffer *entries) {
    TW_ASSERT(save->kind == TW_EFFECT_SAVE, "only a save has keys");
    tw_buffer_clear(entries);
    for (size_t at = 0; at < save->data.size;) {
        tw_roles of_key;
        tw_value value;
        memcpy(&of_key, save->data.bytes + at, sizeof of_key);
        at += sizeof of_key;
        if (tw_values_next(save->data.bytes, save->data.size, &at, &value) && (of_key & roles) != 0) {
            tw_value_pack(entries, value);
        }
    }
    return !entries->failed;
}

bool tw_save_take_room_keys(const tw_game *game, tw_values *save, tw_values *room) {
    const tw_bytes entries = tw_values_packed(save);
    bool taken = true;
    tw_value value;
    for (size_t at = 0; taken && tw_values_next(entries.bytes, entries.size, &at, &value);) {
        if (tw_is_room_key(game, value.key)) {
            const tw_value attached = tw_values_find(save, attached_key(value.key).text);
            taken = tw_values_set(room, value) != TW_VALUES_NO_MEMORY &&
                    (attached.type == 0 || tw_values_set(room, attached) != TW_VALUES_NO_MEMORY);
        }
    }
    return taken;
}

/* In a match, `draw` finds the player's own keys behind those that the match has. */
static const tw_values *holder_of(const tw_sim *sim, const char *key) {
    const bool is_own =
        sim->local.in_match && tw_reads_local_value(sim, key) && tw_values_find(&sim->save, key).type == 0;
    return is_own ? sim->local.save : &sim->save;
}

/* Its type is zero if it is missing. */
static tw_value find(const tw_sim *sim, const char *key, const char *caller) {
    return usable(key, caller) ? tw_values_find(holder_of(sim, key), key) : (tw_value){0};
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
        const tw_value attached = tw_values_find(holder_of(sim, key), attached_key(key).text);
        tw_attachment_keep(sim, (tw_bytes){attached.bytes, attached.size});
    }
    return value.size;
}

uint32_t tw_saved_version(const tw_sim *sim) {
    return sim->engine->received.saved_version;
}

void tw_save_receive(tw_sim *sim, const tw_message *message) {
    uint32_t version;
    if (message->size < sizeof version) {
        return;
    }
    const uint8_t *table = (const uint8_t *)message->data + sizeof version;
    uint32_t size = message->size - (uint32_t)sizeof version;
    if (size <= tw_save_limit(&sim->game) && tw_values_valid(table, size) &&
        tw_values_load(&sim->save, (tw_bytes){table, size})) {
        memcpy(&sim->engine->received.saved_version, message->data, sizeof version);
    }
}
