target_sources(tickwell_command PRIVATE command.c gather.c literals.c scan.c tables.c words.c write_csv.c write_po.c)
