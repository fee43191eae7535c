#include "platform/shared_library.h"

#include "platform/windows/win32.h"

void tw_shared_library_look_in(const char *folder) {
    WCHAR wide[TW_MAX_PATH];
    WCHAR full[TW_MAX_PATH];
    if (tw_win32_widen(folder, wide, TW_MAX_PATH) && GetFullPathNameW(wide, TW_MAX_PATH, full, NULL) > 0) {
        SetDllDirectoryW(full);
    }
}

bool tw_shared_library_load(tw_shared_library *library, const char *path, tw_error *error) {
    *library = (tw_shared_library){0};
    snprintf(library->path, sizeof library->path, "%s", path);
    WCHAR wide[TW_MAX_PATH];
    WCHAR full[TW_MAX_PATH];
    DWORD mode = 0;
    /* Without this, a library that lacks one of its own opens a message box. */
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    if (tw_win32_widen(path, wide, TW_MAX_PATH) && GetFullPathNameW(wide, TW_MAX_PATH, full, NULL) > 0) {
        library->handle = LoadLibraryW(full);
    }
    tw_win32_reason reason = tw_win32_explain(GetLastError());
    SetThreadErrorMode(mode, NULL);
    return library->handle != NULL || tw_fail(error, "can't load the game: %s: %s", path, reason.text);
}

const void *tw_shared_library_find(const tw_shared_library *library, const char *name) {
    union {
        FARPROC function;
        const void *object;
    } found = {GetProcAddress(library->handle, name)};
    return found.object;
}

bool tw_shared_library_locate(const tw_shared_library *library, const void *address, uint64_t *in_file) {
    const IMAGE_DOS_HEADER *start = library->handle;
    IMAGE_NT_HEADERS headers = *(const IMAGE_NT_HEADERS *)((const char *)start + start->e_lfanew);
    uintptr_t offset = (uintptr_t)address - (uintptr_t)start;
    if (offset >= headers.OptionalHeader.SizeOfImage) {
        return false;
    }
    /* The loader overwrites the base in memory when it moves a library, so only the file has it. */
    FILE *file = tw_os_open(library->path, "rb", NULL);
    bool read = file != NULL && fseek(file, start->e_lfanew, SEEK_SET) == 0 &&
                fread(&headers, sizeof headers, 1, file) == 1;
    if (file != NULL) {
        fclose(file);
    }
    *in_file = headers.OptionalHeader.ImageBase + offset;
    return read;
}
