#include "run/snapshots.h"

#include <string.h>

enum { NEVER_DROPPED = TW_SNAPSHOT_PINS + 3 };

/* The clock tells quicker ticks apart mostly by noise, so they count alike. */
#define LEAST_TICK_SECONDS 100e-6f

static uint64_t usual_room(size_t size) {
    return tw_pages_room_for(size) + TW_SECTION_COUNT * tw_pages_room_for(0);
}

tw_snapshots *tw_snapshots_create(size_t budget, size_t usual) {
    tw_snapshots *snapshots = tw_alloc(sizeof *snapshots);
    const uint64_t needed = NEVER_DROPPED * usual_room(usual);
    if (snapshots == NULL || !tw_pages_reserve(&snapshots->pages, budget > needed ? budget : needed) ||
        !tw_buffer_reserve(&snapshots->scratch, usual)) {
        tw_snapshots_destroy(snapshots);
        return NULL;
    }
    snapshots->budget = budget;
    return snapshots;
}

static void release(tw_snapshots *snapshots, const tw_stored_snapshot *snapshot) {
    tw_pages_release(&snapshots->pages, snapshot->pages);
    tw_saved_grids_release(snapshot->grids);
    snapshots->chunk_bytes -= snapshot->chunk_bytes;
}

void tw_snapshots_destroy(tw_snapshots *snapshots) {
    if (snapshots == NULL) {
        return;
    }
    for (int i = 0; i < snapshots->count; i++) {
        tw_saved_grids_release(snapshots->items[i].grids);
    }
    tw_buffer_free(&snapshots->scratch);
    tw_array_free(&snapshots->page_hashes);
    tw_pages_free(&snapshots->pages);
    tw_free(snapshots, sizeof *snapshots);
}

/* After the one that follows it has changed. */
static void count_chunks(tw_snapshots *snapshots, int index) {
    if (index < 0 || snapshots->budget == TW_KEEP_EVERY_SNAPSHOT) {
        return;
    }
    tw_stored_snapshot *snapshot = &snapshots->items[index];
    snapshots->chunk_bytes -= snapshot->chunk_bytes;
    snapshot->chunk_bytes =
        index + 1 < snapshots->count ? tw_saved_grids_bytes_only_in(snapshot->grids, snapshot[1].grids) : 0;
    snapshots->chunk_bytes += snapshot->chunk_bytes;
}

/* Of running from the snapshot before this one to the one after it. */
static float seconds_across(const tw_stored_snapshot *snapshot) {
    return (float)(snapshot->tick - snapshot[-1].tick) * snapshot->tick_seconds +
           (float)(snapshot[1].tick - snapshot->tick) * snapshot[1].tick_seconds;
}

static void drop(tw_snapshots *snapshots, int first, int end) {
    for (int i = first; i < end; i++) {
        release(snapshots, &snapshots->items[i]);
    }
    memmove(&snapshots->items[first], &snapshots->items[end],
            (size_t)(snapshots->count - end) * sizeof(tw_stored_snapshot));
    snapshots->count -= end - first;
    count_chunks(snapshots, first < end ? first - 1 : -1);
}

static bool is_kept(const tw_snapshots *snapshots, uint32_t tick, uint32_t focus) {
    bool kept = tick == focus;
    for (int pin = 0; pin < TW_SNAPSHOT_PINS; pin++) {
        kept = kept || snapshots->pins[pin] == tick;
    }
    return kept;
}

/* A gap may grow with its distance from `focus`, up to a part of the run; beyond that all count alike. The
 * average seek is shortest if it also grows with the square root of what a snapshot there takes. */
static bool drop_least_missed(tw_snapshots *snapshots, uint32_t focus) {
    tw_stored_snapshot *items = snapshots->items;
    if (snapshots->count < 3) {
        return false;
    }
    const uint32_t reach = items[snapshots->count - 1].tick / 32;
    const float usual_bytes = (float)tw_snapshots_bytes(snapshots) / (float)snapshots->count;
    int least = -1;
    float least_loss = 0;
    for (int i = 1; i < snapshots->count - 1; i++) {
        const uint32_t distance = items[i].tick > focus ? items[i].tick - focus : focus - items[i].tick;
        const float gap = seconds_across(&items[i]) / (float)((distance < reach ? distance : reach) + 1);
        const float loss = gap * gap / (items[i].added_bytes / usual_bytes + 1);
        if ((least < 0 || loss < least_loss) && !is_kept(snapshots, items[i].tick, focus)) {
            least = i;
            least_loss = loss;
        }
    }
    if (least >= 0) {
        items[least + 1].tick_seconds =
            seconds_across(&items[least]) / (float)(items[least + 1].tick - items[least - 1].tick);
        drop(snapshots, least, least + 1);
    }
    return least >= 0;
}

/* As if nothing were shared, so that storing it can't fail half way. */
static bool make_room(tw_snapshots *snapshots, uint64_t room, uint32_t tick) {
    tw_pages *pages = &snapshots->pages;
    /* With some to spare, since a state that has grown tends to go on. */
    if (tw_pages_capacity(pages) < NEVER_DROPPED * room) {
        tw_pages_reserve(pages, NEVER_DROPPED * room / 2 * 3);
    }
    while (snapshots->count == TW_MAX_SNAPSHOTS || tw_pages_capacity(pages) - tw_pages_in_use(pages) < room) {
        const bool has_dropped =
            snapshots->budget != TW_KEEP_EVERY_SNAPSHOT && drop_least_missed(snapshots, tick);
        if (!has_dropped && (snapshots->count == TW_MAX_SNAPSHOTS ||
                             !tw_pages_reserve(pages, 2 * (uint64_t)tw_pages_capacity(pages)))) {
            return false;
        }
    }
    return true;
}

/* How many lie at or before `tick`. */
static int count_up_to(const tw_snapshots *snapshots, uint32_t tick) {
    int low = 0;
    for (int high = snapshots->count; low < high;) {
        int middle = (low + high) / 2;
        if (snapshots->items[middle].tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Where the hashes of each section's pages go; NULL for one that the hash of state does not page. */
static void note_hash(void *hashes, int section, size_t page, tw_bytes bytes, uint64_t hash) {
    (void)bytes;
    ((uint64_t **)hashes)[section][page] = hash;
}

static bool lay_out_hashes(tw_array *room, const tw_bytes sections[], uint64_t *hashes[]) {
    size_t counts[TW_SECTION_COUNT];
    size_t total = 0;
    for (int i = 0; i < TW_SECTION_COUNT; i++) {
        counts[i] = sections[i].size > TW_MOST_UNPAGED ? sections[i].size / TW_PAGE_SIZE + 1 : 0;
        total += counts[i];
    }
    if (!tw_array_reserve(room, total, sizeof(uint64_t))) {
        return false;
    }
    for (int i = 0; i < TW_SECTION_COUNT; i++) {
        total -= counts[i];
        hashes[i] =
            counts[i] > 0 ? memset((uint64_t *)room->items + total, 0, counts[i] * sizeof(uint64_t)) : NULL;
    }
    return true;
}

static void file(tw_snapshots *snapshots, tw_stored_snapshot snapshot) {
    tw_stored_snapshot *items = snapshots->items;
    int index = count_up_to(snapshots, snapshot.tick);
    const bool replaces = index > 0 && items[index - 1].tick == snapshot.tick;
    if (replaces) {
        index--;
        snapshot.tick_seconds = items[index].tick_seconds;
        snapshot.added_bytes = items[index].added_bytes;
        release(snapshots, &items[index]);
    } else {
        memmove(&items[index + 1], &items[index], (size_t)(snapshots->count++ - index) * sizeof snapshot);
    }
    items[index] = snapshot;
    count_chunks(snapshots, index - 1);
    count_chunks(snapshots, index);
    items[index].added_bytes += !replaces && index > 0 ? (float)items[index - 1].chunk_bytes : 0;
}

const tw_stored_snapshot *tw_snapshots_put(tw_snapshots *snapshots, const tw_sim *sim, uint32_t version,
                                           tw_bytes note) {
    tw_table_directory directory;
    tw_bytes sections[TW_SECTION_COUNT];
    uint64_t *hashes[TW_SECTION_COUNT];
    tw_sim_sections(sim, &directory, sections);
    tw_stored_snapshot snapshot = {.tick = tw_sim_steps(sim), .version = version, .size = note.size};
    for (int i = 0; i < TW_SECTION_COUNT; i++) {
        snapshot.size += sections[i].size;
    }
    if (!lay_out_hashes(&snapshots->page_hashes, sections, hashes) ||
        !make_room(snapshots, usual_room(snapshot.size), snapshot.tick) ||
        !tw_grids_save(sim, &snapshot.grids)) {
        return NULL;
    }
    snapshot.hash = tw_sim_hash_pages(sim, note_hash, (void *)hashes);
    const size_t before = tw_pages_in_use(&snapshots->pages);
    tw_pages_append(&snapshots->pages, &snapshot.pages, note, NULL);
    for (int i = 0; i < TW_SECTION_COUNT; i++) {
        tw_pages_append(&snapshots->pages, &snapshot.pages, sections[i], hashes[i]);
    }
    snapshot.added_bytes = (float)(tw_pages_in_use(&snapshots->pages) - before);
    snapshot.tick_seconds = tw_max(snapshots->spacing.tick.seconds, LEAST_TICK_SECONDS);
    file(snapshots, snapshot);
    while (tw_snapshots_bytes(snapshots) > tw_snapshots_limit(snapshots) &&
           drop_least_missed(snapshots, snapshot.tick)) {
    }
    return tw_snapshots_find(snapshots, snapshot.tick);
}

const tw_stored_snapshot *tw_snapshots_find(const tw_snapshots *snapshots, uint32_t tick) {
    int count = count_up_to(snapshots, tick);
    return count > 0 ? &snapshots->items[count - 1] : NULL;
}

void tw_snapshots_read_note(const tw_snapshots *snapshots, const tw_stored_snapshot *snapshot, void *note,
                            size_t note_size) {
    tw_pages_read(&snapshots->pages, snapshot->pages, note, note_size);
}

bool tw_snapshots_load(tw_snapshots *snapshots, const tw_stored_snapshot *snapshot, size_t note_size,
                       tw_sim *sim, tw_error *error) {
    tw_buffer *room = &snapshots->scratch;
    if (!tw_buffer_reserve(room, snapshot->size)) {
        return tw_fail(error, "not enough memory to go back to a snapshot");
    }
    tw_pages_read(&snapshots->pages, snapshot->pages, room->bytes, snapshot->size);
    return tw_sim_load_with_grids(sim, (tw_bytes){room->bytes + note_size, snapshot->size - note_size},
                                  snapshot->grids, error);
}

void tw_snapshots_drop(tw_snapshots *snapshots, const tw_stored_snapshot *snapshot) {
    const int index = (int)(snapshot - snapshots->items);
    drop(snapshots, index, index + 1);
}

void tw_snapshots_drop_after(tw_snapshots *snapshots, uint32_t tick) {
    drop(snapshots, count_up_to(snapshots, tick), snapshots->count);
}

void tw_snapshots_drop_before(tw_snapshots *snapshots, uint32_t tick) {
    drop(snapshots, 0, tick > 0 ? count_up_to(snapshots, tick - 1) : 0);
}

size_t tw_snapshots_bytes(const tw_snapshots *snapshots) {
    return tw_pages_in_use(&snapshots->pages) + snapshots->chunk_bytes;
}

/* The first snapshot alone comes to hold a whole world, once all of that has changed. */
size_t tw_snapshots_limit(const tw_snapshots *snapshots) {
    const tw_saved_grids *newest = snapshots->count > 0 ? snapshots->items[snapshots->count - 1].grids : NULL;
    const size_t for_grids = newest != NULL ? 2 * newest->bytes : 0;
    const size_t for_pages = tw_pages_capacity(&snapshots->pages);
    return for_grids > for_pages ? for_grids : for_pages;
}

size_t tw_snapshots_memory(const tw_snapshots *snapshots) {
    return sizeof *snapshots + tw_pages_capacity(&snapshots->pages) + snapshots->pages.buckets.bytes +
           snapshots->page_hashes.bytes + snapshots->scratch.capacity + snapshots->chunk_bytes;
}
