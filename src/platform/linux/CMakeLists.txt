# Only the headers of X11, GL and ALSA are needed: the libraries are loaded at run time.
target_sources(tickwell PRIVATE
    alsa.c backend.c evdev_device.c evdev_layout.c evdev_pads.c open_link.c screen_waker.c
    x11_clipboard.c x11_cursor.c x11_display.c x11_drop.c x11_error_window.c x11_events.c x11_gl.c x11_keys.c
    x11_method.c x11_pixels.c x11_text.c x11_transfer.c x11_window.c x11_xinput.c)
