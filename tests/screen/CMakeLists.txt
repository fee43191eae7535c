tickwell_add_test(screen_pictures fit.c pictures.c ../draw/studio.c ../assets/scratch.c)
_tickwell_describe(test_screen_pictures FORMATS all model)
tickwell_add_test(screen_system desk.c drops.c game.c host.c ../assets/scratch.c)
