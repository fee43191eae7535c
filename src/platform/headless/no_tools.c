/* For the web, which can neither survive a crash nor run another program. */
#include "platform/guard.h"
#include "platform/source_lines.h"

void tw_guard_install(void) {
}

bool tw_guard_call(void (*run)(void *user), void *user, tw_fault *fault) {
    (void)fault;
    run(user);
    return true;
}

bool tw_source_lines_find(const char *module, const uint64_t *addresses, int count, tw_line_taker take,
                          void *user) {
    (void)module;
    (void)addresses;
    (void)take;
    (void)user;
    return count == 0;
}
