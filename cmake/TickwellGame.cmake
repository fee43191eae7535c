include(${CMAKE_CURRENT_LIST_DIR}/Description.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Fields.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/GameIdentity.cmake)

# Sets `result` to a generator expression for whether the game has the timeline, given its TIMELINE.
function(_tickwell_choose_timeline result name wanted)
    if(NOT wanted MATCHES "^(ON|OFF|)$")
        message(FATAL_ERROR "${name}: TIMELINE takes ON or OFF, not \"${wanted}\"")
    elseif(TICKWELL_SHIP OR TICKWELL_CHECK OR wanted STREQUAL "OFF")
        set(${result} 0 PARENT_SCOPE)
    elseif(wanted)
        set(${result} 1 PARENT_SCOPE)
    else()
        set(${result} "$<CONFIG:Debug,RelWithDebInfo>" PARENT_SCOPE)
    endif()
endfunction()

# tickwell_add_game(name source... [ASSETS folder] [KEEP pattern...] [FORMATS format...] [ICON picture] [TITLE text]
#                   [TIMELINE ON|OFF])
#
# Builds a game. Its assets, by default the folder assets/ beside the calling CMakeLists.txt, appear beside
# the program as NAME.assets. It links the formats of the files in that folder, or else those after FORMATS.
# Working files among them are not packed for players, unless the game names them or they match a pattern after KEEP.
# It has the timeline in Debug and RelWithDebInfo builds, unless TIMELINE says otherwise.
# `tickwell ship` gives it the ICON, by default icon.png beside that file, and the TITLE, by default TW_GAME's.
#
# What one system needs besides is in GameSYSTEM.cmake beside this file, such as GameWindows.cmake. That runs inside
# this function, with `name` and `assets` (an absolute path, which may not exist) set. If it delivers the assets
# itself, it sets `assets_delivered`.
function(tickwell_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 GAME "" "ASSETS;ICON;TITLE;TIMELINE" "FORMATS;KEEP")
    get_filename_component(assets assets ABSOLUTE)
    if(GAME_ASSETS)
        get_filename_component(assets "${GAME_ASSETS}" ABSOLUTE)
    endif()
    if(GAME_ASSETS AND TICKWELL_BUNDLE AND NOT IS_DIRECTORY "${assets}")
        message(FATAL_ERROR " ${name} would be shipped with no assets: there is no folder ${assets}")
    endif()
    if(TICKWELL_LIVE)
        _tickwell_add_live_game(${name} ${GAME_UNPARSED_ARGUMENTS})
        include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/GameManifest.cmake)
        return()
    endif()
    if(NOT GAME_FORMATS)
        tickwell_pick_formats(GAME_FORMATS "${assets}")
    elseif(TICKWELL_BUNDLE AND IS_DIRECTORY "${assets}" AND NOT EMSCRIPTEN)
        list(APPEND GAME_FORMATS zip)
    endif()

    add_executable(${name} ${GAME_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE tickwell::tickwell)
    # The library names every format's dependencies; these flags drop the ones that the game never reaches.
    if(APPLE)
        target_link_options(${name} PRIVATE LINKER:-dead_strip_dylibs)
    elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        # Not through LINKER:, which CMake spells in a way that zig refuses.
        target_link_options(${name} PRIVATE -Wl,--as-needed)
    endif()

    set(bundle_fields "")
    include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/GameManifest.cmake)
    _tickwell_choose_timeline(timeline ${name} "${GAME_TIMELINE}")
    _tickwell_find_identity(identity ${name})
    _tickwell_describe(${name} FORMATS ${GAME_FORMATS} SOURCES ${GAME_UNPARSED_ARGUMENTS} IDENTITY "${identity}"
        TIMELINE "${timeline}" PROBE "${TICKWELL_CHECK}" BUNDLE "${bundle_fields}")
    if(TICKWELL_BUNDLE OR EMSCRIPTEN)
        include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/GamePacking.cmake)
    endif()
    if(TICKWELL_CHECK)
        set_property(GLOBAL APPEND PROPERTY TICKWELL_CHECKED_GAMES ${name})
        include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/GameCheck.cmake)
    endif()
    tickwell_add_fields(${name})
    set(assets_delivered FALSE)
    include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Game${CMAKE_SYSTEM_NAME}.cmake OPTIONAL)
    if(IS_DIRECTORY "${assets}" AND NOT assets_delivered)
        add_custom_command(TARGET ${name} POST_BUILD VERBATIM
            COMMAND ${CMAKE_COMMAND} -E create_symlink "${assets}" $<TARGET_FILE_DIR:${name}>/${name}.assets)
    endif()
endfunction()

# The same, for a program that owns its loop through host.h. In a browser that takes Asyncify, which makes a program
# larger and slower, so a game does without.
function(tickwell_add_window_program name)
    # Unlike ARGV, this keeps a title with a semicolon in one piece.
    cmake_parse_arguments(PARSE_ARGV 0 GIVEN "" "" "")
    tickwell_add_game(${GIVEN_UNPARSED_ARGUMENTS})
    if(EMSCRIPTEN)
        # Among the libraries, since these must follow the engine's own options.
        target_link_libraries(${name} PRIVATE -sASYNCIFY -sASYNCIFY_STACK_SIZE=65536 -sGL_ENABLE_GET_PROC_ADDRESS)
    endif()
endfunction()

# The same, for a program with no window. On Windows it then has a console in every build.
function(tickwell_add_console_program name)
    cmake_parse_arguments(PARSE_ARGV 0 GIVEN "" "" "")
    tickwell_add_game(${GIVEN_UNPARSED_ARGUMENTS} TIMELINE OFF)
    set_target_properties(${name} PROPERTIES WIN32_EXECUTABLE OFF)
endfunction()
