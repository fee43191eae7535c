target_sources(tickwell_command PRIVATE command.c input.c replays.c search.c shrink.c words.c)
