/* How the engine tells of what it could not do, without repeating itself every tick. No part of the
 * interface. */
#ifndef TICKWELL_INTERNAL_WARNINGS_H
#define TICKWELL_INTERNAL_WARNINGS_H

#include <tickwell/debug.h>

TW_BEGIN_DECLS

/* True the first time that it is given `site`, which starts at zero. Safe on any thread. */
bool tw_is_first_warning(unsigned *site);
/* Lets every warning be given again, for tests. */
void tw_forget_warnings(void);
void tw_warn_of_call(const char *call, const char *format, ...) TW_PRINTF(2, 3);

#define TW_ONCE(statement)                      \
    do {                                        \
        static unsigned tw_warned_in;           \
        if (tw_is_first_warning(&tw_warned_in)) \
            statement;                          \
    } while (0)

/* For a limit that was passed: one warning from this line, in every build. */
#define TW_WARN_ONCE(...) TW_ONCE(tw_warn(__VA_ARGS__))

/* For a mistake in the arguments of `call`: it stops a debug build, and gets one warning in any other. */
#if defined(TW_DEBUG) || defined(TW_CHECKED)
#define TW_MISUSE(call, ...) tw_assert_failed((call), __VA_ARGS__)
#else
#define TW_MISUSE(call, ...) TW_ONCE(tw_warn_of_call((call), __VA_ARGS__))
#endif

TW_END_DECLS

#endif
