#include "bundle.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "icon.h"
#include "platform/file.h"
#include <tickwell/internal/description.h>

bool tw_branding_read(const tw_project *project, const tw_build *build, tw_branding *branding,
                      tw_error *error) {
    char icon[TW_MAX_PATH];
    if (!tw_build_value(build, "title", branding->title, sizeof branding->title, error)) {
        return false;
    }
    branding->title_given = branding->title[0] != '\0';
    if (!branding->title_given) {
        snprintf(branding->title, sizeof branding->title, "%s", build->name);
    }
    return tw_build_value(build, "version", branding->version, sizeof branding->version, error) &&
           tw_build_value(build, "icon", icon, sizeof icon, error) &&
           (icon[0] != '\0' || tw_path_join(icon, project->engine.source, "templates/icon.png", error)) &&
           tw_icon_load(icon, &branding->icon, error);
}

void tw_branding_free(tw_branding *branding) {
    tw_bitmap_destroy(&branding->icon);
    tw_buffer_free(&branding->online.relays);
}

bool tw_branding_read_compiled(const tw_build *build, tw_branding *branding, tw_error *error) {
    char path[TW_MAX_PATH + 8];
    const bool web = build->target == TW_TARGET_WEB;
    const size_t stem = strlen(build->program) - (web ? strlen("js") : 0);
    snprintf(path, sizeof path, "%.*s%s", (int)stem, build->program, web ? "wasm" : "");
    tw_buffer file = {0};
    tw_buffer title = {0};
    bool read = tw_file_read(path, INT32_MAX, &file, error);
    if (!branding->title_given) {
        tw_compiled_game_title(&file, &title);
    }
    branding->online = tw_compiled_game_online(&file);
    read = read && ((!title.failed && !branding->online.relays.failed) ||
                    tw_fail(error, "%s: there is not enough memory to read it", path));
    read = read && (title.size < sizeof branding->title ||
                    tw_fail(error, "the game's .title has %zu bytes, and a shipped game's may have %zu",
                            title.size, sizeof branding->title - 1));
    /* Wherever it is shown, it has one line. */
    for (size_t i = 0; read && i < title.size; i++) {
        branding->title[i] = (char)(title.bytes[i] < ' ' ? ' ' : title.bytes[i]);
        branding->title[i + 1] = '\0';
    }
    tw_buffer_free(&title);
    tw_buffer_free(&file);
    return read;
}

static bool save(const tw_build *build, const char *name, tw_buffer *contents, tw_error *error) {
    char path[TW_MAX_PATH];
    bool saved = tw_path_join(path, build->folder, name, error) &&
                 (!contents->failed || tw_fail(error, "%s: there is not enough memory to write it", path)) &&
                 tw_file_replace(path, contents->bytes, contents->size, error);
    tw_buffer_free(contents);
    return saved;
}

/* Those of tw_executable, for the game's description. A CMake target's name has nothing in it that C would
 * need escaped. */
static bool write_fields(const tw_build *build, const tw_branding *branding, bool holds_assets,
                         tw_error *error) {
    const bool has_window_icon = build->target != TW_TARGET_WINDOWS && build->target != TW_TARGET_WEB;
    tw_bitmap icon = {0};
    if (has_window_icon && !tw_icon_resize(&branding->icon, TW_ICON_SIDE, &icon, error)) {
        return false;
    }
    tw_buffer text = {0};
    tw_buffer_print(&text, "    .name = \"%s\",\n    .icon = %s", build->name,
                    has_window_icon ? "(const uint32_t[]){" : "0");
    for (int i = 0; i < icon.width * icon.height; i++) {
        const tw_color pixel = icon.pixels[i];
        tw_buffer_print(&text, "%s0x%02X%02X%02X%02X,", i % 8 == 0 ? "\n" : "", pixel.a, pixel.r, pixel.g,
                        pixel.b);
    }
    tw_buffer_print(&text, "%s,\n    .holds_assets = %d,\n", has_window_icon ? "}" : "", holds_assets);
    for (int i = 0; i < branding->relays.count; i++) {
        tw_buffer_print(&text, "    %s%s\"%s\n", i == 0 ? ".relays = \"" : "\"|",
                        tw_relay_name_write(&branding->relays.names[i]).text,
                        i + 1 == branding->relays.count ? "," : "");
    }
    tw_bitmap_destroy(&icon);
    return save(build, "bundle/fields.txt", &text, error);
}

/* As escaped UTF-16, which no code page and no preprocessor can misread. */
static void print_value(tw_buffer *script, const char *key, const char *text, const char *ending) {
    tw_buffer_print(script, "            VALUE \"%s\", L\"", key);
    for (uint32_t character; (character = tw_utf8_next(&text)) != 0;) {
        if (character > 0xFFFF) {
            tw_buffer_print(script, "\\x%04X", 0xD800 + ((character - 0x10000) >> 10));
            character = 0xDC00 + (character & 0x3FF);
        }
        tw_buffer_print(script, "\\x%04X", character);
    }
    tw_buffer_print(script, "%s\"\n", ending);
}

bool tw_bundle_write_resources(const tw_build *build, const tw_branding *branding, tw_error *error) {
    const char *version = branding->version[0] != '\0' ? branding->version : "1.0";
    char numbers[4 * 8] = "";
    const char *rest = version;
    for (int i = 0; i < 4; i++) {
        char *end = NULL;
        unsigned part = (unsigned)(strtoul(rest, &end, 10) & 0xFFFF);
        snprintf(numbers + strlen(numbers), 8, "%s%u", i > 0 ? "," : "", part);
        rest = end + (*end == '.');
    }
    tw_buffer script = {0};
    /* The window takes icon 1. The block is American English in Unicode, and the file a Win32 application. */
    tw_buffer_print(
        &script,
        "1 ICON \"icon.ico\"\n1 VERSIONINFO\nFILEVERSION %s\nPRODUCTVERSION %s\nFILEOS 0x40004\nFILETYPE 1\n"
        "BEGIN\n    BLOCK \"StringFileInfo\"\n    BEGIN\n        BLOCK \"040904B0\"\n        BEGIN\n",
        numbers, numbers);
    print_value(&script, "FileDescription", branding->title, "");
    print_value(&script, "FileVersion", version, "");
    print_value(&script, "InternalName", build->name, "");
    print_value(&script, "OriginalFilename", build->name, ".exe");
    print_value(&script, "ProductName", branding->title, "");
    print_value(&script, "ProductVersion", version, "");
    tw_buffer_print(&script, "        END\n    END\n    BLOCK \"VarFileInfo\"\n    BEGIN\n"
                             "        VALUE \"Translation\", 0x409, 1200\n    END\nEND\n");
    tw_buffer ico = {0};
    bool written = save(build, "bundle/resources.rc", &script, error) &&
                   tw_icon_write_ico(&branding->icon, &ico, error) &&
                   save(build, "bundle/icon.ico", &ico, error);
    tw_buffer_free(&ico);
    return written;
}

bool tw_bundle_write(const tw_build *build, const tw_branding *branding, bool holds_assets, tw_error *error) {
    return write_fields(build, branding, holds_assets, error) &&
           (build->target != TW_TARGET_WINDOWS || tw_bundle_write_resources(build, branding, error));
}
