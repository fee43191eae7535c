#include "platform/windows/win32.h"

#include <limits.h>

#include <tickwell/memory.h>

#include "platform/guard.h"

void (*tw_thread_runner)(void (*run)(void *user), void *user);

struct tw_thread {
    HANDLE handle;
    void (*run)(void *user);
    void *user;
};

int tw_os_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

static DWORD WINAPI enter_thread(void *argument) {
    const tw_thread *thread = argument;
    if (tw_thread_runner != NULL) {
        tw_thread_runner(thread->run, thread->user);
    } else {
        thread->run(thread->user);
    }
    return 0;
}

tw_thread *tw_thread_start(void (*run)(void *user), void *user) {
    tw_thread *thread = tw_alloc(sizeof *thread);
    if (thread == NULL) {
        return NULL;
    }
    *thread = (tw_thread){.run = run, .user = user};
    thread->handle = CreateThread(NULL, 0, enter_thread, thread, 0, NULL);
    if (thread->handle == NULL) {
        tw_free(thread, sizeof *thread);
        return NULL;
    }
    return thread;
}

void tw_thread_join(tw_thread *thread) {
    if (thread != NULL) {
        WaitForSingleObject(thread->handle, INFINITE);
        CloseHandle(thread->handle);
        tw_free(thread, sizeof *thread);
    }
}

/* A tw_semaphore is the system's handle, under our name. */
tw_semaphore *tw_semaphore_create(void) {
    return CreateSemaphoreW(NULL, 0, LONG_MAX, NULL);
}

void tw_semaphore_destroy(tw_semaphore *semaphore) {
    if (semaphore != NULL) {
        CloseHandle(semaphore);
    }
}

void tw_semaphore_post(tw_semaphore *semaphore) {
    ReleaseSemaphore(semaphore, 1, NULL);
}

void tw_semaphore_wait(tw_semaphore *semaphore) {
    WaitForSingleObject(semaphore, INFINITE);
}
