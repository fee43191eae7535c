/* Where processes lie, and how one is found. None moves before the tick ends, since a callback may be holding
 * its data. */
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/private.h"

int tw_process_count(const tw_sim *sim) {
    return (int)(sim->processes.records.size / sizeof(tw_process_state));
}

tw_process_state *tw_process_at(const tw_sim *sim, int index) {
    return tw_region_at(&sim->processes.records, (uint32_t)index * (uint32_t)sizeof(tw_process_state));
}

tw_process_site *tw_process_site_at(const tw_sim *sim, int index) {
    return (tw_process_site *)(void *)sim->processes.sites.bytes + index;
}

tw_process_state *tw_process_find(const tw_sim *sim, tw_process process) {
    uint32_t cursor = 0;
    const uint32_t *place = tw_index_next(&sim->processes.by_id, process, &cursor);
    tw_process_state *found = place != NULL ? tw_process_at(sim, (int)*place) : NULL;
    return found != NULL && found->phase != TW_PHASE_ENDED ? found : NULL;
}

void *tw_process_data(const tw_sim *sim, tw_process_state *process) {
    return process->large_size > 0 ? tw_region_at(&sim->processes.large_data, process->large_at)
                                   : process->data;
}

static bool is_within_limits(const tw_sim *sim, size_t large_size) {
    const tw_processes *table = &sim->processes;
    if (sim->engine->processes_alive >= sim->game.max_processes) {
        TW_WARN_ONCE("a process was refused: %d are alive, which is the game's .max_processes",
                     sim->game.max_processes);
        return false;
    }
    if (!tw_region_fits(&table->records, sizeof(tw_process_state))) {
        TW_WARN_ONCE("a process was refused: one tick has had %d, alive or ended", tw_process_count(sim));
        return false;
    }
    if (!tw_region_fits(&table->large_data, large_size)) {
        TW_WARN_ONCE("a process with %zu bytes of data was refused: all together may have %u MiB", large_size,
                     table->large_data.limit >> 20);
        return false;
    }
    return true;
}

/* The count wraps after four billion, and then passes over those that are still alive. */
static tw_process next_id(tw_sim *sim) {
    tw_process id;
    do {
        id = ++sim->engine->last_process;
    } while (id == 0 || id == TW_NOW || tw_index_next(&sim->processes.by_id, id, &(uint32_t){0}) != NULL);
    return id;
}

tw_process_state *tw_process_append(tw_sim *sim, const void *data, size_t size) {
    tw_processes *table = &sim->processes;
    const size_t large_size = size > TW_LEAST_PROCESS_DATA ? size : 0;
    const int index = tw_process_count(sim);
    if (!is_within_limits(sim, large_size) || !tw_index_reserve(&table->by_id, (size_t)index + 1) ||
        !tw_buffer_reserve(&table->sites, sizeof(tw_process_site)) ||
        (large_size > 0 && !tw_region_reserve(&table->large_data, large_size))) {
        return NULL;
    }
    tw_process_state *process = tw_region_take(&table->records, sizeof *process);
    if (process == NULL) {
        return NULL;
    }
    tw_buffer_append(&table->sites, &(tw_process_site){.size = (uint32_t)size}, sizeof(tw_process_site));
    process->id = next_id(sim);
    tw_index_add(&table->by_id, process->id, (uint32_t)index);
    sim->engine->processes_alive++;
    if (large_size > 0) {
        process->large_at = table->large_data.size;
        process->large_size = (uint32_t)tw_piece_size(large_size);
        tw_region_take(&table->large_data, large_size);
    }
    if (data != NULL) {
        memcpy(tw_process_data(sim, process), data, size);
    }
    return process;
}

void tw_processes_index(tw_sim *sim) {
    tw_index_clear(&sim->processes.by_id);
    for (int i = 0; i < tw_process_count(sim); i++) {
        tw_index_add(&sim->processes.by_id, tw_process_at(sim, i)->id, (uint32_t)i);
    }
}

void tw_processes_end_tick(tw_sim *sim) {
    tw_process_state *all = (tw_process_state *)(void *)tw_region_join(&sim->processes.records);
    uint8_t *large_data = tw_region_join(&sim->processes.large_data);
    const int count = tw_process_count(sim);
    if (count == sim->engine->processes_alive) {
        return;
    }
    uint32_t kept = 0;
    uint32_t large_kept = 0;
    for (int i = 0; i < count; i++) {
        if (all[i].phase == TW_PHASE_ENDED) {
            continue;
        }
        if (all[i].large_size > 0) {
            memmove(large_data + large_kept, large_data + all[i].large_at, all[i].large_size);
            all[i].large_at = large_kept;
            large_kept += all[i].large_size;
        }
        *tw_process_site_at(sim, (int)kept) = *tw_process_site_at(sim, i);
        all[kept++] = all[i];
    }
    sim->processes.sites.size = kept * sizeof(tw_process_site);
    tw_region_cut(&sim->processes.records, kept * (uint32_t)sizeof *all);
    tw_region_cut(&sim->processes.large_data, large_kept);
    tw_processes_index(sim);
}
