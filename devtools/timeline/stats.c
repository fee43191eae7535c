/* The panel of figures: a graph of the last frames, the time in each block, and counts. */
#include <inttypes.h>

#include "sim/snapshot.h"
#include "timeline/state.h"

enum { PADDING = 12, COLUMNS = 32, TITLE_COLUMNS = 16, GRAPH_HEIGHT = 48, COUNT_LINES = 6, GAP = 8 };

static const tw_color part_colors[TW_PART_COUNT] = {TW_RGB_INIT(0x56d68a), TW_RGB_INIT(0xc792ff),
                                                    TW_RGB_INIT(0xffc14d), TW_RGB_INIT(0x58a6ff),
                                                    TW_RGB_INIT(0xff8f6b), TW_RGB_INIT(0x4a5470)};

typedef struct Page {
    const tw_painter *painter;
    float left, right, y; /* `y` is the top of the next line. */
} Page;

typedef struct Listed {
    int row, depth;
} Listed;

static void put_line(Page *page, const char *name, tw_color color, const char *figure) {
    float y = page->y + page->painter->line / 2;
    tw_paint_text(page->painter, tw_v2(page->left, y), TW_ALIGN_LEFT, color, "%s", name);
    tw_paint_text(page->painter, tw_v2(page->right, y), TW_ALIGN_RIGHT, TW_INK, "%s", figure);
    page->y += page->painter->line;
}

/* The top of the graph is a sixtieth of a second. */
static void paint_graph(Page *page, const tw_meter *meter) {
    const tw_painter *painter = page->painter;
    float height = tw_px(painter, GRAPH_HEIGHT);
    float width = tw_px(painter, 2);
    tw_draw_rect(painter->gfx, (tw_rect){page->left, page->y, page->right - page->left, height},
                 TW_RGB(0x0b0d13));
    for (int back = 0; (float)(back + 1) * width <= page->right - page->left; back++) {
        float sum = 0;
        float below = 0;
        for (int part = 0; part < TW_PART_COUNT; part++) {
            sum += tw_meter_frame_at(meter, back)->part_ms[part];
            float top = tw_round(tw_min(sum * 60 / 1000, 1) * height);
            if (top > below) {
                tw_draw_rect(painter->gfx,
                             (tw_rect){page->right - (float)(back + 1) * width, page->y + height - top, width,
                                       top - below},
                             part_colors[part]);
            }
            below = top;
        }
    }
    page->y += height + tw_px(painter, GAP);
}

/* Each under its parent, and of the game's own only those that have run lately. Returns how many. */
static int list_rows(const tw_meter *meter, Listed listed[TW_METER_ROWS]) {
    int count = 0;
    for (int row = 0; row < meter->row_count; row++) {
        if (row >= TW_PART_COUNT && meter->rows[row].most_ms == 0) {
            continue;
        }
        int at = 0;
        while (at < count && listed[at].row != meter->rows[row].parent) {
            at++;
        }
        int depth = at < count ? listed[at++].depth + 1 : 0;
        while (at < count && listed[at].depth >= depth) {
            at++;
        }
        for (int later = count++; later > at; later--) {
            listed[later] = listed[later - 1];
        }
        listed[at] = (Listed){row, depth};
    }
    return count;
}

static void put_row(Page *page, const tw_meter *meter, Listed listed) {
    const tw_painter *painter = page->painter;
    const tw_meter_row *row = &meter->rows[listed.row];
    char name[64];
    char figure[64];
    int indent = tw_min_int(listed.depth, TITLE_COLUMNS / 2);
    snprintf(name, sizeof name, "%*s%.*s", 2 + indent, "", TITLE_COLUMNS - indent, row->title);
    snprintf(figure, sizeof figure, "%6.2f %6.2f", (double)row->mean_ms, (double)row->most_ms);
    if (listed.row < TW_PART_COUNT) {
        float side = tw_px(painter, 8);
        tw_paint_box(painter, (tw_rect){page->left, page->y + tw_px(painter, 5), side, side}, 2,
                     part_colors[listed.row]);
    }
    put_line(page, name, listed.depth == 0 ? TW_INK : TW_DIM_INK, figure);
}

static double megabytes(size_t bytes) {
    return (double)bytes / (1 << 20);
}

static void put_counts(Page *page, const tw_timeline *timeline) {
    const tw_meter_frame *frame = tw_meter_frame_at(&timeline->meter, 0);
    const tw_snapshots *snapshots = timeline->rewinder.run->snapshots;
    const tw_session *session = &timeline->app->session;
    char text[64];
    snprintf(text, sizeof text, frame->draw_calls > 0 ? "%" PRIu32 : "none", frame->draw_calls);
    put_line(page, "draw calls", TW_DIM_INK, text);
    snprintf(text, sizeof text, "%" PRIu32, frame->items);
    put_line(page, "sprites, shapes", TW_DIM_INK, text);
    snprintf(text, sizeof text, "%" PRIu32 " / %d", frame->voices, TW_MIXER_VOICES);
    put_line(page, "voices", TW_DIM_INK, text);
    snprintf(text, sizeof text, "%.1f KB", (double)tw_sim_saved_size(session->run.sim) / 1024);
    put_line(page, "state", TW_DIM_INK, text);
    snprintf(text, sizeof text, "%.1f, %.1f MB", megabytes(frame->game_bytes),
             megabytes(tw_store_bytes(session->store)));
    put_line(page, "heap, assets", TW_DIM_INK, text);
    snprintf(text, sizeof text, "%.1f / %.0f MB", megabytes(tw_snapshots_bytes(snapshots)),
             megabytes(tw_snapshots_limit(snapshots)));
    put_line(page, "snapshots", TW_DIM_INK, text);
}

void tw_paint_stats(tw_timeline *timeline) {
    const tw_painter *painter = &timeline->overlay.painter;
    const tw_meter *meter = &timeline->meter;
    if (!timeline->overlay.shown || !timeline->overlay.shows_stats) {
        return;
    }
    float padding = tw_px(painter, PADDING);
    tw_rect free_area = timeline->overlay.room;
    float fixed = 2 * padding + tw_px(painter, GRAPH_HEIGHT) + 2 * tw_px(painter, GAP) +
                  (1 + COUNT_LINES) * painter->line;
    Listed listed[TW_METER_ROWS];
    int count = list_rows(meter, listed);
    int room = (int)tw_max((free_area.height - fixed) / painter->line, TW_PART_COUNT);
    count = tw_min_int(count, room);

    float width = COLUMNS * painter->letter + 2 * padding;
    tw_rect area = {tw_max(free_area.x + free_area.width - width, 0), free_area.y, width,
                    fixed + (float)count * painter->line};
    tw_paint_panel(painter, area);
    Page page = {painter, area.x + padding, area.x + width - padding, area.y + padding};
    paint_graph(&page, meter);
    tw_paint_text(painter, tw_v2(page.right, page.y + painter->line / 2), TW_ALIGN_RIGHT, TW_DIM_INK,
                  "ms  worst");
    char rate[32];
    snprintf(rate, sizeof rate, "%.0f fps", (double)meter->frames_per_second);
    put_line(&page, rate, TW_INK, "");
    for (int i = 0; i < count; i++) {
        put_row(&page, meter, listed[i]);
    }
    page.y += tw_px(painter, GAP);
    put_counts(&page, timeline);
}
