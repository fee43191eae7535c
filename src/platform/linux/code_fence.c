#define _GNU_SOURCE
#include "platform/code_fence.h"

#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

typedef struct Visitor {
    void (*visit)(void *user, tw_code_range range);
    void *user;
} Visitor;

static int visit_object(struct dl_phdr_info *object, size_t size, void *user) {
    (void)size;
    const Visitor *visitor = user;
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && (segment->p_flags & (PF_X | PF_W)) == PF_X) {
            const uintptr_t start = (object->dlpi_addr + segment->p_vaddr) / page * page;
            const uintptr_t end =
                (object->dlpi_addr + segment->p_vaddr + segment->p_memsz + page - 1) / page * page;
            /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
            visitor->visit(visitor->user, (tw_code_range){(char *)start, end - start});
        }
    }
    return 0;
}

void tw_list_loaded_code(void (*visit)(void *user, tw_code_range range), void *user) {
    dl_iterate_phdr(visit_object, &(Visitor){visit, user});
}

void tw_fence_code(tw_code_range range, bool fenced) {
    mprotect(range.start, range.size, fenced ? PROT_READ : PROT_READ | PROT_EXEC);
}

bool tw_thread_clock_open(tw_thread_clock *clock) {
    clockid_t id = 0;
    const bool found = pthread_getcpuclockid(pthread_self(), &id) == 0;
    clock->handle = id;
    return found;
}

void tw_thread_clock_close(tw_thread_clock clock) {
    (void)clock;
}

uint64_t tw_thread_clock_read(tw_thread_clock clock) {
    struct timespec time = {0};
    clock_gettime((clockid_t)clock.handle, &time);
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}
