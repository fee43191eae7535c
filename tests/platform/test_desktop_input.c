/* What back ends share for fingers, text entry, languages and dropped files. */
#include "platform/heard.h"

#include "platform/entry.h"
#include "platform/fingers.h"
#include "platform/language_list.h"
#include "platform/uri_list.h"

static tw_event_queue queue;

TEST(a_finger_takes_the_lowest_free_number_and_points_only_if_it_landed_alone) {
    tw_fingers fingers = {0};
    tw_fingers_report(&fingers, 70, TW_FINGER_LANDED, 1, 2, &queue);
    tw_fingers_report(&fingers, 50, TW_FINGER_LANDED, 3, 4, &queue);
    tw_fingers_report(&fingers, 70, TW_FINGER_MOVED, 1, 2, &queue);
    assert_heard(&queue, "touch 0 down 1 2|finger pointer 1 2|finger down 256|touch 1 down 3 4");
    tw_fingers_report(&fingers, 70, TW_FINGER_CANCELLED, 0, 0, &queue);
    tw_fingers_report(&fingers, 60, TW_FINGER_LANDED, 5, 6, &queue);
    tw_fingers_cancel_all(&fingers, &queue);
    assert_heard(&queue, "touch 0 cancelled 1 2|finger cancelled 256|touch 0 down 5 6|"
                         "touch 0 cancelled 5 6|touch 1 cancelled 3 4");
}

TEST(an_eleventh_finger_is_ignored_until_it_lands_again) {
    tw_fingers fingers = {0};
    for (int id = 0; id < 11; id++) {
        assert_int_equal(tw_fingers_report(&fingers, id, TW_FINGER_LANDED, 0, 0, &queue), id < 10);
    }
    tw_events_clear(&queue);
    tw_fingers_report(&fingers, 4, TW_FINGER_LIFTED, 0, 0, &queue);
    tw_fingers_report(&fingers, 10, TW_FINGER_MOVED, 1, 1, &queue);
    tw_fingers_report(&fingers, 10, TW_FINGER_LANDED, 2, 2, &queue);
    tw_fingers_report(&fingers, 10, TW_FINGER_LANDED, 3, 3, &queue);
    assert_heard(&queue, "touch 4 up 0 0|touch 4 down 2 2|touch 4 cancelled 2 2|touch 4 down 3 3");
}

TEST(a_mac_edits_with_command_and_option) {
    const tw_entry entry = {.open = true};
    tw_entry_press(&entry, (tw_keystroke){TW_KEY_LEFT, .alt = true, .apple = true}, &queue);
    tw_entry_press(&entry, (tw_keystroke){TW_KEY_RIGHT, .shift = true, .super = true, .apple = true}, &queue);
    tw_entry_press(&entry, (tw_keystroke){TW_KEY_A, .super = true, .apple = true}, &queue);
    tw_entry_press(&entry, (tw_keystroke){TW_KEY_A, .ctrl = true, .apple = true}, &queue);
    assert_heard(&queue, "edit 5|edit 8 selects|edit 13");
}

TEST(alt_gr_is_no_shortcut_and_cutting_nothing_erases_nothing) {
    const tw_entry entry = {.open = true};
    assert_int_equal(tw_entry_press(&entry, (tw_keystroke){TW_KEY_V, .ctrl = true, .alt = true}, &queue),
                     TW_CLIPBOARD_NONE);
    assert_int_equal(tw_entry_press(&entry, (tw_keystroke){TW_KEY_X, .ctrl = true}, &queue),
                     TW_CLIPBOARD_NONE);
    assert_heard(&queue, "");
}

TEST(locales_become_tags_once_each) {
    tw_language_list list = {0};
    tw_language_list_add(&list,
                         "C.UTF-8::POSIX:pt_BR.UTF-8:de_DE@euro:pt_BR:english:zh-Hant-TW:a,b:fil:sr@latin");
    assert_string_equal(list.tags, "pt-BR,de-DE,zh-Hant-TW,fil,sr-Latn");
}

TEST(a_full_list_of_languages_keeps_whole_tags) {
    tw_language_list list = {0};
    for (int number = 100; number < 200; number++) {
        char name[16];
        snprintf(name, sizeof name, "es_%d", number);
        tw_language_list_add(&list, name);
    }
    assert_string_equal(strrchr(list.tags, ','), ",es-135");
}

static void assert_paths(const char *list, const char *expected) {
    tw_buffer line = {0};
    char path[TW_MAX_PATH];
    for (tw_error error; tw_uri_list_has_more(&list);) {
        tw_buffer_print(&line, "%s|", tw_uri_list_take(&list, "here", path, &error) ? path : error.message);
    }
    assert_contains(tw_buffer_text(&line), expected);
    tw_buffer_free(&line);
}

TEST(a_list_of_files_is_read_as_programs_write_it) {
    assert_paths("# note\r\nfile:///a%20b\r\n\r\nfile:/%c3%A9\nfile://here/c+d#1\nfile:///100% x%4",
                 "/a b|/\xC3\xA9|/c+d#1|/100% x%4|");
}

TEST(an_address_that_is_no_local_file_is_named_and_the_rest_are_read) {
    assert_paths(
        "file://there/a\nhttp://here/b\nfile:///c%00d\nfile://\nfile:///e",
        "file://there/a: it is not a file on this machine|http://here/b: it is not a file on this machine|"
        "file:///c%00d: no file can have that name|file://: it is not a file on this machine|/e|");
    char address[TW_MAX_PATH + 8] = "file:/";
    memset(address + 6, 'a', TW_MAX_PATH - 2);
    assert_paths(address, "aaa|");
    address[6 + TW_MAX_PATH - 2] = 'a';
    assert_paths(address, "aaa: the path is too long|");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_finger_takes_the_lowest_free_number_and_points_only_if_it_landed_alone),
        cmocka_unit_test(an_eleventh_finger_is_ignored_until_it_lands_again),
        cmocka_unit_test(a_mac_edits_with_command_and_option),
        cmocka_unit_test(alt_gr_is_no_shortcut_and_cutting_nothing_erases_nothing),
        cmocka_unit_test(locales_become_tags_once_each),
        cmocka_unit_test(a_full_list_of_languages_keeps_whole_tags),
        cmocka_unit_test(a_list_of_files_is_read_as_programs_write_it),
        cmocka_unit_test(an_address_that_is_no_local_file_is_named_and_the_rest_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
