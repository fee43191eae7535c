#include "sim/process.h"

#include <tickwell/internal/warnings.h>

#include "sim/private.h"

static void start_waiting(tw_sim *sim, tw_process_state *child, tw_process_state *parent) {
    tw_process_state *sibling = tw_process_find(sim, parent->first_child);
    if (sibling != NULL) {
        sibling->previous_sibling = child->id;
    }
    child->next_sibling = parent->first_child;
    child->after = parent->id;
    child->phase = TW_PHASE_WAITING;
    child->depth = parent->depth;
    parent->first_child = child->id;
}

static void stop_waiting(tw_sim *sim, tw_process_state *child, tw_process_state *parent) {
    tw_process_state *previous = tw_process_find(sim, child->previous_sibling);
    tw_process_state *next = tw_process_find(sim, child->next_sibling);
    *(previous != NULL ? &previous->next_sibling : &parent->first_child) = child->next_sibling;
    if (next != NULL) {
        next->previous_sibling = child->previous_sibling;
    }
    child->after = child->next_sibling = child->previous_sibling = 0;
    child->phase = TW_PHASE_READY;
}

tw_process_state *tw_process_add(tw_sim *sim, tw_process after, tw_process_family family, const void *data,
                                 size_t size) {
    tw_process_state *parent = tw_process_find(sim, after);
    if (parent == NULL && after != TW_NOW && after != 0) {
        TW_WARN_ONCE(
            "a process was refused, since the one that it comes after has ended; ask tw_process_alive first");
    }
    tw_process_state *process = after == TW_NOW || parent != NULL ? tw_process_append(sim, data, size) : NULL;
    if (process == NULL) {
        return NULL;
    }
    process->family = (uint8_t)family;
    process->phase = TW_PHASE_READY;
    process->depth =
        (uint8_t)(sim->caller.detached ? 0 : sim->engine->scene_depth - sim->caller.scenes_above);
    if (parent != NULL) {
        start_waiting(sim, process, parent);
    }
    return process;
}

static tw_process run_row(const char *site, tw_sim *sim, tw_process after, tw_process_family family,
                          const char *kind, const void *data, size_t size) {
    const char *caller = family == TW_PROCESS_JOB ? "tw_run_job" : "tw_run_process";
    bool known =
        tw_names_require(family == TW_PROCESS_JOB ? &sim->job_names : &sim->process_names, kind, caller) >= 0;
    tw_process_state *process = known ? tw_process_add(sim, after, family, data, size) : NULL;
    if (process == NULL) {
        return 0;
    }
    process->kind = tw_id_of(kind);
    tw_process_site_at(sim, tw_process_count(sim) - 1)->site = tw_site_id(site);
    return process->id;
}

tw_process tw_typed_process(const char *site, tw_sim *sim, tw_process after, const char *kind,
                            const void *data, size_t size) {
    return run_row(site, sim, after, TW_PROCESS_OWN, kind, data, size);
}

tw_process tw_typed_job(const char *site, tw_sim *sim, tw_process after, const char *kind, const void *data,
                        size_t size) {
    return run_row(site, sim, after, TW_PROCESS_JOB, kind, data, size);
}

tw_process(tw_run_process)(tw_sim *sim, tw_process after, const char *kind, const void *data, size_t size) {
    return tw_typed_process(NULL, sim, after, kind, data, size);
}

tw_process(tw_run_job)(tw_sim *sim, tw_process after, const char *kind, const void *data, size_t size) {
    return tw_typed_job(NULL, sim, after, kind, data, size);
}

/* Kinds with no callbacks stand in where there is no row. */
static const tw_process_kind *own_kind_of(const tw_sim *sim, const tw_process_state *process) {
    static const tw_process_kind none = {0};
    int row = process->family == TW_PROCESS_OWN ? tw_names_find(&sim->process_names, process->kind) : -1;
    return row >= 0 ? &sim->game.processes.rows[row] : &none;
}

static const tw_job_kind *job_kind_of(const tw_sim *sim, const tw_process_state *process) {
    static const tw_job_kind none = {0};
    int row = process->family == TW_PROCESS_JOB ? tw_names_find(&sim->job_names, process->kind) : -1;
    return row >= 0 ? &sim->game.jobs.rows[row] : &none;
}

const tw_job_kind *tw_sim_job_kind(const tw_sim *sim, tw_process job) {
    const tw_process_state *process = tw_process_find(sim, job);
    return process != NULL && process->family == TW_PROCESS_JOB ? job_kind_of(sim, process) : NULL;
}

void tw_sim_prepare_job(tw_sim *sim, tw_process job, void *memory) {
    tw_process_state *process = tw_process_find(sim, job);
    TW_ASSERT(process != NULL, "the job %u has ended", job);
    const tw_job_kind *kind = job_kind_of(sim, process);
    if (kind->prepare != NULL) {
        tw_caller before = tw_sim_act_for(sim, process->depth);
        const tw_local_values local = sim->local;
        sim->local = (tw_local_values){0};
        kind->prepare(sim, tw_state(sim), tw_process_data(sim, process), memory);
        sim->local = local;
        sim->caller = before;
    }
}

static void mark_ended(tw_sim *sim, tw_process_state *process) {
    if (process->phase == TW_PHASE_WAITING) {
        stop_waiting(sim, process, tw_process_find(sim, process->after));
    }
    process->phase = TW_PHASE_ENDED;
    sim->engine->processes_alive--;
}

/* From the leaves up, and with no recursion, since a chain may be of any length. */
static void drop_descendants(tw_sim *sim, tw_process_state *root) {
    for (tw_process_state *at = root; at != root || at->first_child != 0;) {
        tw_process_state *next = tw_process_find(sim, at->first_child != 0 ? at->first_child : at->after);
        if (at->first_child == 0) {
            mark_ended(sim, at);
        }
        at = next;
    }
}

static void end(tw_sim *sim, tw_process_state *process, tw_status status) {
    bool started = process->phase == TW_PHASE_STARTED;
    while (status == TW_SUCCEEDED && process->first_child != 0) {
        stop_waiting(sim, tw_process_find(sim, process->first_child), process);
    }
    drop_descendants(sim, process);
    mark_ended(sim, process);
    if (started && process->family == TW_PROCESS_JOB) {
        tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_END_JOB, TW_ROLE_HOST, .job = process->id});
    }
    void (*callback)(tw_sim *, void *, tw_status) =
        process->family == TW_PROCESS_JOB ? job_kind_of(sim, process)->end : own_kind_of(sim, process)->end;
    if (started && callback != NULL) {
        tw_caller before = tw_sim_act_for(sim, process->depth);
        callback(sim, tw_process_data(sim, process), status);
        sim->caller = before;
    }
}

static void update(tw_sim *sim, tw_process_state *process) {
    const tw_process_kind *kind = own_kind_of(sim, process);
    if (process->phase == TW_PHASE_READY) {
        process->phase = TW_PHASE_STARTED;
        if (process->family == TW_PROCESS_JOB) {
            tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_START_JOB, TW_ROLE_HOST, .job = process->id});
        } else if (kind->start != NULL) {
            kind->start(sim, tw_process_data(sim, process));
        }
    }
    tw_status status = (tw_status)process->job_status;
    /* Each callback may have aborted its own process. */
    if (process->phase == TW_PHASE_STARTED && process->family == TW_PROCESS_OWN) {
        status = kind->update != NULL ? kind->update(sim, tw_process_data(sim, process)) : TW_SUCCEEDED;
    } else if (process->family > TW_PROCESS_JOB) {
        status = tw_timed_process_update(sim, process);
    }
    if (process->phase == TW_PHASE_STARTED && status != TW_RUNNING) {
        end(sim, process, status);
    }
}

static void receive_report(tw_sim *sim, const tw_message *message) {
    const tw_job_report *report = message->data;
    tw_process_state *process =
        message->size >= sizeof *report ? tw_process_find(sim, report->process) : NULL;
    if (process == NULL || process->family != TW_PROCESS_JOB) {
        return;
    }
    process->progress = tw_clamp(report->progress, 0, 1);
    process->job_status = (uint8_t)(report->status <= TW_ABORTED ? report->status : TW_FAILED);
    const tw_job_kind *kind = job_kind_of(sim, process);
    if (report->has_result != 0 && kind->receive != NULL) {
        tw_caller before = tw_sim_act_for(sim, process->depth);
        kind->receive(sim, tw_process_data(sim, process), report + 1,
                      message->size - (uint32_t)sizeof *report);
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
    const int count = tw_process_count(sim);
    for (int i = 0; i < count; i++) {
        tw_process_state *process = tw_process_at(sim, i);
        process->due = process->phase != TW_PHASE_WAITING &&
                       (process->depth == 0 || process->depth == sim->engine->scene_depth);
    }
    for (int i = 0; i < count; i++) {
        tw_process_state *process = tw_process_at(sim, i);
        if (process->due && process->phase != TW_PHASE_ENDED) {
            tw_caller before = tw_sim_act_for(sim, process->depth);
            update(sim, process);
            sim->caller = before;
        }
    }
}

void tw_processes_leave(tw_sim *sim) {
    int depth = sim->engine->scene_depth;
    /* The count is read each time, since an `end` may start another process in the same scene. */
    for (int i = 0; i < tw_process_count(sim); i++) {
        tw_process_state *process = tw_process_at(sim, i);
        bool goes = process->depth == depth ||
                    tw_goes_with_scene(&sim->engine->scenes[depth - 1], tw_tween_offset(process));
        if (goes && process->phase != TW_PHASE_ENDED) {
            end(sim, process, TW_ABORTED);
        }
    }
}

void tw_process_abort(tw_sim *sim, tw_process process) {
    tw_process_state *found = tw_process_find(sim, process);
    if (found != NULL) {
        end(sim, found, TW_ABORTED);
    }
}

/* What comes after one that is the game's is the game's too, so the walk leaves those out. */
void tw_process_detach(tw_sim *sim, tw_process process) {
    tw_process_state *root = tw_process_find(sim, process);
    for (tw_process_state *at = root; at != NULL;) {
        const bool descends = at->depth != 0 && at->first_child != 0;
        at->depth = 0;
        while (!descends && at != root && at->next_sibling == 0) {
            at = tw_process_find(sim, at->after);
        }
        at = descends || at != root ? tw_process_find(sim, descends ? at->first_child : at->next_sibling)
                                    : NULL;
    }
}

bool tw_process_alive(const tw_sim *sim, tw_process process) {
    return tw_process_find(sim, process) != NULL;
}

float tw_process_progress(const tw_sim *sim, tw_process process) {
    const tw_process_state *found = tw_process_find(sim, process);
    return found != NULL ? found->progress : (float)(process != 0);
}
