target_sources(tickwell PRIVATE
    flags.c host.c jobs.c journal.c loading.c mapper.c menu_keys.c monkey.c no_sources.c no_tools.c pacer.c playback.c profile.c
    program.c recent_runs.c recorder.c run.c runner.c screen.c script.c speaker.c stillness.c synth.c window.c
    window_flags.c window_gfx.c window_pixels.c)
target_sources(tickwell PRIVATE identity.c lettering.c no_identity.c notice.c painter.c recording_file.c)
# Only the builds of `tickwell check` refer to these.
target_sources(tickwell PRIVATE probe.c probe_runner.c)
add_subdirectory(timeline)
