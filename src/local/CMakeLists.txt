target_sources(tickwell PRIVATE
    drops.c beside.c input_gate.c local_ui.c file_requests.c identity.c input_filter.c jobs.c loading.c local.c mapper.c mapper_pointer.c
    menu_keys.c migration.c monkey.c options_file.c
    player_options.c profile.c recent_runs.c safe_file.c save_file.c save_merge.c script.c script_line.c
    seating.c seats.c slot_files.c
    slots.c user_files.c)
