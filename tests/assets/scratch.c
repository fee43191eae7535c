#include "scratch.h"

#include <string.h>

#include "base/log.h"
#include "formats/picture.h"
#include "platform/file.h"
#include "platform/os.h"

static FILE *log_file;
static size_t bytes_at_start;

static void collect(void *names, const char *name) {
    tw_buffer_append(names, name, strlen(name) + 1);
}

void remove_tree(const char *root) {
    tw_buffer paths = {0};
    collect(&paths, root);
    for (size_t at = 0; at < paths.size; at += strlen((char *)paths.bytes + at) + 1) {
        tw_buffer names = {0};
        tw_os_list((char *)paths.bytes + at, collect, &names, NULL);
        for (size_t i = 0; i < names.size; i += strlen((char *)names.bytes + i) + 1) {
            char path[TW_MAX_PATH];
            snprintf(path, sizeof path, "%s/%s", (char *)paths.bytes + at, (char *)names.bytes + i);
            collect(&paths, path);
        }
        tw_buffer_free(&names);
    }
    for (size_t at = paths.size - 1; at-- > 0;) {
        if (at == 0 || paths.bytes[at - 1] == 0) {
            tw_os_remove((char *)paths.bytes + at, NULL);
        }
    }
    tw_buffer_free(&paths);
}

static void start_log(void) {
    log_file = tw_os_open("warnings.log", "wb", NULL);
    tw_log_start(log_file, tw_os_now);
}

static void stop_log(void) {
    tw_log_stop();
    fclose(log_file);
}

int scratch_start(void **state) {
    (void)state;
    bytes_at_start = tw_memory_used().bytes;
    remove_tree("data");
    assert_true(tw_os_make_folder("data", NULL));
    start_log();
    return 0;
}

int scratch_end(void **state) {
    (void)state;
    stop_log();
    assert_int_equal(tw_memory_used().bytes, bytes_at_start);
    return 0;
}

void put_file(const char *path, const void *bytes, size_t size) {
    char folder[TW_MAX_PATH];
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(path, '/') - path), path);
    assert_true(tw_os_make_folder(folder, NULL));
    assert_true(tw_file_write(path, bytes, size, NULL));
}

void put_text(const char *path, const char *text) {
    put_file(path, text, strlen(text));
}

void put_picture(const char *path, int width, int height, tw_color color) {
    tw_bitmap bitmap;
    tw_buffer png = {0};
    assert_true(tw_bitmap_create(&bitmap, width, height, NULL));
    tw_bitmap_fill(&bitmap, (tw_area){0, 0, width, height}, color);
    assert_true(tw_png_encode(&bitmap, &png, NULL));
    put_file(path, png.bytes, png.size);
    tw_buffer_free(&png);
    tw_bitmap_destroy(&bitmap);
}

tw_buffer read_fixture(const char *name) {
    char path[TW_MAX_PATH];
    tw_buffer file = {0};
    snprintf(path, sizeof path, FIXTURES "/%s", name);
    assert_true(tw_file_read(path, 1 << 20, &file, NULL));
    return file;
}

void check_warned(int count, const char *part, const char *file, int line) {
    stop_log();
    tw_buffer log = {0};
    assert_true(tw_file_read("warnings.log", 1 << 26, &log, NULL));
    start_log();
#ifdef TW_DEBUG
    int found = 0;
    for (const char *at = (char *)log.bytes; (at = strstr(at, "warning: ")) != NULL; at++) {
        found++;
    }
    check_near(found, count, 0, file, line);
    check_contains((char *)log.bytes, part, file, line);
#else
    (void)count, (void)part, (void)file, (void)line;
#endif
    tw_buffer_free(&log);
}
