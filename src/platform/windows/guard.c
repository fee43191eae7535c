#include "platform/guard.h"

#include <malloc.h>
#include <signal.h>

#include "platform/windows/win32.h"

enum { SPARE_STACK_SIZE = 64 * 1024 };

/* An exception code of our own, so that `abort` takes the same way as the rest. */
#define ABORTED 0xE0545741U

typedef struct Guard {
    CONTEXT landing;
    CONTEXT crash; /* Unwound in place. */
    struct Guard *outer;
    tw_fault *fault;
    volatile bool crashed;
} Guard;

/* The compiler's thread-local storage allocates on first use, which an exception handler must not do. */
static DWORD current_slot;
static tw_fence_judge *fence_judge;
static DWORD stoppable_thread;

static bool kind_of(DWORD code, tw_fault_kind *kind) {
    static const struct {
        DWORD code;
        tw_fault_kind kind;
    } known[] = {{EXCEPTION_ACCESS_VIOLATION, TW_FAULT_ADDRESS},
                 {EXCEPTION_IN_PAGE_ERROR, TW_FAULT_ADDRESS},
                 {EXCEPTION_STACK_OVERFLOW, TW_FAULT_STACK},
                 {EXCEPTION_INT_DIVIDE_BY_ZERO, TW_FAULT_DIVISION},
                 {EXCEPTION_INT_OVERFLOW, TW_FAULT_DIVISION},
                 {EXCEPTION_ILLEGAL_INSTRUCTION, TW_FAULT_INSTRUCTION},
                 {EXCEPTION_PRIV_INSTRUCTION, TW_FAULT_INSTRUCTION},
                 {EXCEPTION_BREAKPOINT, TW_FAULT_INSTRUCTION},
                 {ABORTED, TW_FAULT_ABORT}};
    for (int i = 0; i < TW_COUNT(known); i++) {
        if (known[i].code == code) {
            *kind = known[i].kind;
            return true;
        }
    }
    return false;
}

static const char *to_pointer(DWORD64 address) {
    return (const char *)address; /* NOLINT(performance-no-int-to-ptr) */
}

void tw_win32_trace(CONTEXT *context, const char **trace, int *depth, int capacity) {
    do {
        trace[*depth] = to_pointer(context->Rip - (*depth > 0));
        ++*depth;
        DWORD64 base = 0;
        PRUNTIME_FUNCTION function = RtlLookupFunctionEntry(context->Rip, &base, NULL);
        if (function != NULL) {
            void *data = NULL;
            DWORD64 frame = 0;
            RtlVirtualUnwind(UNW_FLAG_NHANDLER, base, context->Rip, function, context, &data, &frame, NULL);
        } else {
            context->Rip = *(const DWORD64 *)to_pointer(context->Rsp);
            context->Rsp += sizeof(DWORD64);
        }
    } while (context->Rip != 0 && *depth < capacity);
}

static void trace(tw_fault *fault, CONTEXT *context) {
    tw_win32_trace(context, fault->trace, &fault->depth, TW_FAULT_DEPTH);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    Guard *guard = TlsGetValue(current_slot);
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    const tw_fence_verdict verdict =
        record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION && fence_judge != NULL
            ? fence_judge(exception->ContextRecord->Rip, record->ExceptionInformation[1],
                          guard != NULL && GetCurrentThreadId() == stoppable_thread)
            : TW_FENCE_NOT_MET;
    if (verdict == TW_FENCE_WAIT) {
        SwitchToThread();
        return EXCEPTION_CONTINUE_EXECUTION;
    }
    tw_fault_kind kind;
    /* Some debuggers stop only for an exception that nobody handles. */
    if (guard == NULL || !kind_of(record->ExceptionCode, &kind) || IsDebuggerPresent()) {
        return EXCEPTION_CONTINUE_SEARCH;
    }
    kind = verdict == TW_FENCE_STOP ? TW_FAULT_STOPPED : kind;
    /* Walking a smashed stack may crash again, and then what was found so far must do. */
    if (!guard->crashed) {
        guard->crashed = true;
        *guard->fault = (tw_fault){kind, kind == TW_FAULT_ADDRESS ? record->ExceptionInformation[1] : 0};
        guard->crash = *exception->ContextRecord;
        /* Under Wine a full stack has no room left for this, but its innermost frames will keep. */
        if (kind != TW_FAULT_STACK) {
            trace(guard->fault, &guard->crash);
        }
    }
    *exception->ContextRecord = guard->landing;
    return EXCEPTION_CONTINUE_EXECUTION;
}

/* NOLINTBEGIN(bugprone-signal-handler): `abort` calls it as a plain function. */
static void on_abort(int number) {
    if (TlsGetValue(current_slot) != NULL) {
        signal(number, on_abort);
        RaiseException(ABORTED, 0, 0, NULL);
    }
}
/* NOLINTEND(bugprone-signal-handler) */

void tw_guard_install(void) {
    static bool is_installed;
    if (is_installed) {
        return;
    }
    is_installed = true;
    current_slot = TlsAlloc();
    AddVectoredExceptionHandler(0, on_exception);
    signal(SIGABRT, on_abort);
}

void tw_guard_judge_fences(tw_fence_judge *judge) {
    stoppable_thread = GetCurrentThreadId();
    fence_judge = judge;
}

bool tw_guard_call(void (*run)(void *user), void *user, tw_fault *fault) {
    ULONG spare = SPARE_STACK_SIZE;
    SetThreadStackGuarantee(&spare);
    Guard guard = {.outer = TlsGetValue(current_slot), .fault = fault};
    /* A crash returns from this a second time. Unlike `longjmp`, that needs no stack that can be unwound. */
    RtlCaptureContext(&guard.landing);
    if (!guard.crashed) {
        TlsSetValue(current_slot, &guard);
        run(user);
    } else if (guard.fault->kind == TW_FAULT_STACK) {
        trace(guard.fault, &guard.crash);
        _resetstkoflw();
    }
    TlsSetValue(current_slot, guard.outer);
    return !guard.crashed;
}
