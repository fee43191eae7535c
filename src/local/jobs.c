#include "local/jobs.h"

#include <stdatomic.h>
#include <string.h>

#include "platform/os.h"

/* How much a job with no thread does in a tick when steady, and otherwise how long all of them take. */
enum { STEADY_STEPS = 16, INLINE_NANOSECONDS = 4000000 };

struct tw_job {
    tw_job *next;
    tw_process process;
    const tw_job_kind *kind;
    void *memory;
    tw_thread *thread;
    tw_semaphore *lock; /* Guards the next three. */
    tw_buffer results;  /* Each is its size, a tw_job_report, and its bytes. */
    float progress;
    tw_status status;

    bool wants_rest; /* The job's own. */
    tw_semaphore *wake;
    atomic_bool resting, cancelled;

    tw_job_report reported; /* The game thread's own. */
};

static void lock(const tw_job *job) {
    if (job->lock != NULL) {
        tw_semaphore_wait(job->lock);
    }
}

static void unlock(const tw_job *job) {
    if (job->lock != NULL) {
        tw_semaphore_post(job->lock);
    }
}

void tw_job_progress(tw_job *job, float progress) {
    lock(job);
    job->progress = tw_clamp(progress, 0, 1);
    unlock(job);
}

bool tw_job_send(tw_job *job, const void *result, uint32_t size) {
    lock(job);
    tw_job_report report = {job->process, job->progress, TW_RUNNING, true};
    uint32_t whole = (uint32_t)sizeof report + size;
    bool sent = whole > size && tw_buffer_reserve(&job->results, sizeof whole + whole);
    if (sent) {
        tw_buffer_append(&job->results, &whole, sizeof whole);
        tw_buffer_append(&job->results, &report, sizeof report);
        tw_buffer_append(&job->results, result, size);
    }
    unlock(job);
    return sent;
}

void tw_job_rest(tw_job *job) {
    job->wants_rest = true;
}

bool tw_job_cancelled(const tw_job *job) {
    return atomic_load(&job->cancelled);
}

/* Returns whether there are more. */
static bool take_step(tw_job *job) {
    job->wants_rest = false;
    tw_status status = TW_ABORTED;
    if (!tw_job_cancelled(job)) {
        status = job->kind->step != NULL ? job->kind->step(job, job->memory) : TW_FAILED;
    }
    if (status != TW_RUNNING) {
        lock(job);
        job->status = status;
        unlock(job);
    }
    return status == TW_RUNNING;
}

static void work(void *user) {
    tw_job *job = user;
    while (take_step(job)) {
        if (job->wants_rest) {
            atomic_store(&job->resting, true);
            tw_semaphore_wait(job->wake);
        }
    }
}

/* It takes at least one step, even after `end`. */
static void work_inline(tw_job *job, bool steady, uint64_t end) {
    for (int steps = 1; job->status == TW_RUNNING && take_step(job) && !job->wants_rest; steps++) {
        if (steady ? steps == STEADY_STEPS : tw_os_now() >= end) {
            return;
        }
    }
}

static void start_thread(tw_job *job) {
    job->lock = tw_semaphore_create();
    job->wake = tw_semaphore_create();
    unlock(job);
    job->thread = job->lock != NULL && job->wake != NULL ? tw_thread_start(work, job) : NULL;
}

static void send_report(tw_sim *sim, tw_job_report report) {
    tw_sim_send_message(sim, TW_JOB_MESSAGE, &report, sizeof report);
}

/* NULL, after a report of its failure, if memory is short. */
static tw_job *start(tw_jobs *jobs, tw_sim *sim, tw_process_state *process, bool steady) {
    const tw_job_kind *kind = tw_job_kind_of(sim, process);
    tw_job *job = tw_alloc(sizeof *job);
    void *memory = tw_alloc(kind->memory_size);
    if (job == NULL || memory == NULL || !tw_index_reserve(&jobs->running, (size_t)jobs->count + 1)) {
        tw_free(memory, kind->memory_size);
        tw_free(job, sizeof *job);
        send_report(sim, (tw_job_report){process->id, .status = TW_FAILED});
        return NULL;
    }
    job->process = process->id;
    job->kind = kind;
    job->memory = memory;
    if (kind->prepare != NULL) {
        tw_caller before = tw_sim_act_for(sim, process->depth);
        kind->prepare(sim, tw_state(sim), tw_process_data(sim, process), memory);
        sim->caller = before;
    }
    if (!steady) {
        start_thread(job);
    }
    jobs->count++;
    return job;
}

static void cancel(tw_job *job) {
    if (!atomic_exchange(&job->cancelled, true) && job->thread != NULL) {
        tw_semaphore_post(job->wake);
    }
}

static void destroy(tw_job *job) {
    if (job->thread != NULL) {
        tw_thread_join(job->thread);
    }
    if (job->kind->release != NULL) {
        job->kind->release(job->memory);
    }
    if (job->wake != NULL) {
        tw_semaphore_destroy(job->wake);
    }
    if (job->lock != NULL) {
        tw_semaphore_destroy(job->lock);
    }
    tw_buffer_free(&job->results);
    tw_free(job->memory, job->kind->memory_size);
    tw_free(job, sizeof *job);
}

/* Returns whether the job has taken its last step. */
static bool collect(tw_job *job, tw_sim *sim) {
    lock(job);
    tw_job_report now = {job->process, job->progress, job->status};
    for (size_t at = 0; at < job->results.size && !tw_job_cancelled(job);) {
        uint32_t size;
        memcpy(&size, job->results.bytes + at, sizeof size);
        tw_sim_send_message(sim, TW_JOB_MESSAGE, job->results.bytes + at + sizeof size, size);
        at += sizeof size + size;
    }
    tw_buffer_clear(&job->results);
    unlock(job);
    if (!tw_job_cancelled(job) &&
        (now.status != job->reported.status || now.progress != job->reported.progress)) {
        send_report(sim, now);
        job->reported = now;
    }
    return now.status != TW_RUNNING;
}

static void start_missing(tw_jobs *jobs, tw_sim *sim, bool steady) {
    tw_index_clear(&jobs->running);
    tw_job **end = &jobs->first;
    for (; *end != NULL; end = &(*end)->next) {
        tw_index_add(&jobs->running, (*end)->process, 0);
    }
    for (int i = 0; i < tw_process_count(sim); i++) {
        tw_process_state *process = tw_process_at(sim, i);
        if (process->family == TW_PROCESS_JOB && process->phase == TW_PHASE_STARTED &&
            process->job_status == TW_RUNNING &&
            tw_index_next(&jobs->running, process->id, &(uint32_t){0}) == NULL) {
            *end = start(jobs, sim, process, steady);
            end = *end != NULL ? &(*end)->next : end;
        }
    }
}

void tw_jobs_serve(tw_jobs *jobs, tw_sim *sim, bool steady) {
    start_missing(jobs, sim, steady);
    const uint64_t began = steady || jobs->first == NULL ? 0 : tw_os_now();
    const uint64_t count = (uint64_t)jobs->count;
    uint64_t served = 0;
    for (tw_job **link = &jobs->first; *link != NULL;) {
        served++;
        tw_job *job = *link;
        if (!tw_process_alive(sim, job->process)) {
            cancel(job);
        }
        if (job->thread == NULL) {
            work_inline(job, steady, began + INLINE_NANOSECONDS * served / count);
        } else if (atomic_exchange(&job->resting, false)) {
            tw_semaphore_post(job->wake);
        }
        /* A cancelled job is waited for over later ticks, so that a long step stalls no frame. */
        if (collect(job, sim)) {
            *link = job->next;
            destroy(job);
            jobs->count--;
        } else {
            link = &job->next;
        }
    }
}

void tw_jobs_close(tw_jobs *jobs) {
    for (tw_job *job = jobs->first; job != NULL; job = job->next) {
        cancel(job);
    }
    while (jobs->first != NULL) {
        tw_job *job = jobs->first;
        jobs->first = job->next;
        destroy(job);
    }
    jobs->count = 0;
    tw_index_free(&jobs->running);
}
