#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"

static char last_misuse[2048], last_warning[2048];
static int warnings;

struct CMUnitTest corpus_test(const struct CMUnitTest *test) {
    const char *folder = getenv("TICKWELL_CORPUS");
    if (folder != NULL && folder[0] != '\0') {
        return *test;
    }
    print_message("TICKWELL_CORPUS is not set, so %s is left out.\n", test->name);
    return (struct CMUnitTest){0};
}

const char *corpus_path(const char *name) {
    static char path[2048];
    const char *folder = getenv("TICKWELL_CORPUS");
    assert_non_null(folder);
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(actual >= expected - tolerance && actual <= expected + tolerance)) {
        print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text == NULL || strstr(text, part) == NULL) {
        print_error("\"%s\" is not in \"%s\"\n", part, text != NULL ? text : "(null)");
        _fail(file, line);
    }
}

static void remember_warning(const char *message) {
    snprintf(last_warning, sizeof last_warning, "%s", message);
    warnings++;
}

void expect_warning(void) {
    last_warning[0] = '\0';
    warnings = 0;
    tw_forget_warnings();
    tw_log_forward_warnings(remember_warning);
}

void check_warning(const char *part, const char *file, int line) {
    tw_log_forward_warnings(NULL);
    check_contains(last_warning, part != NULL ? part : "", file, line);
    _assert_int_equal((unsigned)warnings, part != NULL, file, line);
}

static void remember_misuse(const char *function, const char *message) {
    snprintf(last_misuse, sizeof last_misuse, "%s: %s", function, message);
}

void expect_misuse(void) {
    last_misuse[0] = '\0';
    tw_set_assert_handler(remember_misuse);
}

void check_misuse(const char *part, const char *file, int line) {
    tw_set_assert_handler(NULL);
#ifdef TW_DEBUG
    check_contains(last_misuse, part, file, line);
#else
    (void)part;
    _assert_string_equal(last_misuse, "", file, line);
#endif
}
