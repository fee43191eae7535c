# Programs that tests/web/run opens in a browser.
if(NOT EMSCRIPTEN)
    return()
endif()

set(assets ${CMAKE_CURRENT_BINARY_DIR}/assets)
file(CONFIGURE OUTPUT "${assets}/a folder/é.txt" CONTENT "found")
file(CONFIGURE OUTPUT "${assets}/a file before it.txt" CONTENT "not this one")
tickwell_add_game(page_probe page_probe.c ASSETS ${assets})
target_include_directories(page_probe PRIVATE ${TICKWELL_INCLUDE_ROOTS})
tickwell_add_game(ticker ticker.c)
foreach(program page_probe ticker)
    tickwell_set_warnings(${program})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endforeach()
# -O0 turns on Emscripten's own checks.
target_link_options(page_probe PRIVATE -O0)

# The conformance suite's page is written here, since a build step can only be added to a target in its own folder.
add_custom_target(conformance_page ALL VERBATIM
    COMMAND ${CMAKE_COMMAND} -D NAME=test_backend -D FOLDER=$<TARGET_FILE_DIR:test_backend>
        -D TEMPLATE=${PROJECT_SOURCE_DIR}/src/platform/web/page.html -P ${PROJECT_SOURCE_DIR}/cmake/WriteWebPage.cmake)
add_dependencies(conformance_page test_backend)
