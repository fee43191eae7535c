tickwell_add_test(sim_scenes scene_test.c)
tickwell_add_test(sim_state state_test.c)
tickwell_add_test(sim_events event_test.c)
tickwell_add_test(sim_processes process_test.c)
