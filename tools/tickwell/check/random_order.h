/* Finds two random calls in one expression whose order the language leaves to the compiler. It reads the
 * source, so no run has to reach them. */
#ifndef TW_TOOLS_CHECK_RANDOM_ORDER_H
#define TW_TOOLS_CHECK_RANDOM_ORDER_H

#include "code.h"
#include "functions.h"

void tw_random_order_check(const tw_functions *functions, const tw_code *code, tw_report *report);

#endif
