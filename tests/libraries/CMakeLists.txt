tickwell_add_test(library_allocator allocator_test.c)
tickwell_add_test(library_heap heap_test.c LABELS threads)

if(CMAKE_CROSSCOMPILING OR NOT TICKWELL_PLATFORM STREQUAL linux OR NOT TARGET tickwell_command)
    return()
endif()
find_program(TICKWELL_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
add_test(NAME library_run COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-desktop
    ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_run.py)
set_tests_properties(library_run PROPERTIES LABELS "desktop;once" TIMEOUT 600 ENVIRONMENT
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/play;PLAY_PROGRAM=$<TARGET_FILE:tickwell_command>")
add_test(NAME library_check COMMAND ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_check.py)
set_tests_properties(library_check PROPERTIES LABELS "native;once" TIMEOUT 600 ENVIRONMENT
    "TICKWELL_COMMAND=$<TARGET_FILE:tickwell_command>")
