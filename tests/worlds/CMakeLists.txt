tickwell_add_test(worlds_grid grid_test.c)
tickwell_add_test(worlds_model model_test.c)
tickwell_add_test(worlds_past past_test.c)
