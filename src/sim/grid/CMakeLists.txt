target_sources(tickwell PRIVATE bytes.c collect.c grid.c nodes.c saved.c smoothing.c store.c tree.c)
