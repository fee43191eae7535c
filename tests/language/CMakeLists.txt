tickwell_add_test(language main.c phrases.c)
