add_executable(tickwell_command
    asset.c asset_convert.c asset_info.c builder.c bundle.c command_line.c compiled_game.c diagnostics.c elf_needs.c
    first_test.c font_info.c icon.c live_hosts.c main.c map.c model.c new.c package.c packed_assets.c paths.c progress.c project.c
    relay.c run.c setup.c ship.c shipped_relays.c slot_info.c source_files.c target.c zip_writer.c)
set_target_properties(tickwell_command PROPERTIES OUTPUT_NAME tickwell)
tickwell_set_warnings(tickwell_command)
target_include_directories(tickwell_command PRIVATE . ${TICKWELL_INCLUDE_ROOTS})
target_link_libraries(tickwell_command PRIVATE tickwell_devtools_common tickwell tickwell_dep_zlib)
set_source_files_properties(relay.c PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/tools)
add_subdirectory(check)
add_subdirectory(shrink)
add_subdirectory(upgrade)
add_subdirectory(words)

# `tickwell new` plays the game that it writes, to record its first test.
set(starter ${PROJECT_SOURCE_DIR}/templates/game/src/game.c)
target_sources(tickwell_command PRIVATE ${starter})
set_source_files_properties(${starter} PROPERTIES COMPILE_DEFINITIONS TW_NO_MAIN)

install(TARGETS tickwell_command DESTINATION bin)
