#include "app/lettering.h"

#include <tickwell/math.h>

enum { ADVANCE = 8, LINE = 18, TOP = 2, CELLS_ACROSS = 16, CURVE_STEPS = 6 };

/* A space parts the strokes. A point is two hex digits, x and y, and one after a tilde bends the way between
 * its neighbours. x runs from 0 to 6; capitals stand from 2 to B, small letters from 5, and tails reach E. */
static const char *const strokes[TW_LETTER_COUNT] = {
    "",
    "3238 3B3B",
    "2224 4244",
    "221B 524B 0565 0868",
    "54~4333~0305~0737~6769~6B3B~1B0A 313D",
    "0B62 12~0203~0515~2523~2212 58~484A~4B5B~6B6A~6858",
    "6B15~0232~5244~3617~0809~0B3B~5B67",
    "3235",
    "41~2427~2A4D",
    "21~4447~4A2D",
    "3339 1458 1854",
    "343A 0767",
    "3A3B2D",
    "1757",
    "3A3B",
    "511D",
    "32~020607~0B3B~6B6766~6232 3637",
    "14323B 1B5B",
    "04~1232~6265~6647~280B6B",
    "03~1232~6264~6636~6669~6B3B~1B0A 2636",
    "4B42080969",
    "521206~2535~6568~6B3B~1B0A",
    "52~0208~0B3B~6B68~6535~1507",
    "02622B",
    "36~0604~0232~6264~6636~0609~0B3B~6B69~6636",
    "1B~6B65~6232~0205~0838~5866",
    "3536 3A3B",
    "3536 3A3B2D",
    "54175A",
    "0565 0969",
    "14571A",
    "03~1232~6264~6546~3738 3B3B",
    "5D~0D07~0232~6266~69494625~1728~3947",
    "0B326B 1858",
    "020B3B~6B68~663606 0232~5254~5636",
    "63~5232~020607~0B3B~5B6A",
    "020B2B~6B6766~622202",
    "62020B6B 0656",
    "62020B 0757",
    "63~5232~020607~0B3B~5B6A6737",
    "020B 626B 0666",
    "1252 323B 1B5B",
    "225258~5B2B~1B0A",
    "020B 6208 266B",
    "020B6B",
    "0B0238626B",
    "0B026B62",
    "32~020607~0B3B~6B6766~6232",
    "0B0232~6264~673707",
    "32~020607~0B3B~6B6766~6232 3A6D",
    "0B0232~6264~673707 376B",
    "63~5232~0204~0636~6769~6B3B~1B0A",
    "0262 323B",
    "0208~0B3B~6B6862",
    "023B62",
    "021B355B62",
    "026B 620B",
    "023762 373B",
    "02620B6B",
    "51212D5D",
    "115D",
    "11414D1D",
    "163256",
    "0D6D",
    "2143",
    "1535~55575B 5828~0809~0B2B~4B59",
    "020B 07~1535~6568~6B3B~1B09",
    "55~4535~0508~0B3B~4B5B",
    "626B 67~5535~0508~0B3B~5B69",
    "0868~6535~0508~0B3B5B",
    "6242~22242B 0555",
    "656B~6E3E1E 67~5535~0508~0B3B~5B69",
    "020B 07~1535~55575B",
    "15353B 1B5B 3232",
    "25454C~4E2E1E 4242",
    "020B 5509 285B",
    "022229~2B4B5B",
    "050B 06~1525~35373B 36~4555~65676B",
    "050B 07~1535~55575B",
    "35~0508~0B3B~6B68~6535",
    "050E 07~1535~6568~6B3B~1B09",
    "656E 67~5535~0508~0B3B~5B69",
    "151B 18~2555",
    "5525~0506~0828~5859~5B3B0B",
    "2229~2B4B5B 0555",
    "0509~0B2B~4B59 555B",
    "053B65",
    "051B375B65",
    "055B 550B",
    "053B 653B~2E0E",
    "05550B5B",
    "51~313335~3717~37393B~3D5D",
    "313D",
    "11~313335~3757~37393B~3D1D",
    "08~1537~5966",
};

typedef struct Pen {
    tw_lettering *lettering;
    tw_area cell;
    float radius;
} Pen;

static void paint_segment(const Pen *pen, tw_vec2 from, tw_vec2 to, float radius) {
    const tw_bitmap *bitmap = &pen->lettering->sheet.bitmap;
    tw_vec2 along = tw_vec2_sub(to, from);
    float square = tw_max(tw_vec2_dot(along, along), 1e-6f);
    for (int y = 0; y < pen->cell.height; y++) {
        tw_color *row = bitmap->pixels + (ptrdiff_t)(pen->cell.y + y) * bitmap->width + pen->cell.x;
        for (int x = 0; x < pen->cell.width; x++) {
            tw_vec2 point = tw_vec2_sub(tw_v2((float)x, (float)y), from);
            tw_vec2 nearest = tw_vec2_scale(along, tw_clamp(tw_vec2_dot(point, along) / square, 0, 1));
            float cover = tw_clamp(radius + 0.5f - tw_vec2_length(tw_vec2_sub(point, nearest)), 0, 1);
            row[x] = TW_RGBA(255, 255, 255, tw_max(row[x].a, cover * 255));
        }
    }
}

static float digit_at(const char *text) {
    return (float)(*text <= '9' ? *text - '0' : *text - 'A' + 10);
}

/* On the middle of a pixel, so that stems and bars are crisp. */
static tw_vec2 read_point(const Pen *pen, const char **text) {
    float scale = pen->lettering->scale;
    tw_vec2 point = {1 + tw_round((digit_at(*text) + 0.2f) * scale),
                     tw_round((digit_at(*text + 1) + TOP) * scale)};
    *text += 2;
    return point;
}

static void paint_stroke(const Pen *pen, const char **text) {
    tw_vec2 at = read_point(pen, text);
    while (**text != ' ' && **text != '\0') {
        bool bends = **text == '~';
        *text += bends;
        tw_vec2 start = at;
        tw_vec2 bend = read_point(pen, text);
        tw_vec2 end = bends ? read_point(pen, text) : bend;
        bool is_dot = start.x == end.x && start.y == end.y;
        for (int step = bends ? 1 : CURVE_STEPS; step <= CURVE_STEPS; step++) {
            float part = (float)step / CURVE_STEPS;
            tw_vec2 next = tw_vec2_lerp(tw_vec2_lerp(start, bend, part), tw_vec2_lerp(bend, end, part), part);
            paint_segment(pen, at, next, pen->radius * (is_dot ? 1.4f : 1));
            at = next;
        }
    }
}

bool tw_lettering_paint(tw_lettering *lettering, float scale) {
    if (lettering->scale == scale) {
        return true;
    }
    tw_lettering_free(lettering);
    lettering->advance = (int)tw_round(ADVANCE * scale);
    lettering->height = (int)tw_round(LINE * scale);
    int width = lettering->advance + 2;
    tw_sheet_data *sheet = &lettering->sheet;
    if (!tw_bitmap_create(&sheet->bitmap, CELLS_ACROSS * width,
                          (TW_LETTER_COUNT / CELLS_ACROSS + 1) * lettering->height, NULL)) {
        return false;
    }
    /* Every lettering has the same index in a renderer, which tells them apart by this alone. */
    static uint32_t revision;
    lettering->scale = scale;
    *sheet =
        (tw_sheet_data){sheet->bitmap, lettering->frames, TW_LETTER_COUNT, TW_FILTER_NEAREST, ++revision};
    for (int letter = 0; letter < TW_LETTER_COUNT; letter++) {
        Pen pen = {lettering,
                   {letter % CELLS_ACROSS * width, letter / CELLS_ACROSS * lettering->height, width,
                    lettering->height},
                   0.58f * scale};
        lettering->frames[letter] = pen.cell;
        for (const char *text = strokes[letter]; *text != '\0'; text += *text == ' ') {
            paint_stroke(&pen, &text);
        }
    }
    return true;
}

void tw_lettering_free(tw_lettering *lettering) {
    tw_bitmap_destroy(&lettering->sheet.bitmap);
    lettering->scale = 0;
}
