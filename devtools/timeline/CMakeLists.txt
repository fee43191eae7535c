target_sources(tickwell PRIVATE
    bar.c controls.c export.c film.c hooks.c messages.c meter.c outlines.c popups.c restart.c rewinder.c stats.c timeline.c)
