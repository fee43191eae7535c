# The project ships no font, so its examples borrow the building machine's.
#
# borrow_font(destination NAMES file... [KEEP range...] [KEEP_TEXT_OF file...])
#
# Copies the first font of those names that is installed to `destination`, in the build folder. With hb-subset it keeps
# only the characters in the KEEP ranges, such as 20-7e, and in those text files. If there is no such font, it adds the
# first name to the caller's `missing_fonts`.
function(borrow_font destination)
    cmake_parse_arguments(PARSE_ARGV 1 FONT "" "" "NAMES;KEEP;KEEP_TEXT_OF")
    find_file(font NAMES ${FONT_NAMES} NO_CACHE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
        PATHS /usr/share/fonts/truetype /usr/share/fonts/TTF /usr/share/fonts C:/Windows/Fonts
        PATH_SUFFIXES dejavu inter-vf misaki noto vlgothic)
    if(NOT font)
        list(GET FONT_NAMES 0 name)
        set(missing_fonts ${missing_fonts} ${name} PARENT_SCOPE)
        return()
    endif()
    find_program(subset hb-subset NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
    if(NOT subset OR NOT (FONT_KEEP OR FONT_KEEP_TEXT_OF))
        configure_file(${font} ${destination} COPYONLY)
        return()
    endif()

    set(options "")
    foreach(range IN LISTS FONT_KEEP)
        list(APPEND options --unicodes+=${range})
    endforeach()
    foreach(file IN LISTS FONT_KEEP_TEXT_OF)
        cmake_path(ABSOLUTE_PATH file)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
        list(APPEND options --text-file=${file})
    endforeach()
    # Through a second file, so that the game is not packed again while nothing has changed.
    set(smaller ${CMAKE_CURRENT_BINARY_DIR}/subset.ttf)
    execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C.UTF-8 ${subset} ${font} ${options} --no-hinting --notdef-outline
        --name-IDs=* --output-file=${smaller} COMMAND_ERROR_IS_FATAL ANY)
    cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    cmake_path(GET destination PARENT_PATH folder)
    file(MAKE_DIRECTORY ${folder})
    file(COPY_FILE ${smaller} ${destination} ONLY_IF_DIFFERENT)
endfunction()
