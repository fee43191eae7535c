/* Gamepads through XInput. Asking about an empty slot can take milliseconds, so the game's thread never calls
 * XInput at all: another thread reads the pads, looks at one empty slot now and then, and queues what
 * changed. */
#ifndef TW_PLATFORM_WINDOWS_PADS_H
#define TW_PLATFORM_WINDOWS_PADS_H

#include "platform/pads.h"
#include "platform/windows/win32.h"

#include <xinput.h>

typedef struct tw_xinput_slot {
    bool connected, ignored;
    tw_pad pad;
    XINPUT_VIBRATION motors, wanted;
    uint64_t wanted_until;
} tw_xinput_slot;

/* What xinput1_4.dll's nameless function 108 fills in. */
typedef struct tw_xinput_identity {
    XINPUT_CAPABILITIES capabilities;
    WORD vendor, product, version, unused;
    DWORD also_unused;
} tw_xinput_identity;

/* Zero it and set the functions, or let tw_xinput_load do that. */
typedef struct tw_xinput {
    DWORD(WINAPI *get_state)(DWORD slot, XINPUT_STATE *state);
    DWORD(WINAPI *set_state)(DWORD slot, XINPUT_VIBRATION *motors);
    /* NULL if pads can't be told apart. */
    DWORD(WINAPI *identify)(DWORD one, DWORD slot, DWORD flags, tw_xinput_identity *identity);
    tw_thread *thread;
    HANDLE stop;
    uint64_t next_search; /* Zero until every slot has been tried once. */
    int last_searched;

    SRWLOCK lock; /* For what follows. It is never held during a call to XInput. */
    tw_xinput_slot slots[XUSER_MAX_COUNT];
    tw_pad_numbers numbers;
    tw_event_queue events;
} tw_xinput;

bool tw_xinput_load(tw_xinput *xinput);
/* Starts the thread, which calls tw_xinput_update. */
void tw_xinput_start(tw_xinput *xinput);
/* Ends the thread and stops every motor. */
void tw_xinput_close(tw_xinput *xinput);

/* Returns how many milliseconds may pass before the next call. */
DWORD tw_xinput_update(tw_xinput *xinput, uint64_t now);
bool tw_xinput_take(tw_xinput *xinput, tw_device_event *event);
void tw_xinput_rumble(tw_xinput *xinput, int pad, float heavy, float light, uint64_t until);

#endif
