# Makes NAME_game: the game without its `main`, for programs that drive it themselves.
function(tickwell_add_game_library name)
    get_target_property(folder ${name} SOURCE_DIR)
    get_target_property(sources ${name} SOURCES)
    list(FILTER sources INCLUDE REGEX "^src/")
    list(TRANSFORM sources PREPEND ${folder}/)
    add_library(${name}_game STATIC ${sources})
    target_compile_definitions(${name}_game PRIVATE TW_NO_MAIN)
    target_include_directories(${name}_game PUBLIC ${folder}/src)
    target_link_libraries(${name}_game PUBLIC tickwell::tickwell)
endfunction()

# Tests that the library NAME_game allocates nothing in mid-play, on its long run from that seed.
function(tickwell_add_steady_test name seed)
    tickwell_add_test(${name}_steady steady_test.c)
    target_link_libraries(test_${name}_steady PRIVATE ${name}_game)
    target_compile_definitions(test_${name}_steady PRIVATE GAME_NAME="${name}" GAME_SEED=${seed})
    add_dependencies(test_${name}_steady ${name})
endfunction()

if(TICKWELL_GAMES)
    include(asteroids.cmake)
    include(shooter.cmake)
endif()
