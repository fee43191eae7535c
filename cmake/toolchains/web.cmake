# The web, with the Emscripten that scripts/toolchain installed, or else the one on PATH.
include(${CMAKE_CURRENT_LIST_DIR}/installed.cmake)
find_program(TICKWELL_EMCC emcc HINTS ${TICKWELL_TOOLS}/emscripten/bin NO_CMAKE_FIND_ROOT_PATH)
if(NOT TICKWELL_EMCC)
    message(FATAL_ERROR "Emscripten was not found. Put emcc on PATH, or run: scripts/toolchain emscripten")
endif()
get_filename_component(emscripten_folder ${TICKWELL_EMCC} REALPATH)
get_filename_component(emscripten_folder ${emscripten_folder} DIRECTORY)

set(CMAKE_C_FLAGS_INIT -msimd128)
include(${emscripten_folder}/cmake/Modules/Platform/Emscripten.cmake)
