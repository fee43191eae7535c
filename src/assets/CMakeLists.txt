target_sources(tickwell PRIVATE
    cache.c data.c mounts.c mounts_find.c mounts_game.c names.c pictures.c preload.c sounds.c store.c)
