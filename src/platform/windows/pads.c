#include "platform/windows/pads.h"

#include <math.h>

#include "platform/pad_filter.h"

enum { READ_MILLISECONDS = 4, SEARCH_MILLISECONDS = 250, IDENTIFY_ORDINAL = 108, LONGEST_VARIABLE = 32767 };

static const struct {
    WORD mask;
    tw_control control;
} buttons[] = {
    {XINPUT_GAMEPAD_A, TW_PAD_A},
    {XINPUT_GAMEPAD_B, TW_PAD_B},
    {XINPUT_GAMEPAD_X, TW_PAD_X},
    {XINPUT_GAMEPAD_Y, TW_PAD_Y},
    {XINPUT_GAMEPAD_LEFT_SHOULDER, TW_PAD_LEFT_SHOULDER},
    {XINPUT_GAMEPAD_RIGHT_SHOULDER, TW_PAD_RIGHT_SHOULDER},
    {XINPUT_GAMEPAD_BACK, TW_PAD_BACK},
    {XINPUT_GAMEPAD_START, TW_PAD_START},
    {XINPUT_GAMEPAD_LEFT_THUMB, TW_PAD_LEFT_STICK},
    {XINPUT_GAMEPAD_RIGHT_THUMB, TW_PAD_RIGHT_STICK},
    {XINPUT_GAMEPAD_DPAD_UP, TW_PAD_UP},
    {XINPUT_GAMEPAD_DPAD_DOWN, TW_PAD_DOWN},
    {XINPUT_GAMEPAD_DPAD_LEFT, TW_PAD_LEFT},
    {XINPUT_GAMEPAD_DPAD_RIGHT, TW_PAD_RIGHT},
};

static tw_pad_state translate(const XINPUT_GAMEPAD *gamepad) {
    /* XInput's y points up. */
    tw_pad_state state = {.axes = {[TW_AXIS_LEFT_X] = (float)gamepad->sThumbLX / INT16_MAX,
                                   [TW_AXIS_LEFT_Y] = (float)-gamepad->sThumbLY / INT16_MAX,
                                   [TW_AXIS_RIGHT_X] = (float)gamepad->sThumbRX / INT16_MAX,
                                   [TW_AXIS_RIGHT_Y] = (float)-gamepad->sThumbRY / INT16_MAX,
                                   [TW_AXIS_LEFT_TRIGGER] = (float)gamepad->bLeftTrigger / UINT8_MAX,
                                   [TW_AXIS_RIGHT_TRIGGER] = (float)gamepad->bRightTrigger / UINT8_MAX}};
    for (int i = 0; i < TW_COUNT(buttons); i++) {
        if ((gamepad->wButtons & buttons[i].mask) != 0) {
            state.buttons |= TW_PAD_BIT(buttons[i].control);
        }
    }
    return state;
}

/* Steam's lists are long. Only one thread at a time is here. */
static const char *read_variable(const char *name) {
    static WCHAR wide[LONGEST_VARIABLE + 1];
    static char value[3 * LONGEST_VARIABLE + 1];
    WCHAR wide_name[64];
    bool found = tw_win32_widen(name, wide_name, TW_COUNT(wide_name)) &&
                 GetEnvironmentVariableW(wide_name, wide, TW_COUNT(wide)) > 0 &&
                 tw_win32_narrow(wide, value, TW_COUNT(value));
    return found ? value : NULL;
}

static bool is_ignored(const tw_xinput *xinput, int index) {
    tw_xinput_identity identity;
    return xinput->identify != NULL && xinput->identify(1, (DWORD)index, 0, &identity) == ERROR_SUCCESS &&
           tw_pad_is_ignored(identity.vendor, identity.product, read_variable);
}

/* `gamepad` is NULL if the slot is empty. */
static void report(tw_xinput *xinput, tw_xinput_slot *slot, const XINPUT_GAMEPAD *gamepad) {
    /* While the game is not taking events, a stick's every tremor is not worth keeping. */
    if (tw_events_room(&xinput->events) < TW_PAD_MAX_EVENTS) {
        return;
    }
    if (gamepad == NULL) {
        tw_pad_unplug(&slot->pad, &xinput->numbers, &xinput->events);
        *slot = (tw_xinput_slot){0};
        return;
    }
    slot->connected = true;
    if (!slot->ignored) {
        tw_pad_state state = translate(gamepad);
        tw_pad_report(&slot->pad, &state, &xinput->numbers, &xinput->events);
    }
}

static void set_motors(tw_xinput *xinput, int index, XINPUT_VIBRATION motors) {
    XINPUT_VIBRATION *running = &xinput->slots[index].motors;
    if (motors.wLeftMotorSpeed != running->wLeftMotorSpeed ||
        motors.wRightMotorSpeed != running->wRightMotorSpeed) {
        *running = motors;
        xinput->set_state((DWORD)index, &motors);
    }
}

static void read_slot(tw_xinput *xinput, int index, uint64_t now) {
    tw_xinput_slot *slot = &xinput->slots[index];
    XINPUT_STATE state;
    bool present = xinput->get_state((DWORD)index, &state) == ERROR_SUCCESS;
    bool ignored = present && (slot->connected ? slot->ignored : is_ignored(xinput, index));

    AcquireSRWLockExclusive(&xinput->lock);
    slot->ignored = ignored;
    report(xinput, slot, present ? &state.Gamepad : NULL);
    XINPUT_VIBRATION motors = now < slot->wanted_until ? slot->wanted : (XINPUT_VIBRATION){0};
    ReleaseSRWLockExclusive(&xinput->lock);
    set_motors(xinput, index, motors);
}

DWORD tw_xinput_update(tw_xinput *xinput, uint64_t now) {
    bool first = xinput->next_search == 0;
    int searched = -1;
    if (now >= xinput->next_search) {
        xinput->next_search = now + SEARCH_MILLISECONDS * UINT64_C(1000000);
        searched = xinput->last_searched = (xinput->last_searched + 1) % XUSER_MAX_COUNT;
    }
    DWORD pause = SEARCH_MILLISECONDS;
    for (int index = 0; index < XUSER_MAX_COUNT; index++) {
        if (first || index == searched || xinput->slots[index].connected) {
            read_slot(xinput, index, now);
        }
        if (xinput->slots[index].connected) {
            pause = READ_MILLISECONDS;
        }
    }
    return pause;
}

bool tw_xinput_take(tw_xinput *xinput, tw_device_event *event) {
    AcquireSRWLockExclusive(&xinput->lock);
    bool taken = tw_events_take(&xinput->events, event);
    ReleaseSRWLockExclusive(&xinput->lock);
    return taken;
}

static WORD motor_speed(float strength) {
    return (WORD)(fminf(fmaxf(strength, 0), 1) * UINT16_MAX);
}

void tw_xinput_rumble(tw_xinput *xinput, int pad, float heavy, float light, uint64_t until) {
    AcquireSRWLockExclusive(&xinput->lock);
    for (int index = 0; index < XUSER_MAX_COUNT; index++) {
        tw_xinput_slot *slot = &xinput->slots[index];
        if (tw_pad_is(&slot->pad, pad)) {
            slot->wanted = (XINPUT_VIBRATION){motor_speed(heavy), motor_speed(light)};
            slot->wanted_until = until;
        }
    }
    ReleaseSRWLockExclusive(&xinput->lock);
}

bool tw_xinput_load(tw_xinput *xinput) {
    HMODULE library = tw_win32_load(L"xinput1_4.dll");
    xinput->get_state = (DWORD(WINAPI *)(DWORD, XINPUT_STATE *))tw_win32_find(library, "XInputGetState");
    xinput->set_state = (DWORD(WINAPI *)(DWORD, XINPUT_VIBRATION *))tw_win32_find(library, "XInputSetState");
    /* Proton applies the lists itself, and its virtual pads may bear the numbers of those that are listed. */
    bool is_wine = tw_win32_find(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != NULL;
    if (!is_wine || !tw_steam_offers_pads(read_variable)) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): Windows takes an ordinal in a name's place. */
        tw_win32_function identify = tw_win32_find(library, MAKEINTRESOURCEA(IDENTIFY_ORDINAL));
        xinput->identify = (DWORD(WINAPI *)(DWORD, DWORD, DWORD, tw_xinput_identity *))identify;
    }
    return xinput->get_state != NULL && xinput->set_state != NULL;
}

/* A short pause needs the precise timer: a plain wait would round it up to a whole frame. */
static void run_pads(void *user) {
    tw_xinput *xinput = user;
    DWORD pause = 0;
    while (WaitForSingleObject(xinput->stop, pause) == WAIT_TIMEOUT) {
        uint64_t now = tw_os_now();
        pause = tw_xinput_update(xinput, now);
        if (pause == READ_MILLISECONDS) {
            tw_os_sleep_until(now + pause * UINT64_C(1000000));
            pause = 0;
        }
    }
}

void tw_xinput_start(tw_xinput *xinput) {
    xinput->stop = CreateEventW(NULL, TRUE, FALSE, NULL);
    xinput->thread = xinput->stop != NULL ? tw_thread_start(run_pads, xinput) : NULL;
}

void tw_xinput_close(tw_xinput *xinput) {
    if (xinput->stop != NULL) {
        SetEvent(xinput->stop);
        tw_thread_join(xinput->thread);
        CloseHandle(xinput->stop);
    }
    for (int index = 0; index < XUSER_MAX_COUNT; index++) {
        set_motors(xinput, index, (XINPUT_VIBRATION){0});
    }
}
