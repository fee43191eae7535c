target_sources(tickwell PRIVATE table.c)
