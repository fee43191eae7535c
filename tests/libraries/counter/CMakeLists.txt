find_package(PkgConfig REQUIRED)
pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4)
tickwell_add_game(counter game.c)
target_link_libraries(counter PRIVATE PkgConfig::LUA)
