# Only the builds of `tickwell check` refer to these.
target_sources(tickwell PRIVATE probe.c witness.c)
