# tickwell_set_warnings(target): the warnings that the project's own source is held to.
function(tickwell_set_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 $<$<BOOL:${TICKWELL_WERROR}>:/WX>)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef
        -Wformat=2 -Wno-format-nonliteral -Wwrite-strings
        # Leaving a description's fields out is how one asks for their defaults.
        -Wno-missing-field-initializers
        # An enum is how C names an integer constant, and those may meet a float.
        $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>
        $<$<BOOL:${TICKWELL_WERROR}>:-Werror>)
    if(CMAKE_C_COMPILER_ID MATCHES Clang AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
        # Nor is it wrong to add a constant from one enum to one from another.
        target_compile_options(${target} PRIVATE -Wno-enum-enum-conversion -Wno-enum-compare-conditional)
    endif()
endfunction()
