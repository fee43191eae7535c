/* Seeded mutations of the files in seeds/PARSER/, and what libFuzzer has found, in findings/PARSER/. Pictures
 * and sounds have their mutations in tests/formats. */
#include "support/support.h"

#include <string.h>

#include "parsers.h"
#include "platform/file.h"
#include "platform/os.h"

enum { MUTATIONS = 600 };

typedef struct Trial {
    const parser *parser;
    char folder[TW_MAX_PATH];
    int mutations; /* Of each file. */
    int accepted, refused;
} Trial;

static uint32_t below(tw_random *random, size_t limit) {
    return tw_random_bits(random) % (uint32_t)limit;
}

/* Often swaps a digit for an awkward number, since that gets past the syntax of a text. */
static void mutate(const tw_buffer *file, tw_random *random, tw_buffer *out) {
    static const char *const words[] = {"0",          "-1", "",  "16384", "65535", "1e9", "-99999",
                                        "4294967295", ".5", "7", "<",     "\"",    "nan", "\n"};
    size_t at = below(random, file->size);
    uint32_t kind = below(random, 4);
    at += kind < 2 ? strcspn((const char *)file->bytes + at, "0123456789") : 0;
    tw_buffer_clear(out);
    tw_buffer_append(out, file->bytes, at);
    if (kind < 3) {
        tw_buffer_print(out, "%s", words[below(random, TW_COUNT(words))]);
    } else {
        tw_buffer_append(out, &(uint8_t){(uint8_t)tw_random_bits(random)}, 1);
    }
    at += at < file->size;
    tw_buffer_append(out, file->bytes + at, file->size - at);
}

static bool try_bytes(Trial *trial, const tw_buffer *file) {
    tw_error error = {""};
    bool accepted = trial->parser->parse(file->bytes, file->size, &error);
    if (!accepted) {
        assert_memory_equal(error.message, PARSED_FILE ":", sizeof PARSED_FILE);
    }
    trial->accepted += accepted;
    trial->refused += !accepted;
    return accepted;
}

static void try_file(void *user, const char *name) {
    Trial *trial = user;
    char path[2 * TW_MAX_PATH];
    tw_buffer files[3] = {{0}};
    snprintf(path, sizeof path, "%s/%s", trial->folder, name);
    assert_true(tw_file_read(path, 1 << 20, &files[0], NULL));
    if (!try_bytes(trial, &files[0]) && trial->mutations > 0) {
        fail_msg("the seed %s is refused", path);
    }
    tw_random random = tw_random_seeded(tw_id_of(name));
    for (int round = 0; round < trial->mutations; round++) {
        mutate(&files[0], &random, &files[1]);
        mutate(&files[1], &random, &files[2]);
        try_bytes(trial, &files[1 + round % 2]);
    }
    for (int i = 0; i < TW_COUNT(files); i++) {
        tw_buffer_free(&files[i]);
    }
}

/* Returns how many parsers have such a folder. */
static int try_folders(const char *kind, int mutations) {
    int count = 0;
    for (const parser *each = parsers; each->name != NULL; each++) {
        Trial trial = {each, .mutations = mutations};
        snprintf(trial.folder, sizeof trial.folder, TEST_SOURCE_DIR "/tests/fuzz/%s/%s", kind, each->name);
        size_t before = tw_memory_used().bytes;
        if (!tw_os_list(trial.folder, try_file, &trial, NULL)) {
            continue;
        }
        assert_int_equal(tw_memory_used().bytes, before);
        if (mutations > 0 && (trial.accepted < mutations / 20 || trial.refused < mutations / 20)) {
            fail_msg("%s accepted %d and refused %d", each->name, trial.accepted, trial.refused);
        }
        count++;
    }
    return count;
}

TEST(a_changed_file_is_read_or_refused_by_name_and_leaks_nothing) {
    assert_int_equal(try_folders("seeds", MUTATIONS), 19);
    try_folders("findings", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_file_is_read_or_refused_by_name_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
