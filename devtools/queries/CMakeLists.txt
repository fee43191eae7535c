target_sources(tickwell PRIVATE
    callers.c condition.c edits.c isolation.c plots.c scout.c search.c set_field.c term_names.c term_parser.c why.c
    write_log.c)
