target_sources(tickwell PRIVATE
    accents.c bitmap.c buffer.c color.c core.c cpu.c ease.c elementary.c hash.c hash_avx2.c log.c math.c
    memory.c pool.c random.c sort.c text.c values.c
    $<$<CONFIG:Debug>:${CMAKE_CURRENT_SOURCE_DIR}/guarded_heap.c>)
target_link_libraries(tickwell PRIVATE tickwell_dep_xxhash)
target_sources(tickwell PRIVATE cut.c debug_marks.c map.c map_grid.c)
target_sources(tickwell PRIVATE no_bundle.c)
