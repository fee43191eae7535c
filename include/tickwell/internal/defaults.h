/* How a description gets its defaults; see desc.h. No part of the interface. */
#ifndef TICKWELL_INTERNAL_DEFAULTS_H
#define TICKWELL_INTERNAL_DEFAULTS_H

#include <tickwell/color.h>
#include <tickwell/math.h>

TW_BEGIN_DECLS

typedef enum tw_desc_mark { TW_MARKED = 0x7477 } tw_desc_mark;

/* Of two values for one field, C takes the later, so the caller's follow the defaults. The mark, `internal`,
 * is each description's first field and is set last, so that values without a name start at the second. */
#ifdef __cplusplus
#define TW_DEFAULT(...) = __VA_ARGS__
#define TW_VALUE(type, ...) (type __VA_ARGS__)
#define TW_FIELDS(defaults, ...) \
    { TW_MARKED, __VA_ARGS__ }
extern "C++" template <typename Item, int count> constexpr int tw_count_of(const Item (&)[count]) {
    return count;
}
#define TW_COUNT_OF(type, ...) tw_count_of<type>({__VA_ARGS__})
extern "C++" template <typename Item, int count> const Item *tw_array_of(const Item (&items)[count]) {
    return items;
}
#define TW_ARRAY_OF(type, ...) tw_array_of<type>({__VA_ARGS__})
#else
#define TW_DEFAULT(...)
#define TW_VALUE(type, ...) ((type)__VA_ARGS__)
#define TW_ARRAY_OF(type, ...) ((type[]){__VA_ARGS__})
#define TW_COUNT_OF(type, ...) ((int)(sizeof((type[]){__VA_ARGS__}) / sizeof(type)))
#define TW_UNWRAP(...) __VA_ARGS__
#define TW_FIELDS(defaults, ...) \
    { TW_UNWRAP defaults, .internal = TW_MARKED, __VA_ARGS__ }
/* For the rest of the file, since GCC takes no pragma inside an expression. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Winitializer-overrides"
#elif defined(__GNUC__)
#pragma GCC diagnostic ignored "-Woverride-init"
#endif
#endif

/* clang-format off */
#define TW_COUNTED(type, ...) {TW_COUNT_OF(type, __VA_ARGS__), {__VA_ARGS__}}
/* clang-format on */
#define TW_DESC_MARK tw_desc_mark internal TW_DEFAULT(TW_MARKED)
#define TW_WHITE_INIT TW_RGB_INIT(0xffffff)
#define TW_AUTO_COLOR_INIT \
    { 0x5b, 0x01, 0xa7, 0 }

static inline bool tw_is_auto_color(tw_color color) {
    const tw_color automatic = TW_AUTO_COLOR_INIT;
    return color.r == automatic.r && color.g == automatic.g && color.b == automatic.b && color.a == 0;
}

void tw_report_unmarked(const char *macro);
#define TW_EXPECT_MADE_BY(desc, macro) ((desc)->internal == TW_MARKED ? (void)0 : tw_report_unmarked(#macro))

/* State starts zeroed, with no macro to give it defaults. A setting there has its default while all its bits
 * are zero, and keeps a zero that the game gave it as minus zero. */
#define TW_SETTING(value) (-(0.0f - (float)(value)))
float tw_setting_or(float setting, float otherwise);

/* No viewport, all zeroes, is the whole canvas. One that has shrunk to a point elsewhere is that point. */
tw_rect tw_viewport_or(tw_rect viewport, tw_vec2 canvas);

TW_END_DECLS

#endif
