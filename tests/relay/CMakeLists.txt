# The real relay, on loopback.
if(CMAKE_CROSSCOMPILING OR NOT TARGET tickwell_command OR NOT TICKWELL_PLATFORM STREQUAL linux)
    return()
endif()
find_program(TICKWELL_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)

foreach(name start metrics packets addresses matches patience)
    add_test(NAME relay_${name} COMMAND ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(relay_${name} PROPERTIES LABELS extra TIMEOUT 300
        ENVIRONMENT "TICKWELL_COMMAND=$<TARGET_FILE:tickwell_command>;TICKWELL_GAME=$<TARGET_FILE:split_screen>")
endforeach()
set_tests_properties(relay_matches relay_patience PROPERTIES LABELS "extra;once")
