# HarfBuzz decides the widths that `update` measures, so unlike the other libraries it is never the system's, and is
# always one release. It is C++ that needs no C++ runtime, and the C compiler compiles it, so a project can be all C.
include(${CMAKE_CURRENT_LIST_DIR}/Sources.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/toolchains/installed.cmake)

set(TICKWELL_HARFBUZZ_VERSION 6.0.0)
tickwell_release(harfbuzz https://github.com/harfbuzz/harfbuzz/releases/download/6.0.0/harfbuzz-6.0.0.tar.xz
    1d1010a1751d076d5291e433c138502a794d679a7498d1268ee21e2d4a140eb4)

# Sets TICKWELL_SOURCE_harfbuzz to `folder`, if it is not set yet and that has the right release.
function(_tickwell_consider_harfbuzz folder)
    if(NOT TICKWELL_SOURCE_harfbuzz AND EXISTS "${folder}/src/hb-version.h")
        file(STRINGS "${folder}/src/hb-version.h" version REGEX "HB_VERSION_STRING \"${TICKWELL_HARFBUZZ_VERSION}\"")
        if(version)
            set(TICKWELL_SOURCE_harfbuzz "${folder}" PARENT_SCOPE)
        endif()
    endif()
endfunction()

# Sets `root` and `download`, as _tickwell_find_tree does.
macro(_tickwell_find_harfbuzz)
    _tickwell_consider_harfbuzz("${PROJECT_SOURCE_DIR}/libraries/harfbuzz")
    _tickwell_consider_harfbuzz("${TICKWELL_SOURCES}/harfbuzz")
    _tickwell_consider_harfbuzz("${TICKWELL_TOOLS}/sources/harfbuzz")
    if(NOT TICKWELL_SOURCE_harfbuzz AND NOT TICKWELL_SOURCES AND NOT EXISTS "${TICKWELL_TOOLS}/sources/harfbuzz")
        tickwell_fetch_from_debian(fetched harfbuzz)
        _tickwell_consider_harfbuzz("${TICKWELL_TOOLS}/sources/harfbuzz")
    endif()
    set(TICKWELL_SOURCES "")
    _tickwell_find_tree(harfbuzz)
endmacro()

# GCC comes in halves.
function(_tickwell_require_cxx)
    set(failed FALSE)
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        separate_arguments(words NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1}")
        execute_process(COMMAND "${CMAKE_C_COMPILER}" ${words} -E -x c++ "${PROJECT_SOURCE_DIR}/include/tickwell/core.h"
            "-I${PROJECT_SOURCE_DIR}/include" OUTPUT_QUIET ERROR_QUIET RESULT_VARIABLE failed)
    endif()
    if(failed)
        message(FATAL_ERROR "${CMAKE_C_COMPILER} can't compile C++, which the engine's copy of HarfBuzz needs. Install its "
            "C++ half: on Debian that is g++, g++-mingw-w64-x86-64-win32 or g++-aarch64-linux-gnu.")
    endif()
endfunction()

function(_tickwell_add_harfbuzz target)
    # Only OpenType's shaping, and nothing that asks the machine anything.
    set(definitions AAT ATEXIT BORING_EXPANSION BUFFER_MESSAGE BUFFER_SERIALIZE BUFFER_VERIFY ERRNO FACE_COLLECT_UNICODES
        FALLBACK_SHAPE GETENV HINTING LAYOUT_COLLECT_GLYPHS LAYOUT_FEATURE_PARAMS LAYOUT_RARELY_USED LAYOUT_UNUSED MATH META
        MMAP OPEN OT_FONT_GLYPH_NAMES SETLOCALE STYLE SUBSET_LAYOUT VERTICAL)
    list(TRANSFORM definitions PREPEND HB_NO_)
    list(APPEND definitions HB_DISABLE_DEPRECATED NDEBUG $<$<NOT:$<BOOL:${WIN32}>>:HAVE_PTHREAD>)
    foreach(call malloc calloc realloc free)
        list(APPEND definitions hb_${call}_impl=tw_hb_${call})
    endforeach()
    # Only this copy has that name, so it is linked even beside a HarfBuzz of the game's own.
    set(own_name hb_version_string=tw_hb_version_string)
    if(MSVC)
        set(options /TP /bigobj)
    else()
        set(options -x c++ -std=c++11 -Os -g0 -fno-sanitize=all -fno-exceptions -fno-rtti -fno-threadsafe-statics
            -fvisibility=hidden)
        if(CMAKE_C_COMPILER MATCHES "zig[^/]*$")
            list(APPEND options -lc++) # For its headers.
        endif()
    endif()

    _tickwell_find_harfbuzz()
    _tickwell_keep_notice(harfbuzz "${root}" "${download}" COPYING)
    set(TICKWELL_HARFBUZZ_SOURCE "${root}" CACHE INTERNAL "For the package")
    # It takes half a minute, so one copy serves every build type, sanitizer and checkout.
    if(NOT MSVC)
        string(REGEX REPLACE " -(g|O|W|w|D|I|fsanitize|fno-sanitize|fno-omit)[^ ]*" "" CMAKE_C_FLAGS " ${CMAKE_C_FLAGS}")
        string(STRIP "${CMAKE_C_FLAGS}" CMAKE_C_FLAGS)
        set(CMAKE_BUILD_TYPE "")
    endif()
    if(NOT TICKWELL_LIBRARY_CACHE)
        set(TICKWELL_LIBRARY_CACHE "${TICKWELL_TOOLS}/sources/compiled")
    endif()
    _tickwell_cached_name(harfbuzz "${TICKWELL_HARFBUZZ_VERSION} ${definitions} ${own_name} ${options}")
    set(TICKWELL_HARFBUZZ_ARCHIVE "${cached}" CACHE INTERNAL "For the package")

    set(scope PUBLIC)
    if(NOT download AND EXISTS "${cached}")
        set(scope INTERFACE)
        add_library(${target} INTERFACE)
        set_target_properties(${target} PROPERTIES TICKWELL_ARCHIVE "${cached}")
        get_filename_component(name "${cached}" NAME)
        target_link_libraries(${target} INTERFACE
            "$<BUILD_INTERFACE:${cached}>" $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/tickwell/${name}>)
    else()
        _tickwell_require_cxx()
        set(file "${root}/src/harfbuzz.cc")
        if(download)
            add_custom_command(OUTPUT "${file}" COMMAND ${CMAKE_COMMAND} -E touch_nocreate "${file}" DEPENDS ${download})
        endif()
        set_source_files_properties("${file}" PROPERTIES LANGUAGE C COMPILE_OPTIONS "${options}")
        _tickwell_compile(${target} "${file}" "${definitions}")
        set_property(TARGET ${target} PROPERTY C_STANDARD)
        if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT EMSCRIPTEN)
            set_property(TARGET ${target} PROPERTY POSITION_INDEPENDENT_CODE ON)
        endif()
        _tickwell_keep_in_cache(${target} "${cached}")
    endif()
    target_include_directories(${target} SYSTEM ${scope} "$<BUILD_INTERFACE:${root}/src>")
    target_compile_definitions(${target} ${scope} ${own_name})
endfunction()

_tickwell_add_harfbuzz(tickwell_dep_harfbuzz)
