tickwell_add_test(draw_list list.c studio.c)
tickwell_add_test(draw_text text.c studio.c)
tickwell_add_test(draw_limits limits.c)
