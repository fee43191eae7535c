cmake_minimum_required(VERSION 3.21)
project(@NAME@ C)

find_package(tickwell REQUIRED@HINTS@)
tickwell_add_game(@NAME@ src/game.c)

# Fails if a change alters how this recording plays out. If that was meant, play with --record tests/first.twr.
enable_testing()
add_test(NAME first COMMAND @NAME@ --headless --replay "${PROJECT_SOURCE_DIR}/tests/first.twr")
