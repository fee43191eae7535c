tickwell_add_test(host_input input_test.c)
tickwell_add_test(host_pacer pacer_test.c)
tickwell_add_test(host_replay replay_test.c)
tickwell_add_test(host_options options_test.c)
tickwell_add_test(host_save save_test.c)
tickwell_add_test(host_two_copies two_copies_test.c)
tickwell_add_test(host_stillness stillness_test.c)
tickwell_add_test(host_xml xml_test.c)
tickwell_add_test(host_jobs jobs_test.c LABELS threads)

if(TICKWELL_GAMES AND NOT CMAKE_CROSSCOMPILING)
    tickwell_add_game(padded_game padded_game.c)
    set_target_properties(padded_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    add_subdirectory(edited)
    add_test(NAME host_command_line
        COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/command_line_test.py
            $<TARGET_FILE:hello> $<TARGET_FILE:padded_game> $<TARGET_FILE:edited_hello> $<CONFIG> ${CMAKE_C_COMPILER_ID})
endif()
