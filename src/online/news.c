/* Tells the player, over the game, who has come and gone and how the connection is. */
#include <stdio.h>

#include <tickwell/language.h>
#include <tickwell/screen.h>

#include "online/lobby.h"

static const uint64_t showing_time = 4 * TW_SECOND;
/* A player's input waits behind a file or a job's result that is being sent. */
enum { NOTICEABLE_BYTES = 100000 };

void tw_news_add(tw_news *news, const char *key, const char *name) {
    memmove(&news->lines[1], &news->lines[0], (TW_MAX_NEWS - 1) * sizeof news->lines[0]);
    news->lines[0].until = tw_os_now() + showing_time;
    news->lines[0].key = key;
    news->lines[0].is_for_keys = false;
    snprintf(news->lines[0].name, sizeof news->lines[0].name, "%s", name);
}

static bool is_there(const tw_roster_entry *entry) {
    return entry != NULL && (entry->presence == TW_PRESENT || entry->presence == TW_SILENT);
}

static void compare_rosters(tw_news *news, const tw_client *client) {
    const tw_roster *now = &client->roster;
    for (int i = 0; i < now->count; i++) {
        const tw_roster_entry *entry = &now->entries[i];
        const tw_roster_entry *before = tw_roster_find(&news->roster, entry->id);
        if (entry->id != client->id && entry->presence == TW_PRESENT && !is_there(before)) {
            tw_news_add(news,
                        entry->seats != 0 ? TW_TRANSLATABLE("{name} has joined")
                                          : TW_TRANSLATABLE("{name} is watching"),
                        tw_roster_name(entry).text);
        } else if (entry->presence == TW_DROPPED && entry->seats != 0 && before != NULL &&
                   before->presence != TW_DROPPED) {
            tw_news_add(news, TW_TRANSLATABLE("{name} has lost the connection"), tw_roster_name(entry).text);
        }
    }
    for (int i = 0; i < news->roster.count; i++) {
        const tw_roster_entry *entry = &news->roster.entries[i];
        if (is_there(entry) && entry->seats != 0 && tw_roster_find(now, entry->id) == NULL) {
            tw_news_add(news, TW_TRANSLATABLE("{name} has left"), tw_roster_name(entry).text);
        }
    }
    if (now->host == client->id && news->roster.host != client->id && news->roster.host != 0) {
        tw_news_add(news, TW_TRANSLATABLE("You are now the host"), "");
    }
    if ((now->flags & ~news->roster.flags & TW_ROOM_DRAINING) != 0) {
        tw_news_add(news, TW_TRANSLATABLE("The relay will shut down soon"), "");
    }
}

void tw_news_follow(tw_news *news, const tw_visit *visit) {
    const bool is_playing = visit != NULL && visit->is_playing && !visit->is_behind;
    if (is_playing && !news->was_playing) {
        tw_news_add(news,
                    visit->client.seats != 0 ? TW_TRANSLATABLE("Room {name}. Esc for the menu")
                                             : TW_TRANSLATABLE("Watching {name}. Esc for the menu"),
                    visit->client.desc.code.text);
        news->lines[0].is_for_keys = true;
    } else if (is_playing) {
        compare_rosters(news, &visit->client);
    }
    news->was_playing = is_playing || (news->was_playing && visit != NULL);
    if (visit != NULL) {
        news->roster = visit->client.roster;
    }
}

/* What goes on for as long as it is so. NULL if all is well. */
static const char *trouble_of(const tw_sim *sim, const tw_visit *visit) {
    const tw_client *client = &visit->client;
    const tw_roster_entry *own = tw_roster_find(&client->roster, client->id);
    if (tw_client_is_in_trouble(client, tw_os_now()) || (own != NULL && own->presence == TW_SILENT)) {
        return TW_TRANSLATABLE("Connection interrupted. Trying again...");
    }
    if (client->link.outbox.size > NOTICEABLE_BYTES) {
        return TW_PHRASE(sim, "Sending to the room... {size} KB to go",
                         TW_NUMBER_ARG("size", client->link.outbox.size / 1000));
    }
    if (visit->is_behind) {
        return TW_PHRASE(sim, "Catching up... {percent}%",
                         TW_NUMBER_ARG("percent", 100 * tw_visit_progress(visit)));
    }
    if (client->seats == 0 && !client->clock_runs) {
        return TW_TRANSLATABLE("Waiting for players");
    }
    for (int i = 0; i < client->roster.count; i++) {
        const tw_roster_entry *entry = &client->roster.entries[i];
        if (entry->presence == TW_SILENT && entry->seats != 0) {
            return TW_PHRASE(sim, "{name} has a bad connection",
                             TW_TEXT_ARG("name", tw_roster_name(entry).text));
        }
    }
    return NULL;
}

/* Returns the bottom of the next line, which stands above it. */
static float draw_line(tw_gfx *gfx, const tw_menu_style_desc *style, float bottom, tw_color color,
                       const char *line) {
    const tw_vec2 canvas = tw_canvas_size(tw_sim_of(gfx));
    const float size =
        style->text_size != TW_AUTO ? style->text_size : TW_FONT_SIZE * tw_max(tw_floor(canvas.y / 270), 1);
    const float margin = tw_ceil(size / 4);
    tw_text_desc text = TW_TEXT(.size = size, .color = color, .align = TW_ALIGN_CENTER,
                                .wrap = canvas.x - 4 * margin, .font = style->font);
    const tw_vec2 extent = tw_measure_phrase(tw_sim_of(gfx), tw_language(gfx), &text, line);
    const tw_vec2 panel = {2 * tw_ceil(extent.x / 2) + 4 * margin, 2 * tw_ceil(extent.y / 2) + 2 * margin};
    const tw_vec2 middle = {tw_floor(canvas.x / 2), bottom - margin - panel.y / 2};
    tw_draw_shape(gfx, &TW_SHAPE(middle, panel, tw_min(style->radius, panel.y / 2),
                                 .color = tw_color_fade(style->panel, 0.85f)));
    text.position = tw_v2(middle.x, middle.y - panel.y / 2 + margin);
    tw_draw_phrase(gfx, &text, line);
    return middle.y - panel.y / 2;
}

void tw_news_draw(const tw_news *news, const tw_visit *visit, const tw_menu_style_desc *style, tw_gfx *gfx) {
    const tw_sim *sim = tw_sim_of(gfx);
    const tw_vec2 canvas = tw_canvas_size(sim);
    const char *trouble = visit != NULL ? trouble_of(sim, visit) : NULL;
    float bottom = canvas.y;
    tw_set_screen(gfx);
    /* A match at a hundred times its speed would flash. */
    if (visit != NULL && visit->is_behind &&
        visit->closed_ticks - visit->session->run.confirmed > TW_MATCH_WINDOW) {
        tw_draw_rect(gfx, tw_screen_area(gfx), TW_RGBA(style->panel.r, style->panel.g, style->panel.b, 255));
        bottom = tw_floor(canvas.y / 2);
    }
    if (trouble != NULL) {
        bottom = draw_line(gfx, style, bottom, style->accent, trouble);
    }
    for (int i = 0; i < TW_MAX_NEWS && tw_os_now() < news->lines[i].until; i++) {
        if (!tw_uses_touch(gfx) || !news->lines[i].is_for_keys) {
            bottom = draw_line(gfx, style, bottom, style->text,
                               TW_PHRASE(sim, news->lines[i].key, TW_TEXT_ARG("name", news->lines[i].name)));
        }
    }
}
