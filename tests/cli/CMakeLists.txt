if(CMAKE_CROSSCOMPILING OR NOT TARGET tickwell_command)
    return()
endif()
find_program(TICKWELL_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)

tickwell_add_game(png_only png_only.c FORMATS png)
target_include_directories(png_only PRIVATE ${TICKWELL_INCLUDE_ROOTS})
set_target_properties(png_only PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

set(environment
    TICKWELL_COMMAND=$<TARGET_FILE:tickwell_command>
    TICKWELL_FIXTURES=${PROJECT_BINARY_DIR}/tests/format_fixtures
    TICKWELL_HELLO=$<TARGET_FILE:hello>
    TICKWELL_PNG_ONLY=$<TARGET_FILE:png_only>
    TICKWELL_CMAKE=${CMAKE_COMMAND})
foreach(name command fonts linking upgrade words)
    add_test(NAME cli_${name} COMMAND ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(cli_${name} PROPERTIES
        ENVIRONMENT "${environment}" FIXTURES_REQUIRED format_fixtures TIMEOUT 600)
endforeach()
tickwell_add_corpus_test(cli_corpus ""
    env ${environment} ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_corpus.py)
