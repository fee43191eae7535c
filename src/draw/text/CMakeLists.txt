target_sources(tickwell PRIVATE
    cache.c carets.c formatting.c letters.c lines.c markup.c paint.c prompts.c runs.c text.c used_fonts.c)
