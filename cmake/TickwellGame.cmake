# tickwell_add_game(name source... [ASSETS folder])
#
# Builds a game. Its assets, by default the folder assets/ beside the calling CMakeLists.txt, appear beside
# the program as NAME.assets.
function(tickwell_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 GAME "" "ASSETS" "")
    if(NOT GAME_ASSETS)
        set(GAME_ASSETS assets)
    endif()
    get_filename_component(assets ${GAME_ASSETS} ABSOLUTE)

    add_executable(${name} ${GAME_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE tickwell::tickwell)
    if(IS_DIRECTORY ${assets})
        add_custom_command(TARGET ${name} POST_BUILD VERBATIM
            COMMAND ${CMAKE_COMMAND} -E create_symlink ${assets} $<TARGET_FILE_DIR:${name}>/${name}.assets)
    endif()
endfunction()
