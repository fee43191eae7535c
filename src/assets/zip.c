/* Zip archives, through minizip. */
#include <string.h>

#include <unzip.h>

#include "assets/archive.h"
#include "base/text.h"
#include "formats/format.h"
#include "platform/os.h"

#define MAX_ARCHIVE_SIZE INT32_MAX
#define MAX_STORED_NAME 1024
/* Deflate can't pack more tightly than this, so a greater size is a lie. */
#define MAX_RATIO 1032
#define FLAG_ENCRYPTED 1U
#define UNICODE_PATH_FIELD 0x7075

/* minizip's own file calls take no UTF-8 on Windows, so it is handed a file that is open already. */
static voidpf ZCALLBACK give_file(voidpf file, const void *name, int mode) {
    (void)name;
    (void)mode;
    return file;
}

static uLong ZCALLBACK read_file(voidpf opaque, voidpf file, void *bytes, uLong size) {
    (void)opaque;
    return (uLong)fread(bytes, 1, size, file);
}

static ZPOS64_T ZCALLBACK tell_file(voidpf opaque, voidpf file) {
    (void)opaque;
    return (ZPOS64_T)ftell(file);
}

static long ZCALLBACK seek_file(voidpf opaque, voidpf file, ZPOS64_T offset, int origin) {
    (void)opaque;
    int whence = origin == ZLIB_FILEFUNC_SEEK_SET   ? SEEK_SET
                 : origin == ZLIB_FILEFUNC_SEEK_CUR ? SEEK_CUR
                                                    : SEEK_END;
    /* A step back comes as a huge unsigned number. */
    int64_t distance = (int64_t)offset;
    return distance >= -MAX_ARCHIVE_SIZE && distance <= MAX_ARCHIVE_SIZE ? fseek(file, (long)distance, whence)
                                                                         : -1;
}

static int ZCALLBACK keep_file_open(voidpf opaque, voidpf file) {
    (void)opaque;
    (void)file;
    return 0;
}

static int ZCALLBACK file_failed(voidpf opaque, voidpf file) {
    (void)opaque;
    return ferror(file);
}

typedef struct archive {
    const char *path;
    uint64_t size;
    FILE *file;
    unzFile zip;
} archive;

static bool open_archive(archive *a, const char *path, tw_error *error) {
    tw_os_file_info info = {0};
    if (tw_os_stat(path, &info) && info.size > MAX_ARCHIVE_SIZE) {
        tw_fail(error, "%s: the archive is larger than the limit of 2 GiB; split it", path);
        return false;
    }
    *a = (archive){path, info.size, tw_os_open(path, "rb", error)};
    if (a->file == NULL) {
        return false;
    }
    zlib_filefunc64_def file_calls = {.zopen64_file = give_file,
                                      .zread_file = read_file,
                                      .ztell64_file = tell_file,
                                      .zseek64_file = seek_file,
                                      .zclose_file = keep_file_open,
                                      .zerror_file = file_failed,
                                      .opaque = a->file};
    a->zip = unzOpen2_64(path, &file_calls);
    if (a->zip == NULL) {
        fclose(a->file);
        tw_fail(error, "%s: it is not a zip archive, or it is truncated", path);
    }
    return a->zip != NULL;
}

static void close_archive(archive *a) {
    unzClose(a->zip);
    fclose(a->file);
}

static bool is_utf8(const char *text) {
    for (uint32_t c = 1; c != 0;) {
        c = tw_utf8_next(&text);
        if (c == TW_REPLACEMENT_CHARACTER) {
            return false;
        }
    }
    return true;
}

/* The format's default is code page 437. This is its upper half. */
static void from_cp437(const char *stored, char *name) {
    static const uint16_t upper[128] = {
        0x00C7, 0x00FC, 0x00E9, 0x00E2, 0x00E4, 0x00E0, 0x00E5, 0x00E7, 0x00EA, 0x00EB, 0x00E8, 0x00EF,
        0x00EE, 0x00EC, 0x00C4, 0x00C5, 0x00C9, 0x00E6, 0x00C6, 0x00F4, 0x00F6, 0x00F2, 0x00FB, 0x00F9,
        0x00FF, 0x00D6, 0x00DC, 0x00A2, 0x00A3, 0x00A5, 0x20A7, 0x0192, 0x00E1, 0x00ED, 0x00F3, 0x00FA,
        0x00F1, 0x00D1, 0x00AA, 0x00BA, 0x00BF, 0x2310, 0x00AC, 0x00BD, 0x00BC, 0x00A1, 0x00AB, 0x00BB,
        0x2591, 0x2592, 0x2593, 0x2502, 0x2524, 0x2561, 0x2562, 0x2556, 0x2555, 0x2563, 0x2551, 0x2557,
        0x255D, 0x255C, 0x255B, 0x2510, 0x2514, 0x2534, 0x252C, 0x251C, 0x2500, 0x253C, 0x255E, 0x255F,
        0x255A, 0x2554, 0x2569, 0x2566, 0x2560, 0x2550, 0x256C, 0x2567, 0x2568, 0x2564, 0x2565, 0x2559,
        0x2558, 0x2552, 0x2553, 0x256B, 0x256A, 0x2518, 0x250C, 0x2588, 0x2584, 0x258C, 0x2590, 0x2580,
        0x03B1, 0x00DF, 0x0393, 0x03C0, 0x03A3, 0x03C3, 0x00B5, 0x03C4, 0x03A6, 0x0398, 0x03A9, 0x03B4,
        0x221E, 0x03C6, 0x03B5, 0x2229, 0x2261, 0x00B1, 0x2265, 0x2264, 0x2320, 0x2321, 0x00F7, 0x2248,
        0x00B0, 0x2219, 0x00B7, 0x221A, 0x207F, 0x00B2, 0x25A0, 0x00A0};
    for (const uint8_t *byte = (const uint8_t *)stored; *byte != 0; byte++) {
        name += tw_utf8_encode(*byte < 128 ? *byte : upper[*byte - 128], name);
    }
    *name = '\0';
}

/* Some tools store the name in a local code page, and again as UTF-8 in an extra field. That has a version,
 * and the checksum of the name that it stands for. */
static bool from_extra_field(const uint8_t *extra, size_t size, const char *stored, char *name) {
    for (size_t at = 0; at + 4 <= size;) {
        const uint8_t *field = extra + at;
        size_t length = field[2] | (size_t)field[3] << 8;
        at += 4 + length;
        if ((field[0] | field[1] << 8) == UNICODE_PATH_FIELD && at <= size && length > 5 && field[4] == 1 &&
            (field[5] | (uLong)field[6] << 8 | (uLong)field[7] << 16 | (uLong)field[8] << 24) ==
                crc32(0, (const Bytef *)stored, (uInt)strlen(stored))) {
            memcpy(name, field + 9, length - 5);
            name[length - 5] = '\0';
            return true;
        }
    }
    return false;
}

static bool visit_current(archive *a, tw_archive_visit *visit, void *user, tw_error *error) {
    unz_file_info64 info;
    char stored[MAX_STORED_NAME + 1] = "";
    uint8_t extra[2 * MAX_STORED_NAME];
    char name[3 * MAX_STORED_NAME + 1];
    if (unzGetCurrentFileInfo64(a->zip, &info, stored, MAX_STORED_NAME, extra, sizeof extra, NULL, 0) !=
        UNZ_OK) {
        return tw_fail(error, "%s: the archive's directory is damaged", a->path);
    }
    /* Many tools write UTF-8 without setting the flag for it, so the bytes are the better guide. */
    tw_archive_entry entry = {name, info.uncompressed_size, unzGetOffset64(a->zip)};
    if (!from_extra_field(extra, info.size_file_extra < sizeof extra ? info.size_file_extra : sizeof extra,
                          stored, name)) {
        from_cp437(stored, name);
        entry.name = is_utf8(stored) ? stored : name;
    }
    return visit(user, &entry, error);
}

static bool list_zip(const char *path, tw_archive_visit *visit, void *user, tw_error *error) {
    archive a;
    if (!open_archive(&a, path, error)) {
        return false;
    }
    unz_global_info64 info = {0};
    unzGetGlobalInfo64(a.zip, &info);
    bool listed = true;
    for (uint64_t i = 0; listed && i < info.number_entry; i++) {
        listed = (i == 0 ? unzGoToFirstFile(a.zip) : unzGoToNextFile(a.zip)) == UNZ_OK
                     ? visit_current(&a, visit, user, error)
                     : tw_fail(error, "%s: the archive's directory is damaged", path);
    }
    close_archive(&a);
    return listed;
}

static bool check_entry(archive *a, const tw_archive_entry *entry, tw_error *error) {
    unz_file_info64 info;
    if (unzSetOffset64(a->zip, entry->position) != UNZ_OK ||
        unzGetCurrentFileInfo64(a->zip, &info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK ||
        info.uncompressed_size != entry->size) {
        return tw_fail(error, "%s has changed since the game started", a->path);
    }
    if ((info.flag & FLAG_ENCRYPTED) != 0) {
        return tw_fail(error, "it is encrypted in %s; zip it without a password", a->path);
    }
    if (info.compression_method != 0 && info.compression_method != Z_DEFLATED) {
        return tw_fail(error, "it is packed by method %d in %s; only Deflate and Store are supported",
                       (int)info.compression_method, a->path);
    }
    if (info.compressed_size > a->size || entry->size / MAX_RATIO > info.compressed_size) {
        return tw_fail(error, "it is damaged in %s: its size is impossible", a->path);
    }
    return true;
}

static bool unpack(archive *a, size_t size, tw_buffer *contents, tw_error *error) {
    if (!tw_buffer_reserve(contents, size)) {
        return tw_fail(error, "not enough memory to unpack it");
    }
    if (unzOpenCurrentFile(a->zip) != UNZ_OK) {
        return tw_fail(error, "it is damaged in %s: its header is wrong", a->path);
    }
    int unpacked = unzReadCurrentFile(a->zip, contents->bytes, (unsigned)size);
    /* Closing is what compares the checksum, once all is read. */
    int closed = unzCloseCurrentFile(a->zip);
    if (unpacked != (int)size || closed != UNZ_OK) {
        return tw_fail(error, "it is damaged in %s: %s", a->path,
                       closed == UNZ_CRCERROR ? "it fails its checksum" : "it can't be unpacked");
    }
    contents->size = size;
    contents->bytes[size] = 0;
    return true;
}

static bool read_zip(const char *path, const tw_archive_entry *entry, tw_buffer *contents, tw_error *error) {
    archive a;
    if (!open_archive(&a, path, error)) {
        return false;
    }
    bool whole = check_entry(&a, entry, error) && unpack(&a, (size_t)entry->size, contents, error);
    close_archive(&a);
    if (!whole) {
        tw_buffer_free(contents);
    }
    return whole;
}

static const tw_archive_format calls = {list_zip, read_zip};
const tw_format tw_format_zip = {"zip", &calls};
