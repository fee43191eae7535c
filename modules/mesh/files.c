#include "mesh/files.h"

#include <stdarg.h>
#include <string.h>

#include "platform/file.h"

const char *tw_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

tw_model_path tw_path_print(const char *format, ...) {
    tw_model_path path;
    va_list arguments;
    va_start(arguments, format);
    if ((size_t)vsnprintf(path.text, sizeof path.text, format, arguments) >= sizeof path.text) {
        path.text[0] = '\0';
    }
    va_end(arguments);
    return path;
}

tw_model_path tw_path_folder(const char *path) {
    return tw_path_print("%.*s", (int)(tw_path_name(path) - path), path);
}

tw_model_path tw_path_stem(const char *path) {
    const char *dot = strrchr(tw_path_name(path), '.');
    return tw_path_print("%.*s", (int)(dot != NULL ? (size_t)(dot - path) : strlen(path)), path);
}

static void visit_folder(const tw_mounts *mounts, const char *folder, void (*visit)(void *, const char *),
                         void *user) {
    char name[TW_MAX_NAME];
    if (mounts == NULL) {
        tw_os_list(folder[0] != '\0' ? folder : ".", visit, user, NULL);
    } else if (tw_name_clean(folder, name, NULL)) {
        const tw_mounted_file *first = NULL;
        for (int i = 0, count = tw_mounts_list(mounts, name, &first); i < count; i++) {
            visit(user, tw_path_name(tw_mounts_text(mounts, first[i].shown)));
        }
    }
}

static bool exists(const tw_mounts *mounts, const char *path, bool as_folder) {
    char name[TW_MAX_NAME];
    if (mounts == NULL) {
        tw_os_file_info info = {0};
        return tw_os_stat(path, &info) && !info.special && info.folder == as_folder;
    }
    const tw_mounted_file *file = tw_name_clean(path, name, NULL) ? tw_mounts_find(mounts, name) : NULL;
    return file != NULL && file->folder == as_folder;
}

typedef struct search {
    char wanted[TW_MAX_NAME];
    tw_model_path best;
} search;

/* Of several, the first by name, since a disk lists them in any order. */
static void consider(void *user, const char *name) {
    search *s = user;
    char clean[TW_MAX_NAME];
    if (tw_name_clean(name, clean, NULL) && tw_name_alike(clean, s->wanted) &&
        (s->best.text[0] == '\0' || strcmp(name, s->best.text) < 0)) {
        s->best = tw_path_print("%s", name);
    }
}

static bool step_into(const tw_mounts *mounts, tw_model_path *place, const char *part, bool is_folder) {
    search s = {0};
    if (strcmp(part, "..") == 0) {
        *place = tw_path_print("%s../", place->text);
        return is_folder && place->text[0] != '\0' &&
               (mounts == NULL || tw_name_clean(place->text, s.wanted, NULL));
    }
    tw_model_path next = tw_path_print("%s%s", place->text, part);
    if (!exists(mounts, next.text, is_folder) && tw_name_clean(part, s.wanted, NULL)) {
        visit_folder(mounts, place->text, consider, &s);
        next = tw_path_print("%s%s", place->text, s.best.text[0] != '\0' ? s.best.text : part);
    }
    *place = tw_path_print("%s%s", next.text, is_folder ? "/" : "");
    return exists(mounts, next.text, is_folder);
}

bool tw_files_find(const tw_mounts *mounts, const char *folder, const char *name, tw_model_path *found) {
    *found = tw_path_print("%s", folder);
    bool ok = name[0] != '\0';
    while (ok && name[0] != '\0') {
        const size_t length = strcspn(name, "/\\");
        const bool is_folder = name[length] != '\0';
        if (!is_folder || length > 1 || (length == 1 && name[0] != '.')) {
            ok = step_into(mounts, found, tw_path_print("%.*s", (int)length, name).text, is_folder);
        }
        name += length + is_folder;
    }
    return ok;
}

bool tw_files_read(const tw_mounts *mounts, const char *path, tw_buffer *contents, tw_error *error) {
    return mounts != NULL ? tw_mounts_read(mounts, path, contents, error)
                          : tw_file_read(path, TW_MAX_ASSET_SIZE, contents, error);
}

typedef struct listing {
    const char *ending;
    tw_buffer *names;
} listing;

static void collect(void *user, const char *name) {
    const listing *list = user;
    if (tw_name_ends(name, list->ending)) {
        const tw_model_path row = tw_path_print("%s", name);
        tw_buffer_append(list->names, &row, sizeof row);
    }
}

static int by_text(const void *a, const void *b, void *user) {
    (void)user;
    return strcmp(((const tw_model_path *)a)->text, ((const tw_model_path *)b)->text);
}

size_t tw_files_list(const tw_mounts *mounts, const char *folder, const char *ending, tw_buffer *names) {
    visit_folder(mounts, folder, collect, &(listing){ending, names});
    tw_sort(names->bytes, names->size / sizeof(tw_model_path), sizeof(tw_model_path), by_text, NULL);
    return names->size / sizeof(tw_model_path);
}
