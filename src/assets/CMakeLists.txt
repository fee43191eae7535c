target_sources(tickwell PRIVATE
    animation.c cache.c data.c fonts.c glyph_atlas.c glyph_paint.c listings.c made_maps.c maps.c mounts.c mounts_find.c
    mounts_game.c names.c pictures.c preload.c reload.c sounds.c store.c user_folder.c zip.c)
target_link_libraries(tickwell PRIVATE tickwell_dep_minizip)
