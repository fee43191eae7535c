tickwell_add_test(raw_blit blit_test.c)
tickwell_add_test(raw_synth synth_test.c ../audio/measure.c LABELS threads)
tickwell_add_test(raw_window window_test.c LABELS native)

if(NOT TICKWELL_GAMES)
    return()
endif()
find_program(TICKWELL_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)

function(add_test_program name)
    tickwell_add_window_program(${name} ${name}.c)
    tickwell_set_warnings(${name})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endfunction()

# Runs test_NAME.py, which may use tests/play/desktop.py, after the rest of the arguments.
function(add_script_test name target labels)
    add_test(NAME raw_${name} COMMAND ${ARGN} ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(raw_${name} PROPERTIES LABELS "${labels}" TIMEOUT 600 ENVIRONMENT
        "PLAY_PROGRAM=$<TARGET_FILE:${target}>;PLAY_LAUNCHER=${launcher};PLAY_PLATFORM=${TICKWELL_PLATFORM};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/play")
endfunction()

set(with_desktop ${PROJECT_SOURCE_DIR}/scripts/with-desktop)
if(EMSCRIPTEN)
    add_test_program(own_loop)
    target_link_options(own_loop PRIVATE -O1)
elseif(WIN32 AND CMAKE_CROSSCOMPILING)
    add_test_program(own_loop)
    set(launcher ${PROJECT_SOURCE_DIR}/scripts/wine)
    add_script_test(own_loop own_loop desktop ${with_desktop} ${PROJECT_SOURCE_DIR}/tests/cross/with-wine)
elseif(NOT CMAKE_CROSSCOMPILING)
    add_test_program(own_loop)
    add_script_test(own_loop own_loop "desktop;once" ${with_desktop})
    add_script_test(tone gradient "desktop;once" ${with_desktop})

    add_test_program(only_pixels)
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/tests/engine_objects.txt
        CONTENT "$<JOIN:$<TARGET_OBJECTS:tickwell>,\n>")
    add_script_test(linking console once)
endif()
