#define _GNU_SOURCE
#include "platform/linux/screen_waker.h"

#include <errno.h>
#include <stdlib.h>

#include <tickwell/debug.h>

#include "platform/pads.h"
#include "platform/posix/library.h"

/* In the order of tw_dbus. */
/* clang-format off */
#define DBUS_FUNCTIONS(F)                                                                          \
    F(dbus_connection_open_private) F(dbus_connection_send) F(dbus_connection_read_write_dispatch) \
    F(dbus_connection_close) F(dbus_connection_unref) F(dbus_message_new_method_call)              \
    F(dbus_message_append_args) F(dbus_message_unref) F(dbus_validate_utf8)
/* clang-format on */

enum { TYPE_STRING = 's', NO_MORE_ARGUMENTS = 0 };

static void send_call(tw_screen_waker *waker, struct DBusMessage *call) {
    if (call != NULL) {
        waker->dbus.connection_send(waker->bus, call, NULL);
        waker->dbus.message_unref(call);
    }
}

/* dbus_bus_get would wait for the answer to Hello, and might start a bus of its own. */
static void inhibit(tw_screen_waker *waker) {
    const tw_dbus *dbus = &waker->dbus;
    const char *address = getenv("DBUS_SESSION_BUS_ADDRESS");
    if (address != NULL && TW_LIBRARY_LOAD("libdbus-1.so.3", DBUS_FUNCTIONS, &waker->dbus, NULL)) {
        waker->bus = dbus->connection_open_private(address, NULL);
    }
    if (waker->bus == NULL) {
        TW_LOG("there is no D-Bus session, so only X is asked to keep the screen on");
        return;
    }
    send_call(waker, dbus->message_new_method_call("org.freedesktop.DBus", "/org/freedesktop/DBus",
                                                   "org.freedesktop.DBus", "Hello"));

    /* libdbus aborts on text that is not UTF-8, and GNOME refuses an empty name. */
    const char *program = program_invocation_short_name;
    program = program[0] != '\0' && dbus->validate_utf8(program, NULL) ? program : "game";
    const char *reason = "Playing with a gamepad";
    struct DBusMessage *call =
        dbus->message_new_method_call("org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver",
                                      "org.freedesktop.ScreenSaver", "Inhibit");
    if (call != NULL) {
        dbus->message_append_args(call, TYPE_STRING, &program, TYPE_STRING, &reason, NO_MORE_ARGUMENTS);
    }
    send_call(waker, call);
}

/* By the specification, leaving the bus ends what Inhibit began. */
void tw_screen_waker_close(tw_screen_waker *waker) {
    if (waker->bus != NULL) {
        waker->dbus.connection_close(waker->bus);
        waker->dbus.connection_unref(waker->bus);
    }
    *waker = (tw_screen_waker){0};
}

bool tw_screen_waker_update(tw_screen_waker *waker, uint64_t now, bool pad_was_used, bool focused) {
    if (pad_was_used) {
        waker->awake_until = now + TW_PAD_AWAKE_SECONDS * UINT64_C(1000000000);
    }
    if (!focused || now >= waker->awake_until) {
        tw_screen_waker_close(waker);
    } else if (!waker->awake) {
        waker->awake = true;
        inhibit(waker);
    }
    if (waker->bus != NULL) {
        waker->dbus.connection_read_write_dispatch(waker->bus, 0);
    }
    return waker->awake;
}
