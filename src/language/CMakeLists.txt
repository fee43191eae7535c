target_sources(tickwell PRIVATE catalog.c choice.c draw.c names.c texts.c translate.c)
