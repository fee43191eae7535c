add_library(fuzzed_parsers STATIC EXCLUDE_FROM_ALL parsers.c asset_parsers.c checksums.c packet_parsers.c
    relay_parsers.c slot_parser.c table_parsers.c text_parser.c)
tickwell_add_fields(fuzzed_parsers)
target_include_directories(fuzzed_parsers PUBLIC ${TICKWELL_INCLUDE_ROOTS})
target_link_libraries(fuzzed_parsers PUBLIC tickwell PRIVATE simulated_network tickwell_dep_vorbis tickwell_relay_parsers)
target_compile_definitions(fuzzed_parsers PRIVATE TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

foreach(topic mutations packets)
    tickwell_add_test(${topic} test_${topic}.c LABELS native)
    target_link_libraries(test_${topic} PRIVATE fuzzed_parsers)
endforeach()

# Every native build of the tests compiles it, so that it can't go stale; only the preset "fuzz" can link it.
if(TICKWELL_FUZZ)
    add_executable(fuzz fuzz.c)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
elseif(NOT CMAKE_CROSSCOMPILING)
    add_library(fuzz OBJECT fuzz.c)
else()
    return()
endif()
target_link_libraries(fuzz PRIVATE fuzzed_parsers)
