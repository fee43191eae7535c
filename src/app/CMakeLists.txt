target_sources(tickwell PRIVATE
    app.c flags.c idle_detector.c lettering.c notice.c notice_paint.c page_words.c pacer.c padding.c painter.c program.c runner.c screen.c
    session.c sound_batch.c speaker.c synth.c window.c
    cursor.c link_guard.c system_cursor.c window_flags.c window_gfx.c window_pixels.c window_wishes.c
    devices.c text_entry.c touch_choice.c touch_font.c touch_layout.c touch_pad.c touch_paint.c)
