foreach(name containers libraries worlds)
    tickwell_add_console_program(compat_next_${name} ${name}.c)
endforeach()
tickwell_add_game(compat_next_slots slots.c)
