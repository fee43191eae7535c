tickwell_add_game_library(platformer)
tickwell_add_test(platformer platformer_test.c)
target_link_libraries(test_platformer PRIVATE platformer_game)

if(CMAKE_CROSSCOMPILING)
    return()
endif()

tickwell_add_steady_test(platformer 1)

add_executable(platformer_pilot platformer_pilot.c)
target_link_libraries(platformer_pilot PRIVATE platformer_game)

add_test(NAME platformer_demo
    COMMAND platformer --headless --replay ${PROJECT_SOURCE_DIR}/games/platformer/demo.twr)
