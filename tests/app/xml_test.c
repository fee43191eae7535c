#include "support/support.h"

#include <string.h>

#include "formats/xml.h"
#include "local/options_file.h"

static const char *refusal_of(const char *text) {
    static tw_error error;
    tw_xml xml;
    assert_false(tw_xml_parse(&xml, "a.xml", (const uint8_t *)text, strlen(text), &error));
    return error.message;
}

TEST(a_document_becomes_a_tree_with_lines) {
    static const char text[] =
        "\n<!DOCTYPE m SYSTEM 'm.dtd'>\n<m><a K='&lt;'>x&amp;<![CDATA[y]]></a>\n<b><c/></b><d/></m>";
    tw_xml xml;
    assert_true(tw_xml_parse(&xml, "a.xml", (const uint8_t *)text, strlen(text), NULL));
    const tw_xml_element *a = xml.root->first_child;
    assert_string_equal(a->text, "x&y");
    assert_string_equal(tw_xml_attribute(a, "k"), "<");
    assert_true(a->line == 3 && a->next->line == 4 && a->next->first_child->next == NULL);
    assert_string_equal(a->next->next->name, "d");
    tw_xml_free(&xml);
}

TEST(bad_xml_is_refused_with_its_line_and_cause) {
    assert_string_equal(refusal_of("<a>\n<b>\n</a>"),
                        "a.xml:3: expected </b>, to close the element on line 2");
    assert_contains(refusal_of("<a>\nR & D</a>"), "a.xml:2: bad XML");
    assert_contains(refusal_of("<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"), "may not declare entities");
    tw_buffer deep = {0};
    for (int i = 0; i <= TW_XML_MAX_DEPTH; i++) {
        tw_buffer_print(&deep, "<a>");
    }
    assert_contains(refusal_of((const char *)deep.bytes), "nested more than 64 deep");
    tw_buffer_free(&deep);
}

#define DECLARED(encoding) "<?xml version='1.0' encoding='" encoding "'?>"

static void expect_unreadable(const char *text, const char *message) {
    assert_contains(refusal_of(text), message);
    assert_false(tw_options_are_broken((const uint8_t *)text, strlen(text)));
}

TEST(an_encoding_that_expat_lacks_is_refused_by_name_and_its_file_must_stay) {
    expect_unreadable(DECLARED("ISO-8859-2") "<options>\xB3</options>",
                      "a.xml:1: the encoding ISO-8859-2 is not supported");
    expect_unreadable("\n" DECLARED("Shift_JIS") "<options/>",
                      "a.xml:2: the encoding Shift_JIS is not supported");
    expect_unreadable("<options>\n\xE9</options>", "a.xml:2: the text is not UTF-8");
    expect_unreadable("<options>&\n\n\xE9</options>", "a.xml:3: the text is not UTF-8");
    expect_unreadable(DECLARED("US-ASCII") "<options>\xC3\xA9</options>",
                      "declares the encoding US-ASCII, but");
    expect_unreadable(DECLARED("UTF-16") "<options/>", "declares the encoding UTF-16, but");
    expect_unreadable("\xEF\xBB\xBF" DECLARED("iso-8859-1") "<options>\xC3\xA9</options>",
                      "declares the encoding iso-8859-1, but");
}

TEST(only_bad_xml_and_another_root_make_options_broken) {
    static const char *const broken[] = {"<options>", DECLARED("ISO-8859-1") "<options>\xE9", "<other/>"};
    for (int i = 0; i < TW_COUNT(broken); i++) {
        assert_true(tw_options_are_broken((const uint8_t *)broken[i], strlen(broken[i])));
    }
    static const char newer[] = "<options version='2'/>";
    assert_false(tw_options_are_broken((const uint8_t *)newer, strlen(newer)));
}

#define BEFORE(e) \
    "\r\n<!DOCTYPE options SYSTEM 'o'>\r\n<!-- " e " -->\r\n<options><a>" e "&#x263A;<![CDATA[<]]></a>"

static void expect_rewritten_whole(const void *bytes, size_t size) {
    tw_xml options;
    assert_true(tw_options_parse(&options, "o.xml", bytes, size, NULL));
    assert_string_equal(options.root->first_child->text, "\xC3\xA9\xE2\x98\xBA<");
    assert_true(tw_options_put(&options, "b", "\xC5\x82", NULL) && tw_options_put(&options, "c", "1", NULL));
    assert_string_equal(
        tw_buffer_text(&options.source),
        TW_XML_DECLARATION BEFORE("\xC3\xA9") "<b>\xC5\x82</b>\r\n    <c>1</c>\r\n</options>\r\n");
    tw_xml_free(&options);
}

TEST(options_keep_their_text_and_line_ends_through_a_rewrite_from_any_encoding) {
    static const char utf8[] = "\xEF\xBB\xBF\r\n" DECLARED("utf-8") BEFORE("\xC3\xA9") "<b/></options>\r\n";
    static const char latin1[] = DECLARED("ISO-8859-1") BEFORE("\xE9") "<b/></options>\r\n";
    static const char wide[] = DECLARED("UTF-16") BEFORE("\xE9") "<b/></options>\r\n";
    expect_rewritten_whole(utf8, strlen(utf8));
    expect_rewritten_whole(latin1, strlen(latin1));
    for (size_t low = 0; low < 2; low++) {
        uint8_t utf16[2 * sizeof wide] = {low == 0 ? 0xFF : 0xFE, low == 0 ? 0xFE : 0xFF};
        for (size_t i = 0; wide[i] != '\0'; i++) {
            utf16[2 + 2 * i + low] = (uint8_t)wide[i];
        }
        expect_rewritten_whole(utf16, sizeof utf16);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_document_becomes_a_tree_with_lines),
        cmocka_unit_test(bad_xml_is_refused_with_its_line_and_cause),
        cmocka_unit_test(an_encoding_that_expat_lacks_is_refused_by_name_and_its_file_must_stay),
        cmocka_unit_test(only_bad_xml_and_another_root_make_options_broken),
        cmocka_unit_test(options_keep_their_text_and_line_ends_through_a_rewrite_from_any_encoding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
