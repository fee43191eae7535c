/* Debug mode: the log and checks of arguments. CMake defines TW_DEBUG in Debug builds; without it the
 * macros compile to nothing and do not evaluate their arguments.
 *
 *     TW_LOG_BEGIN("load level %d", level);
 *     TW_LOG("%d enemies", count);
 *     TW_LOG_END();
 *
 * A game logs to game.log in the working folder. A block indents what it holds and reports its time, and an
 * empty one folds to a single line. */
#ifndef TICKWELL_DEBUG_H
#define TICKWELL_DEBUG_H

#include <tickwell/core.h>
#include <tickwell/internal/macros.h>

TW_BEGIN_DECLS

#define TW_LOG(...) TW_DEBUG_ONLY(tw_log_line(__VA_ARGS__))
#define TW_LOG_BEGIN(...) TW_DEBUG_ONLY(tw_log_begin(__VA_ARGS__))
#define TW_LOG_END() TW_DEBUG_ONLY(tw_log_end())

/** Stops the program with the calling function's name and a printf-style message unless `holds`. It is also
 * on while `tickwell check` plays the game. */
#ifdef TW_CHECKED
#define TW_ASSERT(holds, ...) ((holds) ? (void)0 : tw_assert_failed(__func__, __VA_ARGS__))
#else
#define TW_ASSERT(holds, ...) TW_DEBUG_ONLY((holds) ? (void)0 : tw_assert_failed(__func__, __VA_ARGS__))
#endif

/** Tells the author of a fault that the game survives: on standard error in every build, and in the log. */
void tw_warn(const char *format, ...) TW_PRINTF(1, 2);

/** Sends failed assertions to `handler`, for tests and crash reporters. If it returns, the program goes on
 * as a release build would. NULL restores the default, which prints the message and aborts. */
void tw_set_assert_handler(void (*handler)(const char *function, const char *message));

TW_END_DECLS

#endif
