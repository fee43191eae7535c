#include "platform/web/web.h"

#include <GLES3/gl3.h>
#include <string.h>
#include <wasm_simd128.h>

#include <tickwell/memory.h>

#define CANVAS "#tickwell canvas"

/* Rounded up to whole vectors of four pixels. */
static size_t surface_bytes(const tw_surface *surface) {
    return ((size_t)surface->width * (size_t)surface->height + 3) / 4 * sizeof(v128_t);
}

static void free_surface(tw_web *web) {
    tw_free(web->surface.pixels, surface_bytes(&web->surface));
    web->surface = (tw_surface){0};
}

static void close_window(tw_backend *backend) {
    tw_web *web = tw_web_of(backend);
    if (web->gl != 0) {
        emscripten_webgl_destroy_context(web->gl);
        web->gl = 0;
    }
    free_surface(web);
    tw_js_close_canvas();
}

static bool start_gl(tw_web *web, bool depth) {
    EmscriptenWebGLContextAttributes attributes = {
        .majorVersion = 2, .premultipliedAlpha = true, .depth = depth, .stencil = depth};
    web->gl = emscripten_webgl_create_context(CANVAS, &attributes);
    return web->gl != 0 && emscripten_webgl_make_context_current(web->gl) == EMSCRIPTEN_RESULT_SUCCESS;
}

static bool open_window(tw_backend *backend, const tw_window_desc *desc, tw_error *error) {
    tw_js_describe_picture(desc->width, desc->height, desc->pixel_perfect, desc->widens);
    tw_js_open_canvas(desc->title, desc->window_width, desc->window_height, desc->gl, desc->hide_cursor);
    tw_js_refuse_drops(desc->refuses_drops);
    if (desc->gl && !start_gl(tw_web_of(backend), desc->depth)) {
        close_window(backend);
        return tw_fail(error, "WebGL 2 is not available in this browser");
    }
    if (desc->fullscreen) {
        tw_js_set_fullscreen(true);
    }
    return true;
}

static tw_window_info window_info(tw_backend *backend) {
    (void)backend;
    tw_web_canvas canvas = {0};
    tw_js_canvas_info(&canvas);
    return (tw_window_info){
        .width = (int)canvas.width,
        .height = (int)canvas.height,
        .fullscreen = canvas.fullscreen != 0,
        .paced = true,
        .unsafe = {(int)canvas.left, (int)canvas.top, (int)canvas.right, (int)canvas.bottom},
        .density = canvas.density};
}

static tw_native_window native_window(tw_backend *backend) {
    (void)backend;
    return (tw_native_window){TW_NATIVE_CANVAS, .selector = CANVAS};
}

static void set_cursor(tw_backend *backend, tw_cursor_shape shape) {
    (void)backend;
    tw_js_set_cursor(shape);
}

static void set_cursor_picture(tw_backend *backend, const tw_bitmap *picture, int hot_x, int hot_y) {
    (void)backend;
    tw_js_set_cursor_picture(picture->pixels, picture->width, picture->height, hot_x, hot_y);
}

static void capture_mouse(tw_backend *backend, bool wanted) {
    (void)backend;
    tw_js_capture_mouse(wanted);
}

static void set_fullscreen(tw_backend *backend, bool fullscreen) {
    (void)backend;
    tw_js_set_fullscreen(fullscreen);
}

/* WebGL has it only as an extension. */
static void glProvokingVertex(unsigned convention) {
    tw_js_set_provoking_vertex(convention);
}

#define GL_FUNCTION(name) {#name, (tw_gl_function)name},

/* Emscripten's own look-up would link every function of WebGL into every game. */
static const struct {
    const char *name;
    tw_gl_function function;
} gl_functions[] = {
#include "gl_functions.inc"
};

static tw_gl_function gl_function(tw_backend *backend, const char *name) {
    (void)backend;
    for (int i = 0; i < TW_COUNT(gl_functions); i++) {
        if (strcmp(gl_functions[i].name, name) == 0) {
            return gl_functions[i].function;
        }
    }
    return NULL;
}

/* The browser shows the canvas when the animation frame ends. */
static void present_gl(tw_backend *backend) {
    (void)backend;
}

static bool lock_pixels(tw_backend *backend, tw_surface *surface, tw_error *error) {
    tw_web *web = tw_web_of(backend);
    tw_window_info info = window_info(backend);
    if (info.width != web->surface.width || info.height != web->surface.height) {
        free_surface(web);
        tw_surface fresh = {.width = info.width, .height = info.height, .stride = info.width};
        fresh.pixels = tw_alloc(surface_bytes(&fresh));
        if (fresh.pixels == NULL) {
            return tw_fail(error, "not enough memory for a picture of %d by %d", info.width, info.height);
        }
        web->surface = fresh;
    }
    *surface = web->surface;
    return true;
}

/* A canvas takes red, green, blue and alpha, in that order. */
static void present_pixels(tw_backend *backend) {
    const tw_surface *surface = &tw_web_of(backend)->surface;
    const v128_t opaque = wasm_i8x16_splat(-1);
    uint32_t *end = surface->pixels + surface_bytes(surface) / sizeof(uint32_t);
    for (uint32_t *four = surface->pixels; four < end; four += 4) {
        v128_t bgrx = wasm_v128_load(four);
        wasm_v128_store(
            four, wasm_i8x16_shuffle(bgrx, opaque, 2, 1, 0, 16, 6, 5, 4, 16, 10, 9, 8, 16, 14, 13, 12, 16));
    }
    tw_js_put_pixels(surface->pixels, surface->width, surface->height);
}

void tw_web_add_window(tw_backend *backend) {
    backend->open_window = open_window;
    backend->close_window = close_window;
    backend->window_info = window_info;
    backend->native_window = native_window;
    backend->set_fullscreen = set_fullscreen;
    backend->set_cursor = set_cursor;
    backend->set_cursor_picture = set_cursor_picture;
    backend->capture_mouse = capture_mouse;
    backend->gl_function = gl_function;
    backend->present_gl = present_gl;
    backend->lock_pixels = lock_pixels;
    backend->present_pixels = present_pixels;
}
