add_library(test_support STATIC support/support.c)
target_include_directories(test_support PUBLIC . ${TICKWELL_INCLUDE_ROOTS})
target_link_libraries(test_support PUBLIC tickwell tickwell_dep_cmocka)
target_compile_definitions(test_support PUBLIC TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# tickwell_add_test(name source... [LABELS label...])
#
# Builds the cmocka program test_NAME, which runs in a folder of its own. The label "threads" also
# runs it under ThreadSanitizer, and "native" keeps it off other targets. Exit status 77 is a visible skip.
function(tickwell_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 TEST "" "" "LABELS")
    add_executable(test_${name} ${TEST_UNPARSED_ARGUMENTS})
    target_link_libraries(test_${name} PRIVATE test_support)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    set(folder ${PROJECT_BINARY_DIR}/tests/work/${name})
    file(MAKE_DIRECTORY ${folder})
    add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${folder})
    set_tests_properties(${name} PROPERTIES LABELS "${TEST_LABELS}" SKIP_RETURN_CODE 77 TIMEOUT 300)
    if("native" IN_LIST TEST_LABELS AND EMSCRIPTEN)
        set_target_properties(test_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    if("threads" IN_LIST TEST_LABELS)
        add_dependencies(threaded_tests test_${name})
    endif()
endfunction()

add_custom_target(threaded_tests)
set(TICKWELL_QUICK_LINK ON)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    get_filename_component(suite ${suite} DIRECTORY)
    add_subdirectory(${suite})
endforeach()
