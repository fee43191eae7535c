# Each program has one generated file that describes it to the engine; see include/tickwell/internal/description.h.
include(${CMAKE_CURRENT_LIST_DIR}/ListFiles.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TickwellFormats.cmake)

# Sets `result` to these sources and the headers that stand beside them, as absolute paths.
function(_tickwell_list_hashed_files result)
    set(files "")
    foreach(source IN LISTS ARGN)
        get_filename_component(source "${source}" ABSOLUTE)
        # Generated files are left out: they may not be there yet, and they differ from build to build.
        string(FIND "${source}" "${CMAKE_BINARY_DIR}/" in_build)
        if(EXISTS "${source}" AND (NOT in_build EQUAL 0 OR CMAKE_BINARY_DIR STREQUAL CMAKE_SOURCE_DIR))
            get_filename_component(folder "${source}" DIRECTORY)
            _tickwell_list_files(headers GLOB "${folder}" *.h)
            list(FILTER headers EXCLUDE REGEX "/\\.[^/]*$")
            list(APPEND files "${source}" ${headers})
        endif()
    endforeach()
    list(REMOVE_DUPLICATES files)
    set(${result} "${files}" PARENT_SCOPE)
endfunction()

# _tickwell_describe(target [FORMATS format...] [SOURCES file...] [IDENTITY line] [TIMELINE condition] [PROBE bool]
#                    [BUNDLE file] [LIVE bool])
#
# Compiles a description into `target`, which then does not get that of a plain program. IDENTITY is the rest of its
# line in tickwell.id, and TIMELINE a generator expression that gives 0 or 1. BUNDLE is a file of further fields, which
# `tickwell ship` writes before the build. LIVE is for a game's library, which has no executable to describe.
function(_tickwell_describe target)
    cmake_parse_arguments(PARSE_ARGV 1 THE "" "IDENTITY;TIMELINE;PROBE;BUNDLE;LIVE" "FORMATS;SOURCES")
    _tickwell_expand_formats(formats ${target} ${THE_FORMATS})
    _tickwell_list_hashed_files(files ${THE_SOURCES})
    set(names "")
    foreach(file IN LISTS files)
        file(RELATIVE_PATH name "${CMAKE_CURRENT_SOURCE_DIR}" "${file}")
        list(APPEND names "${name}")
    endforeach()

    # The sources' hashes change with every edit, so the file is written by the build, from these settings.
    set(description ${CMAKE_CURRENT_BINARY_DIR}/${target}_description)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteDescription.cmake)
    file(CONFIGURE OUTPUT ${description}.cmake @ONLY CONTENT [[
set(NAME @target@)
set(FOLDER [==[@CMAKE_CURRENT_SOURCE_DIR@]==])
set(SOURCES [==[@names@]==])
set(FORMATS @formats@)
set(IDENTITY "@THE_IDENTITY@")
set(PROBE @THE_PROBE@)
set(BUNDLE [==[@THE_BUNDLE@]==])
set(LIVE @THE_LIVE@)
]])
    add_custom_command(OUTPUT ${description}.c DEPENDS ${files} ${THE_BUNDLE} ${description}.cmake ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -D SETTINGS=${description}.cmake -D OUTPUT=${description}.c -P ${script})
    if(THE_TIMELINE)
        set_property(SOURCE ${description}.c PROPERTY COMPILE_DEFINITIONS "$<${THE_TIMELINE}:TW_WITH_TIMELINE>")
    endif()
    # The linker can then drop the half that the program never reads.
    set_property(SOURCE ${description}.c PROPERTY COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-fdata-sections>)
    target_sources(${target} PRIVATE ${description}.c)
    set_property(TARGET ${target} PROPERTY TICKWELL_DESCRIPTION ${description}.c)
endfunction()
