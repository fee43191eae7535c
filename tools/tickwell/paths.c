#include "paths.h"

#include <stdio.h>

bool tw_path_join(char path[TW_MAX_PATH], const char *folder, const char *name, tw_error *error) {
    return snprintf(path, TW_MAX_PATH, "%s/%s", folder, name) < TW_MAX_PATH ||
           tw_fail(error, "%.200s...: the path is too long", folder);
}

bool tw_path_exists(const char *folder, const char *name) {
    char path[TW_MAX_PATH];
    tw_os_file_info info;
    return tw_path_join(path, folder, name, NULL) && tw_os_stat(path, &info);
}
