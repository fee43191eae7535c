target_sources(tickwell PRIVATE callers.c)
