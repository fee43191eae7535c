/* `tickwell ship`: which targets to make, and where. package.c makes each. */
#include <string.h>

#include "command.h"
#include "package.h"
#include "shipped_relays.h"

enum { LINUX, WINDOWS, WEB, PLATFORM_COUNT };

static const char *const platforms[PLATFORM_COUNT] = {"linux", "windows", "web"};

typedef struct Request {
    const char *folder;
    const char *out;
    bool wanted[PLATFORM_COUNT];
    bool chosen;
    tw_relay_list relays;
} Request;

static bool choose_platform(Request *request, const char *name, tw_error *error) {
    for (int i = 0; i < PLATFORM_COUNT; i++) {
        if (strcmp(name, platforms[i]) == 0) {
            request->wanted[i] = request->chosen = true;
            return true;
        }
    }
    return tw_fail(error, "\"%s\" is not a target; choose linux, windows or web", name);
}

static bool is_option(const char *argument, const char *name) {
    return strcspn(argument, "=") == strlen(name) && strncmp(argument, name, strlen(name)) == 0;
}

static bool parse(int count, char **arguments, Request *request, tw_error *error) {
    for (int i = 0; i < count; i++) {
        const char *argument = arguments[i];
        if (argument[0] != '-' && request->folder == NULL) {
            request->folder = argument;
            continue;
        }
        if (!is_option(argument, "--target") && !is_option(argument, "--out") &&
            !is_option(argument, "--relay")) {
            return tw_fail(error,
                           argument[0] == '-' ? "\"%s\" is not an option here" : "\"%s\" is a second folder",
                           argument);
        }
        const char *equals = strchr(argument, '=');
        const char *value = equals != NULL ? equals + 1 : i + 1 < count ? arguments[++i] : "";
        if (value[0] == '\0') {
            return tw_fail(error, "%s needs a value", argument);
        }
        if (is_option(argument, "--out")) {
            request->out = value;
        } else if (is_option(argument, "--relay") ? !tw_shipped_relays_add(&request->relays, value, error)
                                                  : !choose_platform(request, value, error)) {
            return false;
        }
    }
    return true;
}

/* Returns whether the tools for it are installed. */
static bool choose_target(const tw_engine *engine, int platform, tw_target *target, tw_error *error) {
    *target = platform == WINDOWS ? TW_TARGET_WINDOWS : platform == WEB ? TW_TARGET_WEB : TW_TARGET_ZIG;
    if (*target == TW_TARGET_ZIG && strcmp(tw_os_name(), "linux") == 0 &&
        !tw_target_can_build(engine, *target, NULL)) {
        *target = TW_TARGET_NATIVE;
    }
    return tw_target_can_build(engine, *target, error);
}

/* One target's failure does not stop the others. */
static bool ship_each(const tw_project *project, const Request *request, const char *out, tw_error *error) {
    char failed[64] = "";
    int made = 0;
    tw_buffer remarks = {0};
    for (int i = 0; i < PLATFORM_COUNT; i++) {
        tw_target target;
        tw_error cause;
        if (request->chosen && !request->wanted[i]) {
            continue;
        }
        bool has_tools = choose_target(&project->engine, i, &target, &cause);
        if (has_tools &&
            tw_package_make(project, target, platforms[i], out, &request->relays, &remarks, &cause)) {
            made++;
        } else if (has_tools || request->chosen) {
            fprintf(stderr, "tickwell: %s\n", cause.message);
            size_t used = strlen(failed);
            snprintf(failed + used, sizeof failed - used, "%s%s", used > 0 ? " or " : "", platforms[i]);
        } else {
            printf("Left out %s: %s\n", platforms[i], cause.message);
            fflush(stdout);
        }
    }
    tw_buffer_free(&remarks);
    return (failed[0] == '\0' || tw_fail(error, "no zip was made for %s", failed)) &&
           (made > 0 || tw_fail(error, "no target's tools are installed"));
}

static tw_outcome run(int count, char **arguments, tw_error *error) {
    Request request = {0};
    if (!parse(count, arguments, &request, error)) {
        return TW_WRONG_CALL;
    }
    tw_project project;
    char usual[TW_MAX_PATH];
    if (!tw_project_open(&project, request.folder, error) ||
        !tw_path_join(usual, project.folder, "dist", error)) {
        return TW_FAILED;
    }
    /* A folder that can't be made is better found now than after minutes of building. */
    const char *out = request.out != NULL ? request.out : usual;
    return tw_os_make_folder(out, error) && ship_each(&project, &request, out, error) ? TW_DONE : TW_FAILED;
}

const tw_command tw_command_ship = {
    "ship", "[DIR] [--target linux|windows|web] [--out DIR] [--relay ADDRESS:PORT/KEY]",
    "Packs a game for players, as one zip for each target.",
    "Each is a release build with its assets, icon and name, and the licence notices of its libraries.\n"
    "Working files among the assets, such as .psd files and backups, are left out and listed.\n\n"
    "  DIR        The game's folder; by default, this one.\n"
    "  --target   May be given more than once. By default, all whose tools are installed.\n"
    "  --out      Where the zips go; by default, dist/ in the game's folder.\n"
    "  --relay    For an online game: a relay, as \"tickwell relay\" prints it. May be given more than "
    "once.\n\n"
    "The first build for a target also compiles the engine, once for all games, which takes a few minutes.\n",
    run};
