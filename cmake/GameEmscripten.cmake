# The web's part of tickwell_add_game: beside NAME.js and NAME.wasm it puts the page, NAME.html, and the assets as one
# download, NAME.data. Under node the program reads the link NAME.assets, as it does on a desktop.
set(page_template ${CMAKE_CURRENT_LIST_DIR}/../src/platform/web/page.html)
set(page_writer ${CMAKE_CURRENT_LIST_DIR}/WriteWebPage.cmake)
set(page_assets)
if(IS_DIRECTORY "${assets}")
    _tickwell_list_files(page_assets GLOB_RECURSE "${assets}" *)
endif()

# Emscripten leaves the script's names long unless it runs Closure, which would rename the fields of saves too.
find_program(TICKWELL_TERSER terser PATHS ${EMSCRIPTEN_ROOT_PATH}/node_modules/terser/bin
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
get_filename_component(emscripten_programs "${TICKWELL_EMCC}" DIRECTORY)
find_program(TICKWELL_NODE node HINTS ${emscripten_programs} NO_CMAKE_FIND_ROOT_PATH)
# TICKWELL_QUICK_LINK skips that and Binaryen, which take seconds for each program.
if(TICKWELL_QUICK_LINK)
    target_link_options(${name} PRIVATE -O1)
else()
    target_link_options(${name} PRIVATE "$<$<CONFIG:Release>:-Oz;-sBINARYEN_EXTRA_PASSES=-Oz>")
endif()
if(TICKWELL_TERSER AND TICKWELL_NODE AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT TICKWELL_QUICK_LINK)
    add_custom_command(TARGET ${name} POST_BUILD VERBATIM
        COMMAND ${TICKWELL_NODE} ${TICKWELL_TERSER} $<TARGET_FILE:${name}> --output $<TARGET_FILE:${name}>
            --ecma 2020 --compress passes=2 --mangle)
endif()

set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${page_template} ${page_writer} ${packing} ${page_assets})
add_custom_command(TARGET ${name} POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -D NAME=${name} -D FOLDER=$<TARGET_FILE_DIR:${name}> -D "PACKING=${packing}"
        -D TEMPLATE=${page_template} -P ${page_writer})
