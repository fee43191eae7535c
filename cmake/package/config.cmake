# find_package(tickwell) gives the target tickwell::tickwell and the function tickwell_add_game.
#
# The compiled engine beside this file is used if it suits the project's compiler, target and build type. If not, its
# source is compiled once, into the user's cache.
if(TARGET tickwell::tickwell)
    return()
endif()
if(CMAKE_VERSION VERSION_LESS 3.21)
    message(FATAL_ERROR "Tickwell needs CMake 3.21 or newer")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)
if(NOT CMAKE_C_COMPILER_LOADED)
    enable_language(C)
endif()

# A build tree's package names the checkout.
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/source.txt")
    file(READ "${CMAKE_CURRENT_LIST_DIR}/source.txt" _tickwell_source)
else()
    get_filename_component(_tickwell_source "${CMAKE_CURRENT_LIST_DIR}/../../../share/tickwell" ABSOLUTE)
endif()
set(TICKWELL_SOURCE_DIR "${_tickwell_source}" CACHE INTERNAL "The engine's source")

include("${TICKWELL_SOURCE_DIR}/cmake/EmscriptenVersion.cmake")
include("${TICKWELL_SOURCE_DIR}/cmake/Warnings.cmake")
include("${TICKWELL_SOURCE_DIR}/cmake/TickwellGame.cmake")
_tickwell_offer_fields_program("${CMAKE_CURRENT_LIST_DIR}/../../../bin")
if(TICKWELL_LIVE)
    include("${TICKWELL_SOURCE_DIR}/cmake/LiveGame.cmake")
else()
    include("${TICKWELL_SOURCE_DIR}/cmake/ImportEngine.cmake")
    _tickwell_import_engine("${CMAKE_CURRENT_LIST_DIR}")
endif()
cmake_policy(POP)
