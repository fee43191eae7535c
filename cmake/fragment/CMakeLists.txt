# The project in which the `tickwell` command builds a game whose CMakeLists.txt is only a part of a larger one.
cmake_minimum_required(VERSION 3.21)
project(game C)
set(CMAKE_C_STANDARD 11)
find_package(tickwell REQUIRED)
add_subdirectory("${TICKWELL_FRAGMENT}" game)
