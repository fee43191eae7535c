/* The parsers that take their bytes through the mounts or the store. */
#include <string.h>

#include "assets/mount_index.h"
#include "formats/format.h"
#include "mesh/open.h"
#include "mesh/pose.h"
#include "parsers.h"
#include "platform/file.h"
#include "render/shader/file.h"
#include "support/font_trial.h"

enum { MAX_MEMBERS = 8, MAX_UNPACKED = 1 << 20 };

typedef struct member {
    char name[64];
    tw_bytes contents;
} member;

static member members[MAX_MEMBERS];
static int member_count;

static size_t size_before_mark(tw_bytes rest) {
    size_t size = 0;
    while (size + 4 <= rest.size && memcmp(rest.bytes + size, "\n>>>", 4) != 0) {
        size++;
    }
    return size + 4 <= rest.size ? size : rest.size;
}

/* Each line ">>>NAME" starts another file. */
static void split_members(const char *first, tw_bytes rest) {
    snprintf(members[0].name, sizeof members[0].name, "%s", first);
    for (member_count = 1;; member_count++) {
        const size_t size = size_before_mark(rest);
        members[member_count - 1].contents = (tw_bytes){rest.bytes, size};
        const uint8_t *end =
            size < rest.size ? memchr(rest.bytes + size + 1, '\n', rest.size - size - 1) : NULL;
        if (end == NULL || member_count == MAX_MEMBERS) {
            return;
        }
        const uint8_t *name = rest.bytes + size + 4;
        snprintf(members[member_count].name, sizeof members[0].name, "%.*s", (int)(end - name), name);
        rest = (tw_bytes){end + 1, rest.size - (size_t)(end + 1 - rest.bytes)};
    }
}

static bool list_members(const char *archive, tw_archive_visit *visit, void *user, tw_error *error) {
    (void)archive;
    bool listed = true;
    for (int i = 0; listed && i < member_count; i++) {
        listed =
            visit(user, &(tw_archive_entry){members[i].name, members[i].contents.size, (uint64_t)i}, error);
    }
    return listed;
}

static bool read_member(const char *archive, const tw_archive_entry *entry, tw_buffer *contents,
                        tw_error *error) {
    const tw_bytes found = members[entry->position].contents;
    return tw_buffer_append(contents, found.bytes, found.size) || tw_fail(error, "%s: no memory", archive);
}

/* Turns an error that starts with `path` into one that starts with PARSED_FILE. */
static bool fail_if_named(const char *path, tw_error *error) {
    return strstr(error->message, path) == error->message && tw_fail_in(PARSED_FILE, error);
}

static bool import_and_pose(const tw_mounts *mounts, const char *path, tw_error *error) {
    tw_buffer file = {0};
    tw_model_data model = {0};
    const bool read = tw_mounts_read(mounts, path, &file, error) &&
                      tw_model_import(mounts, path, &file, &model, NULL, error);
    for (uint32_t i = 0; read && i < model.clips.count; i++) {
        const tw_clip *clip = &model.clips.rows[i];
        tw_extent box = TW_NO_BOUNDS;
        tw_bounds_take_in_moment(&box, &TW_IDENTITY, &model, clip, tw_clip_time(clip, 0.7, i % 2 != 0));
    }
    tw_model_free(&model);
    tw_buffer_free(&file);
    return read || fail_if_named(path, error);
}

static bool model(const char *path, const uint8_t *bytes, size_t size, tw_error *error) {
    static const tw_archive_format in_memory = {list_members, read_member};
    /* Assimp's parsers are not ours. */
    if (size >= 4 && memcmp(bytes, "glTF", 4) == 0) {
        return tw_fail(error, PARSED_FILE ": another format");
    }
    split_members(path, (tw_bytes){bytes, size});
    tw_mounts mounts = {.zip = &in_memory};
    /* Any file will do as the archive. */
    const bool read = tw_mounts_add(&mounts, TEST_SOURCE_DIR "/CMakeLists.txt", error)
                          ? import_and_pose(&mounts, path, error)
                          : tw_fail_in(PARSED_FILE, error);
    tw_mounts_free(&mounts);
    return read;
}

bool parse_md3(const uint8_t *bytes, size_t size, tw_error *error) {
    return model("lower.md3", bytes, size, error);
}

bool parse_bsp(const uint8_t *bytes, size_t size, tw_error *error) {
    return model("level.bsp", bytes, size, error);
}

bool parse_font(const uint8_t *bytes, size_t size, tw_error *error) {
    return try_font("font", PARSED_FILE, bytes, size, error);
}

bool parse_bmfont(const uint8_t *bytes, size_t size, tw_error *error) {
    return try_font("bmfont", PARSED_FILE, bytes, size, error);
}

/* The same bytes also stand for a driver's log. */
bool parse_shader(const uint8_t *bytes, size_t size, tw_error *error) {
    tw_buffer text = {0};
    tw_shader_file file = {0};
    tw_buffer_append(&text, bytes, size);
    tw_shader_explain((const char *)text.bytes, PARSED_FILE, 2, error);
    const bool read =
        tw_shader_kind.decode(&(tw_entry){.asset.path = PARSED_FILE}, &text, &file.content, error);
    if (read) {
        tw_shader_file_declares(&file, "light.color");
    }
    tw_shader_kind.release(&file.content);
    tw_buffer_free(&text);
    return read;
}

/* An archive is read only from the disk, so this writes in the current folder. */
bool parse_zip(const uint8_t *bytes, size_t size, tw_error *error) {
    static const char path[] = "fuzzed.zip";
    tw_mounts mounts = {0};
    const bool read = tw_file_write(path, bytes, size, error) && tw_mounts_add(&mounts, path, error);
    for (size_t i = 0; i < tw_mounts_count(&mounts); i++) {
        const tw_mounted_file *file = &tw_mounts_files(&mounts)[i];
        tw_buffer contents = {0};
        if (file->size <= MAX_UNPACKED) {
            tw_mounts_read(&mounts, tw_mounts_text(&mounts, file->shown), &contents, NULL);
        }
        tw_buffer_free(&contents);
    }
    tw_mounts_free(&mounts);
    return read || fail_if_named(path, error);
}
