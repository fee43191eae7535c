/* What every Windows source shares: the system's header, conversion between our UTF-8 and its UTF-16, and its
 * error codes as sentences. Nothing here needs more than Windows 8; what is newer is looked up when it runs.
 */
#ifndef TW_PLATFORM_WINDOWS_WIN32_H
#define TW_PLATFORM_WINDOWS_WIN32_H

#include <windows.h>

#include "base/buffer.h"
#include "platform/os.h"

/* False, with the thread's last error set, if the text does not fit or is not UTF-8. */
bool tw_win32_widen(const char *text, WCHAR *wide, int capacity);
/* For showing: what does not fit is cut off, and what is not UTF-8 is replaced. */
void tw_win32_widen_loosely(const char *text, WCHAR *wide, int capacity);
bool tw_win32_narrow(const WCHAR *wide, char *text, int capacity);
/* Appends `count` units, of which half a pair is replaced. False if memory is short. */
bool tw_win32_narrow_append(const WCHAR *wide, int count, tw_buffer *text);
/* Also turns its backslashes to forward ones. */
bool tw_win32_narrow_path(const WCHAR *wide, char path[TW_MAX_PATH]);

typedef struct tw_win32_reason {
    char text[256];
} tw_win32_reason;

/* Describes an error code or an HRESULT, in the C library's words where it has some. */
tw_win32_reason tw_win32_explain(DWORD code);

/* Unwinds `context`, and adds an address inside each of its frames to `trace`, innermost first. */
void tw_win32_trace(CONTEXT *context, const char **trace, int *depth, int capacity);

typedef void (*tw_win32_function)(void);

/* Loads from the system's folder alone, so that a DLL dropped beside a game is never picked up. It stays
 * loaded for good: these libraries start threads that outlive their use. */
HMODULE tw_win32_load(const WCHAR *name);
/* NULL if the library is, or lacks the function. */
tw_win32_function tw_win32_find(HMODULE library, const char *name);

#endif
