function(add_queries_test name source)
    tickwell_add_test(queries_${name} ${source} game.c ${ARGN})
    tickwell_add_fields(test_queries_${name})
    # Why reads the source that debug information names, and a cached object may name another checkout's.
    set_target_properties(test_queries_${name} PROPERTIES C_COMPILER_LAUNCHER "")
endfunction()

add_queries_test(edits edits_test.c)
add_queries_test(search search_test.c LABELS native)
add_queries_test(why why_test.c)
if(NOT MSVC AND NOT EMSCRIPTEN)
    target_compile_options(test_queries_why PRIVATE -gdwarf-4)
endif()
if(CMAKE_CROSSCOMPILING AND CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    # When `dc zva` faults, qemu 7.2 reports another instruction's address. This processor's memset does not use it.
    set_tests_properties(queries_why PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.cpu.name=kunpeng920)
endif()

# The game's code as an optimiser leaves it, at a fixed address.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    add_queries_test(why_optimised why_test.c LABELS once)
    target_compile_options(test_queries_why_optimised PRIVATE -g -O2 -fno-pie)
    target_link_options(test_queries_why_optimised PRIVATE -no-pie)
endif()
