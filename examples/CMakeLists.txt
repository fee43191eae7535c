tickwell_add_game(hello hello.c)
