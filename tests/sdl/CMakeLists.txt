# tests/sdl/run runs the tests with the labels "sdl" and "desktop"; the latter include tests/play.
if(NOT TICKWELL_PLATFORM STREQUAL sdl OR CMAKE_CROSSCOMPILING)
    return()
endif()

tickwell_add_test(sdl_pads test_pads.c LABELS sdl)
target_link_libraries(test_sdl_pads PRIVATE tickwell_dep_sdl)
tickwell_add_test(sdl_input test_input.c LABELS sdl)
target_link_libraries(test_sdl_input PRIVATE tickwell_dep_sdl)

add_test(NAME backend_sdl
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-desktop $<TARGET_FILE:test_backend> native gl sound fullscreen)
set_tests_properties(backend_sdl PROPERTIES LABELS desktop TIMEOUT 300)
