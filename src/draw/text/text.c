/* The calls of text.h. */
#include "draw/context.h"
#include "draw/text/private.h"

static tw_vec2 size_of(const tw_layout *layout) {
    return layout != NULL ? layout->size : tw_v2(0, 0);
}

/* Returns the size, and draws too if the job has a `gfx`. Its text is a format if there are `arguments`. */
static tw_vec2 show(tw_text_job job, va_list *arguments) {
    tw_vec2 size = {0, 0};
    if (tw_text_begin(&job)) {
        if (arguments != NULL) {
            tw_format_text(&job, job.text, *arguments);
        }
        size = job.gfx != NULL ? tw_text_paint(&job) : size_of(tw_text_layout(&job));
    }
    tw_text_end(&job);
    return size;
}

tw_vec2 tw_draw_text(tw_gfx *gfx, const tw_text_desc *text, const char *format, ...) {
    TW_EXPECT_MADE_BY(text, TW_TEXT);
    va_list arguments;
    va_start(arguments, format);
    const tw_vec2 size = show((tw_text_job){gfx->sim, gfx, text, format}, &arguments);
    va_end(arguments);
    return size;
}

tw_vec2 tw_measure_text(const tw_sim *sim, const tw_text_desc *text, const char *format, ...) {
    TW_EXPECT_MADE_BY(text, TW_TEXT);
    va_list arguments;
    va_start(arguments, format);
    const tw_vec2 size = show((tw_text_job){sim, NULL, text, format}, &arguments);
    va_end(arguments);
    return size;
}

tw_vec2 tw_draw_string(tw_gfx *gfx, const tw_text_desc *text, const char *string) {
    TW_EXPECT_MADE_BY(text, TW_TEXT);
    return show((tw_text_job){gfx->sim, gfx, text, string}, NULL);
}

tw_vec2 tw_measure_string(const tw_sim *sim, const tw_text_desc *text, const char *string) {
    TW_EXPECT_MADE_BY(text, TW_TEXT);
    return show((tw_text_job){sim, NULL, text, string}, NULL);
}

tw_vec2 tw_draw_marked_text(tw_gfx *gfx, const tw_text_desc *style, const char *marked) {
    return tw_draw_string(gfx, style, marked);
}

tw_vec2 tw_measure_marked_text(const tw_sim *sim, const tw_text_desc *style, const char *marked) {
    return tw_measure_string(sim, style, marked);
}

int32_t tw_string_steps(const tw_sim *sim, const tw_text_desc *text, const char *string) {
    TW_EXPECT_MADE_BY(text, TW_TEXT);
    tw_text_desc style = *text;
    style.size = style.size > 0 ? style.size : TW_AUTO;
    tw_text_job job = {sim, NULL, &style, string};
    const tw_layout *layout = tw_text_begin(&job) ? tw_text_layout(&job) : NULL;
    const int32_t steps = layout != NULL ? layout->steps : 0;
    tw_text_end(&job);
    return steps;
}

float tw_crisp_size(const tw_sim *sim, const char *font, float size) {
    tw_text_job job = {sim, NULL, &TW_TEXT(.font = font), ""};
    const tw_layout *layout = tw_text_begin(&job) ? tw_text_layout(&job) : NULL;
    if (layout != NULL) {
        /* The main font is the last that an empty text asks for. */
        const tw_font *main = layout->fonts[layout->font_count - 1].font;
        size = size == TW_AUTO ? layout->line_height : tw_crisp_size_of(main, size);
    }
    tw_text_end(&job);
    return size;
}

/* Of a grapheme that its font does not have whole. */
static uint32_t missing_part(const tw_typesetter *t, int32_t start) {
    const tw_font *font = tw_font_of(t, start)->font;
    for (int32_t i = start; TW_ITEMS(t->clusters, int32_t)[i] == start; i++) {
        const tw_letter *letter = &tw_letters(t)[i];
        if (!(letter->character.flags & TW_IS_IGNORABLE) && !font->calls->has(font, letter->code)) {
            /* A plain space stands in for any other. */
            const bool is_space = letter->character.bidi == TW_BIDI_WS || letter->code == 0x202f;
            return is_space ? 0 : letter->code;
        }
    }
    return 0;
}

uint32_t tw_first_missing_character(const tw_sim *sim, const tw_text_desc *style, const char *marked) {
    tw_text_job job = {sim, NULL, style, marked};
    uint32_t missing = 0;
    if (tw_text_begin(&job)) {
        tw_typesetter *t = job.typesetter;
        tw_take_job(t, &job);
        t->markup_fault = &(tw_error){0};
        tw_prepare_letters(t);
        t->markup_fault = NULL;
        for (int32_t i = 0; !t->failed && missing == 0 && i < TW_ITEM_COUNT(t->letters, tw_letter); i++) {
            missing = tw_letters(t)[i].flags & TW_LETTER_IS_MISSING ? missing_part(t, i) : 0;
        }
    }
    tw_text_end(&job);
    return missing;
}

bool tw_check_markup(const char *marked, tw_error *error) {
    tw_text_job job = {NULL, NULL, &TW_TEXT(.markup = true), marked};
    tw_error fault = {""};
    if (tw_text_begin(&job)) {
        tw_take_job(job.typesetter, &job);
        job.typesetter->markup_fault = &fault;
        tw_read_markup(job.typesetter);
    }
    tw_text_end(&job);
    return fault.message[0] == '\0' || tw_fail(error, "%s", fault.message);
}
