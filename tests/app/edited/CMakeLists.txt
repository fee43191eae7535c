tickwell_add_game(edited_hello hello.c)
set_target_properties(edited_hello PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
