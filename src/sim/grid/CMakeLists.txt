target_sources(tickwell PRIVATE)
