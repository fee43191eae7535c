/* The user's languages as `languages` in platform.h gives them, made from the system's names for them. */
#ifndef TW_PLATFORM_LANGUAGE_LIST_H
#define TW_PLATFORM_LANGUAGE_LIST_H

#include <tickwell/core.h>

/* Zeroed, it is empty. */
typedef struct tw_language_list {
    char tags[256];
} tw_language_list;

/* Adds each of `names`, which have colons between them: tags, or POSIX locales such as "pt_BR.UTF-8". It
 * passes over one that names no language, is there already, or does not fit. */
void tw_language_list_add(tw_language_list *list, const char *names);
/* Adds those of LANGUAGE, and then that of LC_ALL, LC_MESSAGES or LANG. */
void tw_language_list_add_environment(tw_language_list *list);

#endif
