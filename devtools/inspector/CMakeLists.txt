target_sources(tickwell PRIVATE
    actions.c card.c changes.c editor.c finder.c inspector.c keys.c lanes.c look.c panel.c paths.c pins.c
    pointer.c questions.c rows.c text_box.c tree.c value_box.c)
