add_library(test_support STATIC support/support.c)
target_include_directories(test_support PUBLIC . ${TICKWELL_INCLUDE_ROOTS})
target_link_libraries(test_support PUBLIC tickwell tickwell_dep_cmocka)
target_compile_definitions(test_support PUBLIC TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    $<$<BOOL:${CMAKE_CROSSCOMPILING}>:TEST_CROSS_COMPILED>)
# Tests are built without the engine's warnings, but these two hide a call that no longer fits its function.
if(NOT MSVC)
    target_compile_options(test_support INTERFACE
        $<$<COMPILE_LANGUAGE:C>:-Werror=implicit-function-declaration -Werror=incompatible-pointer-types>)
endif()

# Each build links some 150 tests, which lld does in a third of the time.
include(CheckLinkerFlag)
if(NOT CMAKE_CROSSCOMPILING AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    check_linker_flag(C -fuse-ld=lld TICKWELL_HAS_LLD)
    target_link_options(test_support INTERFACE $<$<BOOL:${TICKWELL_HAS_LLD}>:-fuse-ld=lld>)
endif()

# tickwell_add_test(name source... [LABELS label...])
#
# Builds the cmocka program test_NAME, which runs in a folder of its own. docs/testing.md explains the labels.
function(tickwell_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 TEST "" "" "LABELS")
    add_executable(test_${name} ${TEST_UNPARSED_ARGUMENTS})
    target_link_libraries(test_${name} PRIVATE test_support)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    set(folder ${PROJECT_BINARY_DIR}/tests/work/${name})
    file(MAKE_DIRECTORY ${folder})
    add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${folder})
    set_tests_properties(${name} PROPERTIES LABELS "${TEST_LABELS}" TIMEOUT 300)
    if("native" IN_LIST TEST_LABELS AND EMSCRIPTEN)
        set_target_properties(test_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    if("threads" IN_LIST TEST_LABELS)
        add_dependencies(threaded_tests test_${name})
    endif()
endfunction()

# tickwell_add_corpus_test(name label command...)
#
# A test that CTest knows only while TICKWELL_CORPUS is set, whatever was so when the build was configured.
function(tickwell_add_corpus_test name label)
    list(JOIN ARGN "]] [[" command)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/${name}.cmake)
    file(GENERATE OUTPUT ${file} CONTENT "if(NOT \"\$ENV{TICKWELL_CORPUS}\" STREQUAL \"\")
    add_test(${name} [[${command}]])
    set_tests_properties(${name} PROPERTIES LABELS [[${label}]] TIMEOUT 900)
endif()\n")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${file})
endfunction()
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/support/corpus_notice.cmake)

add_custom_target(threaded_tests)
set(TICKWELL_QUICK_LINK ON)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    get_filename_component(suite ${suite} DIRECTORY)
    add_subdirectory(${suite})
endforeach()
