# Only the builds of `tickwell check` refer to these.
target_sources(tickwell PRIVATE bad_values.c differences.c layout_rules.c notes.c probe.c witness.c)
