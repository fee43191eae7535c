# Only the builds of `tickwell check` refer to these.
target_sources(tickwell PRIVATE
    bad_values.c differences.c drawn_text.c layout_rules.c match_machine.c notes.c probe.c random_match.c unlike_settings.c witness.c)
