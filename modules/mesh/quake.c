#include "mesh/quake.h"

#include <inttypes.h>

#include "base/text.h"
#include "formats/format.h"

static bool is_blank(char letter) {
    return letter != '\0' && (unsigned char)letter <= ' ';
}

static const char *skip_blanks(const char *text) {
    for (;;) {
        if (is_blank(text[0])) {
            text++;
        } else if (text[0] == '/' && text[1] == '/') {
            text += strcspn(text, "\n");
        } else if (text[0] == '/' && text[1] == '*') {
            const char *end = strstr(text + 2, "*/");
            text = end != NULL ? end + 2 : text + strlen(text);
        } else {
            return text;
        }
    }
}

bool tw_quake_word(const char **text, tw_quake_token *word) {
    const char *start = skip_blanks(*text);
    const bool is_quoted = *start == '"';
    size_t length = 1;
    if (is_quoted) {
        length = strcspn(++start, "\"");
    } else if (*start != '{' && *start != '}') {
        length = strcspn(start, " \t\r\n{}");
    }
    *text = start + length + (is_quoted && start[length] == '"');
    length = length < sizeof word->text ? length : sizeof word->text - 1;
    memcpy(word->text, start, length);
    word->text[length] = '\0';
    return is_quoted || length > 0;
}

int tw_quake_numbers(const char *text, float *numbers, int most) {
    int count = 0;
    tw_quake_token word;
    double number = 0;
    while (count < most && tw_quake_word(&text, &word) && tw_text_to_number(word.text, &number) &&
           number > -1e9 && number < 1e9) {
        numbers[count++] = (float)number;
    }
    return count;
}

tw_vec2 tw_quake_read_uv(tw_reader *reader) {
    const float u = tw_read_float(reader);
    return tw_v2(u, tw_read_float(reader));
}

tw_vec3 tw_quake_read_vector(tw_reader *reader) {
    const tw_vec2 ground = tw_quake_read_uv(reader);
    return tw_from_quake(ground.x, ground.y, tw_read_float(reader));
}

tw_quake_token tw_quake_read_name(tw_reader *reader) {
    tw_quake_token name = {0};
    const uint8_t *bytes = tw_read_bytes(reader, TW_QUAKE_NAME);
    if (bytes != NULL) {
        memcpy(name.text, bytes, TW_QUAKE_NAME);
    }
    return name;
}

bool tw_quake_rows(tw_reader file, uint32_t offset, uint64_t count, size_t row_size, const char *nouns,
                   tw_reader *rows, tw_error *error) {
    tw_read_bytes(&file, count > 0 ? offset : 0);
    *rows = tw_read_part(&file, count <= file.size ? count * row_size : count);
    return !rows->overrun || tw_fail(error, "the file is truncated or damaged: its %s lie outside it", nouns);
}

bool tw_quake_add_triangles(tw_import *import, tw_reader rows, uint32_t count, uint32_t vertex_count,
                            uint32_t base) {
    count -= count % 3;
    uint32_t *indices = TW_MODEL_ADD(import->model->indices, count, import->error);
    for (uint32_t i = 0; indices != NULL && i < count; i++) {
        const uint32_t index = tw_read_u32(&rows);
        if (index >= vertex_count) {
            return tw_fail(import->error, "a triangle names vertex %" PRIu32 ", of only %" PRIu32, index,
                           vertex_count);
        }
        /* Quake's run clockwise. */
        indices[i - i % 3 + 2 - i % 3] = base + index;
    }
    return indices != NULL;
}
