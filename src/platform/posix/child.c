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
    pid_t guardian; /* Zero if there is none, or no more. */
    int lifeline;   /* A pipe whose end tells the guardian of ours. */
    int output;     /* -1 if there is none, or no more. */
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

/* A killed process can't stop its children, so each has a guardian: a process that reads the child's id from
 * the lifeline, and stops it once that closes. It asks first, so that a game saves and a build tool stops its
 * compilers. Like `become`, it makes only system calls. */
static void guard(int lifeline, int output, bool group) {
    enum { MAX_FILES = 1024, LOOK_MILLISECONDS = 20, LOOKS = 150 };
    /* Out of reach of the terminal, and of a signal to our whole group. */
    setsid();
    /* It keeps the output open, since a build tool that is ended by a broken pipe leaves its compilers. */
    for (int file = 0; file < MAX_FILES; file++) {
        if (file != lifeline && file != output) {
            close(file);
        }
    }
    pid_t id = 0;
    for (ssize_t size = 1; size > 0 || (size < 0 && errno == EINTR);) {
        size = read(lifeline, &id, sizeof id);
    }
    const pid_t ward = group ? -id : id;
    bool running = id > 0 && kill(ward, SIGTERM) == 0;
    for (int look = 0; running && look < LOOKS; look++) {
        poll(NULL, 0, LOOK_MILLISECONDS);
        running = kill(ward, 0) == 0;
    }
    if (running) {
        kill(ward, SIGKILL);
    }
}

static bool start_guardian(tw_child *child, int output) {
    int ends[2] = {-1, -1};
    const pid_t id = open_pipe(ends) ? fork() : -1;
    if (id == 0) {
        close(ends[1]);
        guard(ends[0], output, child->group);
        _exit(0);
    }
    close_end(&ends[0]);
    child->lifeline = ends[1];
    child->guardian = id > 0 ? id : 0;
    return id > 0;
}

/* As soon as the child has ended, since its id may then go to another process. */
static void dismiss_guardian(tw_child *child) {
    if (child->guardian != 0) {
        kill(child->guardian, SIGKILL);
        while (waitpid(child->guardian, NULL, 0) < 0 && errno == EINTR) {
        }
        child->guardian = 0;
    }
    close_end(&child->lifeline);
}

/* Runs in the new process, which may have lost threads that held locks, so it makes only system calls. It
 * returns only on failure. */
static void become(const tw_child_desc *desc, const char *program, int output, int lifeline) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (desc->group) {
        setpgid(0, 0);
    }
#ifdef __linux__
    /* The guardian has our name, so `killall` takes it too. */
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    const pid_t id = getpid();
    if (write(lifeline, &id, sizeof id) < 0) {
        return;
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
    bool ready =
        (!desc->capture || open_pipe(output)) && start_guardian(child, output[0]) && open_pipe(report);
    child->id = ready ? fork() : -1;
    if (child->id == 0) {
        become(desc, program, output[1], child->lifeline);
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
        child->lifeline = -1;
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
    end->trapped = end->signal == SIGILL || end->signal == SIGTRAP;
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
    dismiss_guardian(child);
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
