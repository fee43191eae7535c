target_sources(tickwell PRIVATE
    contacts.c field.c focus.c keyboard.c keys.c moves.c settle.c
    language_list.c layout.c listing.c measure.c nine_slice.c paint.c paint_field.c
    paint_parts.c paint_widget.c pointer.c scrolling.c soundness.c tree.c turn.c widgets.c
    menu.c menu_binding.c menu_settings.c pause.c)
