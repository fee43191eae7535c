# How a project is built for `tickwell run`, which sets TICKWELL_LIVE to the folder of the program tickwell-live. A
# game is then a shared library that takes the engine from that program, so none of the engine is compiled or linked.
if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" OR MSVC)
    message(FATAL_ERROR "tickwell run needs GCC or Clang; name one in the environment variable CC")
endif()
file(WRITE "${CMAKE_BINARY_DIR}/.gitignore" "*\n")
# The project's own libraries become part of that library.
set(CMAKE_POSITION_INDEPENDENT_CODE ON CACHE BOOL "" FORCE)
# Those that are shared are loaded once, and Windows is told to look for them here.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}" CACHE PATH "" FORCE)

get_filename_component(_tickwell_live_library "${TICKWELL_LIVE}/../lib/tickwell/libtickwell-live" ABSOLUTE)
add_library(tickwell::tickwell INTERFACE IMPORTED GLOBAL)
set_target_properties(tickwell::tickwell PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/../include"
    INTERFACE_COMPILE_FEATURES c_std_11
    INTERFACE_COMPILE_DEFINITIONS TW_DEBUG
    INTERFACE_COMPILE_OPTIONS -ffp-contract=off
    INTERFACE_LINK_LIBRARIES "${_tickwell_live_library}$<IF:$<PLATFORM_ID:Windows>,.dll.a,.so>;m;$<TARGET_PROPERTY:TICKWELL_FIELDS>")
_tickwell_offer_fields_program("${TICKWELL_LIVE}")

# Part of tickwell_add_game, in place of add_executable.
function(_tickwell_add_live_game name)
    add_library(${name} MODULE ${ARGN})
    target_link_libraries(${name} PRIVATE tickwell::tickwell)
    _tickwell_find_identity(identity ${name})
    _tickwell_describe(${name} SOURCES ${ARGN} IDENTITY "${identity}" LIVE ON)
    if(WIN32)
        target_link_options(${name} PRIVATE -static LINKER:--no-insert-timestamp)
    else()
        # A missing function is an error now, as in a program; and a game's `step` is its own, not the C library's.
        target_link_options(${name} PRIVATE LINKER:--no-undefined LINKER:-Bsymbolic)
    endif()
    # The project may yet give it more sources and libraries.
    cmake_language(EVAL CODE
        "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==] CALL _tickwell_describe_live_game [[${name}]])")
    tickwell_add_fields(${name})
endfunction()

# Adds to `result` the folders of the sources and headers of a target, and of the libraries that it links.
function(_tickwell_list_source_folders result target)
    get_target_property(imported ${target} IMPORTED)
    if(imported OR target IN_LIST visited)
        return()
    endif()
    list(APPEND visited ${target})
    get_target_property(home ${target} SOURCE_DIR)
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    list(TRANSFORM sources REPLACE "[^/]+$" ".")
    get_property(own_headers TARGET ${target} PROPERTY INCLUDE_DIRECTORIES)
    get_property(headers TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    foreach(folder IN LISTS sources own_headers headers)
        string(REGEX REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1" folder "${folder}")
        get_filename_component(folder "${folder}" ABSOLUTE BASE_DIR "${home}")
        cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${folder}" generated)
        if(IS_DIRECTORY "${folder}" AND NOT generated)
            list(APPEND ${result} "${folder}")
        endif()
    endforeach()
    get_property(own_links TARGET ${target} PROPERTY LINK_LIBRARIES)
    get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    foreach(link IN LISTS own_links links)
        if(TARGET "${link}")
            _tickwell_list_source_folders(${result} ${link})
        endif()
    endforeach()
    set(visited ${visited} PARENT_SCOPE)
    set(${result} ${${result}} PARENT_SCOPE)
endfunction()

# Gives `tickwell run` the first game under a name that outlasts a renaming, and the folders to watch for it.
function(_tickwell_describe_live_game name)
    get_property(described GLOBAL PROPERTY TICKWELL_LIVE_DESCRIBED)
    if(NOT described)
        set_property(GLOBAL PROPERTY TICKWELL_LIVE_DESCRIBED TRUE)
        add_custom_target(tickwell_live_game)
        add_dependencies(tickwell_live_game ${name})
        set(visited "")
        set(folders "")
        _tickwell_list_source_folders(folders ${name})
        list(REMOVE_DUPLICATES folders)
        list(SORT folders)
        list(JOIN folders "\n" folders)
        file(WRITE "${CMAKE_BINARY_DIR}/tickwell-folders.txt" "${folders}\n")
    endif()
endfunction()
