set(wine ${PROJECT_SOURCE_DIR}/scripts/wine)

function(add_wine_desktop_test name)
    add_test(NAME ${name}
        COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-desktop ${CMAKE_CURRENT_SOURCE_DIR}/with-wine ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS desktop TIMEOUT 300)
endfunction()

add_executable(test_windows_window test_windows_window.c)
target_link_libraries(test_windows_window PRIVATE test_support)
set_target_properties(test_windows_window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_wine_desktop_test(windows_window ${wine} $<TARGET_FILE:test_windows_window>)

add_executable(test_windows_input test_windows_input.c)
target_link_libraries(test_windows_input PRIVATE test_support imm32)
# Wine has no touch screen or input method of its own, and no link may reach a browser.
foreach(function GetPointerType ShellExecuteExW)
    target_link_options(test_windows_input PRIVATE -Wl,--wrap=__imp_${function})
endforeach()
foreach(function ImmGetCompositionStringW ImmNotifyIME)
    target_link_options(test_windows_input PRIVATE -Wl,--wrap=${function})
endforeach()
set_target_properties(test_windows_input PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_wine_desktop_test(windows_input ${wine} $<TARGET_FILE:test_windows_input>)

add_wine_desktop_test(backend_offscreen_gl ${wine} $<TARGET_FILE:test_backend> gl)
add_wine_desktop_test(render_gl_windows ${wine} $<TARGET_FILE:test_render_gl>)
add_wine_desktop_test(backend_windows ${wine} $<TARGET_FILE:test_backend> native gl sound fullscreen)
# With a desktop, every one of their tests applies.
set_tests_properties(render_gl_windows backend_windows PROPERTIES FAIL_REGULAR_EXPRESSION "does not apply")

# The same tests from outside as Linux has.
find_program(TICKWELL_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH)
set(play ${PROJECT_SOURCE_DIR}/tests/play)
function(add_wine_play_test name target script)
    add_wine_desktop_test(play_${name} ${TICKWELL_PYTHON} -B ${script})
    set_tests_properties(play_${name} PROPERTIES TIMEOUT 600
        ENVIRONMENT "PLAY_PROGRAM=$<TARGET_FILE:${target}>;PLAY_LAUNCHER=${wine};PYTHONPATH=${play}")
endfunction()
add_wine_play_test(window probe ${CMAKE_CURRENT_SOURCE_DIR}/test_wine_window.py)

if(TICKWELL_GAMES)
    add_wine_play_test(shooter shooter ${play}/test_shooter.py)
    add_test(NAME windows_program COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/windows_program $<TARGET_FILE:shooter>)
    set_tests_properties(windows_program PROPERTIES TIMEOUT 300)
endif()
