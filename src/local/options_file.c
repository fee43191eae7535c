#include "local/options_file.h"

#include <string.h>

#include "base/text.h"

static bool is_newer(const tw_xml_element *root) {
    const char *text = tw_xml_attribute(root, "version");
    double version;
    return text != NULL && tw_text_to_number(text, &version) && version > TW_OPTIONS_VERSION;
}

bool tw_options_are_broken(const uint8_t *bytes, size_t size) {
    tw_xml xml;
    const bool broken = tw_xml_parse(&xml, "", bytes, size, NULL) ? !tw_text_same(xml.root->name, "options")
                                                                  : xml.is_malformed;
    tw_xml_free(&xml);
    return broken;
}

/* A power cut can leave a file of nothing but zeros. */
static bool is_blank(const uint8_t *bytes, size_t size) {
    size_t zeros = 0;
    while (zeros < size && bytes[zeros] == 0) {
        zeros++;
    }
    tw_buffer text = {0};
    const bool blank = zeros == size || (tw_text_decode("", bytes, size, &text, NULL) &&
                                         tw_text_trim((char *)text.bytes)[0] == '\0');
    tw_buffer_free(&text);
    return blank;
}

/* Parses the bytes of `source` into `options`, which takes them over. On failure they are freed. */
static bool adopt(tw_xml *options, const char *path, tw_buffer source, tw_error *error) {
    tw_xml fresh = {0};
    const bool parsed = source.failed ? tw_fail(error, "%s: not enough memory for the options", path)
                                      : tw_xml_parse(&fresh, path, source.bytes, source.size, error);
    if (!parsed) {
        tw_buffer_free(&source);
        return false;
    }
    tw_xml_free(options);
    *options = fresh;
    options->source = source;
    return true;
}

bool tw_options_parse(tw_xml *options, const char *path, const uint8_t *bytes, size_t size, tw_error *error) {
    static const uint8_t empty[] = TW_XML_DECLARATION "\n<options version=\"1\">\n</options>\n";
    const bool blank = is_blank(bytes, size);
    tw_buffer source = {0};
    tw_buffer_append(&source, blank ? empty : bytes, blank ? sizeof empty - 1 : size);
    *options = (tw_xml){0};
    if (!adopt(options, path, source, error)) {
        return false;
    }
    const tw_xml_element *root = options->root;
    if (!tw_text_same(root->name, "options")) {
        tw_fail(error, "%s:%d: expected <options>, not <%s>", path, root->line, root->name);
    } else if (is_newer(root)) {
        tw_fail(error, "%s:%d: these options are from a newer version of the game", path, root->line);
    } else {
        return true;
    }
    tw_xml_free(options);
    return false;
}

/* NULL if it is not the name of a binding. */
static const char *action_in(const char *name, int *player) {
    bool numbered = strncmp(name, "bind#", strlen("bind#")) == 0;
    *player = numbered ? name[strlen("bind#")] - '0' : 0;
    const char *blank = strchr(name, ' ');
    return blank != NULL ? blank + 1 : NULL;
}

/* Minus one, which is nobody, for anything but a digit. */
static int player_of(const tw_xml_element *element) {
    const char *text = tw_xml_attribute(element, "player");
    double number = 0;
    bool read = text == NULL || tw_text_to_number(text, &number);
    return read && number >= 0 && number <= 9 && number == (int)number ? (int)number : -1;
}

bool tw_options_next(const tw_xml *options, tw_option_entry *entry) {
    const tw_xml_element *root = options->root;
    for (int at = entry->attributes_read; entry->element == NULL && root->attributes[at] != NULL; at += 2) {
        if (!tw_text_same(root->attributes[at], "version")) {
            *entry = (tw_option_entry){root->attributes[at], false, root->attributes[at + 1],
                                       root->line,           NULL,  at + 2};
            return true;
        }
    }
    const tw_xml_element *element = entry->element != NULL ? entry->element->next : root->first_child;
    if (element == NULL) {
        return false;
    }
    const char *action = tw_text_same(element->name, "bind") ? tw_xml_attribute(element, "action") : NULL;
    const char *value = element->text[0] == '\0' ? tw_xml_attribute(element, "value") : NULL;
    *entry = (tw_option_entry){action != NULL ? action : element->name,
                               action != NULL,
                               value != NULL ? value : element->text,
                               element->line,
                               element,
                               .player = action != NULL ? player_of(element) : 0};
    return true;
}

bool tw_options_match(const tw_option_entry *entry, const char *name) {
    int player;
    const char *action = action_in(name, &player);
    return entry->binding == (action != NULL) && entry->player == player &&
           tw_text_same_name(entry->name, action != NULL ? action : name);
}

static const tw_xml_element *find_element(const tw_xml *options, const char *name) {
    const tw_xml_element *found = NULL;
    for (tw_option_entry entry = {0}; tw_options_next(options, &entry);) {
        found = tw_options_match(&entry, name) ? entry.element : found;
    }
    return found;
}

static void write_element(tw_buffer *out, const char *name, const char *text) {
    int player;
    const char *action = action_in(name, &player);
    if (action != NULL) {
        tw_buffer_print(out, "<bind action=\"");
        tw_xml_escape(out, action);
        if (player != 0) {
            tw_buffer_print(out, "\" player=\"%d", player);
        }
        tw_buffer_print(out, "\">");
    } else {
        tw_buffer_print(out, "<%s>", name);
    }
    tw_xml_escape(out, text);
    tw_buffer_print(out, "</%s>", action != NULL ? "bind" : name);
}

/* Copies the text up to the element's content, opening it if it is `<a/>`. */
static void copy_start(tw_buffer *out, const char *source, const tw_xml_element *element, size_t to) {
    bool self_closing = element->end == element->content_start;
    tw_buffer_append(out, source, self_closing ? element->end - 2 : to);
    tw_buffer_print(out, "%s", self_closing ? ">" : "");
}

/* What is spliced in is UTF-8, so the rest must be. */
static bool convert_to_utf8(tw_xml *options, const char *name, tw_error *error) {
    if (tw_text_starts(tw_buffer_text(&options->source), TW_XML_DECLARATION)) {
        return true;
    }
    tw_buffer converted = {0};
    converted.failed = !tw_xml_to_utf8(options->source.bytes, options->source.size, &converted);
    return adopt(options, name, converted, error);
}

bool tw_options_put(tw_xml *options, const char *name, const char *text, tw_error *error) {
    if (!convert_to_utf8(options, name, error)) {
        return false;
    }
    const char *source = tw_buffer_text(&options->source);
    const tw_xml_element *old = find_element(options, name);
    const tw_xml_element *edited = old != NULL ? old : options->root;
    tw_buffer out = {0};
    copy_start(&out, source, edited, old != NULL ? old->content_start : edited->content_end);
    if (old != NULL) {
        tw_xml_escape(&out, text);
    } else {
        const char *line_end = tw_xml_line_end(source);
        tw_buffer_print(&out, "%s    ", !out.failed && out.bytes[out.size - 1] == '\n' ? "" : line_end);
        write_element(&out, name, text);
        tw_buffer_print(&out, "%s", line_end);
    }
    tw_buffer_print(&out, "</%s>%s", edited->name, source + edited->end);
    return adopt(options, name, out, error);
}
