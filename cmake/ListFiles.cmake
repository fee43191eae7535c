include_guard(GLOBAL)

# Sets `result` to the files in `folder` that match `names`; `how` is GLOB or GLOB_RECURSE. Adding or removing one makes
# the next build ask again. For that, CMake pastes their names into a script of its own, unescaped, so any name that it
# would read as code, or split, is refused first.
function(_tickwell_list_files result how folder names)
    # CMake refuses a second look that finds other files, as through a link to a folder that holds the build.
    set(memo "TICKWELL_FILES ${how} ${folder}/${names}")
    get_property(known GLOBAL PROPERTY "${memo}" SET)
    if(known)
        get_property(files GLOBAL PROPERTY "${memo}")
        set(${result} "${files}" PARENT_SCOPE)
        return()
    endif()
    string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${folder}")
    if(how STREQUAL GLOB_RECURSE)
        list(APPEND how FOLLOW_SYMLINKS)
    endif()
    list(INSERT how 1 files)
    file(${how} "${pattern}/${names}")
    string(REGEX REPLACE "[\t\r\n]" ";" lines ";${files}")
    string(REPLACE ";${folder}/" "\n\n" lines "${lines}\n")
    set(code "[\";\\\\]|\\$[A-Z]*{|\\$<")
    set(lone_bracket "\\[[^]\n]*[[\n]|[]\n][^[\n]*\\]")
    if(lines MATCHES "^\n" AND lines MATCHES "[^\n]*(${code}|${lone_bracket})[^\n]*")
        string(STRIP "${CMAKE_MATCH_0}" name)
        message(FATAL_ERROR " ${folder}/${name}: CMake would misread this name; rename the file.\n"
            " A name can't hold \" ; \\ \${ $<, a tab or a line break, nor a square bracket without its pair.")
    endif()
    file(${how} CONFIGURE_DEPENDS "${pattern}/${names}")
    set_property(GLOBAL PROPERTY "${memo}" "${files}")
    set(${result} "${files}" PARENT_SCOPE)
endfunction()
