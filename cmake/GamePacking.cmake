# Part of tickwell_add_game, for a game whose assets are packed: writes what ChooseAssets.cmake must know of it, in the
# file `packing`.
include(${CMAKE_CURRENT_LIST_DIR}/OwnTargets.cmake)

# Runs last, when the project has added all its sources and libraries.
function(_tickwell_describe_packing game)
    _tickwell_own_targets(targets ${game})
    set(sources "")
    set(include_folders "")
    foreach(target IN LISTS targets)
        get_target_property(folder ${target} SOURCE_DIR)
        get_property(own TARGET ${target} PROPERTY SOURCES)
        foreach(source IN LISTS own)
            get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${folder}")
            list(APPEND sources "${source}")
        endforeach()
        get_property(own TARGET ${target} PROPERTY INCLUDE_DIRECTORIES)
        list(APPEND include_folders ${own})
    endforeach()
    get_target_property(file ${game} TICKWELL_PACKING_FILE)
    get_target_property(settings ${game} TICKWELL_PACKING)
    file(CONFIGURE OUTPUT "${file}" @ONLY CONTENT
        "@settings@set(SOURCES [==[@sources@]==])\nset(INCLUDE_FOLDERS [==[@include_folders@]==])\n")
endfunction()

set(packing "${CMAKE_CURRENT_BINARY_DIR}/${name}_packing.cmake")
set(project_folder "${CMAKE_SOURCE_DIR}")
if(TICKWELL_FRAGMENT)
    set(project_folder "${TICKWELL_FRAGMENT}")
endif()
# A build tool does not notice a file that is gone, but it does notice this change.
_tickwell_list_files(listed GLOB_RECURSE "${assets}" *)
string(SHA1 listed "${listed}")
set_property(TARGET ${name} PROPERTY TICKWELL_PACKING_FILE "${packing}")
set_property(TARGET ${name} PROPERTY TICKWELL_PACKING "# ${listed}
set(ASSET_FOLDER [==[${assets}]==])
set(PROJECT_FOLDER [==[${project_folder}]==])
set(KEEP [==[${GAME_KEEP}]==])
")
cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==] CALL _tickwell_describe_packing ${name})")
