# The web, with the Emscripten that scripts/toolchain installed, or else the one on PATH.
include(${CMAKE_CURRENT_LIST_DIR}/installed.cmake)
if(CMAKE_HOST_WIN32)
    set(emscripten_ending .bat)
endif()
find_program(TICKWELL_EMCC NAMES emcc${emscripten_ending} emcc NAMES_PER_DIR HINTS ${TICKWELL_TOOLS}/emscripten/bin
    NO_CMAKE_FIND_ROOT_PATH)
if(NOT TICKWELL_EMCC)
    message(FATAL_ERROR "Emscripten was not found. Put emcc on PATH, or run: tickwell setup emscripten")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TICKWELL_EMCC)
set(emscripten_toolchain cmake/Modules/Platform/Emscripten.cmake)
get_filename_component(emscripten_commands "${TICKWELL_EMCC}" DIRECTORY)
get_filename_component(EMSCRIPTEN_ROOT_PATH "${TICKWELL_EMCC}" REALPATH)
get_filename_component(EMSCRIPTEN_ROOT_PATH "${EMSCRIPTEN_ROOT_PATH}" DIRECTORY)

# A package manager's emcc is often a script that sets up the environment and calls the real one.
set(emscripten_is_wrapped FALSE)
if(NOT EXISTS "${EMSCRIPTEN_ROOT_PATH}/${emscripten_toolchain}")
    set(emscripten_is_wrapped TRUE)
    find_program(emscripten_config em-config${emscripten_ending}
        HINTS "${emscripten_commands}" "${EMSCRIPTEN_ROOT_PATH}" NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
    execute_process(COMMAND "${emscripten_config}" EMSCRIPTEN_ROOT
        OUTPUT_VARIABLE EMSCRIPTEN_ROOT_PATH OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT EXISTS "${EMSCRIPTEN_ROOT_PATH}/${emscripten_toolchain}")
        set(emscripten_wrapper "${TICKWELL_EMCC}")
        unset(TICKWELL_EMCC CACHE)
        message(FATAL_ERROR " ${emscripten_wrapper} is not in Emscripten's own folder, and no em-config says where that is.\n"
            " Put Emscripten's em-config on PATH too, or run: tickwell setup emscripten")
    endif()
    file(TO_CMAKE_PATH "${EMSCRIPTEN_ROOT_PATH}" EMSCRIPTEN_ROOT_PATH)
    # Emscripten's toolchain file calls the real commands, which then need the configuration that the script chose.
    execute_process(COMMAND "${emscripten_config}" EM_CONFIG
        OUTPUT_VARIABLE emscripten_settings OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(EXISTS "${emscripten_settings}")
        set(ENV{EM_CONFIG} "${emscripten_settings}")
    endif()
endif()

set(CMAKE_C_FLAGS_INIT -msimd128)
include("${EMSCRIPTEN_ROOT_PATH}/${emscripten_toolchain}")
include(${CMAKE_CURRENT_LIST_DIR}/../EmscriptenVersion.cmake)

# CMake reads Emscripten's file once more, as that of the platform, so the scripts are put back after that too.
if(emscripten_is_wrapped)
    include(${CMAKE_CURRENT_LIST_DIR}/../EmscriptenWrappers.cmake)
    set(CMAKE_USER_MAKE_RULES_OVERRIDE_C ${CMAKE_CURRENT_LIST_DIR}/../EmscriptenWrappers.cmake)
    set(CMAKE_USER_MAKE_RULES_OVERRIDE_CXX ${CMAKE_USER_MAKE_RULES_OVERRIDE_C})
endif()
