/* The tests of fit.c, which run in the program of pictures.c. */
#ifndef TEST_SCREEN_FIT_H
#define TEST_SCREEN_FIT_H

#include "support/support.h"

#define assert_rect(actual, ...) check_rect((actual), (tw_rect){__VA_ARGS__}, __FILE__, __LINE__)
void check_rect(tw_rect actual, tw_rect expected, const char *file, int line);

int run_fit_tests(void);

#endif
