/* The files of players, each of whom is a game's name under the test's folder "data". */
#ifndef TEST_RUN_PLAYER_FILES_H
#define TEST_RUN_PLAYER_FILES_H

#include "assets/scratch.h"

#include <stdlib.h>
#include <string.h>

#include "base/values.h"
#include "local/save_file.h"
#include "platform/file.h"
#include "platform/os.h"

enum { NOT_SAVED = -1 };

typedef struct Saved {
    const char *key;
    int64_t value;
} Saved;

static inline int keep_players_in_data(void **state) {
    return setenv("XDG_DATA_HOME", WORK_DIR "/data", 1) != 0 || scratch_start(state) != 0;
}

#define PLAYER_TEST(name) cmocka_unit_test_setup_teardown(name, keep_players_in_data, scratch_end)

/* The list ends with a NULL key. */
static inline void put_save(const char *folder, uint32_t version, const Saved *list) {
    tw_buffer values = {0};
    for (; list->key != NULL; list++) {
        tw_value_pack(&values,
                      (tw_value){list->key, TW_VALUE_INT, (const uint8_t *)&list->value, sizeof(int64_t)});
    }
    assert_true(tw_os_make_private_folder(folder, NULL));
    assert_true(tw_save_file_write(folder, version, values.bytes, (uint32_t)values.size, NULL));
    tw_buffer_free(&values);
}

static inline bool file_holds(const char *path, const char *text) {
    tw_buffer file = {0};
    assert_true(tw_file_read(path, 1 << 24, &file, NULL));
    bool found = false;
    for (size_t at = 0; at + strlen(text) <= file.size && !found; at++) {
        found = memcmp(file.bytes + at, text, strlen(text)) == 0;
    }
    tw_buffer_free(&file);
    return found;
}

/* With a NULL key, the version of the game that wrote it. */
static inline int64_t on_disk(const char *folder, const char *key) {
    tw_buffer file = {0};
    assert_true(tw_save_file_read(folder, UINT32_MAX, UINT32_MAX, &file, NULL));
    int64_t found = key == NULL && file.size > 0 ? *(const uint32_t *)file.bytes : (int64_t)NOT_SAVED;
    tw_value value;
    for (size_t at = sizeof(uint32_t);
         key != NULL && file.size > 0 && tw_values_next(file.bytes, file.size, &at, &value);) {
        if (strcmp(value.key, key) == 0) {
            memcpy(&found, value.bytes, sizeof found);
        }
    }
    tw_buffer_free(&file);
    return found;
}

#endif
