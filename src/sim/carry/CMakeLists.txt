target_sources(tickwell PRIVATE image.c)
