/* A simulation's state, taken and put back between ticks. Its *plain* bytes are the used part of the block, a
 * tw_table_directory, and each table. Its grids are saved beside those, and share their chunks. Neither holds
 * an address of code, so other code whose state has the same layout can load them. */
#ifndef TW_SIM_SNAPSHOT_H
#define TW_SIM_SNAPSHOT_H

#include "sim/grid/hooks.h"
#include "sim/sim.h"
#include "sim/state.h"

/* The plain bytes, in order. The block is two sections, of which the second is hashed. */
enum {
    TW_SECTION_RECEIVED,
    TW_SECTION_BLOCK,
    TW_SECTION_DIRECTORY,
    TW_SECTION_TABLES,
    TW_SECTION_COUNT = TW_SECTION_TABLES + TW_TABLE_COUNT
};

/* They last until state next changes. One of them is `directory`, which it fills. */
void tw_sim_sections(const tw_sim *sim, tw_table_directory *directory, tw_bytes sections[TW_SECTION_COUNT]);
/* Appends them all. False if memory is short. */
bool tw_sim_save_plain(const tw_sim *sim, tw_buffer *bytes);
/* Needs only a prepared simulation, and also mends one whose tick was cut short. Nothing is smoothed across
 * it. If the bytes don't fit this game, nothing changes. */
bool tw_sim_load_with_grids(tw_sim *sim, tw_bytes plain, const tw_saved_grids *grids, tw_error *error);
/* The same from another simulation, except that a tick which `to` is in goes on. */
bool tw_sim_copy(tw_sim *to, const tw_sim *from, tw_error *error);
/* Moves the heir's state block to where that of `old` is, if they are of one size, so that a pointer which a
 * game keeps into its own state outlasts a reload. `old` can then only be destroyed. */
void tw_sim_take_block(tw_sim *heir, tw_sim *old);

/* How many plain bytes there are now, and at most for as long as no table has grown. */
size_t tw_sim_plain_size(const tw_sim *sim);
size_t tw_sim_usual_snapshot_size(const tw_sim *sim);
/* The plain bytes, and those of all cells. */
size_t tw_sim_saved_size(const tw_sim *sim);

/* For another process: the plain bytes, and then every chunk. These two link the code of grids. */
bool tw_sim_save(const tw_sim *sim, tw_buffer *bytes);
bool tw_sim_load(tw_sim *sim, const uint8_t *bytes, size_t size, tw_error *error);
/* Reads what says where a snapshot's parts are. Returns how many of its bytes are plain, or zero if it is cut
 * short. */
size_t tw_snapshot_split(tw_bytes snapshot, tw_engine_state *engine, tw_table_directory *directory);

/* A section of more than TW_MOST_UNPAGED bytes is hashed a *page* at a time. The pages' hashes show which
 * have changed, so that one reading of it serves smoothing and snapshots as well. */
enum { TW_PAGE_SIZE = 4096, TW_MOST_UNPAGED = 1 << 20 };

/* `hash` is the page's tw_hash, from a seed of zero. */
typedef void tw_page_visitor(void *user, int section, size_t page, tw_bytes bytes, uint64_t hash);
/* tw_sim_hash. It gives `visit`, unless that is NULL, each page that it hashes. */
uint64_t tw_sim_hash_pages(const tw_sim *sim, tw_page_visitor *visit, void *user);
/* tw_sim_hash, and the copy of the options and the save too: for runs that began with the same ones. */
uint64_t tw_sim_hash_with_values(const tw_sim *sim);

#endif
