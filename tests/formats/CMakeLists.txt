# Debian's own Python comes first, since it is the one that has python3-numpy and python3-pil.
find_program(TICKWELL_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(fixtures ${PROJECT_BINARY_DIR}/tests/format_fixtures)
add_test(NAME format_fixtures COMMAND ${TICKWELL_PYTHON} -B -m fixtures ${fixtures}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(format_fixtures PROPERTIES FIXTURES_SETUP format_fixtures)

foreach(name formats damaged_files)
    tickwell_add_test(${name} test_${name}.c fixture.c)
    if(TEST ${name})
        target_compile_definitions(test_${name} PRIVATE FIXTURE_DIR="${fixtures}")
        set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED format_fixtures)
    endif()
endforeach()

# A sanitizer maps terabytes, so it can't run under a cap.
if(TARGET tickwell_command AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_BUILD_TYPE STREQUAL Release
        AND NOT CMAKE_CROSSCOMPILING)
    tickwell_add_game(loader loader.c FORMATS all)
    set_target_properties(loader PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    add_test(NAME oversized COMMAND ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_oversized.py)
    set_tests_properties(oversized PROPERTIES TIMEOUT 600
        ENVIRONMENT "TICKWELL_COMMAND=$<TARGET_FILE:tickwell_command>;TICKWELL_LOADER=$<TARGET_FILE:loader>")
endif()
