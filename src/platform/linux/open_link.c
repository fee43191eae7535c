#define _GNU_SOURCE
#include "platform/linux/open_link.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Runs in a new process, which may have lost threads that held locks, so it makes only system calls. It
 * returns only on failure. A browser must not hold our devices or pipes open, or share our Ctrl+C. */
static void become_opener(const char *url) {
    enum { MAX_FILES = 1024 };
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    setsid();
    const int nothing = open("/dev/null", O_RDWR);
    for (int file = 0; file < MAX_FILES; file++) {
        if (file <= STDERR_FILENO) {
            dup2(nothing, file);
        } else {
            fcntl(file, F_SETFD, FD_CLOEXEC);
        }
    }
    execlp("xdg-open", "xdg-open", url, (char *)NULL);
}

/* The process in between ends at once, so the opener falls to the system, which reaps it. Either reports a
 * failure through a pipe, which a good start closes. */
bool tw_linux_open_link(const char *url, tw_error *error) {
    int report[2];
    if (pipe2(report, O_CLOEXEC) != 0) {
        return tw_fail(error, "can't open a link: %s", strerror(errno));
    }
    const pid_t between = fork();
    int cause = between < 0 ? errno : 0;
    if (between == 0) {
        const pid_t opener = fork();
        if (opener == 0) {
            become_opener(url);
        }
        cause = errno;
        _exit(opener <= 0 && write(report[1], &cause, sizeof cause) < 0);
    }
    close(report[1]);
    while (between > 0 && waitpid(between, NULL, 0) < 0 && errno == EINTR) {
    }
    while (read(report[0], &cause, sizeof cause) < 0 && errno == EINTR) {
    }
    close(report[0]);
    return cause == 0 || tw_fail(error, "can't open a link: xdg-open did not start: %s", strerror(cause));
}
