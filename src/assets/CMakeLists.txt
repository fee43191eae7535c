target_sources(tickwell PRIVATE
    animation.c cache.c data.c fonts.c glyph_atlas.c listings.c maps.c mounts.c mounts_find.c mounts_game.c names.c
    options_file.c pictures.c preload.c reload.c save_file.c save_merge.c sounds.c store.c user_files.c zip.c)
target_sources(tickwell PRIVATE user_folder.c)
target_link_libraries(tickwell PRIVATE tickwell_dep_minizip)
