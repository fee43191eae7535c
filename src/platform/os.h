/* The operating system's clock, threads and files. Paths are UTF-8 with forward slashes on every platform,
 * and an error names the path and the cause. */
#ifndef TW_PLATFORM_OS_H
#define TW_PLATFORM_OS_H

#include <stdio.h>

#include <tickwell/core.h>

#define TW_MAX_PATH 1024

/* Prepares the process, and makes the arguments UTF-8 where they are not. They last until it ends. */
void tw_os_start(int argc, char ***argv);

/* Nanoseconds on a monotonic clock. */
uint64_t tw_os_now(void);
/* Wakes as soon after `time` as the system can, without burning a core. */
void tw_os_sleep_until(uint64_t time);
/* Differs from run to run; for a seed. */
uint64_t tw_os_entropy(void);

typedef struct tw_thread tw_thread;
typedef struct tw_semaphore tw_semaphore;

int tw_os_core_count(void);
/* NULL where there are no threads, as on the web: callers must then do the work themselves. */
tw_thread *tw_thread_start(void (*run)(void *user), void *user);
/* Waits for its end and frees it. */
void tw_thread_join(tw_thread *thread);
tw_semaphore *tw_semaphore_create(void);
void tw_semaphore_destroy(tw_semaphore *semaphore);
void tw_semaphore_post(tw_semaphore *semaphore);
void tw_semaphore_wait(tw_semaphore *semaphore);

/* `fopen` for a UTF-8 path. It refuses a folder. */
FILE *tw_os_open(const char *path, const char *mode, tw_error *error);
/* The program's own file. The web has none. */
bool tw_os_program_file(char path[TW_MAX_PATH], tw_error *error);
/* The folder that holds the program, with no slash at its end. */
bool tw_os_program_folder(char path[TW_MAX_PATH], tw_error *error);
/* Where the game `name` keeps the player's files. It may not exist yet. */
bool tw_os_user_folder(const char *name, char path[TW_MAX_PATH], tw_error *error);

typedef struct tw_os_file_info {
    uint64_t size;
    int64_t modified; /* Nanoseconds since 1970. */
    bool folder;
    bool
        special; /* A device, a pipe or a socket. Left as it was where the system has none among its files. */
} tw_os_file_info;

bool tw_os_stat(const char *path, tw_os_file_info *info);
/* Calls `visit` with each name in the folder but "." and "..", in no set order. */
bool tw_os_list(const char *folder, void (*visit)(void *user, const char *name), void *user, tw_error *error);
/* Makes the folder and any above it; true if it exists already. */
bool tw_os_make_folder(const char *path, tw_error *error);

/* The same two for the player's data: what they make, and a file that is written over, is closed to other
 * users. `mode` is "wb", or "wbx" for a file that must be new. */
FILE *tw_os_open_private(const char *path, const char *mode, tw_error *error);
bool tw_os_make_private_folder(const char *path, tw_error *error);
/* Closes a file or folder to other users, and leaves a link alone. True for a folder that was open, so that
 * what is in it may be open too. */
bool tw_os_make_private(const char *path);

/* Flushes the file through to the disk. */
bool tw_os_sync(FILE *file, const char *path, tw_error *error);
/* Replaces `to` in one step, durably. On the web this is what commits the user folder to browser storage. */
bool tw_os_rename(const char *from, const char *to, tw_error *error);
/* A file, or an empty folder. */
bool tw_os_remove(const char *path, tw_error *error);

enum { TW_LOCK_PATIENCE_MS = 1000 };

typedef struct tw_os_lock {
    intptr_t handle;
} tw_os_lock;

/* Takes turns with other copies of the program. If the folder can't be locked, or its holder takes too long,
 * as one that is stopped would, the caller just goes on. Unlock it either way. */
tw_os_lock tw_os_lock_folder(const char *path);
void tw_os_unlock(tw_os_lock lock);

#endif
