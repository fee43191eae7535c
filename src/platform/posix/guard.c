#define _GNU_SOURCE
#include "platform/guard.h"

#include <execinfo.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>

enum { SPARE_STACK_SIZE = 64 * 1024, HANDLER_FRAMES = 4 };

typedef struct Guard {
    sigjmp_buf landing;
    struct Guard *outer;
    tw_fault *fault;
    volatile bool crashed;
} Guard;

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
static struct sigaction former_actions[TW_COUNT(fatal_signals)];

static _Thread_local Guard *current;
static tw_fence_judge *fence_judge;
static _Thread_local bool stops_at_fences;

typedef struct Registers {
    const char *instruction;
    const char *stack;
} Registers;

/* Zero where it is not known how to read them, which costs only the place of the crash. */
static Registers registers_of(const ucontext_t *context) {
    Registers registers = {0};
#if defined(__linux__) && defined(__x86_64__)
    memcpy(&registers.instruction, &context->uc_mcontext.gregs[REG_RIP], sizeof(char *));
    memcpy(&registers.stack, &context->uc_mcontext.gregs[REG_RSP], sizeof(char *));
#elif defined(__linux__) && defined(__aarch64__)
    memcpy(&registers.instruction, &context->uc_mcontext.pc, sizeof(char *));
    memcpy(&registers.stack, &context->uc_mcontext.sp, sizeof(char *));
#else
    (void)context;
#endif
    return registers;
}

static tw_fault_kind kind_of(int number, uintptr_t address, Registers registers) {
    const uintptr_t page = 4096;
    if (number == SIGSEGV || number == SIGBUS) {
        /* Between the top of the stack and the guard's own frame, only the stack's end can be bad. */
        bool in_stack = address >= (uintptr_t)registers.stack - page && address < (uintptr_t)current;
        return in_stack ? TW_FAULT_STACK : TW_FAULT_ADDRESS;
    }
    return number == SIGFPE ? TW_FAULT_DIVISION : number == SIGABRT ? TW_FAULT_ABORT : TW_FAULT_INSTRUCTION;
}

static void trace(tw_fault *fault, Registers registers) {
    fault->trace[fault->depth++] = registers.instruction;
    if (fault->kind == TW_FAULT_ADDRESS && fault->address == (uintptr_t)registers.instruction) {
        /* A call through a bad pointer has no frame to unwind, but on x86 it has left where it came from. */
        fault->trace[fault->depth] = *(const char *const *)(const void *)registers.stack - 1;
        fault->depth++;
        return;
    }
    void *frames[HANDLER_FRAMES + TW_FAULT_DEPTH];
    int count = backtrace(frames, TW_COUNT(frames));
    int at = 0;
    while (at < count && frames[at] != registers.instruction) {
        at++;
    }
    while (++at < count && fault->depth < TW_FAULT_DEPTH) {
        fault->trace[fault->depth++] = (const char *)frames[at] - 1;
    }
}

static void on_signal(int number, siginfo_t *info, void *context) {
    Guard *guard = current;
    const Registers registers = registers_of(context);
    const uintptr_t address = (uintptr_t)info->si_addr;
    const tw_fence_verdict verdict =
        number == SIGSEGV && fence_judge != NULL
            ? fence_judge((uintptr_t)registers.instruction, address, stops_at_fences && guard != NULL)
            : TW_FENCE_NOT_MET;
    if (verdict == TW_FENCE_WAIT) {
        sched_yield();
        return;
    }
    if (guard == NULL) {
        for (int i = 0; i < TW_COUNT(fatal_signals); i++) {
            sigaction(fatal_signals[i], &former_actions[i], NULL);
        }
        raise(number);
        return;
    }
    /* Walking a smashed stack may crash again, and then what was found so far must do. */
    if (!guard->crashed) {
        guard->crashed = true;
        *guard->fault = (tw_fault){
            verdict == TW_FENCE_STOP ? TW_FAULT_STOPPED : kind_of(number, address, registers), address};
        trace(guard->fault, registers);
    }
    siglongjmp(guard->landing, 1);
}

void tw_guard_install(void) {
    /* Its first call loads a library, which a signal handler must not do. */
    void *frame;
    backtrace(&frame, 1);
    /* With no signal blocked in the handler, a call need not save the mask, which takes a system call. */
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (int i = 0; i < TW_COUNT(fatal_signals); i++) {
        struct sigaction former;
        if (sigaction(fatal_signals[i], &action, &former) == 0 && former.sa_sigaction != on_signal) {
            former_actions[i] = former;
        }
    }
}

void tw_guard_judge_fences(tw_fence_judge *judge) {
    fence_judge = judge;
    stops_at_fences = true;
}

/* The handler can't run on a stack that is full. A sanitizer may have given the thread a spare already. */
static void give_spare_stack(void) {
    static _Thread_local char spare[SPARE_STACK_SIZE];
    static _Thread_local bool given;
    stack_t stack;
    if (!given && sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
        sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
    }
    given = true;
}

bool tw_guard_call(void (*run)(void *user), void *user, tw_fault *fault) {
    give_spare_stack();
    Guard guard = {.outer = current, .fault = fault};
    if (sigsetjmp(guard.landing, 0) == 0) {
        current = &guard;
        run(user);
    }
    current = guard.outer;
    return !guard.crashed;
}
