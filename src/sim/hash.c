/* The hash of state. Plain bytes may be written at any time, so all are read; grids know what has changed. */
#include "base/hash.h"

#include "sim/private.h"
#include "sim/snapshot.h"

static uint64_t add_section(int section, tw_bytes bytes, uint64_t hash, tw_page_visitor *visit, void *user) {
    if (bytes.size <= TW_MOST_UNPAGED) {
        return tw_hash(bytes.bytes, bytes.size, hash);
    }
    for (size_t at = 0; at < bytes.size; at += TW_PAGE_SIZE) {
        const tw_bytes page = {bytes.bytes + at,
                               bytes.size - at < TW_PAGE_SIZE ? bytes.size - at : TW_PAGE_SIZE};
        const uint64_t page_hash = tw_hash(page.bytes, page.size, 0);
        hash = tw_hash(&page_hash, sizeof page_hash, hash);
        if (visit != NULL) {
            visit(user, section, at / TW_PAGE_SIZE, page, page_hash);
        }
    }
    return hash;
}

uint64_t tw_sim_hash_pages(const tw_sim *sim, tw_page_visitor *visit, void *user) {
    const tw_bytes block = {sim->block + TW_FIRST_HASHED_BYTE, sim->engine->used - TW_FIRST_HASHED_BYTE};
    uint64_t hash = add_section(TW_SECTION_BLOCK, block, 0, visit, user);
    for (int table = 0; table < TW_HASHED_TABLES; table++) {
        const tw_bytes bytes = tw_sim_table(sim, table);
        /* A game with no containers pays nothing for them. */
        if (table != TW_TABLE_HEAP || bytes.size > 0) {
            hash = add_section(TW_SECTION_TABLES + table, bytes, hash, visit, user);
        }
    }
    return tw_grid_hooks_of(sim) != NULL ? tw_grid_hooks_of(sim)->hash(sim, hash) : hash;
}

uint64_t tw_sim_hash(const tw_sim *sim) {
    return tw_sim_hash_pages(sim, NULL, NULL);
}

uint64_t tw_sim_hash_with_values(const tw_sim *sim) {
    uint64_t hash = tw_sim_hash(sim);
    for (int table = TW_TABLE_OPTIONS; table <= TW_TABLE_SAVE; table++) {
        const tw_bytes bytes = tw_sim_table(sim, table);
        hash = tw_hash(bytes.bytes, bytes.size, hash);
    }
    return hash;
}
