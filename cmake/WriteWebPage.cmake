# A script, run after a game is linked: writes NAME.html in FOLDER from TEMPLATE, and packs the assets as NAME.data.
# PACKING is for ChooseAssets.cmake.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/ChooseAssets.cmake)

# One line of JSON with each file's path and size, and then the files. src/platform/web/js/loader.js reads it.
function(write_pack pack files)
    set(rows)
    foreach(file IN LISTS files)
        file(REAL_PATH "${ASSET_FOLDER}/${file}" real)
        file(SIZE "${real}" size)
        string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" path "${NAME}.assets/${file}")
        string(APPEND rows ",[\"${path}\",${size}]")
    endforeach()
    string(SUBSTRING "${rows}" 1 -1 rows)
    file(WRITE ${pack}.index "[${rows}]\n")
    list(TRANSFORM files PREPEND ./)
    execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${pack}.index ${files}
        WORKING_DIRECTORY "${ASSET_FOLDER}" OUTPUT_FILE ${pack} COMMAND_ERROR_IS_FATAL ANY)
    file(REMOVE ${pack}.index)
endfunction()

# The hash in the address keeps a browser from mixing a cached file with newer ones.
function(link_to extension address)
    file(SHA1 ${FOLDER}/${NAME}.${extension} hash)
    string(SUBSTRING ${hash} 0 8 hash)
    set(${address} ${NAME}.${extension}?${hash} PARENT_SCOPE)
endfunction()

link_to(js SCRIPT)
link_to(wasm PROGRAM)
file(SIZE ${FOLDER}/${NAME}.wasm BYTES)

file(REMOVE ${FOLDER}/${NAME}.data)
if(NOT remarks STREQUAL "")
    string(REGEX REPLACE "\n$" "" remarks "${remarks}")
    message("${NAME}.data:\n${remarks}")
endif()
if(NOT packed_files STREQUAL "")
    write_pack(${FOLDER}/${NAME}.data "${packed_files}")
    link_to(data ASSETS)
    file(SIZE ${FOLDER}/${NAME}.data size)
    math(EXPR BYTES "${BYTES} + ${size}")
endif()
configure_file(${TEMPLATE} ${FOLDER}/${NAME}.html @ONLY)
