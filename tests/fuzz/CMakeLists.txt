tickwell_add_test(mutations test_mutations.c parsers.c LABELS native)

# Every native build of the tests compiles it, so that it can't go stale; only the preset "fuzz" can link it.
if(TICKWELL_FUZZ)
    add_executable(fuzz fuzz.c parsers.c)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
elseif(NOT CMAKE_CROSSCOMPILING)
    add_library(fuzz OBJECT fuzz.c)
else()
    return()
endif()
target_include_directories(fuzz PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz PRIVATE tickwell)
