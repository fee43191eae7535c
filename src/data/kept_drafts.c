/* Kept bytes that grow within a tick. Each addition names the whole so far, but only the last is kept. */
#include <tickwell/internal/warnings.h>
#include <tickwell/memory.h>

#include "base/buffer.h"
#include "base/hash.h"
#include "data/kept.h"
#include "data/view.h"

enum { MAX_DRAFTS = 8 };

typedef struct Draft {
    tw_kept name;
    tw_buffer bytes;
    tw_hash_stream *hash;
} Draft;

struct tw_drafts {
    Draft rows[MAX_DRAFTS];
    int count;
};

static void settle(tw_keeper *keeper) {
    struct tw_drafts *drafts = keeper->drafts;
    for (int i = 0; i < drafts->count; i++) {
        if (!tw_kept_is_empty(drafts->rows[i].name)) {
            tw_keeper_keep(keeper, drafts->rows[i].bytes.bytes, drafts->rows[i].bytes.size);
        }
    }
    drafts->count = 0;
}

static void free_drafts(tw_keeper *keeper) {
    for (int i = 0; i < MAX_DRAFTS; i++) {
        tw_buffer_free(&keeper->drafts->rows[i].bytes);
        tw_hash_stream_destroy(keeper->drafts->rows[i].hash);
    }
    tw_free(keeper->drafts, sizeof *keeper->drafts);
}

static bool add(Draft *draft, const void *bytes, size_t size) {
    const bool has_room = tw_buffer_append(&draft->bytes, bytes, size);
    draft->name = has_room ? tw_kept_named(tw_hash_stream_add(draft->hash, bytes, size)) : (tw_kept){0};
    return has_room;
}

/* NULL if memory is short. */
static Draft *draft_of(tw_sim *sim, tw_kept kept) {
    tw_keeper *keeper = tw_sim_view_of(sim)->keeper;
    keeper->drafts = keeper->drafts != NULL ? keeper->drafts : tw_alloc(sizeof *keeper->drafts);
    struct tw_drafts *drafts = keeper->drafts;
    if (drafts == NULL) {
        return NULL;
    }
    keeper->settle_drafts = settle;
    keeper->free_drafts = free_drafts;
    for (int i = 0; i < drafts->count && !tw_kept_is_empty(kept); i++) {
        if (tw_kept_same(drafts->rows[i].name, kept)) {
            return &drafts->rows[i];
        }
    }
    if (drafts->count == MAX_DRAFTS) {
        settle(keeper);
    }
    Draft *draft = &drafts->rows[drafts->count];
    draft->hash = draft->hash != NULL ? draft->hash : tw_hash_stream_create();
    if (draft->hash == NULL) {
        return NULL;
    }
    drafts->count++;
    tw_hash_stream_begin(draft->hash);
    tw_buffer_clear(&draft->bytes);
    const tw_bytes start = tw_kept_bytes(sim, kept);
    return add(draft, start.bytes, start.size) ? draft : NULL;
}

tw_kept tw_keep_more(tw_sim *sim, tw_kept kept, const void *bytes, size_t size) {
    Draft *draft = draft_of(sim, kept);
    if (draft == NULL || !add(draft, bytes, size)) {
        TW_WARN_ONCE("there is no memory for a menu or an interface");
        return (tw_kept){0};
    }
    return draft->name;
}
