target_sources(tickwell PRIVATE
    bidi.c buffer.c characters.c color.c core.c cpu.c defaults.c ease.c elementary.c hash.c hash_avx2.c hash_stream.c index.c
    known_languages.c language_tag.c log.c math.c memory.c phrase.c pool.c random.c region.c sort.c text.c unicode.c values.c)
target_sources(tickwell PRIVATE $<$<CONFIG:Debug>:${CMAKE_CURRENT_SOURCE_DIR}/guarded_heap.c>)
target_link_libraries(tickwell PRIVATE tickwell_dep_utf8proc tickwell_dep_xxhash)
