/* Survives a crash in a function: a bad address, a division by zero, a full stack, an illegal instruction or
 * `abort`. The function is abandoned where it stood, so what it had taken or locked stays so. A debugger that
 * is attached sees the crash first. */
#ifndef TW_PLATFORM_GUARD_H
#define TW_PLATFORM_GUARD_H

#include <tickwell/core.h>

typedef enum tw_fault_kind {
    TW_FAULT_ADDRESS,
    TW_FAULT_STACK,
    TW_FAULT_DIVISION,
    TW_FAULT_INSTRUCTION,
    TW_FAULT_ABORT,
    TW_FAULT_STOPPED /* At a fence. */
} tw_fault_kind;

enum { TW_FAULT_DEPTH = 48 };

typedef struct tw_fault {
    tw_fault_kind kind;
    uintptr_t address; /* The bad one. */
    /* Addresses inside the instruction that failed and inside each call that led to it, innermost first. */
    const char *trace[TW_FAULT_DEPTH];
    int depth;
} tw_fault;

/* A second call changes nothing. A crash outside tw_guard_call still ends the process. */
void tw_guard_install(void);
/* On any thread, and also inside another. False if `run` crashed. */
bool tw_guard_call(void (*run)(void *user), void *user, tw_fault *fault);

typedef enum tw_fence_verdict { TW_FENCE_NOT_MET, TW_FENCE_WAIT, TW_FENCE_STOP } tw_fence_verdict;
/* Asked in the handler of each bad address, on any thread, whether that is code behind a fence
 * (code_fence.h). Only a thread inside tw_guard_call can be stopped. */
typedef tw_fence_verdict tw_fence_judge(uintptr_t instruction, uintptr_t address, bool may_stop);
/* After tw_guard_install. Only the calling thread is ever one that may be stopped. */
void tw_guard_judge_fences(tw_fence_judge *judge);

/* If it is set, tw_thread_start runs each thread's function through it, so that it can be guarded too. */
extern void (*tw_thread_runner)(void (*run)(void *user), void *user);

#endif
