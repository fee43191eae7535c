# Sets `variant` to which of the engine's two builds this project wants, and `identity` to what must be the same for
# a compiled engine to suit it.
function(_tickwell_identify variant identity)
    string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
    if(config STREQUAL "DEBUG")
        set(${variant} debug PARENT_SCOPE)
    else()
        set(${variant} optimised PARENT_SCOPE)
    endif()

    string(REGEX MATCHALL " (-m|-fsanitize|-target )[^ ]+" traits " ${CMAKE_C_FLAGS}")
    list(PREPEND traits ${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_TARGET})
    # Elsewhere the C library comes with the compiler, and changes with it.
    if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
        list(APPEND traits ${CMAKE_C_COMPILER_VERSION})
    endif()
    if(TICKWELL_SELF_CONTAINED AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
        list(APPEND traits self-contained)
    endif()
    list(JOIN traits " " traits)
    set(${identity} "${traits}" PARENT_SCOPE)
endfunction()
