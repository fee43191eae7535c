#include "platform/file.h"

#include <errno.h>
#include <string.h>

#include "platform/os.h"

static bool read_to_end(FILE *file, const char *path, size_t limit, tw_buffer *contents, tw_error *error) {
    tw_os_file_info info;
    uint64_t expected = tw_os_stat(path, &info) ? info.size : 0;
    /* One byte more than expected, so that the first read meets the end. */
    for (size_t piece = (size_t)expected + 1; expected <= limit && contents->size <= limit; piece = 65536) {
        if (!tw_buffer_reserve(contents, piece)) {
            return tw_fail(error, "%s: not enough memory to read it", path);
        }
        contents->size += fread(contents->bytes + contents->size, 1, piece, file);
        if (ferror(file)) {
            return tw_fail(error, "%s: can't read it: %s", path, strerror(errno));
        }
        if (feof(file) && contents->size <= limit) {
            contents->bytes[contents->size] = 0;
            return true;
        }
    }
    return tw_fail(error, "%s: the file is larger than the limit of %zu bytes", path, limit);
}

bool tw_file_read(const char *path, size_t limit, tw_buffer *contents, tw_error *error) {
    FILE *file = tw_os_open(path, "rb", error);
    if (file == NULL) {
        return false;
    }
    bool whole = read_to_end(file, path, limit, contents, error);
    fclose(file);
    if (!whole) {
        tw_buffer_free(contents);
    }
    return whole;
}

static bool write_whole(FILE *file, const char *path, const void *bytes, size_t size, bool durable,
                        tw_error *error) {
    if (file == NULL) {
        return false;
    }
    bool written = size == 0 || fwrite(bytes, 1, size, file) == size;
    if (written && durable && !tw_os_sync(file, path, error)) {
        fclose(file);
        return false;
    }
    if (fclose(file) != 0 || !written) {
        return tw_fail(error, "%s: can't write it: %s", path, strerror(errno));
    }
    return true;
}

bool tw_file_write(const char *path, const void *bytes, size_t size, tw_error *error) {
    return write_whole(tw_os_open(path, "wb", error), path, bytes, size, false, error);
}

static bool replace(const char *path, const void *bytes, size_t size, bool is_private, tw_error *error) {
    /* With the right to, a rename would put a plain file in the place of /dev/null. */
    tw_os_file_info info = {0};
    if (tw_os_stat(path, &info) && info.special) {
        return tw_fail(error, "%s: can't write it: it is not a plain file", path);
    }
    char beside[TW_MAX_PATH];
    if (snprintf(beside, sizeof beside, "%s.new", path) >= (int)sizeof beside) {
        return tw_fail(error, "%s: the path is too long", path);
    }
    char *slash = strrchr(beside, '/');
    if (slash != NULL && slash != beside) {
        *slash = '\0';
        if (!(is_private ? tw_os_make_private_folder : tw_os_make_folder)(beside, error)) {
            return false;
        }
        *slash = '/';
    }
    FILE *file = (is_private ? tw_os_open_private : tw_os_open)(beside, "wb", error);
    if (!write_whole(file, beside, bytes, size, true, error) || !tw_os_rename(beside, path, error)) {
        tw_os_remove(beside, NULL);
        return false;
    }
    return true;
}

bool tw_file_replace(const char *path, const void *bytes, size_t size, tw_error *error) {
    return replace(path, bytes, size, false, error);
}

bool tw_file_replace_private(const char *path, const void *bytes, size_t size, tw_error *error) {
    return replace(path, bytes, size, true, error);
}
