/* Plays the tags of Aseprite files. All of it is whole numbers, since it runs inside the simulation. */
#include <stdio.h>
#include <string.h>

#include <tickwell/animation.h>
#include <tickwell/debug.h>
#include <tickwell/desc.h>

#include "assets/cache.h"
#include "formats/aseprite.h"

#define MAX_SPEED 1000

typedef struct timing {
    tw_content content;
    tw_aseprite sprite;
} timing;

static bool decode_timing(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error) {
    tw_aseprite *sprite = &((timing *)content)->sprite;
    if (!tw_aseprite_matches(file->bytes, file->size)) {
        return tw_fail(error, "%s: only an Aseprite file has tags and slices", entry->asset.path);
    }
    if (!tw_aseprite_decode(entry->asset.path, file->bytes, file->size, TW_NO_FRAMES, sprite, error)) {
        return false;
    }
    content->bytes = (size_t)sprite->frame_count * (sizeof(tw_area) + sizeof(int)) +
                     (size_t)sprite->tag_count * sizeof(tw_aseprite_tag) +
                     (size_t)sprite->slice_count * sizeof(tw_aseprite_slice);
    return true;
}

static void release_timing(tw_content *content) {
    tw_aseprite_free(&((timing *)content)->sprite);
}

const tw_kind tw_animation_kind = {sizeof(timing), decode_timing, release_timing, "; it will not animate",
                                   TW_FILE_KEY};

static const tw_aseprite *sprite_of(const tw_sim *sim, const char *path) {
    const timing *t = (const timing *)tw_cache_read(tw_store_of(sim), &tw_animation_kind, path);
    return t != NULL ? &t->sprite : NULL;
}

static void warn_of_name(const tw_sim *sim, const char *path, const tw_aseprite *sprite, const char *name,
                         bool slice) {
    /* An entry with nothing to load remembers the warning. */
    static const tw_kind unknown_name = {.otherwise = ""};
    const char *what = slice ? "slice" : "tag";
    char key[32];
    snprintf(key, sizeof key, "%s %x %x", what, (unsigned)tw_id_of(path), (unsigned)tw_id_of(name));
    tw_entry *entry = tw_cache_entry(tw_store_of(sim), &unknown_name, key);
    if (entry == NULL || entry->failed) {
        return;
    }
    tw_error error;
    int count = slice ? sprite->slice_count : sprite->tag_count;
    tw_fail(&error, "%s: it has no %s \"%s\"; it has%s", path, what, name, count == 0 ? " none" : "");
    const char *previous = NULL;
    for (int i = 0; i < count; i++) {
        const char *known = slice ? sprite->slices[i].name : sprite->tags[i].name;
        if (previous == NULL || strcmp(known, previous) != 0) {
            tw_fail(&error, "%s%s \"%s\"", error.message, previous != NULL ? "," : "", known);
        }
        previous = known;
    }
    tw_cache_fail(tw_store_of(sim), entry, &error);
}

/* A tag unrolled into steps, each of which shows one frame. */
typedef struct track {
    const tw_aseprite *sprite;
    tw_aseprite_tag tag;
    uint32_t period; /* Steps before they repeat. */
    uint32_t length; /* Steps in all, or in one round if it never ends. */
} track;

static bool find_track(const tw_sim *sim, const char *path, const char *name, track *t) {
    const tw_aseprite *sprite = t->sprite = sprite_of(sim, path);
    if (sprite == NULL) {
        return false;
    }
    t->tag = (tw_aseprite_tag){.last = sprite->frame_count - 1};
    for (int i = 0; name != NULL && t->tag.name == NULL; i++) {
        if (i == sprite->tag_count) {
            warn_of_name(sim, path, sprite, name, false);
            return false;
        }
        if (strcmp(sprite->tags[i].name, name) == 0) {
            t->tag = sprite->tags[i];
        }
    }
    uint32_t frames = (uint32_t)(t->tag.last - t->tag.first) + 1;
    uint32_t repeats = (uint32_t)t->tag.repeats;
    /* A ping-pong shows the frame at each turn only once. */
    bool turns = frames > 1 && (t->tag.direction == TW_ASEPRITE_PING_PONG ||
                                t->tag.direction == TW_ASEPRITE_PING_PONG_REVERSE);
    t->period = turns ? 2 * frames - 2 : frames;
    t->length = repeats == 0 ? t->period : turns ? 1 + repeats * (frames - 1) : repeats * frames;
    return t->period > 0;
}

static bool ended(const track *t, uint64_t step) {
    return t->tag.repeats > 0 && step >= t->length;
}

static int32_t frame_of(const track *t, uint64_t step) {
    int32_t place = (int32_t)((ended(t, step) ? t->length - 1 : step) % t->period);
    if (place > t->tag.last - t->tag.first) {
        place = (int32_t)t->period - place;
    }
    bool reverse =
        t->tag.direction == TW_ASEPRITE_REVERSE || t->tag.direction == TW_ASEPRITE_PING_PONG_REVERSE;
    return reverse ? t->tag.last - place : t->tag.first + place;
}

static uint32_t milliseconds_of(const track *t, uint64_t step) {
    return (uint32_t)t->sprite->durations[frame_of(t, step)];
}

void tw_set_animation_speed(tw_animation *animation, float speed) {
    TW_ASSERT(speed >= 0, "the speed is negative");
    animation->internal_speed = TW_SETTING(tw_clamp(speed, 0, MAX_SPEED));
}

bool tw_animate(const tw_sim *sim, tw_animation *animation, const char *path, const char *tag) {
    TW_ASSERT(path != NULL, "it needs a path");
    tw_id playing = tw_id_of(path) * 31U + tw_id_of(tag);
    if (animation->internal.playing != playing) {
        *animation = (tw_animation){.internal_speed = animation->internal_speed, .internal.playing = playing};
    }
    track t;
    if (!find_track(sim, path, tag, &t)) {
        /* Done at once, so that a game which waits for the end does not hang. */
        return true;
    }
    animation->frame = frame_of(&t, animation->internal.step);
    /* Time counts in thousandths of a tick, in which a millisecond is a whole number too. */
    uint32_t tick_rate = (uint32_t)(1 / tw_sim_view_of(sim)->tick_seconds + 0.25);
    float speed = tw_clamp(tw_setting_or(animation->internal_speed, 1), 0, MAX_SPEED);
    animation->internal.elapsed += (uint32_t)tw_round(speed * 1000);
    while (!ended(&t, animation->internal.step) &&
           animation->internal.elapsed >= milliseconds_of(&t, animation->internal.step) * tick_rate) {
        animation->internal.elapsed -= milliseconds_of(&t, animation->internal.step++) * tick_rate;
    }
    if (ended(&t, animation->internal.step)) {
        animation->frame = frame_of(&t, animation->internal.step);
        animation->internal.elapsed = 0;
    }
    return animation->internal.step >= t.length;
}

int32_t tw_frame_at(const tw_sim *sim, const char *path, const char *tag, double seconds) {
    track t;
    if (!find_track(sim, path, tag, &t)) {
        return 0;
    }
    uint64_t round = milliseconds_of(&t, 0);
    for (uint32_t step = 1; step < t.period; step++) {
        round += milliseconds_of(&t, step);
    }
    /* A hair more, so that 0.3 seconds is not 299 milliseconds. */
    uint64_t time = seconds > 0 && seconds < 1e12 ? (uint64_t)(seconds * 1000 + 1e-3) : 0;
    uint64_t step = time / round * t.period;
    for (time %= round; !ended(&t, step) && time >= milliseconds_of(&t, step); step++) {
        time -= milliseconds_of(&t, step);
    }
    return frame_of(&t, step);
}

static tw_rect rect_at(tw_vec2 corner, tw_area area) {
    return (tw_rect){corner.x + (float)area.x, corner.y + (float)area.y, (float)area.width,
                     (float)area.height};
}

bool tw_find_slice(const tw_sim *sim, const char *path, const char *name, int32_t frame, tw_slice *slice) {
    TW_ASSERT(name != NULL, "it needs a name");
    *slice = (tw_slice){0};
    const tw_aseprite *sprite = name != NULL ? sprite_of(sim, path) : NULL;
    if (sprite == NULL) {
        return false;
    }
    /* It wraps round, as a sprite's frame does. */
    frame = (frame % sprite->frame_count + sprite->frame_count) % sprite->frame_count;
    const tw_aseprite_slice *key = NULL;
    bool known = false;
    for (int i = 0; i < sprite->slice_count; i++) {
        const tw_aseprite_slice *other = &sprite->slices[i];
        if (strcmp(other->name, name) == 0) {
            known = true;
            key = other->frame <= frame && (key == NULL || other->frame > key->frame) ? other : key;
        }
    }
    if (!known) {
        warn_of_name(sim, path, sprite, name, true);
    }
    if (key == NULL || key->bounds.width <= 0 || key->bounds.height <= 0) {
        return false;
    }
    tw_rect bounds = rect_at(tw_v2((float)sprite->width / -2, (float)sprite->height / -2), key->bounds);
    tw_vec2 corner = tw_v2(bounds.x, bounds.y);
    slice->bounds = bounds;
    slice->center = key->center.width > 0 ? rect_at(corner, key->center) : bounds;
    slice->pivot = tw_vec2_add(corner, key->has_pivot ? tw_v2((float)key->pivot_x, (float)key->pivot_y)
                                                      : tw_v2(bounds.width / 2, bounds.height / 2));
    return true;
}
