target_sources(tickwell PRIVATE
    identity.c jobs.c loading.c mapper.c menu_keys.c monkey.c options_file.c profile.c
    recent_runs.c save_file.c save_merge.c script.c user_files.c)
