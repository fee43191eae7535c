/* Background loading. Workers decode files into a list of jobs and never touch the cache; the main thread
 * takes in each finished job between frames. */
#include <stdatomic.h>

#include <tickwell/memory.h>

#include "assets/cache.h"
#include "platform/os.h"

#define MAX_WORKERS 4
/* How long a frame may spend on loading where there are no threads. */
#define SLICE_NANOSECONDS 6000000
/* What opening a file counts for in the progress, in bytes. */
#define WEIGHT_OF_A_FILE 4096

typedef struct job {
    tw_entry *entry;
    tw_content *content;
    uint64_t weight; /* Zero if it needs nothing more. */
    atomic_bool done;
    tw_error error;
} job;

struct tw_batch {
    const tw_mounts *mounts;
    size_t size; /* Of this block. */
    int job_count, jobs_left, worker_count;
    uint64_t weight, weight_left;
    atomic_int next_job;
    tw_thread *workers[MAX_WORKERS];
    job jobs[];
};

static bool run_a_job(tw_batch *preload) {
    int index = atomic_fetch_add(&preload->next_job, 1);
    if (index >= preload->job_count) {
        return false;
    }
    job *j = &preload->jobs[index];
    if (!atomic_load(&j->done)) {
        j->content = tw_cache_load(preload->mounts, j->entry, &j->error);
        atomic_store(&j->done, true);
    }
    return true;
}

static void run_jobs(void *preload) {
    while (run_a_job(preload)) {
    }
}

static void join_workers(tw_batch *preload) {
    while (preload->worker_count > 0) {
        tw_thread_join(preload->workers[--preload->worker_count]);
    }
}

static void take_in(tw_store *store, job *j) {
    /* A frame that could not wait has loaded it already, or the game has made one of that name. */
    if (j->entry->content != NULL || j->entry->failed) {
        tw_content_free(j->content);
    } else if (j->content != NULL) {
        tw_cache_put(store, j->entry, j->content);
    } else {
        tw_cache_fail(store, j->entry, &j->error);
    }
    j->content = NULL;
}

static void take_in_finished(tw_store *store) {
    tw_batch *preload = store->preload;
    for (job *j = preload->jobs; preload->jobs_left > 0 && j < preload->jobs + preload->job_count; j++) {
        if (j->weight > 0 && atomic_load(&j->done)) {
            take_in(store, j);
            preload->weight_left -= j->weight;
            preload->jobs_left--;
            j->weight = 0;
        }
    }
    if (preload->jobs_left == 0) {
        join_workers(preload);
    }
}

static void end_preload(tw_store *store) {
    tw_batch *preload = store->preload;
    atomic_store(&preload->next_job, preload->job_count);
    join_workers(preload);
    take_in_finished(store);
    for (int i = 0; i < preload->job_count; i++) {
        preload->jobs[i].entry->holds--;
    }
    tw_free(preload, preload->size);
    store->preload = NULL;
}

static void add_job(tw_batch *preload, tw_entry *entry) {
    job *j = &preload->jobs[preload->job_count++];
    bool needed = entry->content == NULL && !entry->failed;
    j->entry = entry;
    entry->holds++;
    atomic_init(&j->done, !needed);
    if (needed) {
        const tw_mounted_file *file = tw_mounts_find(preload->mounts, entry->name);
        j->weight = WEIGHT_OF_A_FILE + (file != NULL && file->size <= TW_MAX_ASSET_SIZE ? file->size : 0);
        preload->weight_left = preload->weight += j->weight;
        preload->jobs_left++;
    }
}

static void start_workers(tw_batch *preload) {
    /* One core is left to the game. */
    int wanted = tw_os_core_count() > 2 ? tw_os_core_count() - 1 : 1;
    while (preload->worker_count < wanted && preload->worker_count < MAX_WORKERS &&
           preload->worker_count < preload->jobs_left) {
        tw_thread *worker = tw_thread_start(run_jobs, preload);
        if (worker == NULL) {
            return;
        }
        preload->workers[preload->worker_count++] = worker;
    }
}

void tw_store_preload(tw_store *store, tw_asset_table assets, bool threaded) {
    if (store->preload != NULL) {
        end_preload(store);
    }
    size_t size = sizeof(tw_batch) + (size_t)assets.count * TW_MAX_ROW_ENTRIES * sizeof(job);
    /* Without the memory it counts as done, and each asset loads when it is used. */
    tw_batch *preload = assets.count > 0 ? tw_alloc(size) : NULL;
    if (preload == NULL) {
        return;
    }
    preload->mounts = &store->mounts;
    preload->size = size;
    atomic_init(&preload->next_job, 0);
    for (int i = 0; i < assets.count; i++) {
        tw_entry *entries[TW_MAX_ROW_ENTRIES];
        int count = tw_row_entries(store, &assets.rows[i], entries);
        for (int k = 0; k < count && !assets.rows[i].made; k++) {
            add_job(preload, entries[k]);
        }
    }
    store->preload = preload;
    if (threaded) {
        start_workers(preload);
    }
}

void tw_preload_poll(tw_store *store) {
    tw_batch *preload = store->preload;
    if (preload == NULL || preload->jobs_left == 0) {
        return;
    }
    uint64_t end = tw_os_now() + SLICE_NANOSECONDS;
    while (preload->worker_count == 0 && run_a_job(preload) && tw_os_now() < end) {
    }
    take_in_finished(store);
}

void tw_store_finish_preload(tw_store *store) {
    if (store->preload != NULL && store->preload->jobs_left > 0) {
        run_jobs(store->preload);
        join_workers(store->preload);
        take_in_finished(store);
    }
}

float tw_store_preload_progress(const tw_store *store) {
    const tw_batch *preload = store->preload;
    if (preload == NULL || preload->jobs_left == 0) {
        return 1;
    }
    return tw_min(1 - (float)preload->weight_left / (float)preload->weight, 0.999f);
}
