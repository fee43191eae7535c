target_sources(tickwell PRIVATE allocator.c callers.c library.c local_memory.c window.c)
