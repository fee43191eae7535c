#include "platform/code_fence.h"

#include "platform/windows/win32.h"

void tw_list_loaded_code(void (*visit)(void *user, tw_code_range range), void *user) {
    MEMORY_BASIC_INFORMATION region;
    for (const char *at = NULL; VirtualQuery(at, &region, sizeof region) == sizeof region;
         at = (const char *)region.BaseAddress + region.RegionSize) {
        if (region.Type == MEM_IMAGE && region.State == MEM_COMMIT && region.Protect == PAGE_EXECUTE_READ) {
            visit(user, (tw_code_range){region.BaseAddress, region.RegionSize});
        }
    }
}

void tw_fence_code(tw_code_range range, bool fenced) {
    DWORD before = 0;
    VirtualProtect(range.start, range.size, fenced ? PAGE_READONLY : PAGE_EXECUTE_READ, &before);
}

bool tw_thread_clock_open(tw_thread_clock *clock) {
    clock->handle = (intptr_t)OpenThread(THREAD_QUERY_LIMITED_INFORMATION, FALSE, GetCurrentThreadId());
    return clock->handle != 0;
}

static HANDLE handle_of(tw_thread_clock clock) {
    return (HANDLE)clock.handle; /* NOLINT(performance-no-int-to-ptr) */
}

void tw_thread_clock_close(tw_thread_clock clock) {
    CloseHandle(handle_of(clock));
}

static uint64_t nanoseconds(FILETIME time) {
    return ((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) * 100;
}

uint64_t tw_thread_clock_read(tw_thread_clock clock) {
    FILETIME created, ended, kernel, user;
    return GetThreadTimes(handle_of(clock), &created, &ended, &kernel, &user)
               ? nanoseconds(kernel) + nanoseconds(user)
               : 0;
}
