add_executable(tickwell_command asset.c first_test.c main.c map.c model.c new.c progress.c project.c target.c)
set_target_properties(tickwell_command PROPERTIES OUTPUT_NAME tickwell)
tickwell_set_warnings(tickwell_command)
target_include_directories(tickwell_command PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_sources(tickwell_command PRIVATE builder.c diagnostics.c run.c)
target_link_libraries(tickwell_command PRIVATE tickwell_live_parts tickwell)
add_subdirectory(check)

# `tickwell new` plays the game that it writes, to record its first test.
set(starter ${PROJECT_SOURCE_DIR}/templates/game/src/game.c)
target_sources(tickwell_command PRIVATE ${starter})
set_source_files_properties(${starter} PROPERTIES COMPILE_DEFINITIONS TW_NO_MAIN)

target_sources(tickwell_command PRIVATE bundle.c elf_needs.c icon.c package.c setup.c ship.c title.c zip_writer.c)
target_link_libraries(tickwell_command PRIVATE tickwell_dep_zlib)
install(TARGETS tickwell_command DESTINATION bin)
