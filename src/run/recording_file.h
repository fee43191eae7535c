/* The file that a recorder writes. It is private, and ends as a whole recording before it would pass its
 * limit. Zeroed, it takes nothing. */
#ifndef TW_RUN_RECORDING_FILE_H
#define TW_RUN_RECORDING_FILE_H

#include <stdio.h>

#include <tickwell/asset.h>

/* The most that is written, and the step by which room is asked for. */
enum { TW_MAX_RECORDING = 1 << 30, TW_RECORDING_STEP = 1 << 20 };

typedef struct tw_recording_file {
    FILE *stream;
    const char *path;
    bool seeks;
    size_t position;

    /* Both may be set before the first write. */
    size_t limit;
    void (*make_room)(const char *path, size_t size); /* Hears how large it may next become. */
    size_t room;

    bool full;
    int failure; /* The errno of the first write that failed. Nothing is written after it. */
} tw_recording_file;

/* `path` must outlive the file. */
bool tw_recording_file_open(tw_recording_file *file, const char *path, tw_error *error);
bool tw_recording_file_is_live(const tw_recording_file *file);
/* Before it grows from whole entries of `size` bytes to at most `next_size`. If that is too much, it ends. */
void tw_recording_file_reserve(tw_recording_file *file, size_t size, size_t next_size);
void tw_recording_file_write(tw_recording_file *file, size_t at, tw_bytes bytes);
/* With another recording, if that is within the limit. */
void tw_recording_file_replace(tw_recording_file *file, tw_bytes bytes);
/* Stops it, for want of memory. */
void tw_recording_file_abandon(tw_recording_file *file);
/* False if it had stopped early. */
bool tw_recording_file_close(tw_recording_file *file, tw_error *error);

#endif
