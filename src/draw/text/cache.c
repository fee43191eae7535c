/* Keeps recent layouts, so that a text is shaped once and not in every frame. They lie one after another in a
 * ring, where the newest overwrite the oldest. One is used again only if all that decided it is the same,
 * byte for byte, so the cache can't change a result. */
#include <float.h>
#include <string.h>

#include <tickwell/internal/warnings.h>
#include <tickwell/memory.h>

#include "base/hash.h"
#include "data/view.h"
#include "draw/context.h"
#include "draw/text/private.h"

enum {
    RING_BYTES = 1 << 20,
    LARGEST_KEPT = RING_BYTES / 4,
    SETS = 2048,
    WAYS = 4,
    USUAL_BYTES = 32 << 10, /* Of each array, so that a longer text than the last seldom allocates. */
    CANVAS_HEIGHT_PER_FONT_SIZE = 270
};
/* It lets text fit in exactly the width that was measured for it, whatever the rounding. */
#define SLACK 1.00001f

/* Its arrays and then its key follow it. */
typedef struct kept_layout {
    tw_layout layout;
    const uint8_t *key;
    size_t key_size;
} kept_layout;

typedef struct slot {
    uint64_t hash;
    uint64_t end; /* How many bytes had been written once its layout was. Zero is none. */
    uint32_t size;
} slot;

struct tw_layout_cache {
    uint64_t written;
    slot slots[SETS][WAYS];
    uint64_t ring[RING_BYTES / sizeof(uint64_t)];
};

static void destroy(tw_typesetter *t) {
    for (int i = 0; i < TW_COUNT(t->arrays); i++) {
        tw_buffer_free(&t->arrays[i]);
    }
    tw_free(t->cache, sizeof *t->cache);
    tw_free(t, sizeof *t);
}

static tw_typesetter *create(bool is_kept) {
    tw_typesetter *t = tw_alloc(sizeof *t);
    if (t == NULL) {
        return NULL;
    }
    t->cache = is_kept ? tw_alloc(sizeof *t->cache) : NULL;
    bool is_whole = !is_kept || t->cache != NULL;
    for (int i = 0; is_whole && i < TW_COUNT(t->arrays); i++) {
        is_whole = tw_buffer_reserve(&t->arrays[i], is_kept ? USUAL_BYTES : 1);
    }
    if (!is_whole) {
        destroy(t);
        return NULL;
    }
    return t;
}

void tw_warn_of_text_memory(tw_typesetter *t) {
    if (t == NULL || !t->has_warned) {
        tw_warn("not enough memory for a text; it is left out");
    }
    if (t != NULL) {
        t->has_warned = true;
    }
}

bool tw_text_begin(tw_text_job *job) {
    const tw_sim_view *view = job->sim != NULL ? tw_sim_view_of(job->sim) : NULL;
    tw_text_slot *home = view != NULL ? view->text : job->gfx != NULL ? &job->gfx->text : NULL;
    job->source = view != NULL ? view->fonts : NULL;
    job->owns_typesetter = home == NULL;
    const bool is_first_try = home == NULL || home->destroy == NULL;
    if (home != NULL && home->typesetter == NULL) {
        *home = (tw_text_slot){create(true), destroy};
    }
    job->typesetter = home != NULL ? home->typesetter : create(false);
    if (job->typesetter == NULL && is_first_try) {
        tw_warn_of_text_memory(NULL);
    }
    return job->typesetter != NULL;
}

void tw_text_end(tw_text_job *job) {
    if (job->owns_typesetter && job->typesetter != NULL) {
        destroy(job->typesetter);
    }
}

static float limit_of(float width) {
    return width != TW_AUTO ? tw_max(width * SLACK, 0) : FLT_MAX;
}

static int32_t length_of(const char *text) {
    size_t length = strlen(text);
    if (length > TW_MAX_TEXT) {
        TW_WARN_ONCE("a text is longer than the limit of %d bytes; the rest is left out", TW_MAX_TEXT);
        length = TW_MAX_TEXT;
    }
    return (int32_t)length;
}

void tw_take_job(tw_typesetter *t, const tw_text_job *job) {
    const tw_text_desc *style = job->style;
    const tw_sim_view *view = job->sim != NULL ? tw_sim_view_of(job->sim) : NULL;
    /* In a target, that is the target's. */
    const float height = job->gfx != NULL ? job->gfx->list.canvas.y : view != NULL ? view->canvas.y : 0;
    t->request = (tw_layout_request){
        .size = style->size != TW_AUTO ? tw_clamp(style->size, 0, FLT_MAX / 1e9f) : TW_AUTO,
        .usual_size = TW_FONT_SIZE * tw_max(1, tw_round(height / CANVAS_HEIGHT_PER_FONT_SIZE)),
        .wrap = limit_of(style->wrap),
        .cut = limit_of(style->cut),
        .line_spacing = tw_max(style->line_spacing, 0),
        .weight = style->weight != TW_AUTO ? tw_to_int(tw_round(tw_clamp(style->weight, 1, 1000)))
                                           : TW_REGULAR_WEIGHT,
        .fallbacks_revision = job->source != NULL ? job->source->fallbacks_revision : 0,
        .direction = (uint8_t)style->direction,
        .reads_tags = !job->is_plain && style->markup,
        .reads_accents = !job->is_plain && !tw_is_auto_color(style->accent),
        .reads_arguments = !job->is_plain,
        .wants_cells = job->wants_cells};
    t->source = job->source;
    t->font = style->font != NULL || view == NULL ? style->font : view->font;
    t->font = t->font != NULL ? t->font : TW_BUILT_IN_FONT;
    t->language = style->language != NULL ? style->language : "";
    t->text = job->text != NULL ? job->text : "";
    t->length = length_of(t->text);
    t->failed = false;
}

static void make_key(tw_typesetter *t) {
    t->key.size = 0;
    tw_push(t, &t->key, &t->request, sizeof t->request);
    tw_push(t, &t->key, t->font, strlen(t->font) + 1);
    tw_push(t, &t->key, t->language, strlen(t->language) + 1);
    tw_push(t, &t->key, t->text, (size_t)t->length);
}

static bool is_key(const tw_typesetter *t, const uint8_t *key, size_t size) {
    return size == t->key.size && memcmp(key, t->key.bytes, size) == 0;
}

static tw_layout *find(tw_typesetter *t, uint64_t hash) {
    struct tw_layout_cache *cache = t->cache;
    for (slot *s = cache->slots[hash % SETS]; s < cache->slots[hash % SETS] + WAYS; s++) {
        if (s->hash != hash || s->end == 0 || cache->written - (s->end - s->size) > RING_BYTES) {
            continue;
        }
        kept_layout *kept = (void *)&cache->ring[(s->end - s->size) % RING_BYTES / sizeof(uint64_t)];
        if (is_key(t, kept->key, kept->key_size) && tw_renew_fonts(t, &kept->layout)) {
            return &kept->layout;
        }
        *s = (slot){0};
    }
    return NULL;
}

static size_t padded(size_t size) {
    return (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
}

static void *copy(uint8_t **to, const tw_buffer *array) {
    void *start = memcpy(*to, array->bytes, array->size);
    *to += padded(array->size);
    return start;
}

static void keep(tw_typesetter *t, uint64_t hash) {
    struct tw_layout_cache *cache = t->cache;
    const size_t size = padded(sizeof(kept_layout)) + padded(t->lines.size) + padded(t->glyphs.size) +
                        padded(t->cells.size) + padded(t->looks.size) + padded(t->fonts.size) +
                        padded(t->key.size);
    if (size > LARGEST_KEPT) {
        return;
    }
    const uint64_t left = RING_BYTES - cache->written % RING_BYTES;
    cache->written += size > left ? left : 0;
    kept_layout *kept = (void *)&cache->ring[cache->written % RING_BYTES / sizeof(uint64_t)];
    uint8_t *to = (uint8_t *)kept + padded(sizeof *kept);
    *kept = (kept_layout){t->layout, .key_size = t->key.size};
    kept->layout.lines = copy(&to, &t->lines);
    kept->layout.glyphs = copy(&to, &t->glyphs);
    kept->layout.cells = copy(&to, &t->cells);
    kept->layout.looks = copy(&to, &t->looks);
    kept->layout.fonts = copy(&to, &t->fonts);
    kept->key = copy(&to, &t->key);
    cache->written += size;
    slot *oldest = cache->slots[hash % SETS];
    for (slot *s = oldest; s < cache->slots[hash % SETS] + WAYS; s++) {
        oldest = s->end < oldest->end ? s : oldest;
    }
    *oldest = (slot){hash, cache->written, (uint32_t)size};
}

void tw_prepare_letters(tw_typesetter *t) {
    t->key_of_layout.size = 0;
    tw_open_main_font(t);
    tw_read_markup(t);
    tw_analyse_letters(t);
    if (!t->failed) {
        tw_choose_fonts(t, 0, TW_ITEM_COUNT(t->letters, tw_letter));
    }
}

static void lay_out(tw_typesetter *t) {
    tw_prepare_letters(t);
    tw_set_lines(t);
    t->layout.lines = TW_ITEMS(t->lines, tw_text_line);
    t->layout.glyphs = TW_ITEMS(t->glyphs, tw_placed_glyph);
    t->layout.cells = TW_ITEMS(t->cells, tw_text_cell);
    t->layout.looks = TW_ITEMS(t->looks, tw_text_look);
    t->layout.fonts = TW_ITEMS(t->fonts, tw_used_font);
    t->layout.font_count = TW_ITEM_COUNT(t->fonts, tw_used_font);
}

const tw_layout *tw_text_layout(const tw_text_job *job) {
    tw_typesetter *t = job->typesetter;
    tw_take_job(t, job);
    if (t->request.size == 0) {
        return NULL;
    }
    make_key(t);
    const uint64_t hash = tw_hash(t->key.bytes, t->key.size, 0);
    const tw_layout *kept = t->cache != NULL && !t->failed ? find(t, hash) : NULL;
    if (kept != NULL) {
        return kept;
    }
    /* The last one is still in the arrays, even if it was too large for the ring. */
    if (!t->failed && is_key(t, t->key_of_layout.bytes, t->key_of_layout.size) &&
        tw_renew_fonts(t, &t->layout)) {
        return &t->layout;
    }
    lay_out(t);
    tw_push(t, &t->key_of_layout, t->key.bytes, t->failed ? 0 : t->key.size);
    if (t->failed) {
        tw_warn_of_text_memory(t);
        return NULL;
    }
    if (t->cache != NULL) {
        keep(t, hash);
    }
    return &t->layout;
}
