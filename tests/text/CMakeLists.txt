tickwell_add_test(text text_test.c bmfont.c carets.c desk.c kinds.c markup.c measures.c ../assets/scratch.c)
target_compile_definitions(test_text PRIVATE WORK_DIR="${PROJECT_BINARY_DIR}/tests/work/text")

if(NOT CMAKE_CROSSCOMPILING)
    tickwell_add_test(text_unicode unicode_test.c LABELS once)
endif()

if(NOT CMAKE_CROSSCOMPILING AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_library(broken_libraries MODULE broken_libraries.c)
    add_test(NAME text_libraries COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/libraries $<TARGET_FILE:test_text>
        $<TARGET_FILE:broken_libraries> WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/tests/work/text)
    set_tests_properties(text_libraries PROPERTIES LABELS once)
    set_tests_properties(text text_libraries PROPERTIES RESOURCE_LOCK text_folder)
endif()
