# For a build on Debian that can't use the system's libraries, sets TICKWELL_SOURCES to their source, from Debian's
# source packages, and TICKWELL_LIBRARY_CACHE to where what is compiled from that is kept. Both serve all projects.
# Elsewhere, and if Debian's archive can't be reached, FindOrBuild.cmake goes on to the pinned releases.
function(tickwell_fetch_sources)
    if(NOT TICKWELL_SELF_CONTAINED AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_SYSROOT))
        return()
    endif()
    set(system "")
    if(EXISTS /etc/os-release)
        file(STRINGS /etc/os-release system REGEX "^ID=debian$")
    endif()
    if(TICKWELL_SOURCES OR NOT system)
        return()
    endif()
    include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/toolchains/installed.cmake)
    if(NOT EXISTS "${TICKWELL_TOOLS}/sources/zlib")
        message(STATUS "Tickwell: Fetching the libraries' source from Debian, once for all projects")
    endif()
    execute_process(COMMAND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../scripts/toolchain" sources
        WORKING_DIRECTORY "${CMAKE_BINARY_DIR}"
        OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_VARIABLE said RESULT_VARIABLE failed)
    if(failed)
        message(WARNING "Debian's source packages could not be fetched, so the libraries' releases will be:\n${said}")
        return()
    endif()
    file(REAL_PATH "${folder}" folder)
    set(TICKWELL_SOURCES "${folder}" PARENT_SCOPE)
    set(TICKWELL_LIBRARY_CACHE "${folder}/compiled" PARENT_SCOPE)
endfunction()
