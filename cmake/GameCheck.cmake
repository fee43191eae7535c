# The builds of `tickwell check`, which sets TICKWELL_CHECK to "reference" for the one that it reads and compares the
# rest with, and to "peer" for those. Their descriptions name the probe in devtools/probe/probe.h.
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/OwnTargets.cmake)

function(_tickwell_set_check_flags target)
    if(MSVC)
        return()
    endif()
    # A warning from a compiler that the author never uses is no reason to stop.
    target_compile_options(${target} PRIVATE -w)
    if(TICKWELL_CHECK STREQUAL reference)
        # Every call stays as it was written, and every function and variable has a section to itself, so that the
        # relocations tell who uses what. Valgrind before 3.20 can't read clang's DWARF 5.
        target_compile_options(${target} PRIVATE -O0 -g -gdwarf-4 -fno-builtin -fno-lto -fno-common -fno-stack-protector
            -ffunction-sections -fdata-sections -save-temps=obj)
        # What C leaves undefined may come out the same in every build that is compared. A trap needs no library.
        target_compile_options(${target} PRIVATE -fsanitize=signed-integer-overflow,shift-exponent,bounds
            -fsanitize-undefined-trap-on-error)
        # Assertions are on, but the game's code is otherwise the one that ships.
        target_compile_options(${target} PRIVATE -UNDEBUG -U_FORTIFY_SOURCE -UTW_DEBUG -DTW_CHECKED)
    elseif(NOT CMAKE_CROSSCOMPILING)
        if(CMAKE_C_COMPILER_ID MATCHES Clang)
            # As on ARM64, for those who have no ARM64 tools.
            target_compile_options(${target} PRIVATE -funsigned-char)
        endif()
        if(CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
            # A variable that is read before it is set then differs from the reference, also without Valgrind.
            target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:-ftrivial-auto-var-init=pattern>)
        endif()
    endif()
endfunction()

# Runs last, when the project has added all its sources and libraries. Lists the games in games.txt.
function(_tickwell_finish_check)
    get_property(games GLOBAL PROPERTY TICKWELL_CHECKED_GAMES)
    set(text "compiler ${CMAKE_C_COMPILER_ID}\n")
    foreach(game IN LISTS games)
        string(APPEND text "game ${game}\nprogram $<TARGET_FILE:${game}>\n")
        if(EMSCRIPTEN)
            # A higher level spends most of a check's time on making the program smaller.
            target_link_options(${game} PRIVATE -O1)
        endif()
        _tickwell_own_targets(targets ${game})
        foreach(target IN LISTS targets)
            _tickwell_set_check_flags(${target})
            get_target_property(third_party ${target} TICKWELL_THIRD_PARTY)
            if(NOT third_party)
                string(APPEND text "object $<JOIN:$<TARGET_OBJECTS:${target}>,\nobject >\n")
            endif()
        endforeach()
    endforeach()
    add_custom_target(tickwell_checked_games)
    add_dependencies(tickwell_checked_games ${games})
    file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/games.txt CONTENT "${text}")
endfunction()

cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL _tickwell_finish_check)
