# Part of tickwell_add_game, for `tickwell ship`: adds to `manifest` what that needs to know, and links the files
# that it writes in bundle/ between configuring and building.
set(icon "${GAME_ICON}")
if(NOT icon AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/icon.png")
    set(icon icon.png)
endif()
if(icon)
    get_filename_component(icon "${icon}" ABSOLUTE)
endif()
string(REPLACE "$" "$<1:$>" title "${GAME_TITLE}")
string(REGEX REPLACE "[\r\n]" " " title "${title}")
string(APPEND manifest "packing=${CMAKE_CURRENT_BINARY_DIR}/${name}_packing.cmake\n")
string(APPEND manifest "icon=${icon}\ntitle=${title}\nversion=${PROJECT_VERSION}\n")

include(${CMAKE_CURRENT_LIST_DIR}/Notices.cmake)
_tickwell_list_notices(notices "${GAME_FORMATS}")
string(APPEND manifest "${notices}")

set(bundle "${CMAKE_BINARY_DIR}/bundle")
set(bundle_fields "${bundle}/fields.txt")
set_source_files_properties("${bundle_fields}" "${bundle}/resources.rc" PROPERTIES GENERATED ON)
if(MSVC)
    target_sources(${name} PRIVATE "${bundle}/resources.rc")
elseif(WIN32)
    # By relative names, since windres hands paths to a shell unquoted.
    add_custom_command(OUTPUT "${bundle}/resources.obj" DEPENDS "${bundle}/resources.rc" "${bundle}/icon.ico" VERBATIM
        COMMAND "${CMAKE_RC_COMPILER}" -O coff resources.rc resources.obj WORKING_DIRECTORY "${bundle}")
    target_sources(${name} PRIVATE "${bundle}/resources.obj")
endif()
if(NOT MSVC AND NOT EMSCRIPTEN)
    target_link_options(${name} PRIVATE -s -Wl,--gc-sections)
endif()
