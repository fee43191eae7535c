foreach(topic calls rogue damage)
    tickwell_add_test(slots_${topic} ${topic}_test.c)
    tickwell_add_fields(test_slots_${topic})
endforeach()
# The other targets have carry_damage.
set_tests_properties(slots_damage PROPERTIES LABELS native)

# These keep the player's files in a folder that only Linux's environment can name.
if(NOT CMAKE_CROSSCOMPILING)
    foreach(topic files match)
        tickwell_add_test(slots_${topic} ${topic}_test.c ../assets/scratch.c)
        tickwell_add_fields(test_slots_${topic})
        target_compile_definitions(test_slots_${topic} PRIVATE WORK_DIR="${PROJECT_BINARY_DIR}/tests/work/slots_${topic}")
    endforeach()
endif()

# For tests/web/slots.test.mjs.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
if(EMSCRIPTEN)
    tickwell_add_game(slots_earlier earlier.c)
endif()
