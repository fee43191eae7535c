/* The tests of translation are one program, with a group in each file. */
#ifndef TEST_LANGUAGE_TEST_H
#define TEST_LANGUAGE_TEST_H

#include "support/support.h"

/* FIRST STRONG ISOLATE and POP DIRECTIONAL ISOLATE round a text. */
#define ISOLATED(text) "\xE2\x81\xA8" text "\xE2\x81\xA9"
#define COINS TW_PLURAL("{count} coin", "{count} coins")

int test_phrases(void);
int test_files(void);
int test_games(void);
int test_shown(void);

#endif
