cmake_minimum_required(VERSION 3.21)
project(raid C)
find_package(tickwell REQUIRED)
tickwell_add_game(raid game.c)
