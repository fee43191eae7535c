# Tests that the library NAME_game allocates nothing in mid-play, on its long run from that seed.
function(tickwell_add_steady_test name seed)
    tickwell_add_test(${name}_steady steady_test.c)
    target_link_libraries(test_${name}_steady PRIVATE ${name}_game)
    target_compile_definitions(test_${name}_steady PRIVATE GAME_NAME="${name}" GAME_SEED=${seed})
    add_dependencies(test_${name}_steady ${name})
endfunction()

if(TICKWELL_GAMES)
    include(shooter.cmake)
endif()
