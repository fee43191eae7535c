/* Zip archives, through minizip. */
#include <string.h>

/* First, or minizip-ng takes the header of zlib-ng, which has other names. */
#include <zlib.h>

#include <minizip/unzip.h>

#include <tickwell/debug.h>

#include "assets/archive.h"
#include "base/text.h"
#include "formats/deflate.h"
#include "formats/format.h"
#include "formats/reader.h"
#include "platform/file.h"
#include "platform/os.h"

#define MAX_ARCHIVE_SIZE INT32_MAX
#define MAX_STORED_NAME 1024
#define FLAG_ENCRYPTED 1U
#define CLOSING_RECORD_SIZE 22
#define CLOSING_SIGNATURE 0x504B0506U
#define MAX_COMMENT_SIZE 65535
#define ZIP64_FIELD 1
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

/* minizip reports a failing disk as it does a damaged archive. */
static void blame_disk(const archive *a, tw_error *error) {
    if (ferror(a->file)) {
        tw_fail(error, "%s: can't read it: the disk or the network drive failed", a->path);
    }
}

static bool fail_as_no_archive(const char *path, tw_error *error) {
    return tw_fail(error, "%s: it is not a zip archive, or it is truncated", path);
}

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
        fail_as_no_archive(path, error);
        blame_disk(a, error);
        fclose(a->file);
    }
    return a->zip != NULL;
}

static void close_archive(archive *a, bool succeeded, tw_error *error) {
    if (!succeeded) {
        blame_disk(a, error);
    }
    unzClose(a->zip);
    fclose(a->file);
}

typedef struct header {
    unz_file_info64 info;
    char stored[MAX_STORED_NAME + 1];
    uint8_t extra[2 * MAX_STORED_NAME];
} header;

/* Empty if there is none. */
static tw_reader extra_field(const header *h, uint16_t id) {
    tw_reader extra = {h->extra,
                       h->info.size_file_extra < sizeof h->extra ? h->info.size_file_extra : sizeof h->extra};
    while (extra.size > 0) {
        uint16_t found = tw_read_u16(&extra);
        tw_reader field = tw_read_part(&extra, tw_read_u16(&extra));
        if (found == id) {
            return field;
        }
    }
    return extra;
}

static bool read_header(archive *a, header *h) {
    *h = (header){0};
    if (unzGetCurrentFileInfo64(a->zip, &h->info, h->stored, MAX_STORED_NAME, h->extra, sizeof h->extra, NULL,
                                0) != UNZ_OK) {
        return false;
    }
    /* Some tools use Zip64 for small files too, and the minizip of Debian 12 overlooks it. */
    tw_reader sizes = extra_field(h, ZIP64_FIELD);
    if (h->info.uncompressed_size == UINT32_MAX && sizes.size >= sizeof(uint64_t)) {
        h->info.uncompressed_size = tw_read_number(&sizes, sizeof(uint64_t));
    }
    return true;
}

/* Some tools store the name in a local code page, and again as UTF-8 in an extra field. That has a version,
 * and the checksum of the name that it stands for. */
static bool from_extra_field(const header *h, char *name) {
    tw_reader field = extra_field(h, UNICODE_PATH_FIELD);
    if (tw_read_u8(&field) != 1 ||
        tw_read_u32(&field) != crc32(0, (const Bytef *)h->stored, (uInt)strlen(h->stored)) ||
        field.size == 0) {
        return false;
    }
    memcpy(name, field.bytes, field.size);
    name[field.size] = '\0';
    return true;
}

static bool visit_current(archive *a, tw_archive_visit *visit, void *user, tw_error *error) {
    header h;
    char name[sizeof h.extra + 1];
    if (!read_header(a, &h)) {
        return tw_fail(error, "%s: the archive's directory is damaged", a->path);
    }
    tw_archive_entry entry = {name, h.info.uncompressed_size, (uint64_t)unzGetOffset64(a->zip)};
    /* The flag for UTF-8 tells nothing: macOS and Info-ZIP write UTF-8 without it, and Windows a code page
     * that the archive does not name. */
    if (!from_extra_field(&h, name)) {
        entry.name = h.stored;
    }
    if (!tw_utf8_is_valid(entry.name)) {
        char shown[TW_SHOWN_TEXT];
        tw_warn(
            "%s: \"%s\" is left out, since its name is not UTF-8; rename the file, or pack it with a tool "
            "that stores Unicode names",
            a->path, tw_utf8_shown(entry.name, shown));
        return true;
    }
    return visit(user, &entry, error);
}

/* minizip refuses an archive with nothing in it, which is just its closing record. */
static bool is_empty_archive(const char *path) {
    tw_buffer file = {0};
    bool empty = tw_file_read(path, CLOSING_RECORD_SIZE, &file, NULL) && file.size == CLOSING_RECORD_SIZE &&
                 memcmp(file.bytes, "PK\5\6", 4) == 0;
    tw_buffer_free(&file);
    return empty;
}

/* Without one minizip-ng salvages what it can, so half a download would pass for the whole. */
static bool has_closing_record(const archive *a) {
    const uint64_t reach = CLOSING_RECORD_SIZE + MAX_COMMENT_SIZE;
    uint64_t at = a->size > reach ? a->size - reach : 0;
    if (fseek(a->file, (long)at, SEEK_SET) != 0) {
        return false;
    }
    uint32_t last_four = 0;
    for (; last_four != CLOSING_SIGNATURE && at + CLOSING_RECORD_SIZE - sizeof last_four < a->size; at++) {
        last_four = last_four << 8 | (uint8_t)getc(a->file);
    }
    return last_four == CLOSING_SIGNATURE;
}

static bool list_zip(const char *path, tw_archive_visit *visit, void *user, tw_error *error) {
    archive a;
    if (!open_archive(&a, path, error)) {
        return is_empty_archive(path);
    }
    unz_global_info64 info = {0};
    unzGetGlobalInfo64(a.zip, &info);
    bool listed = has_closing_record(&a) || fail_as_no_archive(path, error);
    for (uint64_t i = 0; listed && i < info.number_entry; i++) {
        listed = (i == 0 ? unzGoToFirstFile(a.zip) : unzGoToNextFile(a.zip)) == UNZ_OK
                     ? visit_current(&a, visit, user, error)
                     : tw_fail(error, "%s: the archive's directory is damaged", path);
    }
    close_archive(&a, listed, error);
    return listed;
}

static bool check_entry(archive *a, const tw_archive_entry *entry, header *h, tw_error *error) {
    const unz_file_info64 *info = &h->info;
    /* It fits, since an archive is under 2 GiB, and minizip-ng takes a signed number. */
    if (unzSetOffset64(a->zip, (uint32_t)entry->position) != UNZ_OK || !read_header(a, h) ||
        info->uncompressed_size != entry->size) {
        return tw_fail(error, "%s has changed since the game started", a->path);
    }
    if ((info->flag & FLAG_ENCRYPTED) != 0) {
        return tw_fail(error, "it is encrypted in %s; zip it without a password", a->path);
    }
    if (info->compression_method != 0 && info->compression_method != Z_DEFLATED) {
        return tw_fail(error, "it is packed by method %d in %s; only Deflate and Store are supported",
                       (int)info->compression_method, a->path);
    }
    if (info->compressed_size > a->size || entry->size / TW_MAX_DEFLATE_RATIO > info->compressed_size) {
        return tw_fail(error, "it is damaged in %s: its size is impossible", a->path);
    }
    return true;
}

static bool unpack(archive *a, const header *h, tw_buffer *contents, tw_error *error) {
    size_t size = (size_t)h->info.uncompressed_size;
    if (!tw_buffer_reserve(contents, size)) {
        return tw_fail(error, "not enough memory to unpack it");
    }
    if (unzOpenCurrentFile(a->zip) != UNZ_OK) {
        return tw_fail(error, "it is damaged in %s: its header is wrong", a->path);
    }
    /* minizip-ng takes a read of no bytes for a wrong call. */
    int unpacked = size > 0 ? unzReadCurrentFile(a->zip, contents->bytes, (unsigned)size) : 0;
    unzCloseCurrentFile(a->zip);
    if (unpacked != (int)size) {
        return tw_fail(error, "it is damaged in %s: it can't be unpacked", a->path);
    }
    /* minizip skips its own check when it has the size wrong. */
    if (crc32(0, contents->bytes, (uInt)size) != h->info.crc) {
        return tw_fail(error, "it is damaged in %s: it fails its checksum", a->path);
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
    header h = {0};
    bool whole = check_entry(&a, entry, &h, error) && unpack(&a, &h, contents, error);
    close_archive(&a, whole, error);
    if (!whole) {
        tw_buffer_free(contents);
    }
    return whole;
}

static const tw_archive_format calls = {list_zip, read_zip};
const tw_format tw_format_zip = {"zip", &calls};
