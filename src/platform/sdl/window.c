#include "platform/sdl/sdl.h"

static void close_window(tw_backend *backend) {
    tw_sdl *sdl = tw_sdl_of(backend);
    backend->set_text_entry(backend, NULL);
    backend->capture_mouse(backend, false);
    tw_fingers_cancel_all(&sdl->fingers, &sdl->queue);
    SDL_DestroySurface(sdl->staging);
    if (sdl->gl != NULL) {
        SDL_GL_DestroyContext(sdl->gl);
    }
    if (sdl->window != NULL) {
        SDL_DestroyWindow(sdl->window);
        SDL_ShowCursor();
    }
    sdl->staging = NULL;
    sdl->gl = NULL;
    sdl->window = NULL;
    sdl->vsync = false;
}

/* The window is made hidden and sized afterwards, because only then is its density known. */
static void size_window(SDL_Window *window, const tw_window_desc *desc) {
    float density = SDL_GetWindowPixelDensity(window);
    SDL_Rect screen = {.w = desc->width, .h = desc->height};
    SDL_GetDisplayUsableBounds(SDL_GetDisplayForWindow(window), &screen);
    const tw_screen_part room =
        tw_window_tile(desc, (tw_screen_part){screen.x, screen.y, screen.w, screen.h});
    tw_window_info size =
        tw_window_first_size(desc, (int)((float)room.width * density), (int)((float)room.height * density));
    const int width = (int)SDL_ceilf((float)size.width / density);
    const int height = (int)SDL_ceilf((float)size.height / density);
    SDL_SetWindowSize(window, width, height);
    if (desc->tiles > 1) {
        SDL_SetWindowPosition(window, room.x + (room.width - width) / 2, room.y + (room.height - height) / 2);
    } else {
        SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
}

static void ask_for_gl(bool depth) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    /* macOS gives a core context only with this flag. */
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, depth ? 24 : 0);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, depth ? 8 : 0);
    /* A compositor would show the desktop through the window's alpha. */
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
}

static bool start_drawing(tw_sdl *sdl, const tw_window_desc *desc, tw_error *error) {
    if (desc->gl) {
        sdl->gl = SDL_GL_CreateContext(sdl->window);
        if (sdl->gl == NULL) {
            return tw_fail(error, "OpenGL 3.3 is not available: %s", SDL_GetError());
        }
        sdl->vsync = SDL_GL_SetSwapInterval(desc->vsync ? 1 : 0) && desc->vsync;
        return true;
    }
    if (SDL_GetWindowSurface(sdl->window) == NULL) {
        return tw_fail(error, "can't get the window's pixels: %s", SDL_GetError());
    }
    sdl->vsync = SDL_SetWindowSurfaceVSync(sdl->window, desc->vsync ? 1 : 0) && desc->vsync;
    return true;
}

static bool open_window(tw_backend *backend, const tw_window_desc *desc, tw_error *error) {
    tw_sdl *sdl = tw_sdl_of(backend);
    SDL_WindowFlags flags = SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY;
    if (desc->gl) {
        ask_for_gl(desc->depth);
        flags |= SDL_WINDOW_OPENGL;
    } else if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        /* SDL would present through GL, which is what a player picks the software renderer to avoid. */
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    /* The size that it will most likely have, since under X11 a change may come after the first frame. */
    SDL_Rect screen = {.w = desc->width, .h = desc->height};
    SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &screen);
    const tw_window_info likely = tw_window_first_size(desc, screen.w, screen.h);
    sdl->window = SDL_CreateWindow(desc->title, likely.width, likely.height, flags);
    if (sdl->window == NULL) {
        return tw_fail(error, "can't open a window%s: %s", desc->gl ? " with OpenGL" : "", SDL_GetError());
    }
    size_window(sdl->window, desc);
    if (!start_drawing(sdl, desc, error)) {
        close_window(backend);
        return false;
    }
    if (desc->hide_cursor) {
        SDL_HideCursor();
    }
    SDL_SetWindowFullscreen(sdl->window, desc->fullscreen);
    SDL_ShowWindow(sdl->window);
    SDL_SyncWindow(sdl->window);
    SDL_SetEventEnabled(SDL_EVENT_DROP_FILE, !desc->refuses_drops);
    SDL_SetEventEnabled(SDL_EVENT_DROP_TEXT, false);
    tw_sdl_restart_text_input(sdl);
    return true;
}

static void read_safe_area(const tw_sdl *sdl, tw_window_info *info) {
    const float scale = tw_sdl_pixels_per_point(sdl);
    SDL_Rect safe;
    int width = 0;
    int height = 0;
    if (SDL_GetWindowSafeArea(sdl->window, &safe) && SDL_GetWindowSize(sdl->window, &width, &height)) {
        info->unsafe.left = (int)SDL_ceilf((float)safe.x * scale);
        info->unsafe.top = (int)SDL_ceilf((float)safe.y * scale);
        info->unsafe.right = (int)SDL_ceilf((float)(width - safe.x - safe.w) * scale);
        info->unsafe.bottom = (int)SDL_ceilf((float)(height - safe.y - safe.h) * scale);
    }
}

static tw_window_info window_info(tw_backend *backend) {
    tw_sdl *sdl = tw_sdl_of(backend);
    tw_window_info info = {.paced = sdl->vsync, .exposures = sdl->exposures};
    if (sdl->window != NULL) {
        SDL_GetWindowSizeInPixels(sdl->window, &info.width, &info.height);
        info.fullscreen = (SDL_GetWindowFlags(sdl->window) & SDL_WINDOW_FULLSCREEN) != 0;
        const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(sdl->window));
        info.refresh_rate = mode != NULL ? mode->refresh_rate : 0;
        info.density = SDL_GetWindowDisplayScale(sdl->window);
        read_safe_area(sdl, &info);
    }
    return info;
}

static void set_fullscreen(tw_backend *backend, bool fullscreen) {
    SDL_SetWindowFullscreen(tw_sdl_of(backend)->window, fullscreen);
}

static tw_gl_function gl_function(tw_backend *backend, const char *name) {
    (void)backend;
    return SDL_GL_GetProcAddress(name);
}

static void present_gl(tw_backend *backend) {
    SDL_GL_SwapWindow(tw_sdl_of(backend)->window);
}

static SDL_Surface *surface_to_draw_on(tw_sdl *sdl) {
    SDL_Surface *shown = SDL_GetWindowSurface(sdl->window);
    bool direct = shown == NULL || shown->format == SDL_PIXELFORMAT_XRGB8888;
    if (sdl->staging != NULL && (direct || sdl->staging->w != shown->w || sdl->staging->h != shown->h)) {
        SDL_DestroySurface(sdl->staging);
        sdl->staging = NULL;
    }
    if (!direct && sdl->staging == NULL) {
        sdl->staging = SDL_CreateSurface(shown->w, shown->h, SDL_PIXELFORMAT_XRGB8888);
    }
    return direct ? shown : sdl->staging;
}

static bool lock_pixels(tw_backend *backend, tw_surface *surface, tw_error *error) {
    SDL_Surface *target = surface_to_draw_on(tw_sdl_of(backend));
    if (target == NULL) {
        return tw_fail(error, "can't get the window's pixels: %s", SDL_GetError());
    }
    *surface = (tw_surface){.pixels = target->pixels,
                            .width = target->w,
                            .height = target->h,
                            .stride = target->pitch / (int)sizeof(uint32_t)};
    return true;
}

static void present_pixels(tw_backend *backend) {
    tw_sdl *sdl = tw_sdl_of(backend);
    if (sdl->staging != NULL) {
        SDL_BlitSurface(sdl->staging, NULL, SDL_GetWindowSurface(sdl->window), NULL);
    }
    SDL_UpdateWindowSurface(sdl->window);
}

static tw_native_window native_window(tw_backend *backend) {
    return (tw_native_window){TW_NATIVE_SDL, .handle = tw_sdl_of(backend)->window};
}

void tw_sdl_add_window(tw_backend *backend) {
    backend->native_window = native_window;
    backend->open_window = open_window;
    backend->close_window = close_window;
    backend->window_info = window_info;
    backend->set_fullscreen = set_fullscreen;
    backend->gl_function = gl_function;
    backend->present_gl = present_gl;
    backend->lock_pixels = lock_pixels;
    backend->present_pixels = present_pixels;
}
