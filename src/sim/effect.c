#include "sim/effect.h"

#include <string.h>

#include "base/hash.h"

static uint32_t id_of(const tw_effect *effect, size_t name_size) {
    uint64_t hash = tw_hash(effect->name, name_size, (uint64_t)effect->kind << 32 | effect->roles);
    if (effect->kind == TW_EFFECT_SOUND) {
        hash = tw_hash(&effect->sound, sizeof effect->sound, hash);
    } else if (effect->kind == TW_EFFECT_RUMBLE) {
        hash = tw_hash(&effect->rumble, sizeof effect->rumble, hash);
    }
    return (uint32_t)hash;
}

/* Each is the struct, and then its name and its data, both with a zero after them. */
bool tw_effects_add(tw_effects *effects, tw_effect effect) {
    tw_buffer *bytes = &effects->bytes;
    effect.name = effect.name != NULL ? effect.name : "";
    const size_t name_size = strlen(effect.name) + 1;
    effect.id = id_of(&effect, name_size);
    return tw_buffer_reserve(bytes, sizeof effect + name_size + effect.data.size + 1) &&
           tw_buffer_append(bytes, &effect, sizeof effect) &&
           tw_buffer_append(bytes, effect.name, name_size) &&
           tw_buffer_append(bytes, effect.data.bytes, effect.data.size) && tw_buffer_append(bytes, "", 1);
}

bool tw_effects_next(const tw_effects *effects, size_t *cursor, tw_effect *effect) {
    if (*cursor >= effects->bytes.size) {
        return false;
    }
    const uint8_t *start = effects->bytes.bytes + *cursor;
    memcpy(effect, start, sizeof *effect);
    effect->name = (const char *)start + sizeof *effect;
    effect->data.bytes = (const uint8_t *)effect->name + strlen(effect->name) + 1;
    *cursor += (size_t)(effect->data.bytes - start) + effect->data.size + 1;
    return true;
}
