/* The touch keyboard of Windows 10 1607 and later. It belongs to the Windows Runtime, whose headers MinGW
 * lacks, so the two interfaces that reach it are spelled out here. */
#include "platform/windows/window.h"

#include <objbase.h>

#define PANE_CLASS L"Windows.UI.ViewManagement.InputPane"

static const GUID interop_id = {0x75CF2C57, 0x9195, 0x4931, {0x83, 0x32, 0xF0, 0xB4, 0x09, 0xE9, 0x16, 0xAF}};
static const GUID pane_id = {0x8A6B3F26, 0x7090, 0x4793, {0x94, 0x4C, 0xC3, 0xF2, 0xCD, 0xE2, 0x62, 0x76}};

/* IInputPaneInterop and IInputPane2. Each starts with the six functions of IInspectable. */
typedef struct interop_functions {
    void *inherited[6];
    HRESULT(WINAPI *get_for_window)(IUnknown *self, HWND window, const GUID *id, IUnknown **pane);
} interop_functions;

typedef struct pane_functions {
    void *inherited[6];
    HRESULT(WINAPI *try_show)(IUnknown *self, BOOLEAN *done);
    HRESULT(WINAPI *try_hide)(IUnknown *self, BOOLEAN *done);
} pane_functions;

static IUnknown *find_pane(HWND handle) {
    typedef HRESULT(WINAPI * create_string)(const WCHAR *text, UINT32 length, void **string);
    typedef HRESULT(WINAPI * delete_string)(void *string);
    typedef HRESULT(WINAPI * get_factory)(void *name, const GUID *id, IUnknown **factory);
    HMODULE library = tw_win32_load(L"combase.dll");
    create_string create = (create_string)tw_win32_find(library, "WindowsCreateString");
    delete_string destroy = (delete_string)tw_win32_find(library, "WindowsDeleteString");
    get_factory get = (get_factory)tw_win32_find(library, "RoGetActivationFactory");
    void *name = NULL;
    IUnknown *interop = NULL;
    IUnknown *pane = NULL;
    if (create == NULL || destroy == NULL || get == NULL ||
        FAILED(create(PANE_CLASS, TW_COUNT(PANE_CLASS) - 1, &name))) {
        return NULL;
    }
    if (SUCCEEDED(get(name, &interop_id, &interop))) {
        const interop_functions *functions = (const void *)interop->lpVtbl;
        functions->get_for_window(interop, handle, &pane_id, &pane);
        interop->lpVtbl->Release(interop);
    }
    destroy(name);
    return pane;
}

static void choose_keys(HWND handle, tw_keyboard_kind keyboard) {
    /* InputScope's IS_DEFAULT, IS_NUMBER and IS_ALPHANUMERIC_HALFWIDTH. */
    static const uint8_t scopes[] = {
        [TW_KEYBOARD_TEXT] = 0, [TW_KEYBOARD_NUMBER] = 29, [TW_KEYBOARD_CODE] = 40};
    typedef HRESULT(WINAPI * set_scope)(HWND window, int scope);
    set_scope set = (set_scope)tw_win32_find(tw_win32_load(L"msctf.dll"), "SetInputScope");
    if (set != NULL) {
        set(handle, scopes[keyboard]);
    }
}

void tw_win32_show_screen_keyboard(tw_win32_window *window, bool show) {
    window->has_com = window->has_com || SUCCEEDED(CoInitializeEx(NULL, COINIT_APARTMENTTHREADED));
    choose_keys(window->handle, show ? window->shown_entry.keyboard : TW_KEYBOARD_TEXT);
    IUnknown *pane = window->has_com ? find_pane(window->handle) : NULL;
    if (pane != NULL) {
        const pane_functions *functions = (const void *)pane->lpVtbl;
        (show ? functions->try_show : functions->try_hide)(pane, &(BOOLEAN){0});
        pane->lpVtbl->Release(pane);
    }
}
