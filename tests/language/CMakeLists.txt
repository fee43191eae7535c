tickwell_add_test(language main.c files.c games.c phrases.c shown.c ../assets/scratch.c)
target_compile_definitions(test_language PRIVATE WORK_DIR="${PROJECT_BINARY_DIR}/tests/work/language")
target_link_libraries(test_language PRIVATE simulated_network)

if(NOT CMAKE_CROSSCOMPILING AND TARGET tickwell_command)
    add_executable(translate translate.c)
    target_link_libraries(translate PRIVATE test_support)
    add_test(NAME language_references COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_references.py)
    set_tests_properties(language_references PROPERTIES LABELS "extra;native;once" ENVIRONMENT
        "TICKWELL_COMMAND=$<TARGET_FILE:tickwell_command>;TICKWELL_TRANSLATE=$<TARGET_FILE:translate>")
endif()
