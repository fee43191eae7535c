/* Included first by every test: cmocka, and the few checks that it lacks. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <tickwell/tickwell.h>

#define TEST(name) static void name(void **cmocka_state __attribute__((unused)))

#define assert_near(actual, expected, tolerance) \
    check_near((actual), (expected), (tolerance), __FILE__, __LINE__)
#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

/* Runs a statement that misuses the engine. A debug build must assert, with `part` in its message. */
#define assert_misuse(statement, part)            \
    do {                                          \
        expect_misuse();                          \
        statement;                                \
        check_misuse((part), __FILE__, __LINE__); \
    } while (0)

/* Runs a statement twice that passes a limit. Every build must warn just once, with `part` in its message. */
#define assert_warns_once(statement, part)         \
    do {                                           \
        expect_warning();                          \
        statement;                                 \
        statement;                                 \
        check_warning((part), __FILE__, __LINE__); \
    } while (0)

/* For a test that means nothing on this target, as one of threads on the web. cmocka's skip() is taken away:
 * a test that lacks a package or a file must fail. */
#undef skip
#define does_not_apply(reason)                             \
    do {                                                   \
        print_message("It does not apply: %s.\n", reason); \
        _skip(__FILE__, __LINE__);                         \
    } while (0)

/* For a table of tests: `test` if TICKWELL_CORPUS is set, and otherwise a row that cmocka passes over. */
#define CORPUS_TEST(test) corpus_test((const struct CMUnitTest[]){test})
struct CMUnitTest corpus_test(const struct CMUnitTest *test);
/* The path of a public test file, valid until the next call. */
const char *corpus_path(const char *name);

void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void expect_warning(void);
/* With NULL there must have been none. */
void check_warning(const char *part, const char *file, int line);
void expect_misuse(void);
void check_misuse(const char *part, const char *file, int line);

#endif
