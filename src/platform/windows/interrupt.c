#include "platform/interrupt.h"

#include <stdatomic.h>

#include "platform/windows/win32.h"

static atomic_int count;

static BOOL WINAPI note(DWORD event) {
    atomic_fetch_add(&count, 1);
    /* When the console closes, the process ends as soon as this returns, or else after some seconds. */
    if (event == CTRL_CLOSE_EVENT) {
        Sleep(INFINITE);
    }
    return TRUE;
}

void tw_os_catch_interrupts(void) {
    SetConsoleCtrlHandler(note, TRUE);
}

int tw_os_interrupts(void) {
    return atomic_load(&count);
}
