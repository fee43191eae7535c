/* This process: its start, its own file, and where its user's files go. */
#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <shlobj.h>
#include <stdlib.h>
#include <string.h>

/* The console outlives us, so it gets its code page back; `atexit` passes no argument. */
static UINT console_code_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(console_code_page);
}

static bool is_redirected(DWORD stream) {
    DWORD type = GetFileType(GetStdHandle(stream));
    return type == FILE_TYPE_DISK || type == FILE_TYPE_PIPE;
}

static void connect_stream(FILE *stream, bool to_console) {
    if (to_console && freopen("CONOUT$", "wb", stream) == NULL) {
        return;
    }
    /* Line feeds, as on every other platform, and bytes that pass through a pipe unchanged. */
    if (_fileno(stream) >= 0) {
        _setmode(_fileno(stream), _O_BINARY);
    }
}

/* A shipped game has no console of its own. It borrows that of the terminal that started it, if one did. */
static void connect_output(void) {
    bool output_redirected = is_redirected(STD_OUTPUT_HANDLE);
    bool errors_redirected = is_redirected(STD_ERROR_HANDLE);
    bool attached = !(output_redirected && errors_redirected) && AttachConsole(ATTACH_PARENT_PROCESS);
    connect_stream(stdout, attached && !output_redirected);
    connect_stream(stderr, attached && !errors_redirected);
    setvbuf(stderr, NULL, _IONBF, 0);
    if (attached) {
        /* Otherwise the C library hands a console one byte at a time. */
        setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
    }

    UINT code_page = GetConsoleOutputCP();
    if (code_page != 0 && code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8)) {
        console_code_page = code_page;
        atexit(restore_console);
    }
}

/* Where `argument` stands among the C runtime's own, from `first` on; or their count. */
static int find_argument(const char *argument, int first) {
    while (first < __argc && strcmp(__argv[first], argument) != 0) {
        first++;
    }
    return first;
}

/* A program with its own `main` may have left some out or added others, so only those given are replaced.
 * They come from the process's heap, where the system's own copy is, and are never freed. */
static void convert_arguments(int argc, char ***argv) {
    int count = 0;
    WCHAR **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    size_t size = (size_t)(argc + 1) * sizeof(char *);
    for (int i = 0; wide != NULL && i < count; i++) {
        size += 3 * wcslen(wide[i]) + 1;
    }
    char **arguments = wide != NULL && count == __argc && __argv != NULL
                           ? HeapAlloc(GetProcessHeap(), HEAP_ZERO_MEMORY, size)
                           : NULL;
    if (arguments != NULL) {
        char *text = (char *)(arguments + argc + 1);
        for (int i = 0, next = 0; i < argc; i++) {
            int found = find_argument((*argv)[i], next);
            arguments[i] = found < count ? text : (*argv)[i];
            if (found < count) {
                tw_win32_narrow(wide[found], text, 3 * (int)wcslen(wide[found]) + 1);
                text += strlen(text) + 1;
                next = found + 1;
            }
        }
        *argv = arguments;
    }
    LocalFree(wide);
}

void tw_os_start(int argc, char ***argv) {
    static bool started;
    if (started) {
        return;
    }
    started = true;
    connect_output();
    convert_arguments(argc, argv);
}

bool tw_os_program_file(char path[TW_MAX_PATH], tw_error *error) {
    WCHAR wide[TW_MAX_PATH];
    DWORD length = GetModuleFileNameW(NULL, wide, TW_MAX_PATH);
    if (length == 0 || length >= TW_MAX_PATH || !tw_win32_narrow_path(wide, path)) {
        tw_win32_reason reason = tw_win32_explain(GetLastError());
        return tw_fail(error, "can't find the program's own file: %s", reason.text);
    }
    return true;
}

bool tw_os_program_folder(char path[TW_MAX_PATH], tw_error *error) {
    char *slash = tw_os_program_file(path, error) ? strrchr(path, '/') : NULL;
    if (slash != NULL) {
        *slash = '\0';
    }
    return slash != NULL;
}

/* The variable comes first so that a portable copy, or a test, can move the folder. */
static bool find_application_data(char path[TW_MAX_PATH]) {
    WCHAR wide[TW_MAX_PATH];
    DWORD length = GetEnvironmentVariableW(L"APPDATA", wide, TW_MAX_PATH);
    bool named = length > 0 && length < TW_MAX_PATH;
    return (named || SHGetFolderPathW(NULL, CSIDL_APPDATA, NULL, SHGFP_TYPE_CURRENT, wide) == S_OK) &&
           tw_win32_narrow_path(wide, path);
}

bool tw_os_user_folder(const char *name, char path[TW_MAX_PATH], tw_error *error) {
    char base[TW_MAX_PATH];
    if (!find_application_data(base)) {
        return tw_fail(error, "there is no folder for the player's files: APPDATA is not set");
    }
    if (snprintf(path, TW_MAX_PATH, "%s/%s", base, name) >= TW_MAX_PATH) {
        return tw_fail(error, "%.200s...: the path of the player's files is too long", base);
    }
    return true;
}
