add_library(palette STATIC palette.c)
target_include_directories(palette PUBLIC .)
target_link_libraries(palette PUBLIC tickwell::tickwell)
