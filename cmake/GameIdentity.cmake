# A game's identity names the folder of its player's files. It is kept in tickwell.id beside the game's CMakeLists.txt,
# as a line "NAME IDENTITY", which `tickwell new` writes, or else the first build. docs/saves.md has the rules.

# Sets `result` to the text that a new identity is made from, or to nothing if the next checkout would get another.
function(_tickwell_identity_seed result name)
    set(git git -C "${CMAKE_CURRENT_SOURCE_DIR}")
    # Every clone then makes the same identity, even if the file is never committed.
    execute_process(COMMAND ${git} log --no-show-signature --diff-filter=A --format=%H -- CMakeLists.txt
        OUTPUT_VARIABLE commits OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    execute_process(COMMAND ${git} rev-parse --is-shallow-repository --show-prefix OUTPUT_VARIABLE place ERROR_QUIET)
    if(NOT commits MATCHES "[0-9a-f]+$")
        # Seeded by the system, unless the project has given string(RANDOM) a seed.
        string(RANDOM LENGTH 32 random)
        string(TIMESTAMP now "%s")
        set(${result} "${random} ${now} ${CMAKE_CURRENT_SOURCE_DIR} ${name}" PARENT_SCOPE)
        return()
    endif()
    set(first "${CMAKE_MATCH_0}")
    if(place MATCHES "^true")
        set(${result} "" PARENT_SCOPE)
    else()
        set(${result} "${first} ${place} ${name}" PARENT_SCOPE)
    endif()
endfunction()

# Sets `result` to the lines of the file that are not comments, with single spaces in them.
function(_tickwell_read_identities result file)
    set(lines "")
    if(EXISTS "${file}")
        file(STRINGS "${file}" lines ENCODING UTF-8 REGEX "^[ \t]*[^# \t]")
        # That drops a carriage return, even one that ends a line by itself.
        file(READ "${file}" text)
        if(text MATCHES "\r[^\r\n]")
            string(REGEX REPLACE "(^|[\r\n])[ \t]*#[^\r\n]*" "" text "${text}")
            string(REGEX MATCHALL "[^ \t\r\n][^\r\n]*" lines "${text}")
        endif()
        list(TRANSFORM lines STRIP)
        list(TRANSFORM lines REPLACE "[ \t]+" " ")
    endif()
    foreach(line IN LISTS lines)
        string(LENGTH "${line}" length)
        if(length GREATER 250 OR NOT line MATCHES "^[^ ]+ [A-Za-z0-9_+-]+( new)?$")
            message(FATAL_ERROR "${file}: \"${line}\" is not a game's name and then its identity. "
                "Restore the file, since players' saves are found by it.")
        endif()
    endforeach()
    set(${result} "${lines}" PARENT_SCOPE)
endfunction()

# Whether the game `former` has only been renamed: it is gone, and the CMakeLists.txt adds one game.
function(_tickwell_was_renamed result former)
    file(STRINGS "${CMAKE_CURRENT_SOURCE_DIR}/CMakeLists.txt" calls REGEX "^[^#]*tickwell_add_[a-z_]+ *\\(")
    list(LENGTH calls count)
    if(count EQUAL 1 AND NOT TARGET "${former}")
        set(${result} TRUE PARENT_SCOPE)
    else()
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()

# By way of the build folder, since file(WRITE) would end a build whose source is read-only.
function(_tickwell_write_identities written file lines)
    list(JOIN lines "\n" text)
    set(draft "${CMAKE_CURRENT_BINARY_DIR}/tickwell.id.new")
    file(WRITE "${draft}" "# Players' saves are found by this. Commit it, and delete it from a copy that is to be another game.\n${text}\n")
    execute_process(COMMAND ${CMAKE_COMMAND} -E copy "${draft}" "${file}" RESULT_VARIABLE status ERROR_QUIET)
    file(REMOVE "${draft}")
    string(COMPARE EQUAL "${status}" 0 copied)
    set(${written} ${copied} PARENT_SCOPE)
endfunction()

# Sets `result` to the rest of the game's line, which it adds if there is none. It is empty if that can't be done.
function(_tickwell_identity_line result name file)
    _tickwell_read_identities(lines "${file}")
    set(${result} "" PARENT_SCOPE)
    foreach(line IN LISTS lines)
        string(REGEX MATCH "^([^ ]+) (.*)" line "${line}")
        set(former "${CMAKE_MATCH_1}")
        set(rest "${CMAKE_MATCH_2}")
        if(former STREQUAL name)
            set(${result} "${rest}" PARENT_SCOPE)
            return()
        endif()
    endforeach()
    # A check changes no file of the project, and the engine's own examples and tests need no more than their titles.
    if(TICKWELL_CHECK OR PROJECT_NAME STREQUAL "tickwell")
        return()
    endif()

    list(LENGTH lines count)
    set(renamed FALSE)
    if(count EQUAL 1)
        _tickwell_was_renamed(renamed "${former}")
    endif()
    if(renamed)
        set(${result} "${rest}" PARENT_SCOPE)
        _tickwell_write_identities(written "${file}" "${name} ${rest}")
        return()
    endif()

    _tickwell_identity_seed(seed "${name}")
    set(written FALSE)
    if(seed)
        string(SHA256 hash "${seed}")
        string(SUBSTRING "${hash}" 0 16 hash)
        string(REPLACE "." "-" word "${name}")
        string(SUBSTRING "${word}" 0 56 word)
        list(APPEND lines "${name} ${word}-${hash}")
        _tickwell_write_identities(written "${file}" "${lines}")
    endif()
    if(written)
        message(STATUS "Wrote ${file}. Commit it: players' saves are found by it.")
        set(${result} "${word}-${hash}" PARENT_SCOPE)
    else()
        message(WARNING "${file} has no line for ${name}, and this copy of the source is read-only or a shallow clone, "
            "so players' saves are found by the game's title. Build once in your own copy, and commit that file.")
    endif()
endfunction()

# Compiles the identity into `name`; see src/local/sources.h.
function(_tickwell_link_identity name)
    set(file "${CMAKE_CURRENT_SOURCE_DIR}/tickwell.id")
    _tickwell_identity_line(line "${name}" "${file}")
    if(EXISTS "${file}")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    endif()
    string(REGEX REPLACE " new$" "" identity "${line}")
    string(COMPARE NOTEQUAL "${identity}" "${line}" is_new)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}_identity")
    file(CONFIGURE OUTPUT "${output}.c" @ONLY CONTENT "/* Generated by the build, from tickwell.id. */
#include <stddef.h>
struct tw_project_identity {
    const char *text;
    size_t is_new;
};
const struct tw_project_identity tw_game_identity = {\"@identity@\", @is_new@};
")
    target_sources(${name} PRIVATE "${output}.c")
    # A page opens the browser's storage before the program starts.
    if(EMSCRIPTEN AND identity)
        file(CONFIGURE OUTPUT "${output}.js" @ONLY CONTENT "Module.tickwellIdentity = \"@identity@\";\n")
        target_link_options(${name} PRIVATE "--pre-js=${output}.js")
        set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS "${output}.js")
    endif()
endfunction()
