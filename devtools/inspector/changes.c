#include "inspector/changes.h"

#include <string.h>

#include "base/hash.h"
#include "platform/os.h"

/* A row that is dear to hash waits this many times as long as that took, before it is hashed again. */
enum { REST = 100 };

static const uint64_t glow_time = 700000000;
/* Of each frame. */
static const uint64_t hashing_time = 2000000;
static const uint64_t scouting_time = 4000000;

void tw_changes_follow(tw_changes *changes, tw_rewinder *rewinder, uint64_t revision, bool is_paused) {
    const uint32_t tick = rewinder->run->tick;
    changes->before = revision != changes->revision ? TW_SCOUT_UNDER_WAY : changes->before;
    changes->scout.rewinder = rewinder;
    changes->revision = revision;
    changes->is_paused = is_paused;
    changes->frame++;
    changes->spent = 0;
    if (is_paused && changes->before == TW_SCOUT_UNDER_WAY) {
        tw_scout_catch_up(&changes->scout);
        changes->before = tick > 0 ? tw_scout_go_to(&changes->scout, tick - 1, tw_os_now() + scouting_time)
                                   : TW_SCOUT_FAILED;
    }
}

const tw_sim *tw_changes_before(const tw_changes *changes) {
    return changes->is_paused && changes->before == TW_SCOUT_THERE ? changes->scout.run.sim : NULL;
}

/* Whether its items lie side by side, and are no more than their bytes. */
static bool is_flat(const tw_node *branch, const tw_node *item) {
    const tw_type *type = branch->type;
    return type != NULL && item->type != NULL && !tw_type_holds_containers(item->type) &&
           (type->kind == TW_TYPE_ARRAY || type->form == TW_FORM_LIST || type->form == TW_FORM_VECTOR);
}

static uint64_t hash_row(const tw_sim *sim, const tw_row *row, const tw_node *node) {
    if (row->to == 0) {
        return tw_node_hash(sim, node);
    }
    const uint64_t span = tw_node_span(sim, node);
    const uint64_t end = row->to < span ? row->to : span;
    uint64_t hash = 0;
    tw_node item;
    for (uint64_t position = row->from; position < end; position++) {
        if (!tw_node_child(sim, node, position, &item)) {
            continue;
        }
        if (is_flat(node, &item)) {
            return tw_hash(item.bytes, (size_t)(end - position) * item.size, 0);
        }
        const uint64_t parts[] = {position, tw_node_hash(sim, &item)};
        hash = tw_hash(parts, sizeof parts, hash);
    }
    return hash;
}

/* A row that is new takes the place of the one that has been out of sight for longest. */
static tw_row_history *history_of(tw_changes *changes, uint64_t id) {
    tw_row_history *oldest = changes->rows;
    for (tw_row_history *history = oldest; history < changes->rows + TW_REMEMBERED_ROWS; history++) {
        if (history->id == id && history->frame + 1 >= changes->frame) {
            return history;
        }
        oldest = history->frame < oldest->frame ? history : oldest;
    }
    *oldest = (tw_row_history){id};
    return oldest;
}

float tw_changes_glow(tw_changes *changes, const tw_sim *sim, const tw_row *row, const char *path,
                      const tw_node *node) {
    tw_row_history *history = history_of(changes, row->id);
    const tw_sim *before = tw_changes_before(changes);
    const uint64_t now = tw_os_now();
    const bool is_stale = history->revision != changes->revision;
    const bool is_due = changes->is_paused ? before != NULL && (is_stale || !history->is_exact)
                                           : is_stale && now >= history->rests_to;
    history->frame = changes->frame;
    if (is_due && changes->spent < hashing_time) {
        const uint64_t hash = hash_row(sim, row, node);
        tw_node old;
        history->is_exact = before != NULL;
        history->differs =
            before != NULL ? !tw_node_find(before, path, &old, NULL) || hash_row(before, row, &old) != hash
                           : history->revision != 0 && hash != history->hash;
        history->changed_at = history->differs && before == NULL ? now : history->changed_at;
        history->hash = hash;
        history->revision = changes->revision;
        const uint64_t cost = tw_os_now() - now;
        history->rests_to = now + REST * cost;
        changes->spent += cost;
    }
    if (changes->is_paused) {
        return history->revision == changes->revision && history->is_exact && history->differs ? 1 : 0;
    }
    const bool glows = history->changed_at != 0 && now - history->changed_at < glow_time;
    return glows ? 1 - (float)(now - history->changed_at) / (float)glow_time : 0;
}

void tw_changes_forget(tw_changes *changes) {
    tw_scout_dismiss(&changes->scout);
    memset(changes, 0, sizeof *changes);
}
