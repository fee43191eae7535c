target_sources(tickwell_command PRIVATE descriptions.c settings.c source.c upgrade.c values.c)
