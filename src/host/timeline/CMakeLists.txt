target_sources(tickwell PRIVATE hooks.c rewinder.c snapshots.c timeline.c transplant.c)
