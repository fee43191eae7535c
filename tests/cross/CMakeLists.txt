if(EMSCRIPTEN)
    # A test under node sees the real environment. Linking at -O1 skips Binaryen, which is slow.
    target_link_options(test_support INTERFACE -O1 "SHELL:--pre-js ${CMAKE_CURRENT_SOURCE_DIR}/node_environment.js")
endif()

tickwell_add_test(libraries test_libraries.c)
foreach(library expat freetype minizip vorbis zlib zstd)
    target_link_libraries(test_libraries PRIVATE tickwell_dep_${library})
endforeach()

if(WIN32)
    tickwell_add_test(xinput test_xinput.c)
    tickwell_add_test(windows_files test_windows_files.c)
endif()
if(WIN32 AND CMAKE_CROSSCOMPILING)
    include(wine.cmake)
endif()
