target_sources(tickwell PRIVATE
    actions.c block.c bot.c controls.c effect.c event.c history.c input.c message.c names.c option_text.c options.c
    preload.c process.c save.c scene.c sequence.c sim.c snapshot.c sound.c timed_process.c user_files.c)
target_sources(tickwell PRIVATE input_state.c)
