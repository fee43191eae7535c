#include "platform/server/return_addresses.h"

#include <tickwell/memory.h>

#include "base/hash.h"
#include "platform/os.h"

enum { ROWS = 2048, ROW_LENGTH = 8 };

typedef struct Entry {
    tw_address theirs, own;
} Entry;

struct tw_return_addresses {
    uint64_t salt;
    Entry rows[ROWS][ROW_LENGTH]; /* In each, the latest to speak is first. */
};

tw_return_addresses *tw_return_addresses_create(void) {
    tw_return_addresses *table = tw_alloc(sizeof *table);
    if (table != NULL) {
        table->salt = tw_os_entropy();
    }
    return table;
}

void tw_return_addresses_destroy(tw_return_addresses *table) {
    tw_free(table, sizeof *table);
}

static size_t row_of(const tw_return_addresses *table, const tw_address *theirs) {
    return (size_t)(tw_hash(theirs, sizeof *theirs, table->salt) % ROWS);
}

/* The last place, if it is in no other. */
static size_t place_in(const Entry *row, const tw_address *theirs) {
    size_t place = 0;
    while (place < ROW_LENGTH - 1 && !tw_address_equals(&row[place].theirs, theirs)) {
        place++;
    }
    return place;
}

void tw_return_addresses_note(tw_return_addresses *table, const tw_address *theirs, const tw_address *own) {
    Entry *row = table->rows[row_of(table, theirs)];
    memmove(row + 1, row, place_in(row, theirs) * sizeof *row);
    row[0] = (Entry){*theirs, *own};
}

const tw_address *tw_return_addresses_find(const tw_return_addresses *table, const tw_address *theirs) {
    const Entry *row = table->rows[row_of(table, theirs)];
    const Entry *entry = &row[place_in(row, theirs)];
    return tw_address_equals(&entry->theirs, theirs) ? &entry->own : NULL;
}
