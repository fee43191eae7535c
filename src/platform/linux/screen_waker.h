/* Keeps the desktop from blanking the screen under a player who uses only a pad. GNOME and Wayland desktops
 * ignore X's screen saver calls, so it asks org.freedesktop.ScreenSaver on the session's D-Bus. Nothing here
 * waits for the bus, and without libdbus or a bus it does nothing. Zeroed, it is ready. */
#ifndef TW_PLATFORM_LINUX_SCREEN_WAKER_H
#define TW_PLATFORM_LINUX_SCREEN_WAKER_H

#include <tickwell/core.h>

struct DBusConnection;
struct DBusError;
struct DBusMessage;

/* Declared here, so that building the engine needs no headers of D-Bus. */
typedef struct tw_dbus {
    struct DBusConnection *(*connection_open_private)(const char *address, struct DBusError *error);
    uint32_t (*connection_send)(struct DBusConnection *bus, struct DBusMessage *message, uint32_t *serial);
    uint32_t (*connection_read_write_dispatch)(struct DBusConnection *bus, int milliseconds);
    void (*connection_close)(struct DBusConnection *bus);
    void (*connection_unref)(struct DBusConnection *bus);
    struct DBusMessage *(*message_new_method_call)(const char *service, const char *path,
                                                   const char *interface, const char *method);
    uint32_t (*message_append_args)(struct DBusMessage *message, int first_type, ...);
    void (*message_unref)(struct DBusMessage *message);
    uint32_t (*validate_utf8)(const char *text, struct DBusError *error);
} tw_dbus;

typedef struct tw_screen_waker {
    tw_dbus dbus;
    struct DBusConnection *bus;
    uint64_t awake_until;
    bool awake;
} tw_screen_waker;

/* Call it in every frame. Returns whether the screen is to stay on. */
bool tw_screen_waker_update(tw_screen_waker *waker, uint64_t now, bool pad_was_used, bool focused);
void tw_screen_waker_close(tw_screen_waker *waker);

#endif
