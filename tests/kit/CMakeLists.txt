tickwell_add_test(kit_menus menu_test.c)
