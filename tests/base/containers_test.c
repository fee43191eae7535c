#include "support/support.h"

#include <string.h>

#include "base/text.h"

typedef struct Item {
    int32_t value;
} Item;

TEST(a_full_pool_gives_none_and_reuses_its_lowest_slot) {
    TW_POOL(Item, 3) pool = {0};
    for (int i = 0; i < 3; i++) {
        Item *item = tw_pool_take(NULL, &pool);
        assert_ptr_equal(item, &pool.items[i]);
        item->value = 9;
    }
    assert_warns_once(assert_null(tw_pool_take(NULL, &pool)), "NULL: pool is full, at 3");
    tw_pool_release(&pool, &pool.items[2]);
    tw_pool_release(&pool, &pool.items[0]);
    assert_ptr_equal(tw_pool_take(NULL, &pool), &pool.items[0]);
    assert_int_equal(pool.items[0].value, 0);
    assert_int_equal(pool.items[1].value, 9);
    assert_int_equal(tw_pool_count(&pool), 2);
}

TEST(the_lowest_free_slot_is_taken_whatever_came_before) {
    TW_POOL(Item, 24) pool = {0};
    bool taken[24] = {0};
    tw_random random = {0};
    for (int i = 0; i < 20000; i++) {
        int slot = tw_random_int(&random, 0, 23);
        if (taken[slot] && tw_random_int(&random, 0, 3) > 0) {
            tw_pool_release(&pool, &pool.items[slot]);
            taken[slot] = false;
        } else if (tw_pool_count(&pool) < 24) {
            slot = (int)((bool *)memchr(taken, false, sizeof taken) - taken);
            assert_ptr_equal(tw_pool_take(NULL, &pool), &pool.items[slot]);
            taken[slot] = true;
        }
    }
}

TEST(a_full_list_gives_none_and_says_which_it_is) {
    TW_LIST(Item, 1) sparks = {0};
    assert_non_null(tw_list_add(&sparks));
    assert_warns_once(assert_null(tw_list_add(&sparks)), "sparks is full, at 1");
}

TEST(a_handle_dies_with_its_item_though_the_slot_is_taken_again) {
    TW_POOL(Item, 2) pool = {0};
    Item *item = tw_pool_take(NULL, &pool);
    tw_handle handle = tw_pool_handle(&pool, item);
    assert_ptr_equal(tw_pool_get(&pool, handle), item);
    assert_null(tw_pool_get(&pool, (tw_handle){0}));
    tw_pool_clear(&pool);
    assert_misuse(tw_pool_release(&pool, item), "tw_pool_release");
    assert_ptr_equal(tw_pool_take(NULL, &pool), item);
    assert_null(tw_pool_get(&pool, handle));
    assert_false(tw_slots_alive(&pool.slots, (tw_handle){UINT32_MAX, 1}));
}

TEST(items_can_be_dropped_while_they_are_visited) {
    TW_POOL(Item, 9) pool = {0};
    TW_LIST(Item, 9) list = {0};
    for (int i = 1; i <= 9; i++) {
        *(Item *)tw_pool_take(NULL, &pool) = (Item){i};
        *(Item *)tw_list_add(&list) = (Item){i};
    }
    assert_null(tw_list_add(&list));
    TW_POOL_EACH (Item, item, &pool) {
        if (item->value % 2 == 1) {
            tw_pool_release(&pool, item);
        }
    }
    TW_LIST_EACH (Item, item, &list) {
        if (item->value % 2 == 1) {
            tw_list_remove(&list, item);
        }
    }
    int product = 1;
    TW_POOL_EACH (const Item, item, &pool) {
        product *= item->value;
    }
    TW_LIST_EACH (const Item, item, &list) {
        product *= item->value;
    }
    assert_int_equal(product, 384 * 384);
    assert_int_equal(tw_list_count(&list), 4);
}

TEST(an_arena_gives_aligned_zeroes_until_it_is_full) {
    uint8_t block[40];
    memset(block, 7, sizeof block);
    tw_arena arena = {block, sizeof block};
    assert_ptr_equal(tw_arena_take(&arena, 3), block);
    assert_null(tw_arena_take(&arena, SIZE_MAX));
    assert_ptr_equal(tw_arena_take(&arena, 24), block + 16);
    assert_null(tw_arena_take(&arena, 1));
    assert_true(block[2] == 0 && block[3] == 7 && block[39] == 0);
}

TEST(a_rectangle_outside_its_bitmap_is_named) {
    tw_bitmap bitmap;
    tw_error error;
    assert_true(tw_bitmap_create(&bitmap, 4, 3, &error));
    assert_true(tw_bitmap_check(&bitmap, (tw_area){0, 0, 4, 3}, &error));
    assert_false(tw_bitmap_check(&bitmap, (tw_area){1, 1, INT32_MAX, 1}, &error));
    assert_false(tw_bitmap_check(&bitmap, (tw_area){2, 0, 3, 1}, &error));
    assert_string_equal(error.message, "the 3x1 rectangle at (2, 0) is outside its 4x3 bitmap");
#ifdef TW_DEBUG
    assert_misuse(tw_bitmap_fill(&bitmap, (tw_area){2, 0, 3, 1}, TW_RED), "tw_bitmap_fill: the 3x1");
#endif
    tw_bitmap_destroy(&bitmap);
    assert_false(tw_bitmap_create(&bitmap, 16385, 1, &error));
}

TEST(a_bitmap_can_be_copied_onto_itself) {
    tw_color pixels[3] = {{1}, {2}, {3}};
    tw_bitmap column = {pixels, 1, 3};
    tw_bitmap_blit(&column, &TW_BLIT(&column, 0, 1));
    assert_true(pixels[0].r == 1 && pixels[1].r == 1 && pixels[2].r == 2);
}

TEST(black_faded_out_stays_black) {
    assert_int_equal(tw_color_fade(TW_BLACK, 0.5f).a, 128);
    assert_int_equal(tw_color_fade(TW_BLACK, 0).r, 0);
}

static void check_normalized(const char *bytes, size_t size) {
    tw_buffer text = {0};
    assert_true(tw_text_decode("a.txt", (const uint8_t *)bytes, size, &text, NULL));
    assert_string_equal((const char *)text.bytes, "a\n\xC3\xA9\n");
    tw_buffer_free(&text);
}

TEST(text_reads_the_same_however_it_was_saved) {
    check_normalized("\xEF\xBB\xBF\x61\r\n\xC3\xA9\r\n", 10);
    check_normalized("a\r\xC3\xA9\r", 5);
    check_normalized("\xFF\xFE\x61\0\r\0\n\0\xE9\0\n\0", 12);
    check_normalized("\xFE\xFF\0a\0\n\0\xE9\0\n", 10);
}

static void check_refused(const char *bytes, size_t size, const char *message) {
    tw_buffer text = {0};
    tw_error error;
    tw_buffer_print(&text, "before");
    assert_false(tw_text_decode("a.txt", (const uint8_t *)bytes, size, &text, &error));
    assert_contains(error.message, message);
    assert_string_equal(tw_buffer_text(&text), "before");
    tw_buffer_free(&text);
}

TEST(text_in_an_encoding_that_it_does_not_declare_is_refused_with_its_line) {
    check_refused("a\r\nb\r\xE9\n", 7, "a.txt:3: the text is not UTF-8");
    check_refused("a\0\n\0", 4, "a.txt:1: the text has a zero byte");
    check_refused("\xFF\xFE\0\0a\0\0\0", 8, "a.txt:1: the text has a zero byte");
    check_refused("\xFF\xFE\n\0\0\xD8\n\0", 8, "a.txt:2: the UTF-16 text is damaged");
    check_refused("\xFF\xFE\n\0z", 5, "a.txt:2: the UTF-16 text is damaged");
}

TEST(keeping_bytes_passes_what_is_not_utf8_but_still_refuses_zeroes_and_damaged_utf16) {
    static const uint8_t mixed[] = "\xEF\xBB\xBF\xC3\xA9\r\xE6\n\r\n\xE2\x82";
    tw_buffer text = {0};
    assert_true(tw_text_decode_keeping_bytes("a.obj", mixed, sizeof mixed - 1, &text, NULL));
    assert_false(tw_text_decode_keeping_bytes("a.obj", (const uint8_t *)"\xE6\0", 2, &text, NULL));
    assert_false(
        tw_text_decode_keeping_bytes("a.obj", (const uint8_t *)"\xFF\xFE\0\xD8\n\0", 6, &text, NULL));
    assert_string_equal(tw_buffer_text(&text), "\xC3\xA9\n\xE6\n\n\xE2\x82");
    tw_buffer_free(&text);
}

TEST(malformed_utf8_is_replaced_a_byte_at_a_time) {
    const char *text = "\xC0\xAF\xF0\x9F\x9A\x80\xE2\x82";
    static const uint32_t expected[] = {0xFFFD, 0xFFFD, 0x1F680, 0xFFFD, 0xFFFD, 0, 0};
    for (int i = 0; i < TW_COUNT(expected); i++) {
        assert_int_equal(tw_utf8_next(&text), expected[i]);
    }
}

TEST(numbers_are_read_whole_or_not_at_all) {
    double number;
    assert_true(tw_text_to_number("-0,25", &number) && number == -0.25);
    assert_true(tw_text_to_number("+1.5e2", &number) && number == 150);
    static const char *const bad[] = {"", "-", ".", "1.2.3", "1x", "nan", "1e", "1e999", "1 2"};
    for (int i = 0; i < TW_COUNT(bad); i++) {
        assert_false(tw_text_to_number(bad[i], &number));
    }
    uint64_t count;
    assert_true(tw_text_to_count("18446744073709551615", &count) && count == UINT64_MAX);
    assert_false(tw_text_to_count("18446744073709551616", &count));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_pool_gives_none_and_reuses_its_lowest_slot),
        cmocka_unit_test(the_lowest_free_slot_is_taken_whatever_came_before),
        cmocka_unit_test(a_full_list_gives_none_and_says_which_it_is),
        cmocka_unit_test(a_handle_dies_with_its_item_though_the_slot_is_taken_again),
        cmocka_unit_test(items_can_be_dropped_while_they_are_visited),
        cmocka_unit_test(an_arena_gives_aligned_zeroes_until_it_is_full),
        cmocka_unit_test(a_rectangle_outside_its_bitmap_is_named),
        cmocka_unit_test(a_bitmap_can_be_copied_onto_itself),
        cmocka_unit_test(black_faded_out_stays_black),
        cmocka_unit_test(text_reads_the_same_however_it_was_saved),
        cmocka_unit_test(text_in_an_encoding_that_it_does_not_declare_is_refused_with_its_line),
        cmocka_unit_test(keeping_bytes_passes_what_is_not_utf8_but_still_refuses_zeroes_and_damaged_utf16),
        cmocka_unit_test(malformed_utf8_is_replaced_a_byte_at_a_time),
        cmocka_unit_test(numbers_are_read_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
