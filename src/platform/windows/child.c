#include "platform/child.h"

#include <string.h>
#include <wchar.h>

#include <tickwell/memory.h>

#include "platform/windows/win32.h"

/* What tw_child_stop ends a process with: the system's own code for a Ctrl+C. */
#define STOPPED 0xC000013AU

struct tw_child {
    HANDLE process;
    HANDLE job;    /* Holds it, and of a group all that it starts. */
    HANDLE output; /* NULL if there is none, or no more. */
};

static void close_handle(HANDLE *handle) {
    if (*handle != NULL && *handle != INVALID_HANDLE_VALUE) {
        CloseHandle(*handle);
    }
    *handle = NULL;
}

/* Appends UTF-16 with its terminator. */
static void append_wide(tw_buffer *wide, const char *text) {
    size_t capacity = strlen(text) + 1;
    if (tw_buffer_reserve(wide, capacity * sizeof(WCHAR))) {
        WCHAR *end = (WCHAR *)(void *)(wide->bytes + wide->size);
        tw_win32_widen_loosely(text, end, (int)capacity);
        wide->size += (wcslen(end) + 1) * sizeof(WCHAR);
    }
}

/* The reverse of CommandLineToArgvW: backslashes count double only before a quotation mark. */
static void append_argument(tw_buffer *line, const char *argument) {
    if (argument[0] != '\0' && strpbrk(argument, " \t\n\v\"") == NULL) {
        tw_buffer_print(line, "%s", argument);
        return;
    }
    tw_buffer_print(line, "\"");
    for (const char *at = argument; *at != '\0'; at++) {
        char after_slashes = at[strspn(at, "\\")];
        bool escaped = after_slashes == '"' || after_slashes == '\0';
        tw_buffer_print(line, "%s%c", escaped ? "\\" : "", *at);
    }
    tw_buffer_print(line, "\"");
}

static void write_command_line(const char *const *arguments, tw_buffer *wide) {
    tw_buffer line = {0};
    for (const char *const *argument = arguments; *argument != NULL; argument++) {
        tw_buffer_print(&line, "%s", argument == arguments ? "" : " ");
        append_argument(&line, *argument);
    }
    append_wide(wide, line.failed || line.bytes == NULL ? "" : (const char *)line.bytes);
    wide->failed |= line.failed;
    tw_buffer_free(&line);
}

static bool connect_pipe(tw_child *child, STARTUPINFOW *startup) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    startup->hStdInput = CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                                     OPEN_EXISTING, 0, NULL);
    bool made = CreatePipe(&child->output, &startup->hStdOutput, &inherited, 1U << 16) &&
                SetHandleInformation(child->output, HANDLE_FLAG_INHERIT, 0);
    startup->hStdError = startup->hStdOutput;
    return made;
}

/* The system closes the job when this process ends, however it does, and that ends what is in it. */
static void enclose(tw_child *child, bool group) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | (group ? 0 : JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK);
    child->job = CreateJobObjectW(NULL, NULL);
    if (child->job != NULL &&
        !(SetInformationJobObject(child->job, JobObjectExtendedLimitInformation, &limits, sizeof limits) &&
          AssignProcessToJobObject(child->job, child->process))) {
        close_handle(&child->job);
    }
}

/* Returns zero, or why it failed. It starts suspended, so that nothing that it starts escapes the job. */
static DWORD spawn(tw_child *child, const tw_child_desc *desc, const char *program, WCHAR *line) {
    WCHAR wide_program[TW_MAX_PATH];
    WCHAR folder[TW_MAX_PATH];
    STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    if (!desc->capture) {
        startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
        startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
        startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    }
    PROCESS_INFORMATION started = {0};
    bool running = tw_win32_widen(program, wide_program, TW_MAX_PATH) &&
                   (desc->folder == NULL || tw_win32_widen(desc->folder, folder, TW_MAX_PATH)) &&
                   (!desc->capture || connect_pipe(child, &startup)) &&
                   CreateProcessW(wide_program, line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL,
                                  desc->folder != NULL ? folder : NULL, &startup, &started);
    DWORD cause = running ? 0 : GetLastError();
    if (desc->capture) {
        close_handle(&startup.hStdInput);
        close_handle(&startup.hStdOutput);
    }
    if (running) {
        child->process = started.hProcess;
        enclose(child, desc->group);
        ResumeThread(started.hThread);
        CloseHandle(started.hThread);
    }
    return cause;
}

tw_child *tw_child_start(const tw_child_desc *desc, tw_error *error) {
    const char *name = desc->arguments[0];
    char program[TW_MAX_PATH];
    if (!tw_child_check(desc, program, error)) {
        return NULL;
    }
    tw_buffer line = {0};
    write_command_line(desc->arguments, &line);
    tw_child *child = line.failed ? NULL : tw_alloc(sizeof *child);
    fflush(NULL);
    DWORD cause =
        child != NULL ? spawn(child, desc, program, (WCHAR *)(void *)line.bytes) : ERROR_NOT_ENOUGH_MEMORY;
    tw_buffer_free(&line);
    if (cause != 0) {
        tw_child_free(child);
        tw_win32_reason reason = tw_win32_explain(cause);
        tw_fail(error, "%s: can't start it: %s", name, reason.text);
        return NULL;
    }
    return child;
}

/* Takes what is in the pipe, without waiting, and returns whether there was any. */
static bool read_output(tw_child *child, tw_buffer *output) {
    char bytes[65536];
    DWORD size = 0;
    if (child->output == NULL || !PeekNamedPipe(child->output, NULL, 0, NULL, &size, NULL) ||
        (size > 0 &&
         !ReadFile(child->output, bytes, size < sizeof bytes ? size : sizeof bytes, &size, NULL))) {
        close_handle(&child->output);
        return false;
    }
    if (size > 0 && output != NULL) {
        tw_buffer_append(output, bytes, size);
    }
    return size > 0;
}

static tw_child_end describe_end(const tw_child *child) {
    DWORD code = STOPPED;
    GetExitCodeProcess(child->process, &code);
    bool exception = (code & 0xF0000000U) == 0xC0000000U || (code & 0xFFFFFF00U) == 0x80000000U;
    tw_child_end end = {.status = exception ? -1 : (int)code, .signal = exception ? (int)code : 0};
    end.trapped = code == EXCEPTION_ILLEGAL_INSTRUCTION;
    snprintf(end.text, sizeof end.text, exception ? "exception 0x%08lX" : "exit status %lu", code);
    return end;
}

/* A plain pipe can't be waited on, so it is looked at between short waits for the process. */
bool tw_child_wait(tw_child *child, int milliseconds, tw_buffer *output, tw_child_end *end) {
    enum { LOOK = 5, PIPE_READS = 16 };
    const uint64_t started = tw_os_now();
    for (DWORD pause = 0; WaitForSingleObject(child->process, pause) == WAIT_TIMEOUT;) {
        bool flowing = read_output(child, output);
        int64_t left = milliseconds - (int64_t)((tw_os_now() - started) / 1000000);
        if (milliseconds >= 0 && left <= 0) {
            return false;
        }
        pause = milliseconds < 0 ? INFINITE : (DWORD)left;
        pause = flowing ? 0 : child->output != NULL && pause > LOOK ? LOOK : pause;
    }
    for (int i = 0; i < PIPE_READS && read_output(child, output); i++) {
    }
    if (end != NULL) {
        *end = describe_end(child);
    }
    return true;
}

void tw_child_stop(tw_child *child, bool force) {
    (void)force;
    if (WaitForSingleObject(child->process, 0) != WAIT_TIMEOUT) {
        return;
    }
    if (child->job != NULL) {
        TerminateJobObject(child->job, STOPPED);
    } else {
        TerminateProcess(child->process, STOPPED);
    }
}

void tw_child_free(tw_child *child) {
    if (child == NULL) {
        return;
    }
    if (child->process != NULL) {
        tw_child_stop(child, true);
        WaitForSingleObject(child->process, INFINITE);
    }
    close_handle(&child->process);
    close_handle(&child->job);
    close_handle(&child->output);
    tw_free(child, sizeof *child);
}
