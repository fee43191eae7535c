/* OBJ, glTF and 3DS, through Assimp. It is loaded when it is first needed, so that a program starts quickly,
 * and starts without it. It sees no file but through the import. */
#include <stdatomic.h>
#include <stdlib.h>

#include <tickwell/memory.h>

#include "base/text.h"
#include "formats/format.h"
#include "formats/reader.h"
#include "mesh/assimp_job.h"

#define CREASE_DEGREES 60.0f

static bool load_assimp(tw_assimp_api *ai, tw_error *error) {
    const char *named = getenv("TICKWELL_ASSIMP");
    const char *library = named != NULL && named[0] != '\0' ? named : TW_ASSIMP_LIBRARY;
    tw_error cause;
    if (!TW_LIBRARY_LOAD(library, TW_ASSIMP_FUNCTIONS, ai, &cause)) {
        return tw_fail(
            error,
            "reading it needs Assimp, which is absent. Install version %d.%d (libassimp%d on Debian), "
            "or name its library in TICKWELL_ASSIMP (%s)",
            TW_ASSIMP_MAJOR, TW_ASSIMP_MINOR, TW_ASSIMP_MAJOR, cause.message);
    }
    /* Its structs change from one minor version to the next. */
    return (ai->aiGetVersionMajor() == TW_ASSIMP_MAJOR && ai->aiGetVersionMinor() == TW_ASSIMP_MINOR) ||
           tw_fail(error, "this program was built for Assimp %d.%d, and %s is %u.%u; build it again",
                   TW_ASSIMP_MAJOR, TW_ASSIMP_MINOR, library, ai->aiGetVersionMajor(),
                   ai->aiGetVersionMinor());
}

typedef struct open_file {
    struct aiFile calls;
    tw_buffer contents;
    size_t position;
} open_file;

static size_t read_items(struct aiFile *calls, char *to, size_t size, size_t count) {
    open_file *file = (open_file *)calls;
    const size_t left = size > 0 ? (file->contents.size - file->position) / size : 0;
    count = count < left ? count : left;
    if (count > 0) {
        memcpy(to, file->contents.bytes + file->position, count * size);
    }
    file->position += count * size;
    return count;
}

static size_t tell_position(struct aiFile *calls) {
    return ((open_file *)calls)->position;
}

static size_t tell_size(struct aiFile *calls) {
    return ((open_file *)calls)->contents.size;
}

static enum aiReturn seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    offset += origin == aiOrigin_CUR ? tell_position(calls) : origin == aiOrigin_END ? tell_size(calls) : 0;
    if (offset > tell_size(calls)) {
        return aiReturn_FAILURE;
    }
    ((open_file *)calls)->position = offset;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *io, struct aiFile *calls) {
    (void)io;
    tw_buffer_free(&((open_file *)calls)->contents);
    tw_free(calls, sizeof(open_file));
}

static struct aiFile *open_named(struct aiFileIO *io, const char *name, const char *mode) {
    tw_assimp_job *work = (tw_assimp_job *)(void *)io->UserData;
    const bool is_model = strcmp(name, work->name.text) == 0;
    tw_buffer other = {0};
    tw_model_path path;
    if (!is_model && !(tw_import_find(work->import, name, &path) &&
                       tw_import_read(work->import, path.text, &other, NULL))) {
        work->missing = work->missing.text[0] != '\0' ? work->missing : tw_path_print("%s", name);
        return NULL;
    }
    work->has_read_another |= !is_model;
    const tw_buffer *source = is_model ? work->file : &other;
    const bool is_text = tw_name_ends(work->name.text, ".obj") || (is_model && tw_name_ends(name, ".gltf"));
    open_file *file = mode[0] == 'r' ? tw_alloc(sizeof *file) : NULL;
    if (file != NULL) {
        file->calls = (struct aiFile){
            .ReadProc = read_items, .TellProc = tell_position, .FileSizeProc = tell_size, .SeekProc = seek};
        const bool decoded =
            !is_text || (is_model ? tw_text_decode_keeping_bytes(NULL, source->bytes, source->size,
                                                                 &file->contents, &work->damage)
                                  : tw_import_decode_text(work->import, path.text, source, &file->contents));
        /* Assimp drops a last line that has no end. */
        if (!decoded || !(is_text ? tw_buffer_append(&file->contents, "\n", 1)
                                  : tw_buffer_append(&file->contents, source->bytes, source->size))) {
            close_file(io, &file->calls);
            file = NULL;
        }
    }
    tw_buffer_free(&other);
    return (struct aiFile *)file;
}

/* Assimp drops or bends a triangle with a bad index, and says so only in its log. */
static void read_log(const char *line, char *user) {
    tw_assimp_job *work = (tw_assimp_job *)(void *)user;
    if (strstr(line, "out-of-range indices") != NULL || strstr(line, "index overflow") != NULL) {
        tw_fail(&work->damage, "a triangle names a vertex that the file does not have");
    }
}

static bool check_header(const tw_assimp_job *work) {
    const char *format = work->import->model->format;
    tw_reader header = {work->file->bytes, work->file->size};
    const bool is_3ds = strcmp(format, "3ds") == 0;
    if (!is_3ds && strcmp(format, "glb") != 0) {
        return true;
    }
    if (!tw_reader_has(&header, 0, is_3ds ? "MM" : "glTF")) {
        return tw_fail(work->import->error, "not a %s file: it does not start as one",
                       is_3ds ? "3DS" : "GLB");
    }
    tw_read_bytes(&header, is_3ds ? 2 : 8);
    const uint32_t size = tw_read_u32(&header);
    return (!header.overrun && size <= work->file->size) ||
           tw_fail_truncated(work->import->error, "its data");
}

static bool read_scene(tw_assimp_job *work) {
    const tw_assimp_api *ai = &work->ai;
    /* The validation shields Assimp's own later steps. Joining would merge a glTF's vertices that differ only
     * in their bones. */
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           (work->is_gltf ? 0
                                          : aiProcess_TransformUVCoords | aiProcess_GenSmoothNormals |
                                                aiProcess_JoinIdenticalVertices);
    struct aiFileIO io = {open_named, close_file, (char *)work};
    const struct aiLogStream log = {read_log, (char *)work};
    struct aiPropertyStore *settings = ai->aiCreatePropertyStore();
    ai->aiSetImportPropertyFloat(settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, CREASE_DEGREES);
    ai->aiAttachLogStream(&log);
    work->scene = ai->aiImportFileExWithProperties(work->name.text, steps, &io, settings);
    ai->aiDetachLogStream(&log);
    ai->aiReleasePropertyStore(settings);
    const bool lacks_a_file = work->missing.text[0] != '\0';
    if (work->damage.message[0] != '\0') {
        return tw_fail(work->import->error, "%s", work->damage.message);
    }
    if (work->scene == NULL && lacks_a_file && work->is_gltf) {
        return tw_fail(work->import->error, "its buffer \"%s\" is not beside it", work->missing.text);
    }
    if (work->scene == NULL) {
        const char *cause = ai->aiGetErrorString();
        return tw_fail(work->import->error, "it is damaged, or not supported; Assimp says: %.*s",
                       (int)strcspn(cause, "\n"), cause);
    }
    if (lacks_a_file && !work->has_read_another) {
        tw_import_warn(work->import, "materials %s: not found; drawing without them", work->missing.text);
    }
    return true;
}

bool tw_import_with_assimp(tw_import *import, const tw_buffer *file) {
    /* Assimp's log and last error are global, so loading threads take turns. */
    static atomic_flag is_busy = ATOMIC_FLAG_INIT;
    const char *format = import->model->format;
    tw_assimp_job work = {import, .file = file, .is_gltf = format[0] == 'g',
                          .name =
                              tw_path_print("%s.%s", tw_path_stem(tw_path_name(import->path)).text, format)};
    if (!load_assimp(&work.ai, import->error) || !check_header(&work)) {
        return false;
    }
    while (atomic_flag_test_and_set(&is_busy)) {
        tw_os_sleep_until(tw_os_now() + 1000000);
    }
    const bool is_read = read_scene(&work);
    atomic_flag_clear(&is_busy);
    const bool ok = is_read && tw_assimp_convert(&work);
    work.ai.aiReleaseImport(work.scene);
    tw_buffer_free(&work.nodes);
    return ok;
}
