#define _GNU_SOURCE
#include "platform/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tickwell/memory.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

struct tw_child {
    pid_t id;
    int output; /* -1 if there is none, or no more. */
    bool group;
    bool ended;
    tw_child_end end;
};

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

static void close_end(int *end) {
    if (*end >= 0) {
        close(*end);
        *end = -1;
    }
}

/* Runs in the new process, which may have lost threads that held locks, so it makes only system calls. It
 * returns only on failure. */
static void become(const tw_child_desc *desc, const char *program, int output) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (desc->group) {
        setpgid(0, 0);
#ifdef __linux__
        /* In place of the Ctrl+C that it no longer hears. */
        prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    }
    if (desc->capture) {
        int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
        if (nothing < 0 || dup2(nothing, STDIN_FILENO) < 0 || dup2(output, STDOUT_FILENO) < 0 ||
            dup2(output, STDERR_FILENO) < 0) {
            return;
        }
    }
    if (desc->folder == NULL || chdir(desc->folder) == 0) {
        execv(program, (char *const *)desc->arguments);
    }
}

/* Returns zero, or why it failed. The new process reports that through a pipe, which a good start closes. */
static int spawn(tw_child *child, const tw_child_desc *desc, const char *program) {
    int output[2] = {-1, -1};
    int report[2] = {-1, -1};
    child->id = open_pipe(report) && (!desc->capture || open_pipe(output)) ? fork() : -1;
    if (child->id == 0) {
        become(desc, program, output[1]);
        int cause = errno;
        _exit(write(report[1], &cause, sizeof cause) < 0 ? 126 : 127);
    }
    int cause = child->id < 0 ? errno : 0;
    close_end(&output[1]);
    close_end(&report[1]);
    while (child->id > 0 && read(report[0], &cause, sizeof cause) < 0 && errno == EINTR) {
    }
    close_end(&report[0]);
    child->output = output[0];
    child->ended = child->id < 0;
    return cause;
}

tw_child *tw_child_start(const tw_child_desc *desc, tw_error *error) {
    const char *name = desc->arguments[0];
    char program[TW_MAX_PATH];
    if (!tw_child_check(desc, program, error)) {
        return NULL;
    }
    tw_child *child = tw_alloc(sizeof *child);
    int cause = ENOMEM;
    if (child != NULL) {
        child->group = desc->group;
        fflush(NULL);
        cause = spawn(child, desc, program);
    }
    if (cause != 0) {
        tw_child_free(child);
        tw_fail(error, "%s: can't start it: %s", name, strerror(cause));
        return NULL;
    }
    return child;
}

/* Waits that long for output, and returns whether there was any. */
static bool read_output(tw_child *child, int milliseconds, tw_buffer *output) {
    if (poll(&(struct pollfd){child->output, POLLIN, 0}, 1, milliseconds) <= 0) {
        return false;
    }
    char bytes[65536];
    ssize_t size = read(child->output, bytes, sizeof bytes);
    if (size == 0 || (size < 0 && errno != EINTR)) {
        close_end(&child->output);
    } else if (size > 0 && output != NULL) {
        tw_buffer_append(output, bytes, (size_t)size);
    }
    return size > 0;
}

static void reap(tw_child *child, int options) {
    int status = 0;
    pid_t found = waitpid(child->id, &status, options);
    child->ended = found == child->id || (found < 0 && errno != EINTR);
    tw_child_end *end = &child->end;
    end->signal = found > 0 && WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    end->status = found > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (end->signal != 0) {
        snprintf(end->text, sizeof end->text, "signal %d (%s)", end->signal, strsignal(end->signal));
    } else {
        snprintf(end->text, sizeof end->text, "exit status %d", end->status);
    }
}

/* The pipe's end can't be relied on to tell of the child's, since what the child started may hold it open. */
bool tw_child_wait(tw_child *child, int milliseconds, tw_buffer *output, tw_child_end *end) {
    enum { LOOK_WITH_PIPE = 20, LOOK_WITHOUT = 2, PIPE_READS = 16 };
    const uint64_t started = tw_os_now();
    for (int pause = 0; !child->ended;) {
        read_output(child, pause, output);
        reap(child, milliseconds < 0 && child->output < 0 ? 0 : WNOHANG);
        int64_t left = milliseconds - (int64_t)((tw_os_now() - started) / 1000000);
        if (!child->ended && milliseconds >= 0 && left <= 0) {
            return false;
        }
        pause = child->output >= 0 ? LOOK_WITH_PIPE : LOOK_WITHOUT;
        pause = milliseconds >= 0 && left < pause ? (int)left : pause;
    }
    for (int i = 0; i < PIPE_READS && read_output(child, 0, output); i++) {
    }
    if (end != NULL) {
        *end = child->end;
    }
    return true;
}

void tw_child_stop(tw_child *child, bool force) {
    if (!child->ended) {
        kill(child->group ? -child->id : child->id, force ? SIGKILL : SIGTERM);
    }
}

void tw_child_free(tw_child *child) {
    if (child != NULL) {
        tw_child_stop(child, true);
        close_end(&child->output);
        tw_child_wait(child, TW_FOREVER, NULL, NULL);
        tw_free(child, sizeof *child);
    }
}
