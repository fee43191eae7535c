#include "platform/watched_pages.h"

#include "platform/shared_library.h"
#include "platform/windows/win32.h"

enum { TRAP_FLAG = 0x100, WRITE_ACCESS = 1 };

static void *handler;
static DWORD watched_thread;
static DWORD64 instruction;
static const CONTEXT *after_step;

static void *to_pointer(uintptr_t address) {
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

size_t tw_page_size(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwPageSize;
}

bool tw_pages_protect(uintptr_t start, size_t size, bool writable) {
    DWORD former;
    return VirtualProtect(to_pointer(start), size, writable ? PAGE_READWRITE : PAGE_READONLY, &former) != 0;
}

static bool take_fault(const EXCEPTION_RECORD *record, CONTEXT *registers) {
    const uintptr_t address = record->ExceptionInformation[1];
    if (record->ExceptionInformation[0] != WRITE_ACCESS || !tw_watch_covers(to_pointer(address), 1)) {
        return false;
    }
    if (GetCurrentThreadId() != watched_thread) {
        SwitchToThread(); /* It tries again until the watch has ended. */
        return true;
    }
    if (tw_write_begin(address)) {
        instruction = registers->Rip;
    }
    /* A second fault of the same instruction must not lose the flag. */
    registers->EFlags |= registers->Rip == instruction ? TRAP_FLAG : 0;
    return true;
}

/* An instruction with a `rep` traps after each item, and counts as one write for each page. */
static bool take_trap(CONTEXT *registers) {
    if (GetCurrentThreadId() != watched_thread || !tw_write_is_under_way()) {
        return false;
    }
    if (registers->Rip == instruction && tw_write_page_has(registers->Rdi)) {
        registers->EFlags |= TRAP_FLAG;
        return true;
    }
    registers->EFlags &= ~(DWORD)TRAP_FLAG;
    after_step = registers;
    tw_write_end();
    return true;
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    const DWORD saved = GetLastError();
    const bool taken =
        record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION
            ? take_fault(record, exception->ContextRecord)
            : record->ExceptionCode == EXCEPTION_SINGLE_STEP && take_trap(exception->ContextRecord);
    SetLastError(saved);
    return taken ? EXCEPTION_CONTINUE_EXECUTION : EXCEPTION_CONTINUE_SEARCH;
}

bool tw_debugger_is_attached(void) {
    return IsDebuggerPresent() != 0;
}

bool tw_watch_is_available(tw_error *error) {
    return !tw_debugger_is_attached() ||
           tw_fail(error, "a debugger is attached, and would stop at every write; use its own watchpoints");
}

void tw_watch_begin(tw_watcher watcher) {
    watched_thread = GetCurrentThreadId();
    tw_watched_pages_begin(watcher);
    handler = AddVectoredExceptionHandler(1, on_exception);
}

void tw_watch_end(void) {
    tw_watch_remove_all();
    RemoveVectoredExceptionHandler(handler);
}

int tw_watch_trace(const char **trace, int capacity) {
    CONTEXT registers = *after_step;
    registers.Rip = instruction;
    int depth = 0;
    tw_win32_trace(&registers, trace, &depth, capacity);
    return depth;
}

bool tw_code_locate(const void *code, char module[TW_MAX_PATH], uint64_t *in_file) {
    const DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    HMODULE handle;
    WCHAR wide[TW_MAX_PATH];
    if (!GetModuleHandleExW(flags, code, &handle) || GetModuleFileNameW(handle, wide, TW_MAX_PATH) == 0 ||
        !tw_win32_narrow_path(wide, module)) {
        return false;
    }
    tw_shared_library library = {handle};
    snprintf(library.path, sizeof library.path, "%s", module);
    return tw_shared_library_locate(&library, code, in_file);
}
