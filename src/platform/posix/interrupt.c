#define _GNU_SOURCE
#include "platform/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int count;

static void note(int number) {
    (void)number;
    atomic_fetch_add(&count, 1);
}

void tw_os_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* `nohup` has this one ignored. */
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &action, NULL);
    }
}

int tw_os_interrupts(void) {
    return atomic_load(&count);
}
