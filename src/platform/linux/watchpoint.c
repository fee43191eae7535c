#define _GNU_SOURCE
#include "platform/watched_pages.h"

#include <errno.h>
#include <execinfo.h>
#include <link.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_FRAMES = 96 };

static struct sigaction former_on_fault, former_on_trap;
static pthread_t watched_thread;
static uintptr_t instruction, next_instruction;

static void *to_pointer(uintptr_t address) {
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

#if defined(__x86_64__)
enum { TRAP_FLAG = 0x100 };

static bool can_step(void) {
    return true;
}

static void begin_step(mcontext_t *registers) {
    instruction = (uintptr_t)registers->gregs[REG_RIP];
    registers->gregs[REG_EFL] |= TRAP_FLAG;
}

/* An instruction with a `rep` traps after each item, and counts as one write for each page. */
static bool end_step(mcontext_t *registers) {
    next_instruction = (uintptr_t)registers->gregs[REG_RIP];
    if (next_instruction == instruction && tw_write_page_has((uintptr_t)registers->gregs[REG_RDI])) {
        return false;
    }
    registers->gregs[REG_EFL] &= ~TRAP_FLAG;
    return true;
}
#elif defined(__aarch64__)
/* Only a debugger can single-step here. But no store depends on its own address, so a copy of it can run
 * elsewhere, followed by a breakpoint. */
#define BREAKPOINT 0xD4200000U

static uint32_t *copy;

static bool can_step(void) {
    if (copy == NULL) {
        void *page = mmap(NULL, tw_page_size(), PROT_READ | PROT_WRITE | PROT_EXEC,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        copy = page != MAP_FAILED ? page : NULL;
    }
    return copy != NULL;
}

static void begin_step(mcontext_t *registers) {
    instruction = registers->pc;
    copy[0] = *(const uint32_t *)to_pointer(instruction);
    copy[1] = BREAKPOINT;
    __builtin___clear_cache((char *)copy, (char *)(copy + 2));
    registers->pc = (uintptr_t)copy;
}

static bool end_step(mcontext_t *registers) {
    registers->pc = next_instruction = instruction + sizeof *copy;
    return true;
}
#else
#define can_step() false
#define begin_step(registers) ((void)(registers))
#define end_step(registers) ((registers) != NULL)
#endif

size_t tw_page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

bool tw_pages_protect(uintptr_t start, size_t size, bool writable) {
    return mprotect(to_pointer(start), size, PROT_READ | (writable ? PROT_WRITE : 0)) == 0;
}

static void pass_on(const struct sigaction *former, int number, siginfo_t *info, void *context) {
    if ((former->sa_flags & SA_SIGINFO) != 0) {
        former->sa_sigaction(number, info, context);
    } else {
        sigaction(number, former, NULL);
        raise(number);
    }
}

static bool is_watched_thread(void) {
    return pthread_equal(pthread_self(), watched_thread) != 0;
}

static void on_fault(int number, siginfo_t *info, void *context) {
    const int saved = errno;
    if (info->si_code != SEGV_ACCERR || !tw_watch_covers(info->si_addr, 1)) {
        pass_on(&former_on_fault, number, info, context);
    } else if (!is_watched_thread()) {
        sched_yield(); /* It tries again until the watch has ended. */
    } else if (tw_write_begin((uintptr_t)info->si_addr)) {
        begin_step(&((ucontext_t *)context)->uc_mcontext);
    }
    errno = saved;
}

static void on_trap(int number, siginfo_t *info, void *context) {
    const int saved = errno;
    if (!is_watched_thread() || !tw_write_is_under_way()) {
        pass_on(&former_on_trap, number, info, context);
    } else if (end_step(&((ucontext_t *)context)->uc_mcontext)) {
        tw_write_end();
    }
    errno = saved;
}

bool tw_debugger_is_attached(void) {
    static const char key[] = "TracerPid:";
    FILE *status = fopen("/proc/self/status", "re");
    bool traced = false;
    for (char line[256]; status != NULL && fgets(line, sizeof line, status) != NULL;) {
        traced =
            traced || (strncmp(line, key, strlen(key)) == 0 && strtol(line + strlen(key), NULL, 10) != 0);
    }
    if (status != NULL) {
        fclose(status);
    }
    return traced;
}

bool tw_watch_is_available(tw_error *error) {
    if (tw_debugger_is_attached()) {
        return tw_fail(error,
                       "a debugger is attached, and would stop at every write; use its own watchpoints");
    }
    return can_step() || tw_fail(error, "this machine can't run one instruction at a time");
}

void tw_watch_begin(tw_watcher watcher) {
    /* Its first call loads a library, which a signal handler must not do. */
    void *frame;
    backtrace(&frame, 1);
    watched_thread = pthread_self();
    tw_watched_pages_begin(watcher);
    /* A fault may also be that of a full stack, which is handled on the spare one. */
    const int flags = SA_SIGINFO | SA_NODEFER;
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = flags | SA_ONSTACK},
              &former_on_fault);
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = flags}, &former_on_trap);
}

void tw_watch_end(void) {
    tw_watch_remove_all();
    sigaction(SIGSEGV, &former_on_fault, NULL);
    sigaction(SIGTRAP, &former_on_trap, NULL);
}

int tw_watch_trace(const char **trace, int capacity) {
    void *frames[MOST_FRAMES];
    const int count = backtrace(frames, MOST_FRAMES);
    int at = 0;
    while (at < count && (uintptr_t)frames[at] != next_instruction) {
        at++;
    }
    int depth = 0;
    trace[depth++] = to_pointer(instruction);
    while (++at < count && depth < capacity) {
        trace[depth++] = (const char *)frames[at] - 1;
    }
    return depth;
}

typedef struct Lookup {
    uintptr_t code, bias;
    const char *name;
} Lookup;

static int look_in_module(struct dl_phdr_info *module, size_t size, void *user) {
    (void)size;
    Lookup *lookup = user;
    for (int i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD &&
            lookup->code - module->dlpi_addr - segment->p_vaddr < segment->p_memsz) {
            lookup->bias = module->dlpi_addr;
            lookup->name = module->dlpi_name;
            return 1;
        }
    }
    return 0;
}

bool tw_code_locate(const void *code, char module[TW_MAX_PATH], uint64_t *in_file) {
    Lookup lookup = {(uintptr_t)code};
    if (dl_iterate_phdr(look_in_module, &lookup) == 0) {
        return false;
    }
    *in_file = lookup.code - lookup.bias;
    if (lookup.name[0] != '\0') {
        snprintf(module, TW_MAX_PATH, "%s", lookup.name);
        return true;
    }
    const ssize_t length = readlink("/proc/self/exe", module, TW_MAX_PATH - 1);
    module[length > 0 ? length : 0] = '\0';
    /* A program that has been built again since it started is still there by this name. */
    if (access(module, R_OK) != 0) {
        snprintf(module, TW_MAX_PATH, "/proc/%ld/exe", (long)getpid());
    }
    return true;
}
