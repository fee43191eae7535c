tickwell_add_test(screen_pictures fit.c pictures.c ../draw/studio.c ../assets/scratch.c)
_tickwell_describe(test_screen_pictures FORMATS all model)
tickwell_add_test(screen_system desk.c drops.c game.c host.c ../assets/scratch.c)

if(TICKWELL_GAMES AND TICKWELL_PLATFORM STREQUAL linux AND NOT CMAKE_CROSSCOMPILING)
    tickwell_add_play_test(screen screen)
    set_property(TEST play_screen APPEND PROPERTY LABELS once)
    set_property(TEST play_screen APPEND PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/play)
endif()
