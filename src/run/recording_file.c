#include "run/recording_file.h"

#include <errno.h>
#include <string.h>

#include <tickwell/debug.h>

#include "platform/os.h"
#include "run/journal.h"

bool tw_recording_file_open(tw_recording_file *file, const char *path, tw_error *error) {
    *file = (tw_recording_file){tw_os_open_private(path, "wb", error), path, .limit = TW_MAX_RECORDING};
    file->seeks = file->stream != NULL && ftell(file->stream) == 0;
    return file->stream != NULL;
}

bool tw_recording_file_is_live(const tw_recording_file *file) {
    return file->stream != NULL && file->failure == 0 && !file->full;
}

static void stop(tw_recording_file *file, int cause) {
    file->failure = cause != 0 ? cause : EIO;
    tw_warn("%s: the recording stops here: %s", file->path, strerror(file->failure));
}

void tw_recording_file_abandon(tw_recording_file *file) {
    if (tw_recording_file_is_live(file)) {
        stop(file, ENOMEM);
    }
}

void tw_recording_file_write(tw_recording_file *file, size_t at, tw_bytes bytes) {
    if (!tw_recording_file_is_live(file) || bytes.size == 0) {
        return;
    }
    if ((at != file->position && fseek(file->stream, (long)at, SEEK_SET) != 0) ||
        fwrite(bytes.bytes, 1, bytes.size, file->stream) != bytes.size || fflush(file->stream) != 0) {
        stop(file, errno);
    }
    file->position = at + bytes.size;
}

static bool fits(const tw_recording_file *file, size_t size) {
    return size + tw_journal_limit_mark().size < file->limit;
}

void tw_recording_file_reserve(tw_recording_file *file, size_t size, size_t next_size) {
    if (!tw_recording_file_is_live(file)) {
        return;
    }
    const size_t needed = next_size + tw_journal_limit_mark().size;
    if (!fits(file, next_size)) {
        if (size > 0) {
            tw_recording_file_write(file, size, tw_journal_limit_mark());
        }
        file->full = true;
        tw_warn("%s: the recording ends here, at its limit of %zu MiB", file->path, file->limit >> 20);
    } else if (needed > file->room && file->make_room != NULL) {
        file->room = (needed / TW_RECORDING_STEP + 1) * TW_RECORDING_STEP;
        file->make_room(file->path, file->room);
    }
}

void tw_recording_file_replace(tw_recording_file *file, tw_bytes bytes) {
    if (file->stream == NULL) {
        return;
    }
    if (!fits(file, bytes.size)) {
        tw_recording_file_reserve(file, file->position, bytes.size);
        return;
    }
    /* Opening it again is C's only way to shorten a file. */
    if (file->position > 0) {
        FILE *emptied = file->seeks ? tw_os_open_private(file->path, "wb", NULL) : NULL;
        if (emptied == NULL) {
            stop(file, file->seeks ? errno : ESPIPE);
            return;
        }
        fclose(file->stream);
        *file = (tw_recording_file){emptied, file->path, true, 0, file->limit, file->make_room};
    }
    tw_recording_file_reserve(file, 0, bytes.size);
    tw_recording_file_write(file, 0, bytes);
}

bool tw_recording_file_close(tw_recording_file *file, tw_error *error) {
    if (file->stream == NULL) {
        return true;
    }
    if (fclose(file->stream) != 0 && file->failure == 0) {
        file->failure = errno;
    }
    file->stream = NULL;
    if (file->full && file->position == 0) {
        tw_os_remove(file->path, NULL); /* Not even `start` fitted, so there is nothing to replay. */
    }
    if (file->failure != 0) {
        return tw_fail(error, "%s: can't write the recording: %s", file->path, strerror(file->failure));
    }
    return !file->full || tw_fail(error, "%s: the recording holds only the first %zu MiB of the run",
                                  file->path, file->limit >> 20);
}
