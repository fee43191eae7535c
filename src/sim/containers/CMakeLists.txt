target_sources(tickwell PRIVATE
    collect.c common.c container.c dictionary.c heap.c keys.c loop.c ref.c rows.c settle.c sort.c string.c vector.c)
