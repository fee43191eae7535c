/* Files for a test to load, and the warnings that it causes. */
#ifndef TEST_ASSETS_SCRATCH_H
#define TEST_ASSETS_SCRATCH_H

#include "support/support.h"

#include "base/buffer.h"

#define FIXTURES TEST_SOURCE_DIR "/tests/assets/fixtures"

/* A test that starts with an empty folder named "data", listens for warnings, and must not leak. */
#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_start, scratch_end)
int scratch_start(void **state);
int scratch_end(void **state);

/* These make the folders above the file. */
void put_file(const char *path, const void *bytes, size_t size);
void put_text(const char *path, const char *text);
void put_picture(const char *path, int width, int height, tw_color color);
tw_buffer read_fixture(const char *name);
void remove_tree(const char *root);

/* There have been `count` warnings since the last call, with `part` among them. Only a debug build can tell.
 */
#define assert_warned(count, part) check_warned((count), (part), __FILE__, __LINE__)
void check_warned(int count, const char *part, const char *file, int line);

#endif
