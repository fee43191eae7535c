#define _POSIX_C_SOURCE 200809L
#include "faults.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

static atomic_long calls_left[2] = {-1, -1};
static const char *_Atomic failed_call;
static FILE *_Atomic failed_stream;

void arm_fault(fault_kind kind, long skipped) {
    failed_call = NULL;
    calls_left[kind] = skipped;
}

const char *disarm_fault(void) {
    calls_left[FAULT_MEMORY] = calls_left[FAULT_FILE] = -1;
    return failed_call;
}

static bool fails(fault_kind kind, const char *call) {
    if (atomic_fetch_sub(&calls_left[kind], 1) != 0) {
        return false;
    }
    failed_call = call;
    errno = kind == FAULT_MEMORY ? ENOMEM : EIO;
    return true;
}

/* The engine's warnings must get out. */
static bool stream_fails(FILE *stream, const char *call) {
    if (stream == stderr || stream == stdout || !fails(FAULT_FILE, call)) {
        return false;
    }
    failed_stream = stream;
    return true;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses, cert-dcl37-c, cert-dcl51-cpp) */
#define WRAP(type, name, parameters, arguments, condition, failure) \
    type __real_##name parameters;                                  \
    type __wrap_##name parameters {                                 \
        return (condition) ? (failure) : __real_##name arguments;   \
    }
#define WRAP_MEMORY(type, name, parameters, arguments, failure) \
    WRAP(type, name, parameters, arguments, fails(FAULT_MEMORY, #name), failure)
#define WRAP_FILE(type, name, parameters, arguments, failure) \
    WRAP(type, name, parameters, arguments, fails(FAULT_FILE, #name), failure)
#define WRAP_STREAM(type, name, parameters, arguments, failure) \
    WRAP(type, name, parameters, arguments, stream_fails(stream, #name), failure)

WRAP_MEMORY(void *, malloc, (size_t size), (size), NULL)
WRAP_MEMORY(void *, calloc, (size_t count, size_t size), (count, size), NULL)
WRAP_MEMORY(void *, realloc, (void *block, size_t size), (block, size), NULL)
WRAP_MEMORY(int, pthread_create,
            (pthread_t * thread, const pthread_attr_t *how, void *(*run)(void *), void *user),
            (thread, how, run, user), EAGAIN)

WRAP_FILE(FILE *, fopen, (const char *path, const char *mode), (path, mode), NULL)
WRAP_FILE(DIR *, opendir, (const char *path), (path), NULL)
WRAP_FILE(int, mkdir, (const char *path, mode_t mode), (path, mode), -1)
WRAP_FILE(int, rename, (const char *from, const char *to), (from, to), -1)

WRAP_FILE(ssize_t, readlink, (const char *path, char *target, size_t size), (path, target, size), -1)

WRAP_STREAM(size_t, fread, (void *bytes, size_t size, size_t count, FILE *stream),
            (bytes, size, count, stream), 0)
WRAP_STREAM(size_t, fwrite, (const void *bytes, size_t size, size_t count, FILE *stream),
            (bytes, size, count, stream), 0)
WRAP_STREAM(int, fseek, (FILE * stream, long offset, int from), (stream, offset, from), -1)
WRAP_STREAM(int, fflush, (FILE * stream), (stream), EOF)
WRAP(int, ferror, (FILE * stream), (stream), stream == failed_stream, 1)

/* Thousands of real ones would take minutes. */
int __wrap_fsync(int descriptor) {
    (void)descriptor;
    return fails(FAULT_FILE, "fsync") ? -1 : 0;
}

/* The stream is gone even when this fails. */
int __real_fclose(FILE *stream);
int __wrap_fclose(FILE *stream) {
    atomic_compare_exchange_strong(&failed_stream, &(FILE *){stream}, NULL);
    int result = __real_fclose(stream);
    return fails(FAULT_FILE, "fclose") ? EOF : result;
}
/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses, cert-dcl37-c, cert-dcl51-cpp) */
