# qemu can't start another ARM program, and the web can start none.
if(WIN32 OR NOT CMAKE_CROSSCOMPILING)
    tickwell_add_test(child test_child.c)
endif()

# Each target's tests read the title from that target's kind of file.
tickwell_add_game(titled_game titled_game.c TIMELINE OFF)
target_compile_definitions(titled_game PRIVATE STUDIO="Ours")
set_target_properties(titled_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
tickwell_add_test(compiled_game test_compiled_game.c ${PROJECT_SOURCE_DIR}/tools/tickwell/compiled_game.c)
target_include_directories(test_compiled_game PRIVATE ${PROJECT_SOURCE_DIR}/tools/tickwell)
target_compile_definitions(test_compiled_game PRIVATE
    TITLED_GAME="$<IF:$<BOOL:${EMSCRIPTEN}>,$<TARGET_FILE_DIR:titled_game>/titled_game.wasm,$<TARGET_FILE:titled_game>>")
add_dependencies(test_compiled_game titled_game)

if(CMAKE_CROSSCOMPILING OR NOT TARGET tickwell_command OR NOT TICKWELL_PLATFORM STREQUAL linux)
    return()
endif()

find_program(TICKWELL_PYTHON python3 HINTS /usr/bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
foreach(name new identity names packing emscripten killed install)
    add_test(NAME project_${name} COMMAND ${TICKWELL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(project_${name} PROPERTIES ENVIRONMENT TICKWELL_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 1200)
endforeach()
set_tests_properties(project_packing project_emscripten project_killed PROPERTIES LABELS once)
set_tests_properties(project_install PROPERTIES LABELS once PROCESSORS 2)
