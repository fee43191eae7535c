find_package(SDL3 3.2 REQUIRED CONFIG)
target_sources(tickwell PRIVATE audio.c backend.c input.c mouse.c pads.c text.c window.c x11_clicks.c)
add_library(tickwell_dep_sdl INTERFACE IMPORTED GLOBAL)
target_link_libraries(tickwell PRIVATE tickwell_dep_sdl)

if(NOT CMAKE_HOST_SYSTEM_NAME STREQUAL Linux)
    target_link_libraries(tickwell_dep_sdl INTERFACE SDL3::SDL3)
    return()
endif()

# On Linux SDL often comes in a prefix, such as a conda environment, that has its own zlib, Vorbis and more. Those
# must not hide the system's, so the compiler is shown only SDL3/, and the loader looks in that prefix last.
get_target_property(folders SDL3::Headers INTERFACE_INCLUDE_DIRECTORIES)
find_path(TICKWELL_SDL_INCLUDE SDL3/SDL.h HINTS ${folders} REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
file(CREATE_LINK ${TICKWELL_SDL_INCLUDE}/SDL3 ${CMAKE_CURRENT_BINARY_DIR}/include/SDL3 SYMBOLIC)
target_include_directories(tickwell_dep_sdl INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/include)

get_target_property(library SDL3::SDL3 LOCATION)
get_filename_component(folder ${library} DIRECTORY)
string(JOIN : search_path ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES} ${folder})
# As a flag, so that CMake adds no search path of its own.
target_link_libraries(tickwell_dep_sdl INTERFACE -Wl,${library},-rpath,${search_path})
