tickwell_add_test(run_rollback rollback_test.c)
# These keep the player's files in a folder that only Linux's environment can name.
if(NOT CMAKE_CROSSCOMPILING)
    foreach(topic match local)
        tickwell_add_test(run_${topic} ${topic}_test.c ../assets/scratch.c LABELS threads)
        target_compile_definitions(test_run_${topic} PRIVATE WORK_DIR="${PROJECT_BINARY_DIR}/tests/work/run_${topic}")
    endforeach()
endif()
