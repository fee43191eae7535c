tickwell_add_test(kit_menus menu_test.c)
tickwell_add_test(kit_camera camera.c stage.c)
tickwell_add_test(kit_collision collision.c stage.c)
tickwell_add_test(kit_particles particles.c stage.c)
