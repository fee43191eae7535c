target_sources(tickwell PRIVATE
    bar.c controls.c export.c film.c hooks.c lettering.c messages.c meter.c outlines.c painter.c rewinder.c
    snapshots.c stats.c timeline.c transplant.c)
