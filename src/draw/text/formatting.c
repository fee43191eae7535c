/* printf, with marks round each string and character that it puts in. Numbers need none: they can't hold
 * markup, and may then be a tag's value. */
#include <stdio.h>
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "draw/text/private.h"

static const char marks[] = {TW_ARGUMENT_START, TW_ARGUMENT_END, '\0'};

/* Copies the format with `start` and `end` round those conversions, and returns how many marks that is. */
static int mark_format(tw_buffer *marked, const char *format, char start, char end) {
    int count = 0;
    tw_buffer_clear(marked);
    for (bool after_character = false; *format != '\0';) {
        size_t length = strcspn(format, "%");
        char kind = '\0';
        if (length == 0) {
            length = 1 + strspn(format + 1, "0123456789$*.-+ #'hlLjzt");
            kind = format[length];
            length += kind != '\0';
        }
        const bool is_text = kind == 's' || kind == 'c';
        /* Characters in a row may be the bytes of one. */
        if (kind == 'c' && after_character && marked->size > 0) {
            marked->size--;
        } else if (is_text) {
            tw_buffer_append(marked, &start, 1);
            count += 2;
        }
        tw_buffer_append(marked, format, length);
        tw_buffer_append(marked, &end, is_text ? 1 : 0);
        after_character = kind == 'c';
        format += length;
    }
    return count;
}

static bool print(tw_buffer *text, const tw_buffer *format, va_list arguments) {
    for (int length = 0; !format->failed && length >= 0;) {
        tw_buffer_clear(text);
        if (!tw_buffer_reserve(text, (size_t)length + 1)) {
            return false;
        }
        va_list copy;
        va_copy(copy, arguments);
        length = vsnprintf((char *)text->bytes, text->capacity, tw_buffer_text(format), copy);
        va_end(copy);
        if (length >= 0 && (size_t)length < text->capacity) {
            text->size = (size_t)length;
            return true;
        }
    }
    return false;
}

static int count_marks(const char *text) {
    int count = 0;
    for (; (text = strpbrk(text, marks)) != NULL; text++) {
        count++;
    }
    return count;
}

/* An argument may hold the marks' own bytes. Those are the ones that stay when the marks are changed. */
static bool remove_false_marks(tw_typesetter *t, const char *format, va_list arguments) {
    mark_format(&t->marked_format, format, ' ', ' ');
    if (!print(&t->second_format, &t->marked_format, arguments)) {
        return false;
    }
    uint8_t *text = t->formatted.bytes;
    size_t size = 0;
    for (size_t i = 0; i < t->formatted.size && i < t->second_format.size; i++) {
        const bool is_mark = text[i] == TW_ARGUMENT_START || text[i] == TW_ARGUMENT_END;
        if (!is_mark || t->second_format.bytes[i] != text[i]) {
            text[size++] = text[i];
        }
    }
    text[size] = '\0';
    return true;
}

/* With no asterisk or tag outside the arguments, an accent can only have been meant for those. */
static void warn_of_unused_accent(const tw_text_job *job, const char *format) {
    if (tw_is_auto_color(job->style->accent) || job->style->markup) {
        return;
    }
    int asterisks = 0;
    bool in_argument = job->is_plain;
    for (const char *at = job->text; *at != '\0'; at++) {
        if (*at == '*' && !in_argument) {
            return;
        }
        asterisks += *at == '*' && asterisks < 2;
        in_argument = job->is_plain || *at == TW_ARGUMENT_START || (in_argument && *at != TW_ARGUMENT_END);
    }
    if (asterisks == 2) {
        TW_WARN_ONCE("the asterisks in an argument of the format \"%s\" show as they are; to have them give "
                     "the accent, pass the text to tw_draw_string or tw_measure_string",
                     format);
    }
}

void tw_format_text(tw_text_job *job, const char *format, va_list arguments) {
    tw_typesetter *t = job->typesetter;
    if (strchr(format, '%') == NULL) {
        job->text = format;
        return;
    }
    if (strcmp(format, "%s") == 0) {
        const char *text = va_arg(arguments, const char *);
        job->text = text != NULL ? text : "";
        job->is_plain = true;
    } else {
        t->marked_format.failed = false;
        const int count = mark_format(&t->marked_format, format, TW_ARGUMENT_START, TW_ARGUMENT_END);
        const bool is_whole =
            print(&t->formatted, &t->marked_format, arguments) &&
            (count_marks(tw_buffer_text(&t->formatted)) == count || remove_false_marks(t, format, arguments));
        job->text = is_whole ? tw_buffer_text(&t->formatted) : "";
        if (!is_whole) {
            TW_WARN_ONCE("the text \"%s\" could not be formatted, and is left out", format);
        }
    }
    warn_of_unused_accent(job, format);
}
