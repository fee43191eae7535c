/* A page can't block, so Asyncify puts the program's stack aside between frames. */
#include "platform/own_loop.h"

#include "platform/web/web.h"

/* The headless back end works here too. */
static bool is_page(const tw_backend *backend) {
    return backend->paces_loop;
}

bool tw_own_loop_check(const tw_backend *backend, tw_error *error) {
    return !is_page(backend) || emscripten_has_asyncify() ||
           tw_fail(error, "a program that owns its loop needs Asyncify in a browser; build it with "
                          "tickwell_add_window_program");
}

bool tw_own_loop_begin_frame(tw_backend *backend) {
    if (is_page(backend)) {
        tw_js_wait_for_frame(backend->recording_path);
        tw_web_gather_input(tw_web_of(backend));
    }
    return true;
}

tw_gl_function tw_own_loop_gl_function(tw_backend *backend, const char *name) {
    (void)backend;
    return __extension__(tw_gl_function) emscripten_webgl_get_proc_address(name);
}
