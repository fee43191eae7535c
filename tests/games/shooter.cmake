tickwell_add_game_library(shooter)

tickwell_add_test(shooter shooter_test.c)
target_link_libraries(test_shooter PRIVATE shooter_game)
tickwell_add_test(shooter_team shooter_team_test.c)
target_link_libraries(test_shooter_team PRIVATE shooter_game)

if(CMAKE_CROSSCOMPILING)
    return()
endif()

tickwell_add_steady_test(shooter 2)

add_executable(shooter_pilot shooter_pilot.c)
target_link_libraries(shooter_pilot PRIVATE shooter_game)

add_test(NAME shooter_runs
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shooter_runs.sh $<TARGET_FILE:shooter> $<TARGET_FILE:shooter_pilot>)
set_tests_properties(shooter_runs PROPERTIES TIMEOUT 300)
