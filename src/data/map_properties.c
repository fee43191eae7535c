/* The custom properties of a map and its parts. */
#include <string.h>

#include <tickwell/map.h>

const tw_property *tw_find_property(tw_properties properties, const char *name) {
    for (int i = 0; i < properties.count; i++) {
        if (strcmp(properties.items[i].name, name) == 0) {
            return &properties.items[i];
        }
    }
    return NULL;
}

static const tw_property *find_number(tw_properties properties, const char *name) {
    const tw_property *found = tw_find_property(properties, name);
    const tw_property_kind type = found != NULL ? found->kind : TW_PROPERTY_TEXT;
    const bool is_number = type == TW_PROPERTY_INT || type == TW_PROPERTY_FLOAT || type == TW_PROPERTY_BOOL ||
                           type == TW_PROPERTY_OBJECT;
    return is_number ? found : NULL;
}

bool tw_property_bool(tw_properties properties, const char *name, bool fallback) {
    const tw_property *found = find_number(properties, name);
    return found != NULL ? found->number != 0 : fallback;
}

int32_t tw_property_int(tw_properties properties, const char *name, int32_t fallback) {
    const tw_property *found = find_number(properties, name);
    return found != NULL ? found->integer : fallback;
}

float tw_property_float(tw_properties properties, const char *name, float fallback) {
    const tw_property *found = find_number(properties, name);
    return found != NULL ? found->number : fallback;
}

const char *tw_property_text(tw_properties properties, const char *name, const char *fallback) {
    const tw_property *found = tw_find_property(properties, name);
    return found != NULL ? found->text : fallback;
}

tw_color tw_property_color(tw_properties properties, const char *name, tw_color fallback) {
    const tw_property *found = tw_find_property(properties, name);
    return found != NULL && found->kind == TW_PROPERTY_COLOR && found->text[0] != '\0' ? found->color
                                                                                       : fallback;
}
