tickwell_add_test(base_math math_test.c)
tickwell_add_test(base_containers containers_test.c)
tickwell_add_test(base_debug debug_test.c LABELS threads)

# The public headers promise to compile as C++17.
if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME base_headers_as_cpp
        COMMAND c++ -std=c++17 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++
            -I${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/tickwell/tickwell.h)
    set_tests_properties(base_headers_as_cpp PROPERTIES LABELS once)
    add_test(NAME base_headers_refuse_fast_math
        COMMAND ${CMAKE_C_COMPILER} -ffast-math -fsyntax-only -x c
            -I${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/tickwell/core.h)
    set_tests_properties(base_headers_refuse_fast_math PROPERTIES PASS_REGULAR_EXPRESSION "breaks replay")
endif()
