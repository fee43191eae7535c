target_sources(tickwell PRIVATE
    actions.c controls.c effect.c history.c input.c loading.c message.c option_text.c options.c save.c
    scene.c sequence.c sim.c sound.c)
