target_sources(tickwell PRIVATE file.c)
