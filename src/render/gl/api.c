#include "render/gl/api.h"

#include <string.h>

/* GL keeps a flag for each kind of error, and a broken driver may never clear one. */
enum { MOST_ERRORS = 16 };

bool tw_gl_load(tw_gl *gl, tw_backend *backend, tw_error *error) {
    /* In the order of the struct's first fields. */
#define NAME(result, name, parameters) "gl" #name "\0"
    static const char names[] = TW_GL_FUNCTIONS(NAME);
#undef NAME
    char *field = (char *)gl;
    for (const char *name = names; *name != '\0'; name += strlen(name) + 1) {
        const tw_gl_function function = backend->gl_function(backend, name);
        if (function == NULL) {
            return tw_fail(error, "The graphics driver is too old: it has no %s.", name);
        }
        memcpy(field, &function, sizeof function);
        field += sizeof function;
    }
    const char *version = (const char *)gl->GetString(GL_VERSION);
    gl->is_es =
        version != NULL && (strncmp(version, "OpenGL ES", 9) == 0 || strncmp(version, "WebGL", 5) == 0);
    /* Metal and Direct3D take a flat varying from a triangle's first vertex, and imitate GL's last one
     * slowly. Ours are the same at all three. */
    gl->ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->max_texture_side);
    tw_gl_check(gl, NULL); /* Whatever went wrong before, such as deleting what a lost context held. */
    return true;
}

bool tw_gl_check(const tw_gl *gl, tw_error *error) {
    unsigned worst = GL_NO_ERROR;
    for (int i = 0; i < MOST_ERRORS; i++) {
        const unsigned code = gl->GetError();
        if (code == GL_CONTEXT_LOST_WEBGL) {
            return true;
        }
        if (code == GL_NO_ERROR) {
            break;
        }
        worst = worst == GL_NO_ERROR || code == GL_OUT_OF_MEMORY ? code : worst;
    }
    if (worst == GL_OUT_OF_MEMORY) {
        return tw_fail(error,
                       "The graphics card has run out of video memory. Close other programs and try again, "
                       "or start the game with --renderer soft.");
    }
    return worst == GL_NO_ERROR ||
           tw_fail(error,
                   "The graphics driver refused to draw (OpenGL error 0x%04x). Update it, "
                   "or start the game with --renderer soft.",
                   worst);
}

unsigned tw_gl_create_texture(const tw_gl *gl, int filter) {
    unsigned texture = 0;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

bool tw_gl_create_picture(const tw_gl *gl, int width, int height, unsigned *texture, tw_error *error) {
    if (width > gl->max_texture_side || height > gl->max_texture_side) {
        return tw_fail(error,
                       "The game has a picture of %dx%d pixels, but this graphics card takes at most %dx%d. "
                       "Start the game with --renderer soft.",
                       width, height, gl->max_texture_side, gl->max_texture_side);
    }
    *texture = tw_gl_create_texture(gl, GL_LINEAR);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    if (!tw_gl_check(gl, error)) {
        gl->DeleteTextures(1, texture);
        *texture = 0;
        return false;
    }
    return true;
}

bool tw_gl_read_window(const tw_gl *gl, tw_area window, tw_bitmap *capture, tw_error *error) {
    if (!tw_bitmap_create(capture, window.width, window.height, error)) {
        return false;
    }
    gl->ReadPixels(0, 0, window.width, window.height, GL_RGBA, GL_UNSIGNED_BYTE, capture->pixels);
    tw_color *top = capture->pixels;
    tw_color *bottom = top + (ptrdiff_t)(window.height - 1) * window.width;
    for (int y = 0; y < (window.height + 1) / 2; y++) {
        for (int x = 0; x < window.width; x++) {
            const ptrdiff_t rows = (ptrdiff_t)y * window.width;
            const tw_color upper = top[rows + x];
            const tw_color lower = bottom[x - rows];
            top[rows + x] = TW_RGBA(lower.r, lower.g, lower.b, 255);
            bottom[x - rows] = TW_RGBA(upper.r, upper.g, upper.b, 255);
        }
    }
    return true;
}
