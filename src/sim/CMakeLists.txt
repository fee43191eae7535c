target_sources(tickwell PRIVATE
    actions.c attachment.c block.c bot.c controls.c corrections.c cursor.c drops.c edit.c effect.c event.c
    frame.c hash.c history.c input.c input_actions.c input_machine.c input_raw.c input_state.c input_touch.c
    link.c messages.c names.c online.c option_text.c option_values.c options.c
    preload.c process.c process_table.c prompt.c requests.c save.c scene.c sequence.c sim.c snapshot.c snapshot_bytes.c
    snapshot_handle.c sound.c tables.c timed_process.c touch_table.c user_files.c workspace.c)
foreach(part carry containers fields grid library slots)
    add_subdirectory(${part})
endforeach()
