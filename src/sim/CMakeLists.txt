target_sources(tickwell PRIVATE
    actions.c attachment.c block.c bot.c controls.c effect.c event.c history.c input.c input_state.c message.c
    names.c option_text.c options.c preload.c process.c process_table.c save.c scene.c sequence.c sim.c snapshot.c
    sound.c tables.c timed_process.c user_files.c)
