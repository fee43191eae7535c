/* Which files are scanned for a game's words. */
#include "assets/names.h"
#include "base/text.h"
#include "scan.h"
#include "source_files.h"

typedef struct File {
    const char *path, *shown;
} File;

typedef TW_GROWING(File) Files;

static bool scan_files(tw_scan *scan, Files files, tw_error *error) {
    bool read = true;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; read && i < files.count; i++) {
            tw_source source;
            read = tw_source_read(&source, files.items[i].path, error);
            source.path = files.items[i].shown;
            if (read) {
                (pass == 0 ? tw_scan_macros : tw_scan_keys)(scan, &source);
            }
            tw_source_free(&source);
        }
    }
    return read;
}

/* Those under `top`, or under its `part` unless that is empty. Each is shown from `top`. */
static bool list_files(tw_heap *heap, const char *top, const char *part, Files *files, tw_error *error) {
    tw_buffer paths = {0};
    const bool listed =
        tw_gather_sources(&paths, part[0] != '\0' ? tw_heap_print(heap, "%s/%s", top, part) : top, error);
    for (size_t at = 0; listed && at < paths.size; at += sizeof(tw_source_path)) {
        const char *path = tw_heap_print(heap, "%s", (const char *)paths.bytes + at);
        *tw_grow(heap, files) = (File){path, path + strlen(top) + 1};
    }
    tw_buffer_free(&paths);
    return listed;
}

static bool is_listed(tw_heap *heap, const char *path, const char *const *endings) {
    for (; *endings != NULL; endings++) {
        const char *ending = *endings;
        while (tw_text_starts(ending, "../")) {
            ending += strlen("../");
        }
        if (tw_name_ends(path, tw_heap_print(heap, "/%s", ending))) {
            return true;
        }
    }
    return false;
}

bool tw_words_of_game(tw_words *words, const char *folder, const char *const *only, tw_error *error) {
    Files all = {0}, files = {0};
    const bool listed = list_files(words->heap, folder, "", &all, error);
    for (int i = 0; i < all.count; i++) {
        const File *file = &all.items[i];
        if (!tw_text_starts(file->shown, "tests/") && !tw_text_starts(file->shown, "build/") &&
            (only == NULL || is_listed(words->heap, file->path, only))) {
            *tw_grow(words->heap, &files) = (File){file->path, file->path};
        }
    }
    return listed && scan_files(&(tw_scan){words}, files, error);
}

/* What a game must use, for a file's words to be linked. */
static unsigned needs_of(const char *file) {
    static const struct {
        const char *start;
        unsigned needs;
    } parts[] = {{"src/net/", TW_USES_ONLINE},
                 {"src/online/", TW_USES_ONLINE},
                 {"src/language/names.c", TW_USES_BINDINGS},
                 {"src/draw/text/prompts.c", TW_USES_PROMPTS},
                 {"modules/ui/menu_binding", TW_USES_BINDINGS},
                 {"modules/ui/language_list", TW_USES_LANGUAGE_LIST},
                 {"modules/ui/pause", TW_USES_PAUSE},
                 {"modules/ui/", TW_USES_MENUS}};
    for (int i = 0; i < TW_COUNT(parts); i++) {
        if (tw_text_starts(file, parts[i].start)) {
            return parts[i].needs;
        }
    }
    return 0;
}

bool tw_words_of_engine(tw_words *words, const char *source, tw_error *error) {
    Files all = {0}, files = {0};
    const bool listed = list_files(words->heap, source, "modules/ui", &all, error) &&
                        list_files(words->heap, source, "src", &all, error);
    for (int i = 0; i < all.count; i++) {
        if ((needs_of(all.items[i].shown) & ~words->uses) == 0) {
            *tw_grow(words->heap, &files) = all.items[i];
        }
    }
    return listed && scan_files(&(tw_scan){words, .is_engines = true}, files, error);
}
