#include "package.h"

#include <string.h>

#include "base/text.h"
#include "bundle.h"
#include "elf_needs.h"
#include "icon.h"
#include "packed_assets.h"
#include "platform/file.h"
#include "shipped_relays.h"
#include "zip_writer.h"

#define MAX_FILE ((size_t)INT32_MAX)

typedef struct Package {
    tw_build build;
    tw_branding branding;
    tw_packed_assets assets;
    tw_zip_writer zip;
    tw_elf_needs needs;
} Package;

/* Adds the file, and frees it whether or not it is `ready`. */
static bool add(Package *package, bool ready, const char *name, tw_buffer *contents, tw_error *error) {
    bool added = ready &&
                 (!contents->failed || tw_fail(error, "%s: there is not enough memory for it", name)) &&
                 tw_zip_add(&package->zip, name, contents, false, error);
    tw_buffer_free(contents);
    return added;
}

static bool add_icon(Package *package, tw_error *error) {
    tw_buffer png = {0};
    return add(package, tw_icon_write_png(&package->branding.icon, 256, &png, error), "icon.png", &png,
               error);
}

/* Each value of "notice" and "online_notice" is a title, a bar and a path. */
static bool add_notices(Package *package, tw_error *error) {
    static const char rule[] =
        "--------------------------------------------------------------------------------";
    tw_buffer notices = {0};
    tw_buffer text = {0};
    bool read = tw_build_describe(&package->build, "notice", &notices, error) &&
                (!package->branding.online.is_online ||
                 tw_build_describe(&package->build, "online_notice", &notices, error));
    tw_buffer_print(&text, "%s is made with the software below, whose licences these are.\n",
                    package->branding.title);
    for (size_t at = 0; read && at < notices.size;) {
        char *title = (char *)notices.bytes + at;
        at += strcspn(title, "\n") + 1;
        notices.bytes[at - 1] = '\0';
        int length = (int)strcspn(title, "|");
        tw_buffer_print(&text, "\n%s\n%.*s\n%s\n\n", rule, length, title, rule);
        read = tw_read_text(NULL, title + length + (title[length] != '\0'), &text, error);
    }
    tw_buffer_free(&notices);
    return add(package, read, "LICENSES.txt", &text, error);
}

static bool holds_assets(const Package *package) {
    return package->build.target != TW_TARGET_WEB && package->assets.paths.size > 0;
}

static bool add_program(Package *package, tw_error *error) {
    const tw_build *build = &package->build;
    tw_zip_writer program = {0};
    bool added = tw_file_read(build->program, MAX_FILE, &program.bytes, error);
    if (added && build->target != TW_TARGET_WINDOWS) {
        package->needs = tw_elf_read_needs(&program.bytes);
    }
    added = added && (!holds_assets(package) || tw_packed_assets_write(&package->assets, &program, error)) &&
            tw_zip_add(&package->zip, strrchr(build->program, '/') + 1, &program.bytes, true, error);
    tw_zip_free(&program);
    return added && (build->target == TW_TARGET_WINDOWS || add_icon(package, error));
}

static void print_html(tw_buffer *page, const char *text) {
    for (; *text != '\0'; text++) {
        tw_buffer_print(page, strchr("<>&\"'", *text) != NULL ? "&#%d;" : "%c", *text);
    }
}

/* Copies the built page, with the game's own title and icon in place of the lines that have the defaults. */
static void brand_page(const char *built, const char *title, tw_buffer *page) {
    for (size_t length; *built != '\0'; built += length) {
        length = strcspn(built, "\n") + 1;
        if (tw_text_starts(built, "<title>")) {
            tw_buffer_print(page, "<title>");
            print_html(page, title);
            tw_buffer_print(page, "</title>\n");
        } else if (tw_text_starts(built, "<link rel=\"icon\"")) {
            tw_buffer_print(page, "<link rel=\"icon\" href=\"icon.png\">\n");
        } else {
            tw_buffer_append(page, built, length);
        }
    }
}

static bool add_site(Package *package, tw_error *error) {
    static const char *const endings[] = {"js", "wasm", "data"};
    const char *program = package->build.program;
    const int stem = (int)(strlen(program) - strlen("js"));
    char path[TW_MAX_PATH + 8];
    snprintf(path, sizeof path, "%.*shtml", stem, program);
    tw_buffer file = {0};
    tw_buffer page = {0};
    bool added = tw_read_text(NULL, path, &file, error);
    brand_page(added ? (const char *)file.bytes : "", package->branding.title, &page);
    tw_buffer_free(&file);
    added = add(package, added, "index.html", &page, error);
    for (int i = 0; added && i < TW_COUNT(endings); i++) {
        tw_os_file_info info;
        snprintf(path, sizeof path, "%.*s%s", stem, program, endings[i]);
        if (strcmp(endings[i], "data") != 0 || tw_os_stat(path, &info)) {
            added = add(package, tw_file_read(path, MAX_FILE, &file, error), strrchr(path, '/') + 1, &file,
                        error);
        }
    }
    return added && add_icon(package, error);
}

static bool build_release(const tw_project *project, tw_target target, const char *platform, Package *package,
                          tw_error *error) {
    char name[32];
    snprintf(name, sizeof name, "ship-%s", platform);
    /* Emscripten's default of -O3 would only make the download larger. */
    const char *const definitions[] = {"TICKWELL_SHIP=ON", "TICKWELL_BUNDLE=ON", "TICKWELL_SELF_CONTAINED=ON",
                                       target == TW_TARGET_WEB ? "CMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG" : NULL,
                                       NULL};
    const tw_build_desc desc = {target, name, .definitions = definitions};
    tw_build *build = &package->build;
    bool built = tw_project_configure(project, &desc, build, error) &&
                 tw_branding_read(project, build, &package->branding, error) &&
                 tw_packed_assets_choose(&package->assets, project, build, error) &&
                 tw_bundle_write(build, &package->branding, holds_assets(package), error) &&
                 tw_project_compile(project, &desc, build, error) &&
                 tw_branding_read_compiled(build, &package->branding, error) &&
                 tw_shipped_relays_describe(&package->branding.relays, &package->branding.online,
                                            &package->assets.remarks, error);
    /* A Windows program holds its title as a resource too, so it is linked again once that is known. */
    if (built && target == TW_TARGET_WINDOWS && !package->branding.title_given) {
        built = tw_bundle_write_resources(build, &package->branding, error) &&
                tw_project_compile(project, &desc, build, error);
    }
    return built;
}

static const char *first_model_for_assimp(const tw_packed_assets *assets) {
    static const char *const endings[] = {".obj", ".gltf", ".glb", ".3ds"};
    for (const char *path = NULL; (path = tw_packed_assets_next(assets, path)) != NULL;) {
        if (tw_name_ends_any(path, endings, TW_COUNT(endings))) {
            return path;
        }
    }
    return NULL;
}

static void report(const Package *package, const char *path) {
    const tw_elf_needs *needs = &package->needs;
    const double kilobytes = (double)package->zip.bytes.size / 1000;
    printf(kilobytes < 1000 ? "Wrote %s (%.0f KB)\n" : "Wrote %s (%.1f MB)\n", path,
           kilobytes < 1000 ? kilobytes : kilobytes / 1000);
    if (needs->glibc_major > 0) {
        printf("  It needs glibc %d.%d or newer%s%s.\n", needs->glibc_major, needs->glibc_minor,
               needs->others[0] != '\0' ? ", and these libraries, which players may not have: " : "",
               needs->others);
    }
    if (needs->glibc_major > 0 && package->build.target != TW_TARGET_ZIG) {
        printf("  For older systems and Steam's runtime, put zig on PATH or run: tickwell setup zig\n");
    }
    const char *model = first_model_for_assimp(&package->assets);
    if (model != NULL) {
        printf(
            "  Warning: %s needs Assimp, which is not shipped; without it a game reads only MD3 and BSP.\n",
            model);
    }
}

bool tw_package_make(const tw_project *project, tw_target target, const char *platform, const char *out,
                     const tw_relay_list *relays, tw_buffer *remarks, tw_error *error) {
    Package package = {.branding.relays = *relays, .zip.dated = true};
    char name[sizeof package.build.name + 32];
    char path[TW_MAX_PATH];
    bool made = build_release(project, target, platform, &package, error) &&
                (target == TW_TARGET_WEB ? add_site(&package, error) : add_program(&package, error)) &&
                add_notices(&package, error) && tw_zip_finish(&package.zip, error);
    snprintf(name, sizeof name, "%s-%s.zip", package.build.name, platform);
    made = made && tw_path_join(path, out, name, error) &&
           tw_file_replace(path, package.zip.bytes.bytes, package.zip.bytes.size, error);
    if (made) {
        report(&package, path);
        const char *own = tw_buffer_text(&package.assets.remarks);
        if (strcmp(own, tw_buffer_text(remarks)) != 0) {
            tw_buffer_clear(remarks);
            tw_buffer_print(remarks, "%s", own);
            fputs(own, stdout);
        }
        fflush(stdout);
    }
    tw_zip_free(&package.zip);
    tw_packed_assets_free(&package.assets);
    tw_branding_free(&package.branding);
    return made;
}
