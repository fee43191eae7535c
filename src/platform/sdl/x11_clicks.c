/* Under X11, SDL needs XInput 2 for fingers and for a captured mouse. With it SDL 3.4 doubles some clicks and
 * loses some releases, so the X events that mislead it are kept from it. */
#include "platform/sdl/sdl.h"

#if defined(__linux__) && __has_include(<X11/extensions/XInput2.h>)
#include <X11/extensions/XInput2.h>

/* A press comes both from the mouse and from the pointer that it moves. A window manager that grabs clicks
 * delays the second until after a quick release. SDL takes a wheel and a pen only from the first. */
static bool is_spare_press(const tw_sdl *sdl, const XEvent *event) {
    if (event->type != GenericEvent || event->xcookie.data == NULL ||
        event->xcookie.evtype != XI_ButtonPress) {
        return false;
    }
    const XIDeviceEvent *press = event->xcookie.data;
    const bool is_wheel = press->detail >= 4 && press->detail <= 7;
    return press->deviceid == press->sourceid && !is_wheel && !sdl->points_by_pen;
}

/* The pointer enters again when the window manager hands on a press. At any crossing SDL ends X's own grab,
 * and a release outside the window would then go to another. */
static bool crosses_in_a_drag(const XEvent *event) {
    return (event->type == EnterNotify || event->type == LeaveNotify) &&
           (event->xcrossing.state & (Button1Mask | Button2Mask | Button3Mask)) != 0;
}

static bool lets_through(void *user, XEvent *event) {
    return !is_spare_press(user, event) && !crosses_in_a_drag(event);
}

void tw_sdl_filter_x11_clicks(tw_sdl *sdl) {
    SDL_SetX11EventHook(lets_through, sdl);
}
#else
void tw_sdl_filter_x11_clicks(tw_sdl *sdl) {
    (void)sdl;
    SDL_SetHint("SDL_VIDEO_X11_XINPUT2", "0");
}
#endif
