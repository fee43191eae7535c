#include <float.h>
#include <math.h>

#include "formats/tmx_reader.h"

static void read_value(tw_tmx *tmx, tw_node node, tw_property *property) {
    double number = 0;
    switch (property->kind) {
    case TW_PROPERTY_INT:
    case TW_PROPERTY_OBJECT:
        number = tw_tmx_int(tmx, node, "value", 0, INT32_MIN, INT32_MAX);
        break;
    case TW_PROPERTY_FLOAT:
        number = tw_tmx_number(tmx, node, "value", 0, FLT_MAX);
        break;
    case TW_PROPERTY_BOOL:
        number = tw_tmx_bool(tmx, node, "value", false);
        break;
    case TW_PROPERTY_COLOR:
        property->color = tw_tmx_color(tmx, node, "value", property->color);
        break;
    case TW_PROPERTY_FILE:
        /* Tiled lets it be an address too. */
        if (strstr(property->text, "://") == NULL) {
            property->text = tw_tmx_path(tmx, node, "value");
        }
        break;
    default:
        break;
    }
    property->number = (float)number;
    property->integer = (int32_t)fmax(INT32_MIN, fmin(number, INT32_MAX));
}

/* NOLINTNEXTLINE(misc-no-recursion): XML nests no deeper than TW_XML_MAX_DEPTH. */
static tw_properties read_rows(tw_tmx *tmx, tw_node parent, const char *element) {
    const int count = parent != NULL ? tw_tmx_count(parent, element) : 0;
    if (count > TW_TMX_MAX_PROPERTIES && tw_tmx_is(parent, "properties")) {
        tw_tmx_fail(tmx, parent, "%d properties are more than the limit of %d", count, TW_TMX_MAX_PROPERTIES);
    }
    tw_property *rows = count > 0 ? tw_tmx_take(tmx, parent, (size_t)count, sizeof *rows) : NULL;
    if (rows == NULL) {
        return (tw_properties){0};
    }
    tw_property *row = rows;
    TW_EACH_CHILD (node, parent, element) {
        row->name = tw_tmx_text(tmx, node, "name", "");
        row->class_name = tw_tmx_text(tmx, node, "propertytype", "");
        row->kind = (tw_property_kind)tw_tmx_choice(
            tmx, node, "type", "string, int, float, bool, color, file, object, class, list");
        /* Text of several lines is the element's own. */
        const bool is_inside = row->kind == TW_PROPERTY_TEXT && tw_xml_attribute(node, "value") == NULL;
        row->text = is_inside ? tw_tmx_keep(tmx, node, node->text) : tw_tmx_text(tmx, node, "value", "");
        read_value(tmx, node, row);
        row->members = row->kind == TW_PROPERTY_LIST
                           ? read_rows(tmx, node, "item")
                           : read_rows(tmx, tw_tmx_find(node->first_child, "properties"), "property");
        row++;
    }
    return (tw_properties){rows, count};
}

tw_properties tw_tmx_properties(tw_tmx *tmx, tw_node owner) {
    return read_rows(tmx, tw_tmx_find(owner->first_child, "properties"), "property");
}

tw_properties tw_tmx_inherit(tw_tmx *tmx, tw_node at, tw_properties own, tw_properties inherited) {
    if (own.count == 0 || inherited.count == 0) {
        return own.count > 0 ? own : inherited;
    }
    tw_property *rows = tw_tmx_take(tmx, at, (size_t)own.count + (size_t)inherited.count, sizeof *rows);
    if (rows == NULL) {
        return own;
    }
    memcpy(rows, own.items, (size_t)own.count * sizeof *rows);
    int count = own.count;
    for (int i = 0; i < inherited.count; i++) {
        if (tw_find_property(own, inherited.items[i].name) == NULL) {
            rows[count++] = inherited.items[i];
        }
    }
    return (tw_properties){rows, count};
}
