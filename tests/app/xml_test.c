#include "support/support.h"

#include <string.h>

#include "formats/xml.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_document_becomes_a_tree_with_lines),
        cmocka_unit_test(bad_xml_is_refused_with_its_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
