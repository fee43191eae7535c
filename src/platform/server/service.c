#define _GNU_SOURCE
#include "platform/server/service.h"

#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include <tickwell/debug.h>

#include "platform/interrupt.h"
#include "platform/os.h"
#include "platform/system_sockets.h"

enum { NANOSECONDS = 1000000000 };

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGHUP);
    return signals;
}

/* They are blocked except during a wait, so that none can slip in just before one. */
void tw_service_start(void) {
    const sigset_t signals = stop_signals();
    sigprocmask(SIG_BLOCK, &signals, NULL);
    tw_os_catch_interrupts();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int tw_service_stop_requests(void) {
    return tw_os_interrupts();
}

bool tw_service_wait(const tw_socket *const *sockets, int count, uint64_t until) {
    TW_ASSERT(count <= TW_MOST_AWAITED, "can't wait for %d sockets", count);
    struct pollfd polled[TW_MOST_AWAITED];
    for (int i = 0; i < count; i++) {
        polled[i] = (struct pollfd){(int)sockets[i]->handle, POLLIN};
    }
    const uint64_t now = tw_os_now();
    const uint64_t left = until > now ? until - now : 0;
    const struct timespec limit = {(time_t)(left / NANOSECONDS), (long)(left % NANOSECONDS)};
    sigset_t none;
    sigemptyset(&none);
    const bool is_ready = ppoll(polled, (nfds_t)count, until == UINT64_MAX ? NULL : &limit, &none) > 0;
    if (is_ready) {
        /* A wait that finds a socket ready lets no signal in, so a flood could keep one out. */
        ppoll(NULL, 0, &(struct timespec){0}, &none);
    }
    return is_ready;
}

tw_service_use tw_service_used(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    char pages[128] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (file != NULL) {
        pages[fread(pages, 1, sizeof pages - 1, file)] = '\0';
        fclose(file);
    }
    return (tw_service_use){(double)time.tv_sec + (double)time.tv_nsec / NANOSECONDS,
                            strtoul(pages + strcspn(pages, " "), NULL, 10) * (unsigned long)getpagesize()};
}

static bool find_address(const struct ifaddrs *each, int family, tw_address *address) {
    for (; each != NULL; each = each->ifa_next) {
        const tw_system_address *system = (const tw_system_address *)(const void *)each->ifa_addr;
        if (system != NULL && each->ifa_addr->sa_family == family &&
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING &&
            (family == AF_INET || !IN6_IS_ADDR_LINKLOCAL(&system->v6.sin6_addr))) {
            *address = tw_address_from_system(system);
            return true;
        }
    }
    return false;
}

tw_address tw_service_own_address(bool is_ipv4) {
    tw_address address = tw_ipv4(127, 0, 0, 1, 0);
    struct ifaddrs *all;
    if (getifaddrs(&all) == 0) {
        if (is_ipv4 || !find_address(all, AF_INET6, &address)) {
            find_address(all, AF_INET, &address);
        }
        freeifaddrs(all);
    }
    return address;
}

FILE *tw_service_temporary_file(tw_error *error) {
    const char *folder = getenv("TMPDIR");
    if (folder == NULL || folder[0] == '\0') {
        /* /tmp is often memory. */
        folder = access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
    }
    char path[TW_MAX_PATH];
    snprintf(path, sizeof path, "%s/tickwell-XXXXXX", folder);
    const int handle = mkostemp(path, O_CLOEXEC);
    FILE *file = handle >= 0 && unlink(path) == 0 ? fdopen(handle, "w+b") : NULL;
    if (file == NULL) {
        tw_fail(error, "%.300s: can't make a temporary file there: %s; TMPDIR names another folder", folder,
                strerror(errno));
    }
    if (file == NULL && handle >= 0) {
        close(handle);
    }
    return file;
}

bool tw_service_may_exist(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 || errno != ENOENT;
}

bool tw_service_is_open_to_others(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & (S_IRWXG | S_IRWXO)) != 0;
}
