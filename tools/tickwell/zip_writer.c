#include "zip_writer.h"

#include <string.h>
#include <time.h>

#define ZLIB_CONST
#include <zlib.h>

enum { STORED = 0, DEFLATED = 8, VERSION = 20, MADE_ON_UNIX = 3 << 8, NAME_IS_UTF8 = 1 << 11 };

/* The engine reads no larger archive, and the format's plain form counts no more files. */
#define MAX_SIZE ((size_t)INT32_MAX)
#define MAX_FILES 65534

void tw_put_number(tw_buffer *bytes, uint32_t number, int size) {
    for (int i = 0; i < size; i++) {
        tw_buffer_append(bytes, &(uint8_t){(uint8_t)(number >> (8 * i))}, 1);
    }
}

/* False if that would make it no smaller, as with PNG and Ogg. */
static bool pack(const tw_buffer *contents, tw_buffer *packed) {
    z_stream stream = {.next_in = contents->bytes, .avail_in = (uInt)contents->size};
    if (contents->size == 0 || !tw_buffer_reserve(packed, contents->size) ||
        deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
        return false;
    }
    stream.next_out = packed->bytes;
    stream.avail_out = (uInt)contents->size - 1;
    bool smaller = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    packed->size = stream.total_out;
    deflateEnd(&stream);
    return smaller;
}

static uint32_t dos_time(bool now) {
    const struct tm *date = now ? localtime(&(time_t){time(NULL)}) : NULL;
    const struct tm t =
        date != NULL && date->tm_year >= 80 ? *date : (struct tm){.tm_year = 80, .tm_mday = 1};
    return (uint32_t)(t.tm_year - 80) << 25 | (uint32_t)((t.tm_mon + 1) << 21 | t.tm_mday << 16 |
                                                         t.tm_hour << 11 | t.tm_min << 5 | t.tm_sec / 2);
}

static bool check_size(const tw_zip_writer *zip, const char *name, tw_error *error) {
    if (zip->bytes.size + zip->directory.size > MAX_SIZE || zip->count > MAX_FILES) {
        return tw_fail(error, "%s: with it the archive passes its limit of 2 GiB or %d files", name,
                       MAX_FILES);
    }
    return !(zip->bytes.failed || zip->directory.failed) ||
           tw_fail(error, "%s: there is not enough memory to pack it", name);
}

bool tw_zip_add(tw_zip_writer *zip, const char *name, const tw_buffer *contents, bool executable,
                tw_error *error) {
    const size_t name_size = strlen(name);
    const uint32_t mode = name[name_size - 1] == '/' ? 040755 : executable ? 0100755 : 0100644;
    tw_buffer packed = {0};
    const tw_buffer *stored = pack(contents, &packed) ? &packed : contents;

    /* What the file's own header and its entry in the directory both hold. */
    tw_buffer shared = {0};
    tw_put_number(&shared, VERSION, 2);
    tw_put_number(&shared, NAME_IS_UTF8, 2);
    tw_put_number(&shared, stored == contents ? STORED : DEFLATED, 2);
    tw_put_number(&shared, dos_time(zip->dated), 4);
    tw_put_number(&shared, (uint32_t)crc32(0, contents->bytes, (uInt)contents->size), 4);
    tw_put_number(&shared, (uint32_t)stored->size, 4);
    tw_put_number(&shared, (uint32_t)contents->size, 4);
    tw_put_number(&shared, (uint32_t)name_size, 4);

    tw_buffer_append(&zip->directory, "PK\1\2", 4);
    tw_put_number(&zip->directory, MADE_ON_UNIX | VERSION, 2);
    tw_buffer_append(&zip->directory, shared.bytes, shared.size);
    tw_buffer_append(&zip->directory, (const uint8_t[6]){0}, 6);
    tw_put_number(&zip->directory, mode << 16, 4);
    tw_put_number(&zip->directory, (uint32_t)zip->bytes.size, 4);
    tw_buffer_append(&zip->directory, name, name_size);
    zip->directory.failed |= shared.failed;
    zip->count++;

    tw_buffer_append(&zip->bytes, "PK\3\4", 4);
    tw_buffer_append(&zip->bytes, shared.bytes, shared.size);
    tw_buffer_append(&zip->bytes, name, name_size);
    tw_buffer_append(&zip->bytes, stored->bytes, stored->size);
    tw_buffer_free(&shared);
    tw_buffer_free(&packed);
    return check_size(zip, name, error);
}

bool tw_zip_finish(tw_zip_writer *zip, tw_error *error) {
    const size_t start = zip->bytes.size;
    tw_buffer_append(&zip->bytes, zip->directory.bytes, zip->directory.size);
    tw_buffer_append(&zip->bytes, "PK\5\6\0\0\0\0", 8);
    tw_put_number(&zip->bytes, zip->count, 2);
    tw_put_number(&zip->bytes, zip->count, 2);
    tw_put_number(&zip->bytes, (uint32_t)zip->directory.size, 4);
    tw_put_number(&zip->bytes, (uint32_t)start, 4);
    tw_put_number(&zip->bytes, 0, 2);
    tw_buffer_clear(&zip->directory);
    return check_size(zip, "the list of files", error);
}

void tw_zip_free(tw_zip_writer *zip) {
    tw_buffer_free(&zip->bytes);
    tw_buffer_free(&zip->directory);
}
