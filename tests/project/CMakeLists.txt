# qemu can't start another ARM program, and the web can start none.
if(WIN32 OR NOT CMAKE_CROSSCOMPILING)
    tickwell_add_test(child test_child.c)
endif()
if(CMAKE_CROSSCOMPILING OR NOT TARGET tickwell_command OR NOT TICKWELL_PLATFORM STREQUAL linux)
    return()
endif()

find_program(TICKWELL_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
foreach(name new names install)
    add_test(NAME project_${name} COMMAND ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(project_${name} PROPERTIES ENVIRONMENT TICKWELL_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 1200)
endforeach()
set_tests_properties(project_install PROPERTIES LABELS once PROCESSORS 2)
