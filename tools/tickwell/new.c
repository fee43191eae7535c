/* `tickwell new`: copies templates/game, with the folder's name filled in, and records its first test. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "base/unicode.h"
#include "command.h"
#include "first_test.h"
#include "platform/file.h"
#include "project.h"

enum { MAX_NAME = 48, MAX_TITLE = 100, MAX_TEMPLATE_FILE = 1 << 24 };

typedef struct Copy {
    const char *from;
    const char *to; /* The same if NULL. */
    bool filled_in;
} Copy;

static const Copy copies[] = {
    {"CMakeLists.txt", .filled_in = true},
    {"src/game.c", .filled_in = true},
    {"tickwell.id", .filled_in = true},
    {"gitignore", ".gitignore"},
    {"icon.png"},
    {"assets/hero.png"},
    {"assets/ledge.png"},
    {"assets/sky.png"},
    {"assets/star.png"},
    {"assets/jump.wav"},
    {"assets/star.wav"},
};

typedef struct Blanks {
    char name[MAX_NAME + 8];
    char identity[MAX_NAME + 32];
    char title[MAX_TITLE + 8];
    tw_buffer title_in_c;
    tw_buffer hints;
} Blanks;

/* CMake's own targets and folders, libraries that a game links by name, and Windows's devices. */
static bool is_reserved(const char *name) {
    static const char *const reserved[] = {"all",
                                           "all_build",
                                           "aux",
                                           "clean",
                                           "cmakefiles",
                                           "con",
                                           "depend",
                                           "dl",
                                           "edit_cache",
                                           "help",
                                           "install",
                                           "list_install_components",
                                           "m",
                                           "makefile",
                                           "nul",
                                           "package",
                                           "package_source",
                                           "preinstall",
                                           "prn",
                                           "rebuild_cache",
                                           "run_tests",
                                           "test",
                                           "testing",
                                           "tickwell",
                                           "zero_check",
                                           "debug",
                                           "optimized",
                                           "general",
                                           "assets",
                                           "formats",
                                           "icon",
                                           "title",
                                           "index",
                                           "licenses"};
    for (int i = 0; i < TW_COUNT(reserved); i++) {
        if (tw_text_same(name, reserved[i])) {
            return true;
        }
    }
    return false;
}

/* Only letters, digits, "_" and "-" are safe in a CMake target, a file and a web address at once. */
static void choose_name(const char *folder_name, char name[MAX_NAME + 8]) {
    size_t length = 0;
    bool gap = false;
    for (uint32_t character; length < MAX_NAME && (character = tw_utf8_next_composed(&folder_name)) != 0;) {
        char parts[TW_MAX_DECOMPOSED];
        tw_utf8_decompose(character, parts);
        const unsigned char letter = (unsigned char)parts[0];
        if (letter < 128 && (isalnum(letter) || letter == '_')) {
            length += (size_t)sprintf(name + length, "%s%c", gap && length > 0 ? "-" : "", tolower(letter));
            gap = false;
        } else {
            gap = gap || letter != '\'';
        }
    }
    name[length] = '\0';
    sprintf(name + length, "%s", length == 0 ? "game" : is_reserved(name) ? "-game" : "");
}

/* The folder's name, as valid UTF-8 on one line, cut between characters if it is very long. */
static void choose_title(const char *folder_name, Blanks *blanks) {
    size_t length = 0;
    for (uint32_t character; length < MAX_TITLE && (character = tw_utf8_next_composed(&folder_name)) != 0;) {
        char bytes[4];
        int size = tw_utf8_encode(character < ' ' || character == 127 ? ' ' : character, bytes);
        /* Two question marks could start a trigraph. */
        bool escaped = character == '"' || character == '\\' ||
                       (character == '?' && length > 0 && blanks->title[length - 1] == '?');
        tw_buffer_print(&blanks->title_in_c, "%s%.*s", escaped ? "\\" : "", size, bytes);
        memcpy(blanks->title + length, bytes, (size_t)size);
        length += (size_t)size;
    }
}

/* CMake finds a package under the system's own prefixes unaided, and then the project names no machine's
 * path. */
static void choose_hints(const tw_engine *engine, tw_buffer *hints) {
    if (strcmp(engine->package, "/usr/lib/cmake/tickwell") == 0 ||
        strcmp(engine->package, "/usr/local/lib/cmake/tickwell") == 0) {
        return;
    }
    tw_buffer_print(hints, " HINTS \"");
    for (const char *at = engine->package; *at != '\0'; at++) {
        tw_buffer_print(hints, "%s%c", strchr("\"\\$;", *at) != NULL ? "\\" : "", *at);
    }
    tw_buffer_print(hints, "\"");
}

static void fill_in(const tw_buffer *text, const Blanks *blanks, tw_buffer *filled) {
    const char *const pairs[][2] = {{"@NAME@", blanks->name},
                                    {"@IDENTITY@", blanks->identity},
                                    {"@TITLE@", (const char *)blanks->title_in_c.bytes},
                                    {"@HINTS@", (const char *)blanks->hints.bytes}};
    for (size_t at = 0; at < text->size;) {
        const char *rest = (const char *)text->bytes + at;
        int pair = 0;
        while (pair < TW_COUNT(pairs) && strncmp(rest, pairs[pair][0], strlen(pairs[pair][0])) != 0) {
            pair++;
        }
        if (pair < TW_COUNT(pairs)) {
            tw_buffer_print(filled, "%s", pairs[pair][1] != NULL ? pairs[pair][1] : "");
            at += strlen(pairs[pair][0]);
        } else {
            tw_buffer_append(filled, rest, 1);
            at++;
        }
    }
}

static const char *destination(const Copy *copy) {
    return copy->to != NULL ? copy->to : copy->from;
}

static bool copy_file(const char *templates, const char *folder, const Copy *copy, const Blanks *blanks,
                      tw_error *error) {
    char from[TW_MAX_PATH];
    char to[TW_MAX_PATH];
    tw_buffer contents = {0};
    tw_buffer filled = {0};
    bool copied = tw_path_join(from, templates, copy->from, error) &&
                  tw_path_join(to, folder, destination(copy), error) &&
                  tw_file_read(from, MAX_TEMPLATE_FILE, &contents, error);
    if (copied && copy->filled_in) {
        fill_in(&contents, blanks, &filled);
        copied = !filled.failed || tw_fail(error, "%s: there is not enough memory to write it", to);
    }
    const tw_buffer *result = copy->filled_in ? &filled : &contents;
    copied = copied && tw_file_replace(to, result->bytes, result->size, error);
    tw_buffer_free(&contents);
    tw_buffer_free(&filled);
    return copied;
}

/* A folder that has other things in it, such as .git or a README, will do. */
static bool check_room(const char *folder, tw_error *error) {
    for (int i = 0; i <= TW_COUNT(copies); i++) {
        const char *name = i < TW_COUNT(copies) ? destination(&copies[i]) : TW_FIRST_TEST;
        if (tw_path_exists(folder, name) && strcmp(name, ".gitignore") != 0) {
            return tw_fail(error, "%s/%s is there already, so nothing was written; choose another folder",
                           folder, name);
        }
    }
    static const char *const folders[] = {"src", "assets", "tests"};
    for (int i = 0; i < TW_COUNT(folders); i++) {
        char path[TW_MAX_PATH];
        tw_os_file_info info;
        if (tw_path_join(path, folder, folders[i], NULL) && tw_os_stat(path, &info) && !info.folder) {
            return tw_fail(error, "%s is a file, so nothing was written; choose another folder", path);
        }
    }
    return true;
}

/* As the user's shell would need it typed. */
static void print_argument(const char *text) {
    const bool windows = strcmp(tw_os_name(), "windows") == 0;
    bool plain = true;
    for (const char *at = text; *at != '\0'; at++) {
        plain = plain && (isalnum((unsigned char)*at) || strchr(windows ? "_-./:\\" : "_-./", *at) != NULL);
    }
    const char *quote = plain ? "" : windows ? "\"" : "'";
    printf("%s%s", quote, text[0] == '-' ? "./" : "");
    for (const char *at = text; *at != '\0'; at++) {
        printf(*at == '\'' && !windows ? "'\\'%c" : "%c", *at);
    }
    printf("%s", quote);
}

static void print_next_steps(const char *folder, const char *full, const Blanks *blanks) {
    static const char *const steps[][2] = {{"run", "Play it, and change src/game.c as it runs:"},
                                           {"ship", "Pack it for players:"}};
    printf("Made \"%s\" in %s\n", blanks->title, full);
    for (int i = 0; i < TW_COUNT(steps); i++) {
        printf("\n%s\n    tickwell %s ", steps[i][1], steps[i][0]);
        print_argument(folder);
        printf("\n");
    }
    if (tw_cmake_misreads(full)) {
        printf("\nCMake misreads some of the punctuation in that path. The tickwell command works round it, "
               "but plain\n"
               "cmake may not build the game there.\n");
    }
}

static bool make_game(const char *folder, Blanks *blanks, tw_error *error) {
    tw_engine engine;
    char templates[TW_MAX_PATH];
    char full[TW_MAX_PATH];
    if (!tw_engine_find(&engine, error) || !tw_path_join(templates, engine.source, "templates/game", error) ||
        !check_room(folder, error) || !tw_os_make_folder(folder, error) ||
        !tw_os_full_path(folder, full, error)) {
        return false;
    }
    const char *folder_name = strrchr(full, '/') + 1;
    choose_name(folder_name, blanks->name);
    snprintf(blanks->identity, sizeof blanks->identity, "%s-%016" PRIx64, blanks->name, tw_os_entropy());
    choose_title(folder_name, blanks);
    choose_hints(&engine, &blanks->hints);
    for (int i = 0; i < TW_COUNT(copies); i++) {
        if (!tw_path_exists(full, destination(&copies[i])) &&
            !copy_file(templates, full, &copies[i], blanks, error)) {
            return false;
        }
    }
    if (!tw_record_first_test(full, blanks->title, error)) {
        return false;
    }
    print_next_steps(folder, full, blanks);
    return true;
}

static tw_outcome run(int count, char **arguments, tw_error *error) {
    const int first = count > 0 && strcmp(arguments[0], "--") == 0;
    if (count - first != 1 || arguments[first][0] == '\0' || arguments[0][0] == (first ? '\0' : '-')) {
        tw_fail(error, "name one folder for the new game");
        return TW_WRONG_CALL;
    }
    Blanks blanks = {0};
    bool made = make_game(arguments[first], &blanks, error);
    tw_buffer_free(&blanks.title_in_c);
    tw_buffer_free(&blanks.hints);
    return made ? TW_DONE : TW_FAILED;
}

const tw_command tw_command_new = {
    "new", "DIR", "Makes a small game to start from.",
    "It writes src/game.c, assets/, icon.png, CMakeLists.txt, tickwell.id and one recorded test in DIR, and\n"
    "names the game after that folder. DIR may exist, but no file in it is ever overwritten.\n",
    run};
