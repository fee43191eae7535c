# Debian's, which has NumPy and Pillow.
find_program(TICKWELL_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH)

# tickwell_add_play_test(name target): runs test_NAME.py against the program, on a private desktop.
function(tickwell_add_play_test name target)
    add_test(NAME play_${name} COMMAND
        ${PROJECT_SOURCE_DIR}/scripts/with-desktop ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " launcher)
    set_tests_properties(play_${name} PROPERTIES LABELS desktop TIMEOUT 600
        ENVIRONMENT "PLAY_PROGRAM=$<TARGET_FILE:${target}>;PLAY_LAUNCHER=${launcher};PLAY_PLATFORM=${TICKWELL_PLATFORM}")
endfunction()

if(TICKWELL_PLATFORM STREQUAL linux AND NOT CMAKE_CROSSCOMPILING)
    tickwell_add_play_test(window probe)
    tickwell_add_play_test(entry probe)
    tickwell_add_play_test(x11 probe)
    tickwell_add_play_test(linux probe)
    tickwell_add_play_test(hello hello)
    tickwell_add_play_test(linux_game hello)
    tickwell_add_play_test(shooter shooter)
    tickwell_add_play_test(asteroids asteroids)
    tickwell_add_play_test(lobby asteroids)
    tickwell_add_play_test(platformer platformer)
    tickwell_add_play_test(puzzle puzzle)
    # The shooter's play takes the sanitizers through the same code.
    set_tests_properties(play_asteroids play_lobby play_platformer play_puzzle PROPERTIES LABELS "desktop;once")
    set_tests_properties(play_entry PROPERTIES LABELS "desktop;once")

    tickwell_add_game(crashing_game crashing_game.c)
    tickwell_add_game(counting_game counting_game.c)
    set_target_properties(crashing_game counting_game PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    tickwell_add_play_test(crashes crashing_game)
    tickwell_add_play_test(disruptions counting_game)

    tickwell_add_game(frame_times frame_times.c)
    target_include_directories(frame_times PRIVATE ${TICKWELL_INCLUDE_ROOTS})
    set_target_properties(frame_times PROPERTIES EXCLUDE_FROM_ALL ON
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endif()

if(TICKWELL_PLATFORM STREQUAL sdl AND NOT CMAKE_CROSSCOMPILING)
    tickwell_add_play_test(window probe)
    tickwell_add_play_test(entry probe)
    tickwell_add_play_test(x11 probe)
    tickwell_add_play_test(sdl probe)
    tickwell_add_play_test(shooter shooter)
endif()
