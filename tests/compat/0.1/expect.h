/* A program passes if it prints "passed" and exits with zero. */
#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tickwell/tickwell.h>

#define EXPECT(holds) expect((holds), #holds, __FILE__, __LINE__)

static inline void expect(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: expected %s\n", file, line, text);
        exit(1);
    }
}

static inline bool near(double value, double wanted) {
    return value > wanted - 0.001 && value < wanted + 0.001;
}

static inline bool is_at(tw_vec2 point, double x, double y) {
    return near(point.x, x) && near(point.y, y);
}

static inline bool reads(const char *text, const char *wanted) {
    return text != NULL && strcmp(text, wanted) == 0;
}

static inline bool is_color(tw_color color, int r, int g, int b, int a) {
    return color.r == r && color.g == g && color.b == b && color.a == a;
}

#endif
