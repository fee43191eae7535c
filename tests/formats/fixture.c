#include "fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/format.h"
#include "formats/picture.h"
#include "platform/file.h"

tw_buffer read_fixture(const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", FIXTURE_DIR, name);
    tw_buffer contents = {0};
    tw_error error;
    if (!tw_file_read(path, 1 << 24, &contents, &error)) {
        fail_msg("%s", error.message);
    }
    return contents;
}

static char *next_field(char **text) {
    char *field = *text;
    *text += strcspn(field, "\t\n");
    *(*text)++ = '\0';
    return field;
}

void each_fixture(const char *kind, void (*visit)(const fixture *file)) {
    tw_buffer catalog = read_fixture("catalog.tsv");
    size_t held = tw_memory_used().bytes;
    int count = 0;
    for (char *text = (char *)catalog.bytes; text != NULL && *text != '\0';) {
        bool wanted = strcmp(next_field(&text), kind) == 0;
        fixture file = {.name = next_field(&text)};
        file.detail = next_field(&text);
        if (!wanted) {
            continue;
        }
        file.file = read_fixture(file.name);
        if (strcmp(kind, "bad") != 0) {
            char name[256];
            snprintf(name, sizeof name, "%s.expected", file.name);
            file.expected = read_fixture(name);
        }
        visit(&file);
        tw_buffer_free(&file.file);
        tw_buffer_free(&file.expected);
        assert_int_equal(tw_memory_used().bytes, held);
        count++;
    }
    tw_buffer_free(&catalog);
    assert_true(count > 0);
}

bool decode_any(const char *name, const uint8_t *bytes, size_t size, decoded *result) {
    *result = (decoded){0};
    uint8_t *copy = malloc(size > 0 ? size : 1);
    memcpy(copy, bytes, size);
    bool ok = false;
    if (tw_aseprite_matches(copy, size)) {
        ok = tw_aseprite_decode(name, copy, size, TW_ALL_FRAMES, &result->sprite, &result->error);
    } else if (tw_file_identify(copy, size).kind == TW_FILE_SOUND) {
        ok = tw_sound_decode(name, copy, size, &result->pcm, &result->error);
    } else {
        ok = tw_picture_decode(name, copy, size, &result->sprite.sheet, &result->error);
    }
    free(copy);
    if (!ok) {
        assert_memory_equal(result->error.message, name, strlen(name));
        assert_true(strlen(result->error.message) > strlen(name) + 10);
        assert_true(result->sprite.sheet.pixels == NULL && result->sprite.frames == NULL &&
                    result->pcm.samples == NULL);
    }
    return ok;
}

void decoded_free(decoded *result) {
    tw_aseprite_free(&result->sprite);
    tw_pcm_free(&result->pcm);
}

static bool has_samples(const tw_pcm *pcm, const int32_t shape[3], const float *expected, double tolerance) {
    bool same = (int32_t)pcm->frames == shape[0] && pcm->channels == shape[1] && pcm->rate == shape[2];
    for (int i = 0; same && i < shape[0] * shape[1]; i++) {
        same = fabsf(pcm->samples[i] - expected[i]) <= tolerance;
    }
    return same;
}

static bool has_pixels(const tw_aseprite *sprite, const int32_t shape[3], const uint8_t *expected,
                       double tolerance) {
    const tw_bitmap *sheet = &sprite->sheet;
    bool same = (sprite->frame_count > 0 ? sprite->frame_count : 1) == shape[2];
    for (int frame = 0; same && frame < shape[2]; frame++) {
        tw_area area =
            sprite->frame_count > 0 ? sprite->frames[frame] : (tw_area){0, 0, sheet->width, sheet->height};
        same = area.width == shape[0] && area.height == shape[1] && tw_bitmap_check(sheet, area, NULL);
        for (int y = 0; same && y < area.height; y++) {
            const uint8_t *row = (const uint8_t *)&sheet->pixels[(area.y + y) * sheet->width + area.x];
            for (int i = 0; same && i < area.width * 4; i++) {
                same = abs(row[i] - *expected++) <= tolerance;
            }
        }
    }
    return same;
}

bool is_as_expected(const fixture *file, const decoded *result) {
    const int32_t *shape = (const void *)file->expected.bytes;
    const void *values = shape + 3;
    double tolerance = strtod(file->detail, NULL);
    return result->pcm.samples != NULL ? has_samples(&result->pcm, shape, values, tolerance)
                                       : has_pixels(&result->sprite, shape, values, tolerance);
}
