# Part of tickwell_add_game. Only a debug build opens a console window; `main` is the entry either way.
set_target_properties(${name} PROPERTIES WIN32_EXECUTABLE $<NOT:$<CONFIG:Debug>>)
if(MSVC)
    target_link_options(${name} PRIVATE /ENTRY:mainCRTStartup)
endif()

# A copy, since Windows lets few users make links, and a link would not survive the trip to another machine.
if(IS_DIRECTORY "${assets}")
    _tickwell_list_files(asset_files GLOB_RECURSE "${assets}" *)
    set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${asset_files})
    add_custom_command(TARGET ${name} POST_BUILD VERBATIM
        COMMAND ${CMAKE_COMMAND} -E rm -rf $<TARGET_FILE_DIR:${name}>/${name}.assets
        COMMAND ${CMAKE_COMMAND} -E copy_directory "${assets}" $<TARGET_FILE_DIR:${name}>/${name}.assets)
    set(assets_delivered TRUE)
endif()
