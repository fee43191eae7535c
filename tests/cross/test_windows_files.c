/* Where Windows differs: UTF-16 names, text mode, MAX_PATH, and files that are locked while open. */
#include "support/support.h"

#include <string.h>
#include <windows.h>

#include "platform/file.h"
#include "platform/os.h"

#define NAME "\xC3\xA9\xE6\x97\xA5\xF0\x9F\x9A\x80"
#define WIDE_NAME L"\x00E9\x65E5\xD83D\xDE80"

static void write_text(const char *path, const char *mode, const char *text) {
    FILE *file = tw_os_open(path, mode, NULL);
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void assert_holds(const char *path, const char *expected) {
    char text[64] = "";
    FILE *file = tw_os_open(path, "r", NULL);
    assert_non_null(file);
    assert_int_equal(fread(text, 1, sizeof text - 1, file), strlen(expected));
    fclose(file);
    assert_string_equal(text, expected);
}

static void remember_name(void *user, const char *name) {
    snprintf(user, 64, "%s", name);
}

TEST(a_utf8_path_is_the_name_that_windows_shows) {
    assert_true(tw_os_make_folder(NAME, NULL));
    write_text(NAME "/" NAME, "w", "x");
    assert_int_not_equal(GetFileAttributesW(WIDE_NAME L"\\" WIDE_NAME), INVALID_FILE_ATTRIBUTES);
    char listed[64] = "";
    assert_true(tw_os_list(NAME, remember_name, listed, NULL));
    assert_string_equal(listed, NAME);
}

TEST(a_path_that_is_not_utf8_is_refused) {
    tw_error error;
    assert_null(tw_os_open("caf\xE9", "w", &error));
    assert_contains(error.message, "not UTF-8");
}

TEST(line_ends_and_control_z_pass_unchanged_even_without_b_in_the_mode) {
    write_text("bytes", "w", "a\nb\r\n");
    write_text("bytes", "a", "\x1A\n");
    tw_os_file_info info;
    assert_true(tw_os_stat("bytes", &info));
    assert_int_equal(info.size, 7);
    assert_holds("bytes", "a\nb\r\n\x1A\n");
}

TEST(a_path_may_be_longer_than_max_path) {
    char path[TW_MAX_PATH];
    int length = snprintf(path, sizeof path, "%0150d/%0150d/%0150d", 1, 2, 3);
    assert_true(tw_os_make_folder(path, NULL));
    snprintf(path + length, sizeof path - (size_t)length, "/file");
    write_text(path, "w", "deep");
    assert_holds(path, "deep");
    assert_true(tw_os_remove(path, NULL));
}

TEST(folders_are_made_under_a_drive_letter_and_with_backslashes) {
    char here[MAX_PATH];
    char path[TW_MAX_PATH];
    GetCurrentDirectoryA(sizeof here, here);
    snprintf(path, sizeof path, "%s\\outer\\inner/", here);
    RemoveDirectoryA("outer\\inner");
    RemoveDirectoryA("outer");
    assert_true(tw_os_make_folder(path, NULL));
    assert_true(RemoveDirectoryA("outer\\inner"));
}

TEST(a_file_that_the_game_is_reading_can_be_moved_away) {
    write_text("playing", "w", "music");
    FILE *file = tw_os_open("playing", "r", NULL);
    assert_true(tw_os_rename("playing", "moved", NULL));
    assert_int_equal(fgetc(file), 'm');
    fclose(file);
}

TEST(the_players_folder_is_under_appdata) {
    char path[TW_MAX_PATH];
    SetEnvironmentVariableW(L"APPDATA", L"C:\\Users\\" WIDE_NAME);
    assert_true(tw_os_user_folder("game", path, NULL));
    assert_string_equal(path, "C:/Users/" NAME "/game");
    SetEnvironmentVariableW(L"APPDATA", NULL);
    assert_true(tw_os_user_folder("game", path, NULL));
    assert_contains(path, "/AppData/Roaming/game");
}

static void assert_only_user_and_system_have_access(const WCHAR *path) {
    DWORD descriptor[256];
    DWORD size;
    assert_true(GetFileSecurityW(path, DACL_SECURITY_INFORMATION, descriptor, sizeof descriptor, &size));
    BOOL present;
    BOOL defaulted;
    ACL *list;
    assert_true(GetSecurityDescriptorDacl(descriptor, &present, &list, &defaulted) && present);
    assert_int_equal(list->AceCount, 2);
    for (DWORD i = 0; i < list->AceCount; i++) {
        void *entry;
        assert_true(GetAce(list, i, &entry));
        SID *who = (SID *)&((ACCESS_ALLOWED_ACE *)entry)->SidStart;
        assert_true(IsWellKnownSid(who, WinLocalSystemSid) || who->SubAuthority[0] == SECURITY_NT_NON_UNIQUE);
    }
}

TEST(the_player_s_files_are_closed_to_other_users) {
    assert_true(tw_file_replace_private("private/save", "x", 1, NULL));
    assert_only_user_and_system_have_access(L"private");
    assert_only_user_and_system_have_access(L"private/save");
    assert_true(tw_file_write("run.twr", "x", 1, NULL));
    assert_int_equal(fclose(tw_os_open_private("run.twr", "wb", NULL)), 0);
    assert_only_user_and_system_have_access(L"run.twr");
    assert_true(tw_os_remove("private/save", NULL) && tw_os_remove("private", NULL) &&
                tw_os_remove("run.twr", NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_utf8_path_is_the_name_that_windows_shows),
        cmocka_unit_test(a_path_that_is_not_utf8_is_refused),
        cmocka_unit_test(line_ends_and_control_z_pass_unchanged_even_without_b_in_the_mode),
        cmocka_unit_test(a_path_may_be_longer_than_max_path),
        cmocka_unit_test(folders_are_made_under_a_drive_letter_and_with_backslashes),
        cmocka_unit_test(a_file_that_the_game_is_reading_can_be_moved_away),
        cmocka_unit_test(the_players_folder_is_under_appdata),
        cmocka_unit_test(the_player_s_files_are_closed_to_other_users),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
