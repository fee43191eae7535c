/* SplitMix64: any state is a good one, zero included, and neighbouring seeds give unrelated streams. */
#include <tickwell/random.h>

#include <tickwell/debug.h>
#include <tickwell/internal/integers.h>

tw_random tw_random_seeded(uint64_t seed) {
    return (tw_random){{(uint32_t)seed, (uint32_t)(seed >> 32)}};
}

uint32_t tw_random_bits(tw_random *random) {
    const uint64_t next =
        (((uint64_t)random->words[1] << 32) | random->words[0]) + UINT64_C(0x9E3779B97F4A7C15);
    *random = tw_random_seeded(next);
    return (uint32_t)(tw_mix_bits(next) >> 32);
}

int32_t tw_random_int(tw_random *random, int32_t low, int32_t high) {
    TW_ASSERT(low <= high, "low (%d) is above high (%d)", low, high);
    if (low >= high) {
        return low;
    }
    uint64_t choices = (uint64_t)((int64_t)high - low) + 1;
    uint64_t scaled = tw_random_bits(random) * choices;
    /* The few draws that would favour some results are thrown away. */
    while ((uint32_t)scaled < choices && (uint32_t)scaled < (UINT64_C(1) << 32) % choices) {
        scaled = tw_random_bits(random) * choices;
    }
    return (int32_t)(low + (int64_t)(scaled >> 32));
}

static float below_one(tw_random *random) {
    return (float)(tw_random_bits(random) >> 8) * 0x1p-24f;
}

float tw_random_float(tw_random *random, float low, float high) {
    float value = tw_lerp(low, high, below_one(random));
    return value != high ? value : low;
}

bool tw_random_chance(tw_random *random, float probability) {
    return below_one(random) < probability;
}

float tw_random_angle(tw_random *random) {
    return tw_random_float(random, 0, TW_TAU);
}

tw_vec2 tw_random_point(tw_random *random, tw_rect area) {
    float x = tw_random_float(random, area.x, area.x + area.width);
    float y = tw_random_float(random, area.y, area.y + area.height);
    return tw_v2(x, y);
}

tw_vec2 tw_random_in_circle(tw_random *random, float radius) {
    float angle = tw_random_angle(random);
    return tw_vec2_polar(angle, radius * tw_sqrt(below_one(random)));
}

void tw_random_shuffle(tw_random *random, void *items, size_t count, size_t size) {
    TW_ASSERT(count <= INT32_MAX, "there are too many items");
    unsigned char *bytes = items;
    for (size_t left = count; left > 1; left--) {
        unsigned char *last = bytes + (left - 1) * size;
        unsigned char *chosen = bytes + (size_t)tw_random_int(random, 0, (int32_t)(left - 1)) * size;
        for (size_t i = 0; i < size; i++) {
            const unsigned char byte = last[i];
            last[i] = chosen[i];
            chosen[i] = byte;
        }
    }
}
