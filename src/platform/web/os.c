/* The parts of os.h in which a browser differs from POSIX. Files are the POSIX ones, on Emscripten's file
 * system; js/storage.js keeps the player's. */
#include "platform/os.h"

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "platform/web/web.h"

void tw_os_start(int argc, char ***argv) {
    (void)argc;
    (void)argv;
}

uint64_t tw_os_now(void) {
    return (uint64_t)(emscripten_get_now() * 1e6);
}

/* A page may not block, and its animation frames set the pace already. */
void tw_os_sleep_until(uint64_t time) {
    for (uint64_t now = tw_os_now(); now < time && !tw_js_has_page(); now = tw_os_now()) {
        tw_js_sleep((double)(time - now) / 1e6);
    }
}

uint64_t tw_os_entropy(void) {
    uint64_t bits = 0;
    for (int i = 0; i < 4; i++) {
        bits = bits << 16 | (uint16_t)(uint32_t)(emscripten_random() * 0x10000);
    }
    return bits;
}

int tw_os_core_count(void) {
    return 1;
}

/* Threads need shared memory, which needs headers that a host such as itch.io does not send by default. */
tw_thread *tw_thread_start(void (*run)(void *user), void *user) {
    (void)run;
    (void)user;
    return NULL;
}

void tw_thread_join(tw_thread *thread) {
    (void)thread;
}

struct tw_semaphore {
    int count;
};

tw_semaphore *tw_semaphore_create(void) {
    return tw_alloc(sizeof(tw_semaphore));
}

void tw_semaphore_destroy(tw_semaphore *semaphore) {
    tw_free(semaphore, sizeof *semaphore);
}

void tw_semaphore_post(tw_semaphore *semaphore) {
    semaphore->count++;
}

void tw_semaphore_wait(tw_semaphore *semaphore) {
    TW_ASSERT(semaphore->count > 0, "there is no other thread to post it");
    semaphore->count--;
}

bool tw_os_program_file(char path[TW_MAX_PATH], tw_error *error) {
    path[0] = '\0';
    return tw_fail(error, "a program on the web has no file of its own");
}

bool tw_os_program_folder(char path[TW_MAX_PATH], tw_error *error) {
    return tw_js_program_folder(path, TW_MAX_PATH) ||
           tw_fail(error, "the path of the program's folder is too long");
}

bool tw_os_user_folder(const char *name, char path[TW_MAX_PATH], tw_error *error) {
    char base[TW_MAX_PATH];
    if (!tw_js_user_folders(base, sizeof base) ||
        snprintf(path, TW_MAX_PATH, "%s/%s", base, name) >= TW_MAX_PATH) {
        return tw_fail(error, "%.200s: the path of the player's files is too long", name);
    }
    return true;
}

/* Each tab has a file system of its own. */
tw_os_lock tw_os_lock_folder(const char *path) {
    (void)path;
    return (tw_os_lock){0};
}

void tw_os_unlock(tw_os_lock lock) {
    (void)lock;
}
