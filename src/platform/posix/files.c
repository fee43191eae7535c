#define _GNU_SOURCE
#include "platform/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static FILE *check_opened(FILE *file, const char *path, const char *mode, tw_error *error) {
    if (file == NULL && errno != EISDIR) {
        tw_fail(error, "%s: can't %s it: %s", path, mode[0] == 'r' ? "open" : "write", strerror(errno));
        return NULL;
    }
    struct stat status;
    if (file != NULL && fstat(fileno(file), &status) == 0 && S_ISDIR(status.st_mode)) {
        fclose(file);
        file = NULL;
    }
    if (file == NULL) {
        tw_fail(error, "%s: it is a folder, not a file", path);
        return NULL;
    }
    fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    return file;
}

FILE *tw_os_open(const char *path, const char *mode, tw_error *error) {
    return check_opened(fopen(path, mode), path, mode, error);
}

static bool is_open_to_others(const struct stat *status) {
    return (S_ISREG(status->st_mode) || S_ISDIR(status->st_mode)) &&
           (status->st_mode & (S_IRWXG | S_IRWXO)) != 0;
}

FILE *tw_os_open_private(const char *path, const char *mode, tw_error *error) {
    const int creation = strchr(mode, 'x') != NULL ? O_EXCL : O_TRUNC;
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | creation, S_IRUSR | S_IWUSR);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    struct stat status;
    if (file != NULL && fstat(descriptor, &status) == 0 && is_open_to_others(&status)) {
        fchmod(descriptor, status.st_mode & S_IRWXU);
    } else if (file == NULL && descriptor >= 0) {
        close(descriptor);
    }
    return check_opened(file, path, mode, error);
}

bool tw_os_make_private(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && is_open_to_others(&status) &&
           chmod(path, status.st_mode & S_IRWXU) == 0 && S_ISDIR(status.st_mode);
}

bool tw_os_stat(const char *path, tw_os_file_info *info) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    info->folder = S_ISDIR(status.st_mode);
    info->special = !info->folder && !S_ISREG(status.st_mode);
    info->size = info->folder ? 0 : (uint64_t)status.st_size;
    /* Unsigned, so that a date past 2262 wraps where it would overflow. */
    info->modified =
        (int64_t)((uint64_t)status.st_mtim.tv_sec * 1000000000U + (uint64_t)status.st_mtim.tv_nsec);
    return true;
}

bool tw_os_list(const char *folder, void (*visit)(void *user, const char *name), void *user,
                tw_error *error) {
    DIR *entries = opendir(folder);
    if (entries == NULL) {
        return tw_fail(error, "%s: can't list the folder: %s", folder, strerror(errno));
    }
    for (const struct dirent *entry = readdir(entries); entry != NULL; entry = readdir(entries)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            visit(user, entry->d_name);
        }
    }
    closedir(entries);
    return true;
}

static bool make_one_folder(const char *path, mode_t mode, tw_error *error) {
    if (mkdir(path, mode) == 0) {
        return true;
    }
    int cause = errno;
    tw_os_file_info info;
    if (!tw_os_stat(path, &info)) {
        return tw_fail(error, "%s: can't make the folder: %s", path, strerror(cause));
    }
    return info.folder || tw_fail(error, "%s: can't make the folder: a file has that name", path);
}

static bool make_folders(const char *path, mode_t mode, tw_error *error) {
    char part[TW_MAX_PATH];
    size_t length = strlen(path);
    if (length >= sizeof part) {
        return tw_fail(error, "%.200s...: the path is too long", path);
    }
    memcpy(part, path, length + 1);
    for (size_t end = 1; end < length; end++) {
        if (path[end] == '/') {
            part[end] = '\0';
            if (!make_one_folder(part, mode, error)) {
                return false;
            }
            part[end] = '/';
        }
    }
    return make_one_folder(path, mode, error);
}

bool tw_os_make_folder(const char *path, tw_error *error) {
    return make_folders(path, S_IRWXU | S_IRWXG | S_IRWXO, error);
}

bool tw_os_make_private_folder(const char *path, tw_error *error) {
    return make_folders(path, S_IRWXU, error);
}

bool tw_os_sync(FILE *file, const char *path, tw_error *error) {
    /* EINVAL comes from a pipe or a terminal, which has no disk behind it. */
    if (fflush(file) != 0 || (fsync(fileno(file)) != 0 && errno != EINVAL)) {
        return tw_fail(error, "%s: can't write it: %s", path, strerror(errno));
    }
    return true;
}

bool tw_os_remove(const char *path, tw_error *error) {
    return remove(path) == 0 || tw_fail(error, "%s: can't remove it: %s", path, strerror(errno));
}
