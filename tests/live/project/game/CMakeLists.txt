cmake_minimum_required(VERSION 3.21)
project(blocks C)

find_package(tickwell REQUIRED)
add_subdirectory(../palette palette)
tickwell_add_game(blocks src/game.c)
target_link_libraries(blocks PRIVATE palette)
