#include "compiled_game.h"
#include "platform/file.h"
#include "support/support.h"

#define TITLE "Zoë's 星の冒険 2 of Ours"

static tw_buffer read_game(void) {
    tw_buffer file = {0};
    assert_true(tw_file_read(TITLED_GAME, INT32_MAX, &file, NULL));
    return file;
}

TEST(a_title_made_of_macros_and_pieces_is_read_whole) {
    tw_buffer file = read_game();
    tw_buffer title = {0};
    tw_compiled_game_title(&file, &title);
    assert_string_equal(tw_buffer_text(&title), TITLE);
    tw_buffer_free(&title);
    tw_buffer_free(&file);
}

TEST(an_online_game_is_known_with_its_relays) {
    tw_buffer file = read_game();
    tw_compiled_online online = tw_compiled_game_online(&file);
    assert_true(online.is_online);
    assert_string_equal(tw_buffer_text(&online.relays), "one|two");
    tw_buffer_free(&online.relays);
    tw_buffer_free(&file);
}

TEST(a_file_that_ends_within_its_headers_has_no_title) {
    tw_buffer file = read_game();
    tw_buffer title = {0};
    for (size_t size = 0; size < 1024; size++) {
        tw_compiled_game_title(&(tw_buffer){.bytes = file.bytes, .size = size}, &title);
        assert_int_equal(title.size, 0);
    }
    tw_buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_title_made_of_macros_and_pieces_is_read_whole),
        cmocka_unit_test(an_online_game_is_known_with_its_relays),
        cmocka_unit_test(a_file_that_ends_within_its_headers_has_no_title),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
