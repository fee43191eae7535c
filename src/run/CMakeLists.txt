target_sources(tickwell PRIVATE
    admission.c fleeting.c journal.c match.c jump.c pages.c past.c playback.c recorded_edits.c recorder.c
    recording_file.c rollback.c run.c snapshots.c spacing.c versions.c)
