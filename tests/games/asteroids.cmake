tickwell_add_game_library(asteroids)

foreach(part ship rocks screens looks team)
    tickwell_add_test(asteroids_${part} asteroids_${part}_test.c)
    target_link_libraries(test_asteroids_${part} PRIVATE asteroids_game)
endforeach()

if(CMAKE_CROSSCOMPILING)
    return()
endif()

tickwell_add_steady_test(asteroids 2)

add_executable(asteroids_pilot asteroids_pilot.c)
target_link_libraries(asteroids_pilot PRIVATE asteroids_game)
target_include_directories(asteroids_pilot PRIVATE ${TICKWELL_INCLUDE_ROOTS})

add_test(NAME asteroids_runs
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/asteroids_runs.sh $<TARGET_FILE:asteroids> $<TARGET_FILE:asteroids_pilot>)
set_tests_properties(asteroids_runs PROPERTIES TIMEOUT 300)
