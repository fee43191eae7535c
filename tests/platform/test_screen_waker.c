/* It runs under dbus-run-session, and is itself the screen saver's service on that private bus. */
#define _DEFAULT_SOURCE
#include "support/support.h"

#include <dbus/dbus.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "platform/linux/screen_waker.h"
#include "wait_until.h"

#define SECOND UINT64_C(1000000000)
#define SERVICE "org.freedesktop.ScreenSaver"
#define ADDRESS "DBUS_SESSION_BUS_ADDRESS"

static DBusConnection *service;
static tw_screen_waker waker;
static char inhibitor[64]; /* The last caller's name on the bus. */
static int calls;

static void answer(DBusMessage *call) {
    const char *program = "";
    const char *reason = "";
    assert_string_equal(dbus_message_get_path(call), "/org/freedesktop/ScreenSaver");
    assert_true(dbus_message_get_args(call, NULL, DBUS_TYPE_STRING, &program, DBUS_TYPE_STRING, &reason,
                                      DBUS_TYPE_INVALID));
    assert_string_equal(program, "test_screen_waker");
    assert_contains(reason, "gamepad");
    snprintf(inhibitor, sizeof inhibitor, "%s", dbus_message_get_sender(call));
    calls++;

    DBusMessage *reply = dbus_message_new_method_return(call);
    dbus_message_append_args(reply, DBUS_TYPE_UINT32, &(dbus_uint32_t){7}, DBUS_TYPE_INVALID);
    dbus_connection_send(service, reply, NULL);
    dbus_message_unref(reply);
}

/* Runs a frame with no input, and serves the bus. An inhibition lasts while its caller is connected. */
static bool is_inhibited(uint64_t now, bool focused) {
    tw_screen_waker_update(&waker, now, false, focused);
    dbus_connection_read_write(service, 0);
    for (DBusMessage *message; (message = dbus_connection_pop_message(service)) != NULL;) {
        if (dbus_message_is_method_call(message, SERVICE, "Inhibit")) {
            answer(message);
        }
        dbus_message_unref(message);
    }
    return calls > 0 && dbus_bus_name_has_owner(service, inhibitor, NULL);
}

TEST(the_screen_stays_on_until_five_minutes_after_the_pad_was_last_used) {
    calls = 0;
    assert_false(tw_screen_waker_update(&waker, SECOND, false, true));
    assert_true(tw_screen_waker_update(&waker, SECOND, true, true));
    WAIT_UNTIL(is_inhibited(SECOND, true));
    tw_screen_waker_update(&waker, 200 * SECOND, true, true);
    assert_true(is_inhibited(499 * SECOND, true));
    WAIT_UNTIL(!is_inhibited(500 * SECOND, true));
    assert_int_equal(calls, 1);
}

TEST(losing_the_focus_lets_the_screen_blank_until_the_pad_plays_again) {
    calls = 0;
    for (int round = 1; round <= 2; round++) {
        tw_screen_waker_update(&waker, SECOND, true, true);
        WAIT_UNTIL(is_inhibited(SECOND, true));
        WAIT_UNTIL(!is_inhibited(SECOND, false));
        assert_false(tw_screen_waker_update(&waker, SECOND, true, false));
        assert_int_equal(calls, round);
    }
}

TEST(frames_go_on_with_no_bus_and_with_one_that_never_answers) {
    const struct sockaddr_un place = {AF_UNIX, "mute"};
    unlink(place.sun_path);
    int mute = socket(AF_UNIX, SOCK_STREAM, 0);
    assert_int_equal(bind(mute, (const struct sockaddr *)&place, sizeof place), 0);
    assert_int_equal(listen(mute, 1), 0);
    const char *addresses[] = {"unix:path=mute", "unix:path=missing", "nonsense"};
    for (int index = 0; index < TW_COUNT(addresses); index++) {
        setenv(ADDRESS, addresses[index], 1);
        for (int frame = 0; frame < 10; frame++) {
            assert_true(tw_screen_waker_update(&waker, SECOND, true, true));
        }
        assert_int_equal(waker.bus != NULL, index == 0);
        tw_screen_waker_close(&waker);
    }
    close(mute);
}

int main(void) {
    /* On a desktop's own bus the name is taken, and the test stops here. */
    service = dbus_connection_open_private(getenv(ADDRESS), NULL);
    if (service == NULL || !dbus_bus_register(service, NULL) ||
        dbus_bus_request_name(service, SERVICE, DBUS_NAME_FLAG_DO_NOT_QUEUE, NULL) !=
            DBUS_REQUEST_NAME_REPLY_PRIMARY_OWNER) {
        fputs("run this under dbus-run-session\n", stderr);
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_screen_stays_on_until_five_minutes_after_the_pad_was_last_used),
        cmocka_unit_test(losing_the_focus_lets_the_screen_blank_until_the_pad_plays_again),
        cmocka_unit_test(frames_go_on_with_no_bus_and_with_one_that_never_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
