#include "queries/callers.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

#include "base/text.h"
#include "platform/file.h"
#include "platform/source_lines.h"
#include "platform/watchpoint.h"

enum { LONGEST_TEXT = TW_MAX_PATH, LARGEST_SOURCE = 1 << 24 };

typedef struct Place {
    const char *code;
    int first_call, call_count;
    bool is_foreign;
} Place;

const char *tw_callers_keep(tw_callers *callers, const char *format, ...) {
    char text[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    char *copy = tw_region_take(callers->texts, strlen(text) + 1);
    callers->failed = callers->failed || copy == NULL;
    return copy != NULL ? memcpy(copy, text, strlen(text) + 1) : "";
}

const char *tw_file_name_of(const char *path) {
    for (const char *slash; (slash = strpbrk(path, "/\\")) != NULL;) {
        path = slash + 1;
    }
    return path;
}

static Place *places_of(const tw_callers *callers) {
    return (Place *)(void *)callers->places.bytes;
}

static size_t place_count(const tw_callers *callers) {
    return callers->places.size / sizeof(Place);
}

static int compare_places(const void *a, const void *b) {
    const uintptr_t first = (uintptr_t)((const Place *)a)->code;
    const uintptr_t second = (uintptr_t)((const Place *)b)->code;
    return (first > second) - (first < second);
}

/* Some code of this file's. */
static const char *own_code(void) {
    const char *(*const function)(const char *) = tw_file_name_of;
    const char *code;
    memcpy((void *)&code, (const void *)&function, sizeof code);
    return code;
}

static const Place *place_of(const tw_callers *callers, const char *code) {
    return bsearch(&(Place){code}, places_of(callers), place_count(callers), sizeof(Place), compare_places);
}

/* NULL if it has nothing to run. */
static const char *games_code(const tw_game *game) {
    void (*function)(tw_sim *) = game->update != NULL ? game->update : game->start;
    for (int row = 0; function == NULL && row < game->scenes.count; row++) {
        function = game->scenes.rows[row].update;
    }
    const char *code;
    memcpy((void *)&code, (const void *)&function, sizeof code);
    return code;
}

static void gather_places(tw_callers *callers, const tw_write_log *log, const tw_game *game) {
    tw_buffer_append(&callers->places, &(Place){games_code(game)}, sizeof(Place));
    tw_buffer_append(&callers->places, &(Place){own_code()}, sizeof(Place));
    for (uint32_t i = 0; i < log->count && i < TW_LOGGED_WRITES; i++) {
        for (int frame = 0; frame < log->writes[i].depth; frame++) {
            tw_buffer_append(&callers->places, &(Place){log->writes[i].trace[frame]}, sizeof(Place));
        }
    }
    Place *places = places_of(callers);
    size_t kept = 0;
    if (places != NULL) {
        qsort(places, place_count(callers), sizeof *places, compare_places);
        for (size_t i = 0; i < place_count(callers); i++) {
            if (kept == 0 || places[kept - 1].code != places[i].code) {
                places[kept++] = places[i];
            }
        }
    }
    callers->places.size = kept * sizeof *places;
}

/* Takes out each "folder/../", which a build with relative paths leaves. */
static void tidy(char *path) {
    for (char *at = path; (at = strchr(at, '\\')) != NULL;) {
        *at = '/';
    }
    for (char *up = path; (up = strstr(up, "/../")) != NULL;) {
        char *folder = up;
        while (folder > path && folder[-1] != '/') {
            folder--;
        }
        const bool is_named = folder < up && *folder != '.';
        if (is_named) {
            memmove(folder, up + 4, strlen(up + 4) + 1);
        }
        up = is_named ? path : up + 1;
    }
}

static bool is_games_file(const char *file, const char *engine, size_t engine_length) {
    static const char *const engine_folders[] = {"src/", "modules/", "devtools/"};
    static const char *const other_folders[] = {"include/tickwell/", "/usr/include/", "/usr/lib/",
                                                "/usr/share/",       "mingw-w64",     "/sysdeps/",
                                                "libsanitizer/",     "compiler-rt/"};
    bool is_games = true;
    for (int i = 0; engine_length > 0 && i < TW_COUNT(engine_folders); i++) {
        is_games = is_games && (strncmp(file, engine, engine_length) != 0 ||
                                !tw_text_starts(file + engine_length, engine_folders[i]));
    }
    for (int i = 0; i < TW_COUNT(other_folders); i++) {
        is_games = is_games && strstr(file, other_folders[i]) == NULL;
    }
    return is_games;
}

/* The engine is linked into the game, so only its folder tells its code apart. That is where this file was. A
 * compiler's cache may have brought others from elsewhere, which give themselves away by their functions. */
static void mark_games_calls(tw_callers *callers) {
    int inlined;
    const char *own_file = tw_callers_at(callers, own_code(), &inlined)->file;
    const char *own_folder = strstr(own_file, "devtools/queries/");
    const size_t root_length = own_folder != NULL ? (size_t)(own_folder - own_file) : 0;
    tw_why_call *calls = (tw_why_call *)(void *)callers->calls.bytes;
    const size_t count = callers->calls.size / sizeof *calls;
    for (size_t i = 0; i < count; i++) {
        calls[i].is_games = calls[i].line > 0 && is_games_file(calls[i].file, own_file, root_length);
        for (size_t other = 0; calls[i].is_games && other < count; other++) {
            calls[i].is_games = !tw_text_starts(calls[other].function, "tw_") ||
                                strcmp(calls[other].file, calls[i].file) != 0;
        }
    }
}

/* A run of places that are in one program or library. */
typedef struct Module {
    tw_callers *callers;
    Place *places;
    char path[TW_MAX_PATH];
    tw_buffer addresses; /* Of uint64_t. */
    tw_buffer source;    /* The last file that was read. */
    const char *source_path;
} Module;

static const char *read_line(Module *module, const char *file, int line) {
    if (module->source_path == NULL || strcmp(module->source_path, file) != 0) {
        module->source_path = file;
        tw_buffer_free(&module->source);
        tw_file_read(file, LARGEST_SOURCE, &module->source, NULL);
    }
    const char *start = tw_buffer_text(&module->source);
    for (; line > 1 && *start != '\0'; line--) {
        start += strcspn(start, "\n");
        start += *start == '\n';
    }
    char text[256];
    snprintf(text, sizeof text, "%.*s", (int)strcspn(start, "\r\n"), start);
    return tw_callers_keep(module->callers, "%s", tw_text_trim(text));
}

static void add_call(void *user, int index, const char *function, const char *file, int line) {
    Module *module = user;
    tw_callers *callers = module->callers;
    Place *place = &module->places[index];
    char path[TW_MAX_PATH];
    snprintf(path, sizeof path, "%s", file);
    tidy(path);
    tw_why_call call = {tw_callers_keep(callers, "%s", function), tw_callers_keep(callers, "%s", path), line};
    call.source = line > 0 ? read_line(module, call.file, line) : "";
    place->first_call = place->call_count > 0 ? place->first_call : (int)(callers->calls.size / sizeof call);
    place->call_count += tw_buffer_append(&callers->calls, &call, sizeof call);
}

static bool has_code(const Module *module, const void *address) {
    char path[TW_MAX_PATH];
    uint64_t in_file;
    return tw_code_locate(address, path, &in_file) && strcmp(path, module->path) == 0;
}

/* A system's library has symbols only for what it exports, and the nearest of those would be a wrong name. */
static void name_places(Module *module, const tw_game *game) {
    const uint64_t *addresses = (const uint64_t *)(const void *)module->addresses.bytes;
    const int count = (int)(module->addresses.size / sizeof *addresses);
    const bool is_foreign = !has_code(module, game->internal.fields) && !has_code(module, own_code());
    if (!is_foreign && !tw_source_lines_find(module->path, addresses, count, add_call, module)) {
        module->callers->lacks_tool = true;
    }
    for (int i = 0; i < count; i++) {
        module->places[i].is_foreign = is_foreign;
        if (module->places[i].call_count == 0) {
            char name[TW_MAX_PATH];
            snprintf(name, sizeof name, "%.200s+0x%" PRIx64, tw_file_name_of(module->path), addresses[i]);
            add_call(module, i, name, "", 0);
        }
    }
}

void tw_callers_find(tw_callers *callers, const tw_write_log *log, const tw_game *game) {
    gather_places(callers, log, game);
    for (size_t next = 0; next < place_count(callers);) {
        Module module = {callers, &places_of(callers)[next]};
        for (; next < place_count(callers); next++) {
            char path[TW_MAX_PATH] = "";
            uint64_t address = 0;
            tw_code_locate(places_of(callers)[next].code, path, &address);
            if (module.addresses.size > 0 && strcmp(path, module.path) != 0) {
                break;
            }
            memcpy(module.path, path, sizeof path);
            tw_buffer_append(&module.addresses, &address, sizeof address);
        }
        name_places(&module, game);
        callers->failed = callers->failed || module.addresses.failed;
        tw_buffer_free(&module.addresses);
        tw_buffer_free(&module.source);
    }
    callers->failed = callers->failed || callers->places.failed || callers->calls.failed;
    if (!callers->failed) {
        mark_games_calls(callers);
        int count;
        callers->knows_game = tw_callers_at(callers, games_code(game), &count)->line > 0;
    }
}

const tw_why_call *tw_callers_at(const tw_callers *callers, const char *code, int *count) {
    const Place *place = place_of(callers, code);
    *count = place->call_count;
    return (const tw_why_call *)(const void *)callers->calls.bytes + place->first_call;
}

bool tw_callers_is_foreign(const tw_callers *callers, const char *code) {
    return place_of(callers, code)->is_foreign;
}

void tw_callers_free(tw_callers *callers) {
    tw_buffer_free(&callers->places);
    tw_buffer_free(&callers->calls);
}
