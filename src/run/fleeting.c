#include "run/fleeting.h"

#include <string.h>

#include <tickwell/debug.h>

#include "base/hash.h"

typedef struct Entry {
    uint64_t subject;  /* Its kind, name and roles: what a player would take for the same thing. */
    uint32_t tick, id; /* As its tick last gave it. */
    uint32_t order;    /* Among those noted. */
    bool paired;       /* One in doubt has come again as one of those noted. */
    tw_effect effect;  /* As it was, or will be, carried out. */
} Entry;

typedef struct Entries {
    Entry *items;
    size_t count;
} Entries;

static Entries all_of(const tw_fleeting_log *log) {
    return (Entries){(Entry *)(void *)log->entries.bytes, log->entries.size / sizeof(Entry)};
}

static size_t count_before(Entries entries, uint32_t tick) {
    size_t count = 0;
    while (count < entries.count && entries.items[count].tick < tick) {
        count++;
    }
    return count;
}

void tw_fleeting_doubt(tw_fleeting_log *log, uint32_t tick) {
    log->standing = count_before(all_of(log), tick);
    log->first_noted = all_of(log).count;
}

bool tw_fleeting_note(tw_fleeting_log *log, const tw_effects *effects) {
    bool noted = true;
    tw_effect effect;
    for (size_t at = 0; noted && tw_effects_next(effects, &at, &effect);) {
        if (tw_effect_is_fleeting(&effect)) {
            const uint64_t subject =
                tw_hash(effect.name, strlen(effect.name), (uint64_t)effect.kind << 32 | effect.roles);
            const Entry entry = {subject, effect.tick, effect.id, (uint32_t)all_of(log).count, false, effect};
            noted = tw_buffer_append(&log->entries, &entry, sizeof entry);
        }
    }
    return noted;
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

typedef int Comparison(const void *a, const void *b, void *unused);

static int compare_subjects(const void *a, const void *b, void *unused) {
    (void)unused;
    return compare_numbers(((const Entry *)a)->subject, ((const Entry *)b)->subject);
}

static int compare_identities(const void *untyped_a, const void *untyped_b, void *unused) {
    const Entry *a = untyped_a;
    const Entry *b = untyped_b;
    return a->subject != b->subject
               ? compare_subjects(a, b, unused)
               : compare_numbers((uint64_t)a->tick << 32 | a->id, (uint64_t)b->tick << 32 | b->id);
}

static int compare_orders(const void *a, const void *b, void *unused) {
    (void)unused;
    return compare_numbers(((const Entry *)a)->order, ((const Entry *)b)->order);
}

/* Both lists are sorted, so a flood of one sound costs no search. */
static void pair_alike(Entries doubted, Entries noted, Comparison *compare) {
    for (size_t d = 0, n = 0; d < doubted.count && n < noted.count;) {
        Entry *old = &doubted.items[d];
        Entry *now = &noted.items[n];
        const int side = old->paired ? -1 : now->paired ? 1 : compare(old, now, NULL);
        if (side == 0) {
            old->paired = now->paired = true;
            now->effect = old->effect;
        }
        d += side <= 0;
        n += side >= 0;
    }
}

static void pair(Entries doubted, Entries noted) {
    tw_sort(doubted.items, doubted.count, sizeof(Entry), compare_identities, NULL);
    tw_sort(noted.items, noted.count, sizeof(Entry), compare_identities, NULL);
    pair_alike(doubted, noted, compare_identities);
    pair_alike(doubted, noted, compare_subjects);
    tw_sort(noted.items, noted.count, sizeof(Entry), compare_orders, NULL);
}

void tw_fleeting_settle(tw_fleeting_log *log, tw_outlet outlet) {
    const Entries all = all_of(log);
    TW_ASSERT(log->standing <= log->first_noted && log->first_noted <= all.count,
              "tw_fleeting_doubt comes first");
    if (log->standing == all.count) {
        return;
    }
    const Entries doubted = {all.items + log->standing, log->first_noted - log->standing};
    const Entries noted = {all.items + log->first_noted, all.count - log->first_noted};
    if (doubted.count > 0) {
        pair(doubted, noted);
    }
    for (size_t i = 0; i < doubted.count; i++) {
        if (!doubted.items[i].paired) {
            outlet.take_back(outlet.user, &doubted.items[i].effect);
        }
    }
    for (size_t i = 0; i < noted.count; i++) {
        Entry *entry = &noted.items[i];
        if (!entry->paired) {
            outlet.carry_out(outlet.user, &entry->effect);
        }
        entry->paired = false;
        entry->effect.name = "";
        entry->effect.data = (tw_bytes){0};
    }
    memmove(doubted.items, noted.items, noted.count * sizeof(Entry));
    log->entries.size -= doubted.count * sizeof(Entry);
}

void tw_fleeting_forget(tw_fleeting_log *log, uint32_t tick) {
    const size_t gone = count_before(all_of(log), tick) * sizeof(Entry);
    if (gone > 0) {
        log->entries.size -= gone;
        memmove(log->entries.bytes, log->entries.bytes + gone, log->entries.size);
    }
}

void tw_fleeting_free(tw_fleeting_log *log) {
    tw_buffer_free(&log->entries);
}
