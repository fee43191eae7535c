target_sources(tickwell PRIVATE journal.c playback.c recorder.c recording_file.c snapshots.c)
