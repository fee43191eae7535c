#include "platform/windows/win32.h"

#include <mmsystem.h>

#define NANOSECONDS 1000000000U

#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

uint64_t tw_os_now(void) {
    LARGE_INTEGER counter;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&counter);
    QueryPerformanceFrequency(&frequency);
    uint64_t count = (uint64_t)counter.QuadPart;
    uint64_t rate = (uint64_t)frequency.QuadPart;
    /* In two parts, because the product would overflow after half an hour. */
    return count / rate * NANOSECONDS + count % rate * NANOSECONDS / rate;
}

static bool sleep_precisely(uint64_t duration) {
    HANDLE timer =
        CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (timer == NULL) {
        return false;
    }
    /* Negative is from now, in units of 100 ns. */
    LARGE_INTEGER due = {.QuadPart = -(LONGLONG)(duration / 100) - 1};
    bool slept = SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE) &&
                 WaitForSingleObject(timer, INFINITE) == WAIT_OBJECT_0;
    CloseHandle(timer);
    return slept;
}

/* Before Windows 10 1803, a sleep lasts a multiple of 15.6 ms unless the scheduler is asked for better. */
static void sleep_coarsely(uint64_t duration) {
    timeBeginPeriod(1);
    Sleep(duration < NANOSECONDS ? (DWORD)(duration / 1000000) : 1000);
    timeEndPeriod(1);
}

void tw_os_sleep_until(uint64_t time) {
    for (uint64_t now = tw_os_now(); now < time; now = tw_os_now()) {
        if (!sleep_precisely(time - now)) {
            sleep_coarsely(time - now);
        }
    }
}

uint64_t tw_os_entropy(void) {
    FILETIME date;
    GetSystemTimeAsFileTime(&date);
    uint64_t bits = ((uint64_t)date.dwHighDateTime << 32 | date.dwLowDateTime) * 0x9E3779B97F4A7C15U;
    return bits ^ tw_os_now() ^ (uint64_t)GetCurrentProcessId() << 40;
}
