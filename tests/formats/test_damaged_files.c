#include "fixture.h"

#include <string.h>

enum { MUTATIONS = 60, MEMORY_LIMIT = 16 << 20 };

static void expect_its_cause(const fixture *file) {
    decoded result;
    if (decode_any(file->name, file->file.bytes, file->file.size, &result)) {
        fail_msg("%s was accepted", file->name);
    }
    assert_contains(result.error.message, file->detail);
    if (tw_memory_used().peak_bytes > MEMORY_LIMIT) {
        fail_msg("memory was taken on the word of %s", file->name);
    }
}

/* This runs first, since it looks at the process's peak. */
TEST(a_bad_file_is_refused_with_its_cause_before_memory_is_spent_on_it) {
    each_fixture("bad", expect_its_cause);
}

/* These leave a complete file of another meaning: a WAV with no size, one link of a chain, a TGA with no
 * footer. */
static bool can_end_unnoticed(const fixture *file, size_t size) {
    bool at_link =
        strstr(file->name, "chained") != NULL && memcmp(file->file.bytes + size, "OggS\0\2", 6) == 0;
    return at_link || strstr(file->name, "unsized") != NULL || strstr(file->name, "footer") != NULL;
}

static void cut_everywhere(const fixture *file) {
    for (size_t size = 0; size < file->file.size; size++) {
        decoded result;
        bool accepted = decode_any(file->name, file->file.bytes, size, &result);
        if (accepted && !is_as_expected(file, &result) && !can_end_unnoticed(file, size)) {
            fail_msg("%s was half loaded from its first %d bytes", file->name, (int)size);
        }
        /* A tag in front hides what the file is. */
        if (!accepted && size > 0 && strstr(file->name, "tagged") == NULL) {
            assert_contains(result.error.message, "truncated");
        }
        decoded_free(&result);
    }
}

TEST(every_truncation_of_a_picture_is_refused_or_whole) {
    each_fixture("picture", cut_everywhere);
}

TEST(every_truncation_of_a_sound_is_refused_or_whole) {
    each_fixture("sound", cut_everywhere);
}

static uint32_t next_random(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return *state >> 8;
}

static void mutate(const fixture *file) {
    static const uint8_t edges[] = {0, 1, 2, 8, 127, 128, 254, 255};
    uint32_t random = tw_id_of(file->name);
    tw_buffer copy = {0};
    for (int i = 0; i < MUTATIONS; i++) {
        tw_buffer_clear(&copy);
        tw_buffer_append(&copy, file->file.bytes, file->file.size);
        for (int change = 0; change <= i % 3; change++) {
            uint32_t value = next_random(&random);
            size_t offset = next_random(&random) % copy.size;
            copy.bytes[offset] = (value & 0x8000) != 0 ? edges[value >> 16 & 7] : (uint8_t)(value >> 16);
        }
        decoded result;
        if (decode_any(file->name, copy.bytes, copy.size, &result)) {
            assert_true(result.pcm.channels > 0 ||
                        tw_bitmap_check(&result.sprite.sheet, (tw_area){0, 0, 1, 1}, NULL));
            /* These two have checksums, so what they accept is what was saved. */
            bool summed = strstr(file->name, ".png") != NULL || strstr(file->name, ".ogg") != NULL;
            if (summed && !is_as_expected(file, &result)) {
                fail_msg("mutation %d of %s went unnoticed", i, file->name);
            }
        }
        decoded_free(&result);
    }
    tw_buffer_free(&copy);
}

TEST(changed_bytes_never_crash_leak_or_get_past_a_checksum) {
    each_fixture("picture", mutate);
    each_fixture("sound", mutate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_file_is_refused_with_its_cause_before_memory_is_spent_on_it),
        cmocka_unit_test(every_truncation_of_a_picture_is_refused_or_whole),
        cmocka_unit_test(every_truncation_of_a_sound_is_refused_or_whole),
        cmocka_unit_test(changed_bytes_never_crash_leak_or_get_past_a_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
