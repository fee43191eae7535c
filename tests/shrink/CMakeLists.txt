if(CMAKE_CROSSCOMPILING OR NOT TARGET tickwell_command OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
endif()
find_program(TICKWELL_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)

add_test(NAME shrink COMMAND ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_shrink.py)
set_tests_properties(shrink PROPERTIES LABELS "native;once" TIMEOUT 900
    ENVIRONMENT "TICKWELL_COMMAND=$<TARGET_FILE:tickwell_command>")
