#include "local/jobs.h"

#include <stdatomic.h>
#include <string.h>

#include "platform/os.h"
#include "sim/messages.h"

/* How much a job with no thread does in a tick when steady, and otherwise how long all of them take. */
enum { STEADY_STEPS = 16, INLINE_NANOSECONDS = 4000000 };

struct tw_job {
    tw_process process;
    const tw_job_kind *kind; /* NULL until it has memory. */
    void *memory;
    bool is_prepared;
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

/* It may have to wait: a predicted tick may have ended the process, and yet be taken back. */
static void begin(tw_job *job, tw_sim *sim, bool steady) {
    const tw_job_kind *kind = tw_sim_job_kind(sim, job->process);
    if (tw_job_cancelled(job)) {
        job->status = TW_ABORTED;
    } else if (kind != NULL && (job->memory = tw_alloc(kind->memory_size)) == NULL) {
        job->status = TW_FAILED;
    } else if (kind != NULL) {
        job->kind = kind;
        tw_sim_prepare_job(sim, job->process, job->memory);
        job->is_prepared = true;
        if (!steady) {
            start_thread(job);
        }
    }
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
    if (job->is_prepared && job->kind->release != NULL) {
        job->kind->release(job->memory);
    }
    if (job->wake != NULL) {
        tw_semaphore_destroy(job->wake);
    }
    if (job->lock != NULL) {
        tw_semaphore_destroy(job->lock);
    }
    tw_buffer_free(&job->results);
    tw_free(job->memory, job->kind != NULL ? job->kind->memory_size : 0);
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

static size_t count_of(const tw_jobs *jobs) {
    return jobs->all.size / sizeof(tw_job *);
}

static tw_job **job_at(const tw_jobs *jobs, size_t place) {
    return (tw_job **)(void *)jobs->all.bytes + place;
}

/* NULL if it has none, or only one that is being cancelled. */
static tw_job *find(const tw_jobs *jobs, tw_process process) {
    const uint32_t *place;
    for (uint32_t cursor = 0; (place = tw_index_next(&jobs->by_process, process, &cursor)) != NULL;) {
        if (!tw_job_cancelled(*job_at(jobs, *place))) {
            return *job_at(jobs, *place);
        }
    }
    return NULL;
}

void tw_jobs_start(tw_jobs *jobs, tw_sim *sim, tw_process process) {
    if (find(jobs, process) != NULL) {
        return;
    }
    const size_t place = count_of(jobs);
    tw_job *job = tw_alloc(sizeof *job);
    if (job == NULL || !tw_index_reserve(&jobs->by_process, place + 1) ||
        !tw_buffer_append(&jobs->all, &job, sizeof(tw_job *))) {
        tw_free(job, sizeof *job);
        send_report(sim, (tw_job_report){process, .status = TW_FAILED});
        return;
    }
    job->process = process;
    tw_index_add(&jobs->by_process, process, (uint32_t)place);
}

void tw_jobs_cancel(tw_jobs *jobs, tw_process process) {
    tw_job *job = find(jobs, process);
    if (job != NULL) {
        cancel(job);
    }
}

void tw_jobs_cancel_all(tw_jobs *jobs) {
    for (size_t i = 0; i < count_of(jobs); i++) {
        cancel(*job_at(jobs, i));
    }
}

void tw_jobs_cancel_strays(tw_jobs *jobs, const tw_sim *sim) {
    for (size_t i = 0; i < count_of(jobs); i++) {
        tw_job *job = *job_at(jobs, i);
        /* One whose `prepare` crashed starts afresh, like one that has yet to be prepared. */
        if (!job->is_prepared || tw_sim_job_kind(sim, job->process) != job->kind) {
            cancel(job);
        }
    }
}

void tw_jobs_serve(tw_jobs *jobs, tw_sim *sim, bool steady) {
    const size_t count = count_of(jobs);
    const uint64_t began = steady || count == 0 ? 0 : tw_os_now();
    for (size_t i = 0; i < count; i++) {
        tw_job *job = *job_at(jobs, i);
        if (!job->is_prepared) {
            begin(job, sim, steady);
        }
        if (job->is_prepared && job->thread == NULL) {
            work_inline(job, steady, began + INLINE_NANOSECONDS * (uint64_t)(i + 1) / count);
        } else if (atomic_exchange(&job->resting, false)) {
            tw_semaphore_post(job->wake);
        }
    }
    size_t kept = 0;
    tw_index_clear(&jobs->by_process);
    for (size_t i = 0; i < count; i++) {
        tw_job *job = *job_at(jobs, i);
        /* A cancelled job is waited for over later ticks, so that a long step stalls no frame. */
        if (collect(job, sim)) {
            destroy(job);
        } else {
            tw_index_add(&jobs->by_process, job->process, (uint32_t)kept);
            *job_at(jobs, kept++) = job;
        }
    }
    jobs->all.size = kept * sizeof(tw_job *);
}

void tw_jobs_close(tw_jobs *jobs) {
    tw_jobs_cancel_all(jobs);
    for (size_t i = 0; i < count_of(jobs); i++) {
        destroy(*job_at(jobs, i));
    }
    tw_buffer_free(&jobs->all);
    tw_index_free(&jobs->by_process);
}
