/* For what another thread does. The limit only ends a test that has failed. */
#ifndef TEST_WAIT_UNTIL_H
#define TEST_WAIT_UNTIL_H

#include "platform/os.h"

#define WAIT_UNTIL(condition)                                                      \
    for (uint64_t deadline = tw_os_now() + UINT64_C(60000000000); !(condition);) { \
        assert_true(tw_os_now() < deadline);                                       \
        tw_os_sleep_until(tw_os_now() + 1000000);                                  \
    }

#endif
