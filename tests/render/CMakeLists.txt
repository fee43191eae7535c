tickwell_add_test(render_pictures pictures.c ../draw/studio.c)
tickwell_add_test(render_soft soft.c scenes.c ../draw/studio.c LABELS threads)
tickwell_add_test(render_gl gl.c scenes.c ../draw/studio.c LABELS native)
