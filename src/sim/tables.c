/* The parts of state that grow, as a whole: their room and limits, their bytes, and the collecting of what
 * is kept. */
#include <tickwell/debug.h>

#include "sim/grid/hooks.h"
#include "sim/private.h"

enum {
    USUAL_PROCESSES = 256,
    USUAL_PIECES = 64,
    USUAL_SAVE_KEYS = 1024,
    USUAL_BYTES = 1 << 14,
    ANNEX_LIMIT = 1 << 28,
    HEAP_LIMIT = 1 << 29,
    PROCESS_DATA_LIMIT = 1 << 28,
    PROCESSES_LIMIT = 1 << 29,
    LEAST_GARBAGE = 4096
};

bool tw_tables_open(tw_sim *sim, tw_error *error) {
    const tw_game *game = &sim->game;
    sim->annex.limit = ANNEX_LIMIT;
    sim->heap.limit = HEAP_LIMIT;
    sim->processes.records.limit = PROCESSES_LIMIT;
    sim->processes.large_data.limit = PROCESS_DATA_LIMIT;
    sim->view.annex = &sim->annex;
    sim->view.heap = &sim->heap;
    sim->view.keeper = &sim->keeper;
    /* Room for ordinary use is taken now, so that most games allocate nothing later. */
    return (tw_values_reserve(&sim->options, USUAL_BYTES, 2 * (size_t)sim->option_slots.count) &&
            tw_values_reserve(&sim->save, game->save_size, USUAL_SAVE_KEYS) &&
            tw_buffer_reserve(&sim->events, game->event_size) &&
            tw_buffer_reserve(&sim->due_events, game->event_size) &&
            tw_buffer_reserve(&sim->event_sites,
                              game->event_size / sizeof(tw_queued_event) * sizeof(tw_id)) &&
            tw_buffer_reserve(&sim->pieces, USUAL_PIECES * sizeof(tw_arena_piece)) &&
            tw_buffer_reserve(&sim->processes.sites, USUAL_PROCESSES * sizeof(tw_process_site)) &&
            tw_buffer_reserve(&sim->switched, (size_t)game->listeners.count * sizeof(tw_id)) &&
            tw_region_reserve(&sim->processes.records, USUAL_PROCESSES * sizeof(tw_process_state)) &&
            tw_index_reserve(&sim->processes.by_id, USUAL_PROCESSES) && tw_keeper_open(&sim->keeper)) ||
           tw_fail(error, "not enough memory for the game's state");
}

void tw_tables_close(tw_sim *sim) {
    tw_library_close(sim);
    TW_SLOT_HOOK(close, sim);
    tw_buffer_free(&sim->slots.loads);
    tw_buffer_free(&sim->slots.list);
    tw_keeper_close(&sim->keeper);
    tw_region_free(&sim->heap);
    tw_region_free(&sim->annex);
    tw_buffer_free(&sim->pieces);
    tw_buffer_free(&sim->event_sites);
    tw_buffer_free(&sim->heap_sites);
    tw_buffer_free(&sim->loops.shifts);
    tw_buffer_free(&sim->processes.sites);
    tw_index_free(&sim->processes.by_id);
    tw_region_free(&sim->processes.large_data);
    tw_region_free(&sim->processes.records);
    tw_buffer_free(&sim->switched);
    tw_buffer_free(&sim->due_events);
    tw_buffer_free(&sim->events);
    tw_buffer_free(&sim->awaited_files);
    tw_values_free(&sim->save);
    tw_values_free(&sim->options);
}

/* A table is one of these three, and the other two are NULL. */
typedef struct Table {
    tw_values *values;
    tw_buffer *buffer;
    tw_region *region;
} Table;

static Table table_of(tw_sim *sim, int table) {
    switch (table) {
    case TW_TABLE_OPTIONS:
        return (Table){.values = &sim->options};
    case TW_TABLE_SAVE:
        return (Table){.values = &sim->save};
    case TW_TABLE_AWAITED_FILES:
        return (Table){.buffer = &sim->awaited_files};
    case TW_TABLE_SLOTS:
        return (Table){.buffer = &sim->slots.list};
    case TW_TABLE_SLOT_LOADS:
        return (Table){.buffer = &sim->slots.loads};
    case TW_TABLE_EVENTS:
        return (Table){.buffer = &sim->events};
    case TW_TABLE_SWITCHED:
        return (Table){.buffer = &sim->switched};
    case TW_TABLE_PROCESSES:
        return (Table){.region = &sim->processes.records};
    case TW_TABLE_PROCESS_DATA:
        return (Table){.region = &sim->processes.large_data};
    case TW_TABLE_ANNEX:
        return (Table){.region = &sim->annex};
    case TW_TABLE_HEAP:
        return (Table){.region = &sim->heap};
    case TW_TABLE_PIECES:
        return (Table){.buffer = &sim->pieces};
    case TW_TABLE_PROCESS_SITES:
        return (Table){.buffer = &sim->processes.sites};
    case TW_TABLE_EVENT_SITES:
        return (Table){.buffer = &sim->event_sites};
    case TW_TABLE_HEAP_SITES:
        return (Table){.buffer = &sim->heap_sites};
    case TW_TABLE_LIBRARY:
        return (Table){.buffer = &sim->library.parked};
    default:
        TW_ASSERT(table == TW_TABLE_KEPT, "there is no table %d", table);
        return (Table){.region = &sim->keeper.entries};
    }
}

tw_bytes tw_sim_table(const tw_sim *sim, int table) {
    if (table == TW_TABLE_LIBRARY) {
        return tw_library_bytes(sim);
    }
    /* Putting the bytes in a row changes nothing that they mean. */
    const Table found = table_of((tw_sim *)sim, table);
    if (found.values != NULL) {
        return tw_values_packed(found.values);
    }
    return found.buffer != NULL ? (tw_bytes){found.buffer->bytes, found.buffer->size}
                                : (tw_bytes){tw_region_read(found.region), found.region->size};
}

static bool prepare_load(Table table, tw_bytes bytes) {
    if (table.values != NULL) {
        return tw_values_prepare_load(table.values, bytes);
    }
    if (table.buffer != NULL) {
        return bytes.size <= table.buffer->size ||
               tw_buffer_reserve(table.buffer, bytes.size - table.buffer->size);
    }
    return bytes.size == 0 || tw_region_reserve_all(table.region, (uint32_t)bytes.size);
}

static void load(Table table, tw_bytes bytes) {
    if (table.values != NULL) {
        tw_values_load(table.values, bytes);
    } else if (table.buffer != NULL) {
        tw_buffer_clear(table.buffer);
        if (bytes.size > 0) {
            tw_buffer_append(table.buffer, bytes.bytes, bytes.size);
        }
    } else {
        tw_region_load(table.region, bytes.bytes, (uint32_t)bytes.size);
    }
}

bool tw_tables_load(tw_sim *sim, const tw_bytes tables[TW_TABLE_COUNT]) {
    bool has_room =
        tw_keeper_prepare_load(&sim->keeper, tables[TW_TABLE_KEPT]) &&
        tw_index_reserve(&sim->processes.by_id, tables[TW_TABLE_PROCESSES].size / sizeof(tw_process_state));
    for (int table = 0; table < TW_TABLE_KEPT; table++) {
        has_room = has_room && prepare_load(table_of(sim, table), tables[table]);
    }
    if (!has_room) {
        return false;
    }
    tw_library_move_out(sim);
    for (int table = 0; table < TW_TABLE_KEPT; table++) {
        load(table_of(sim, table), tables[table]);
    }
    tw_keeper_load(&sim->keeper, tables[TW_TABLE_KEPT]);
    tw_processes_index(sim);
    return true;
}

/* A collection reads all of state, so it waits for garbage in proportion, and for less as the limit nears. */
void tw_tables_collect(tw_sim *sim) {
    static const int holders[] = {TW_TABLE_EVENTS, TW_TABLE_PROCESSES, TW_TABLE_PROCESS_DATA, TW_TABLE_ANNEX,
                                  TW_TABLE_HEAP};
    const tw_region *entries = &sim->keeper.entries;
    if (entries->size <= sim->next_collection) {
        return;
    }
    uint64_t read = sim->engine->used;
    tw_keeper_spare(&sim->keeper, (tw_bytes){sim->block, sim->engine->used});
    for (int i = 0; i < TW_COUNT(holders); i++) {
        const tw_bytes holder = tw_sim_table(sim, holders[i]);
        tw_keeper_spare(&sim->keeper, holder);
        read += holder.size;
    }
    tw_grids_visit_cells(sim, TW_NAMES_OF_KEPT, tw_keeper_spare_cells, &sim->keeper);
    tw_keeper_sweep(&sim->keeper);
    const uint64_t garbage = LEAST_GARBAGE + entries->size + read / 64;
    const uint32_t most = (entries->limit - entries->size) / 2;
    sim->next_collection = entries->size + (garbage < most ? (uint32_t)garbage : most);
}
