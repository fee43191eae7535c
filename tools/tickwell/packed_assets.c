#include "packed_assets.h"

#include <string.h>

#include "base/text.h"
#include "platform/file.h"

#define MAX_LIST ((size_t)1 << 30)

/* The script prints its remarks, and writes the paths to `list`, one to a line. */
static bool run_script(tw_packed_assets *assets, const tw_project *project, const tw_build *build,
                       const char *list, tw_error *error) {
    char packing[TW_MAX_PATH];
    if (!tw_build_value(build, "packing", packing, sizeof packing, error)) {
        return false;
    }
    tw_command_line arguments = {0};
    tw_command_line_add(&arguments, "cmake");
    tw_command_line_add(&arguments, "-DPACKING=%s", packing);
    tw_command_line_add(&arguments, "-DLIST=%s", list);
    tw_command_line_add(&arguments, "-P");
    tw_command_line_add(&arguments, "%s/cmake/ChooseAssets.cmake", project->engine.source);
    tw_child_end end;
    tw_child *cmake = tw_command_line_start(
        &arguments, &(tw_child_desc){.folder = project->engine.package, .capture = true}, error);
    bool ran = cmake != NULL && tw_child_wait(cmake, TW_FOREVER, &assets->remarks, &end) &&
               (end.status == 0 ||
                tw_fail(error, "%s can't be listed: %s", build->assets, tw_buffer_text(&assets->remarks)));
    tw_child_free(cmake);
    return ran;
}

static const tw_mounted_file *find(const tw_packed_assets *assets, const char *path) {
    char name[TW_MAX_NAME];
    return tw_name_clean(path, name, NULL) ? tw_mounts_find(&assets->folder, name) : NULL;
}

static bool check_readable(const tw_packed_assets *assets, const char *path, tw_error *error) {
    if (!tw_utf8_is_valid(path)) {
        char shown[TW_SHOWN_TEXT];
        return tw_fail(error, "%s: the asset's name is not UTF-8; rename it", tw_utf8_shown(path, shown));
    }
    const tw_mounted_file *file = find(assets, path);
    if (file == NULL) {
        return tw_fail(error, "%.100s: a game can't read this asset; see the limits on paths in the manual",
                       path);
    }
    if (strcmp(tw_mounts_text(&assets->folder, file->stored), path) != 0) {
        return tw_fail(error, "%s: another asset has the same name, with its accents spelt otherwise", path);
    }
    return file->size <= TW_MAX_ASSET_SIZE ||
           tw_fail(error, "%s: the file is larger than the limit of %zu bytes", path, TW_MAX_ASSET_SIZE);
}

bool tw_packed_assets_choose(tw_packed_assets *assets, const tw_project *project, const tw_build *build,
                             tw_error *error) {
    char list[TW_MAX_PATH];
    tw_os_file_info info;
    if (!tw_os_stat(build->assets, &info)) {
        return true;
    }
    bool chosen = tw_path_join(list, build->folder, "tickwell-assets.txt", error) &&
                  run_script(assets, project, build, list, error) &&
                  tw_file_read(list, MAX_LIST, &assets->paths, error) &&
                  tw_mounts_add(&assets->folder, build->assets, error);
    size_t kept = 0;
    for (size_t at = 0; at < assets->paths.size; at++) {
        const uint8_t byte = assets->paths.bytes[at];
        assets->paths.bytes[kept] = byte == '\n' ? '\0' : byte;
        kept += byte != '\r';
    }
    assets->paths.size = kept;
    for (const char *path = NULL; chosen && (path = tw_packed_assets_next(assets, path)) != NULL;) {
        chosen = check_readable(assets, path, error);
    }
    return chosen;
}

const char *tw_packed_assets_next(const tw_packed_assets *assets, const char *path) {
    const char *first = tw_buffer_text(&assets->paths);
    const char *next = path != NULL ? path + strlen(path) + 1 : first;
    return next < first + assets->paths.size ? next : NULL;
}

/* Under "assets/", which the engine drops, so that a game's own folder of that name is kept. */
bool tw_packed_assets_write(const tw_packed_assets *assets, tw_zip_writer *zip, tw_error *error) {
    bool packed = true;
    for (const char *path = NULL; packed && (path = tw_packed_assets_next(assets, path)) != NULL;) {
        const tw_mounted_file *file = find(assets, path);
        char name[TW_MAX_NAME + 16];
        tw_buffer contents = {0};
        snprintf(name, sizeof name, "assets/%s%s", tw_mounts_text(&assets->folder, file->shown),
                 file->folder ? "/" : "");
        packed = (file->folder || tw_mounts_read(&assets->folder, path, &contents, error)) &&
                 tw_zip_add(zip, name, &contents, false, error);
        tw_buffer_free(&contents);
    }
    return packed && tw_zip_finish(zip, error);
}

void tw_packed_assets_free(tw_packed_assets *assets) {
    tw_mounts_free(&assets->folder);
    tw_buffer_free(&assets->paths);
    tw_buffer_free(&assets->remarks);
}
