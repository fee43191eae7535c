#include "sim/process.h"

#include <string.h>

#include <tickwell/debug.h>

#include "sim/sim.h"

tw_process_state *tw_processes_of(const tw_sim *sim, int *count) {
    tw_values table = sim->tables[TW_TABLE_PROCESSES];
    *count = (int)(*table.size / sizeof(tw_process_state));
    return (tw_process_state *)(void *)table.bytes;
}

/* NULL if it has ended. */
static tw_process_state *find(const tw_sim *sim, tw_process process) {
    int count;
    tw_process_state *all = tw_processes_of(sim, &count);
    for (int i = 0; i < count; i++) {
        if (all[i].id == process) {
            return all[i].phase != TW_PHASE_ENDED ? &all[i] : NULL;
        }
    }
    return NULL;
}

tw_process_state *tw_process_add(tw_sim *sim, tw_process after, tw_process_family family, const void *data,
                                 size_t size) {
    int count;
    tw_process_state *all = tw_processes_of(sim, &count);
    const tw_process_state *parent = find(sim, after);
    if (count == sim->game.max_processes || (after != TW_NOW && parent == NULL)) {
        return NULL;
    }
    int depth = sim->caller.detached ? 0 : sim->engine->scene_depth - sim->caller.scenes_above;
    all[count] = (tw_process_state){
        .id = ++sim->engine->last_process,
        .after = parent != NULL ? after : 0,
        .family = (uint8_t)family,
        .phase = parent != NULL ? TW_PHASE_WAITING : TW_PHASE_READY,
        .depth = parent != NULL ? parent->depth : (uint8_t)depth,
    };
    if (data != NULL) {
        memcpy(all[count].data, data, size);
    }
    *sim->tables[TW_TABLE_PROCESSES].size += (uint32_t)sizeof *all;
    return &all[count];
}

static tw_process run_row(tw_sim *sim, tw_process after, tw_process_family family, const char *kind,
                          const void *data, size_t size) {
    const char *caller = family == TW_PROCESS_JOB ? "tw_run_job" : "tw_run_process";
    if (size > TW_MAX_PROCESS_DATA) {
        TW_DEBUG_ONLY(tw_assert_failed(caller, "%zu bytes of data, where %d fit; keep the rest in state",
                                       size, TW_MAX_PROCESS_DATA));
        return 0;
    }
    bool known =
        tw_names_require(family == TW_PROCESS_JOB ? &sim->job_names : &sim->process_names, kind, caller) >= 0;
    tw_process_state *process = known ? tw_process_add(sim, after, family, data, size) : NULL;
    if (process == NULL) {
        return 0;
    }
    process->kind = tw_id_of(kind);
    return process->id;
}

tw_process tw_run_process(tw_sim *sim, tw_process after, const char *kind, const void *data, size_t size) {
    return run_row(sim, after, TW_PROCESS_OWN, kind, data, size);
}

tw_process tw_run_job(tw_sim *sim, tw_process after, const char *kind, const void *data, size_t size) {
    return run_row(sim, after, TW_PROCESS_JOB, kind, data, size);
}

/* Kinds with no callbacks stand in where there is no row. */
static const tw_process_kind *own_kind_of(const tw_sim *sim, const tw_process_state *process) {
    static const tw_process_kind none = {0};
    int row = process->family == TW_PROCESS_OWN ? tw_names_find(&sim->process_names, process->kind) : -1;
    return row >= 0 ? &sim->game.processes.rows[row] : &none;
}

const tw_job_kind *tw_job_kind_of(const tw_sim *sim, const tw_process_state *process) {
    static const tw_job_kind none = {0};
    int row = process->family == TW_PROCESS_JOB ? tw_names_find(&sim->job_names, process->kind) : -1;
    return row >= 0 ? &sim->game.jobs.rows[row] : &none;
}

/* A child is younger than its parent, so one pass reaches all that come after. */
static void drop_orphans(tw_sim *sim) {
    int count;
    tw_process_state *all = tw_processes_of(sim, &count);
    for (int i = 0; i < count; i++) {
        if (all[i].phase == TW_PHASE_WAITING && find(sim, all[i].after) == NULL) {
            all[i].phase = TW_PHASE_ENDED;
        }
    }
}

static void end(tw_sim *sim, tw_process_state *process, tw_status status) {
    bool started = process->phase == TW_PHASE_STARTED;
    process->phase = TW_PHASE_ENDED;
    int count;
    tw_process_state *all = tw_processes_of(sim, &count);
    for (int i = 0; i < count && status == TW_SUCCEEDED; i++) {
        if (all[i].phase == TW_PHASE_WAITING && all[i].after == process->id) {
            all[i].phase = TW_PHASE_READY;
        }
    }
    if (status != TW_SUCCEEDED) {
        drop_orphans(sim);
    }
    void (*callback)(tw_sim *, void *, tw_status) = process->family == TW_PROCESS_JOB
                                                        ? tw_job_kind_of(sim, process)->end
                                                        : own_kind_of(sim, process)->end;
    if (started && callback != NULL) {
        tw_caller before = tw_sim_act_for(sim, process->depth);
        callback(sim, process->data, status);
        sim->caller = before;
    }
}

static void update(tw_sim *sim, tw_process_state *process) {
    const tw_process_kind *kind = own_kind_of(sim, process);
    if (process->phase == TW_PHASE_READY) {
        process->phase = TW_PHASE_STARTED;
        if (kind->start != NULL) {
            kind->start(sim, process->data);
        }
    }
    tw_status status = (tw_status)process->job_status;
    /* Each callback may have aborted its own process. */
    if (process->phase == TW_PHASE_STARTED && process->family == TW_PROCESS_OWN) {
        status = kind->update != NULL ? kind->update(sim, process->data) : TW_SUCCEEDED;
    } else if (process->family > TW_PROCESS_JOB) {
        status = tw_timed_process_update(sim, process);
    }
    if (process->phase == TW_PHASE_STARTED && status != TW_RUNNING) {
        end(sim, process, status);
    }
}

static void receive_report(tw_sim *sim, const tw_message *message) {
    const tw_job_report *report = message->data;
    tw_process_state *process = message->size >= sizeof *report ? find(sim, report->process) : NULL;
    if (process == NULL || process->family != TW_PROCESS_JOB) {
        return;
    }
    process->progress = tw_clamp(report->progress, 0, 1);
    process->job_status = (uint8_t)(report->status <= TW_ABORTED ? report->status : TW_FAILED);
    const tw_job_kind *kind = tw_job_kind_of(sim, process);
    if (report->has_result != 0 && kind->receive != NULL) {
        tw_caller before = tw_sim_act_for(sim, process->depth);
        kind->receive(sim, process->data, report + 1, message->size - (uint32_t)sizeof *report);
        sim->caller = before;
    }
}

void tw_processes_update(tw_sim *sim) {
    const tw_message *message;
    for (int i = 0; (message = tw_message_at(sim, i)) != NULL; i++) {
        if (message->name == tw_id_of(TW_JOB_MESSAGE)) {
            receive_report(sim, message);
        }
    }
    /* Those that are made, or that stop waiting, during this pass start in the next. */
    int count;
    tw_process_state *all = tw_processes_of(sim, &count);
    for (int i = 0; i < count; i++) {
        all[i].due = all[i].phase != TW_PHASE_WAITING &&
                     (all[i].depth == 0 || all[i].depth == sim->engine->scene_depth);
    }
    for (int i = 0; i < count; i++) {
        if (all[i].due && all[i].phase != TW_PHASE_ENDED) {
            tw_caller before = tw_sim_act_for(sim, all[i].depth);
            update(sim, &all[i]);
            sim->caller = before;
        }
    }
}

void tw_processes_leave(tw_sim *sim) {
    int depth = sim->engine->scene_depth;
    /* The count is read each time, since an `end` may start another process in the same scene. */
    int count;
    for (int i = 0; tw_processes_of(sim, &count) != NULL && i < count; i++) {
        tw_process_state *process = &tw_processes_of(sim, &count)[i];
        bool goes =
            process->depth == depth || tw_tween_offset(process) >= sim->engine->scenes[depth - 1].arena_mark;
        if (goes && process->phase != TW_PHASE_ENDED) {
            end(sim, process, TW_ABORTED);
        }
    }
}

void tw_processes_end_tick(tw_sim *sim) {
    int count;
    tw_process_state *all = tw_processes_of(sim, &count);
    size_t kept = 0;
    for (int i = 0; i < count; i++) {
        if (all[i].phase != TW_PHASE_ENDED) {
            all[kept++] = all[i];
        }
    }
    *sim->tables[TW_TABLE_PROCESSES].size = (uint32_t)(kept * sizeof *all);
}

void tw_process_abort(tw_sim *sim, tw_process process) {
    tw_process_state *found = find(sim, process);
    if (found != NULL) {
        end(sim, found, TW_ABORTED);
    }
}

void tw_process_detach(tw_sim *sim, tw_process process) {
    int count;
    tw_process_state *all = tw_processes_of(sim, &count);
    for (int i = 0; i < count; i++) {
        const tw_process_state *parent = find(sim, all[i].after);
        if (all[i].id == process || (parent != NULL && parent->depth == 0)) {
            all[i].depth = 0;
        }
    }
}

bool tw_process_alive(const tw_sim *sim, tw_process process) {
    return find(sim, process) != NULL;
}

float tw_process_progress(const tw_sim *sim, tw_process process) {
    const tw_process_state *found = find(sim, process);
    return found != NULL ? found->progress : (float)(process != 0);
}
