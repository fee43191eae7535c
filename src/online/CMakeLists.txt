target_sources(tickwell PRIVATE
    evidence.c hooks.c lobby.c lobby_pages.c log_frames.c news.c online.c pace.c room_flags.c ticket.c version.c visit.c
    visit_play.c)
