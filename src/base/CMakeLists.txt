target_sources(tickwell PRIVATE
    accents.c bitmap.c blit.c buffer.c color.c core.c cpu.c cut.c debug_marks.c defaults.c ease.c elementary.c hash.c
    hash_avx2.c index.c kept.c log.c map.c map_changes.c map_grid.c map_properties.c map_tiles.c
    math.c memory.c no_bundle.c pool.c random.c region.c sort.c text.c values.c
    $<$<CONFIG:Debug>:${CMAKE_CURRENT_SOURCE_DIR}/guarded_heap.c>)
target_link_libraries(tickwell PRIVATE tickwell_dep_xxhash)
target_sources(tickwell PRIVATE id_index.c)
