/* Tells the player, over the game, who has come and gone and how the connection is. */
#include <stdarg.h>
#include <stdio.h>

#include <tickwell/draw.h>

#include "online/lobby.h"

static const uint64_t showing_time = 4 * TW_SECOND;
/* A player's input waits behind a file or a job's result that is being sent. */
enum { NOTICEABLE_BYTES = 100000 };

void tw_news_add(tw_news *news, const char *format, ...) {
    memmove(&news->lines[1], &news->lines[0], (TW_MAX_NEWS - 1) * sizeof news->lines[0]);
    news->lines[0].until = tw_os_now() + showing_time;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(news->lines[0].text, sizeof news->lines[0].text, format, arguments);
    va_end(arguments);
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
            tw_news_add(news, "%s %s", tw_roster_name(entry).text,
                        entry->seats != 0 ? "has joined" : "is watching");
        } else if (entry->presence == TW_DROPPED && entry->seats != 0 && before != NULL &&
                   before->presence != TW_DROPPED) {
            tw_news_add(news, "%s has lost the connection", tw_roster_name(entry).text);
        }
    }
    for (int i = 0; i < news->roster.count; i++) {
        const tw_roster_entry *entry = &news->roster.entries[i];
        if (is_there(entry) && entry->seats != 0 && tw_roster_find(now, entry->id) == NULL) {
            tw_news_add(news, "%s has left", tw_roster_name(entry).text);
        }
    }
    if (now->host == client->id && news->roster.host != client->id && news->roster.host != 0) {
        tw_news_add(news, "You are now the host");
    }
    if ((now->flags & ~news->roster.flags & TW_ROOM_DRAINING) != 0) {
        tw_news_add(news, "The relay will shut down soon");
    }
}

void tw_news_follow(tw_news *news, const tw_visit *visit) {
    const bool is_playing = visit != NULL && visit->is_playing && !visit->is_behind;
    if (is_playing && !news->was_playing) {
        tw_news_add(news, "%s %s. Esc for the menu", visit->client.seats != 0 ? "Room" : "Watching",
                    visit->client.desc.code.text);
    } else if (is_playing) {
        compare_rosters(news, &visit->client);
    }
    news->was_playing = is_playing || (news->was_playing && visit != NULL);
    if (visit != NULL) {
        news->roster = visit->client.roster;
    }
}

/* What goes on for as long as it is so. Empty if all is well. */
static void describe_trouble(const tw_visit *visit, char *text, size_t capacity) {
    const tw_client *client = &visit->client;
    const tw_roster_entry *own = tw_roster_find(&client->roster, client->id);
    if (tw_client_is_in_trouble(client, tw_os_now()) || (own != NULL && own->presence == TW_SILENT)) {
        snprintf(text, capacity, "Connection interrupted. Trying again...");
    } else if (client->link.outbox.size > NOTICEABLE_BYTES) {
        snprintf(text, capacity, "Sending to the room... %u KB to go",
                 (unsigned)(client->link.outbox.size / 1000));
    } else if (visit->is_behind) {
        snprintf(text, capacity, "Catching up... %d%%", (int)(100 * tw_visit_progress(visit)));
    } else if (client->seats == 0 && !client->clock_runs) {
        snprintf(text, capacity, "Waiting for players");
    }
    for (int i = 0; i < client->roster.count && text[0] == '\0'; i++) {
        const tw_roster_entry *entry = &client->roster.entries[i];
        if (entry->presence == TW_SILENT && entry->seats != 0) {
            snprintf(text, capacity, "%s has a bad connection", tw_roster_name(entry).text);
        }
    }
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
    const tw_vec2 extent = tw_measure_text(tw_sim_of(gfx), &text, "%s", line);
    const tw_vec2 panel = {2 * tw_ceil(extent.x / 2) + 4 * margin, 2 * tw_ceil(extent.y / 2) + 2 * margin};
    const tw_vec2 middle = {tw_floor(canvas.x / 2), bottom - margin - panel.y / 2};
    tw_draw_shape(gfx, &TW_SHAPE(middle, panel, tw_min(style->radius, panel.y / 2),
                                 .color = tw_color_fade(style->panel, 0.85f)));
    text.position = tw_v2(middle.x, middle.y - panel.y / 2 + margin);
    tw_draw_text(gfx, &text, "%s", line);
    return middle.y - panel.y / 2;
}

void tw_news_draw(const tw_news *news, const tw_visit *visit, const tw_menu_style_desc *style, tw_gfx *gfx) {
    const tw_vec2 canvas = tw_canvas_size(tw_sim_of(gfx));
    char trouble[96] = "";
    float bottom = canvas.y;
    tw_set_screen(gfx);
    if (visit != NULL) {
        describe_trouble(visit, trouble, sizeof trouble);
    }
    /* A match at a hundred times its speed would flash. */
    if (visit != NULL && visit->is_behind &&
        visit->closed_ticks - visit->session->run.confirmed > TW_MATCH_WINDOW) {
        tw_draw_rect(gfx, (tw_rect){0, 0, canvas.x, canvas.y},
                     TW_RGBA(style->panel.r, style->panel.g, style->panel.b, 255));
        bottom = tw_floor(canvas.y / 2);
    }
    if (trouble[0] != '\0') {
        bottom = draw_line(gfx, style, bottom, style->accent, trouble);
    }
    for (int i = 0; i < TW_MAX_NEWS && tw_os_now() < news->lines[i].until; i++) {
        bottom = draw_line(gfx, style, bottom, style->text, news->lines[i].text);
    }
}
