/* Every system but the web lets a program loop as it likes. */
#include "platform/own_loop.h"

bool tw_own_loop_check(const tw_backend *backend, tw_error *error) {
    (void)backend;
    (void)error;
    return true;
}

bool tw_own_loop_begin_frame(tw_backend *backend) {
    return backend->begin_frame == NULL || backend->begin_frame(backend);
}

tw_gl_function tw_own_loop_gl_function(tw_backend *backend, const char *name) {
    return backend->gl_function(backend, name);
}
