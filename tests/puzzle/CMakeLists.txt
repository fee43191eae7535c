tickwell_add_test(puzzle_rules puzzle_test.c)
target_include_directories(test_puzzle_rules PRIVATE ${PROJECT_SOURCE_DIR}/examples)
