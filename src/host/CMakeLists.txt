target_sources(tickwell PRIVATE
    flags.c host.c jobs.c journal.c loading.c mapper.c monkey.c no_sources.c no_tools.c pacer.c playback.c
    profile.c program.c recent_runs.c recorder.c run.c screen.c script.c speaker.c)
add_subdirectory(timeline)
