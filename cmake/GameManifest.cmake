# Part of tickwell_add_game: writes the manifest, which tells the `tickwell` command of the project's first game in
# lines of KEY=VALUE.
get_property(described GLOBAL PROPERTY TICKWELL_DESCRIBED)
if(TICKWELL_DESCRIBE AND "${described}" STREQUAL "")
    set_property(GLOBAL PROPERTY TICKWELL_DESCRIBED ${name})
    set(manifest "name=${name}\nprogram=$<TARGET_FILE:${name}>\nassets=${assets}\n")
    if(TICKWELL_BUNDLE)
        include(${CMAKE_CURRENT_LIST_DIR}/GameBundle.cmake)
    endif()
    file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/tickwell-game.txt" CONTENT "${manifest}")
elseif(TICKWELL_BUNDLE)
    message(STATUS "Tickwell: Leaving out ${name}, since only a project's first game, ${described}, is shipped")
endif()
