#define _GNU_SOURCE
#include "platform/os.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <tickwell/memory.h>

#include "platform/guard.h"

void (*tw_thread_runner)(void (*run)(void *user), void *user);

struct tw_thread {
    pthread_t handle;
    void (*run)(void *user);
    void *user;
};

/* Not a sem_t, which macOS does not implement. */
struct tw_semaphore {
    pthread_mutex_t mutex;
    pthread_cond_t posted;
    unsigned count;
};

int tw_os_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

static void *enter_thread(void *argument) {
    const tw_thread *thread = argument;
    if (tw_thread_runner != NULL) {
        tw_thread_runner(thread->run, thread->user);
    } else {
        thread->run(thread->user);
    }
    return NULL;
}

tw_thread *tw_thread_start(void (*run)(void *user), void *user) {
    tw_thread *thread = tw_alloc(sizeof *thread);
    if (thread == NULL) {
        return NULL;
    }
    thread->run = run;
    thread->user = user;
    if (pthread_create(&thread->handle, NULL, enter_thread, thread) != 0) {
        tw_free(thread, sizeof *thread);
        return NULL;
    }
    return thread;
}

void tw_thread_join(tw_thread *thread) {
    if (thread != NULL) {
        pthread_join(thread->handle, NULL);
        tw_free(thread, sizeof *thread);
    }
}

tw_semaphore *tw_semaphore_create(void) {
    tw_semaphore *semaphore = tw_alloc(sizeof *semaphore);
    if (semaphore != NULL) {
        pthread_mutex_init(&semaphore->mutex, NULL);
        pthread_cond_init(&semaphore->posted, NULL);
    }
    return semaphore;
}

void tw_semaphore_destroy(tw_semaphore *semaphore) {
    if (semaphore != NULL) {
        pthread_cond_destroy(&semaphore->posted);
        pthread_mutex_destroy(&semaphore->mutex);
        tw_free(semaphore, sizeof *semaphore);
    }
}

void tw_semaphore_post(tw_semaphore *semaphore) {
    pthread_mutex_lock(&semaphore->mutex);
    semaphore->count++;
    pthread_cond_signal(&semaphore->posted);
    pthread_mutex_unlock(&semaphore->mutex);
}

void tw_semaphore_wait(tw_semaphore *semaphore) {
    pthread_mutex_lock(&semaphore->mutex);
    while (semaphore->count == 0) {
        pthread_cond_wait(&semaphore->posted, &semaphore->mutex);
    }
    semaphore->count--;
    pthread_mutex_unlock(&semaphore->mutex);
}
