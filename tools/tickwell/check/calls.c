#include "calls.h"

#include <string.h>

#include <tickwell/core.h>

#define INEXACT "rounds differently in each C library"
#define HIDDEN_RANDOM "has a generator outside state"

static const tw_banned_call banned[] = {
    {"sin*", INEXACT, "use tw_sin"},
    {"cos*", INEXACT, "use tw_cos"},
    {"sincos*", INEXACT, "use tw_sin and tw_cos, or tw_vec2_polar"},
    {"tan*", INEXACT, "use tw_tan"},
    {"atan2*", INEXACT, "use tw_atan2, or tw_vec2_angle"},
    {"atan*", INEXACT, "use tw_atan2(x, 1)"},
    {"asin*", INEXACT, "use tw_atan2(x, tw_sqrt(1 - x * x))"},
    {"acos*", INEXACT, "use tw_atan2(tw_sqrt(1 - x * x), x)"},
    {"exp* expm1*", INEXACT, "use tw_exp"},
    {"pow* exp2* exp10* cbrt*", INEXACT, "use tw_pow, or multiply for a whole power"},
    {"log* log1p*", INEXACT, "use tw_ln"},
    {"log2* log10*", INEXACT, "use tw_ln(x) / tw_ln(base)"},
    {"hypot* cabs*", INEXACT, "use tw_vec2_length"},
    {"sinh* cosh* tanh* asinh* acosh* atanh* erf* erfc* tgamma* lgamma* j0* j1* jn* y0* y1* yn* carg* cexp* "
     "clog* cpow* csin* ccos* ctan* csqrt*",
     INEXACT, "write it with + - * /, tw_sqrt, tw_exp and tw_ln, or use a const table"},
    {"qsort qsort_r", "orders equal items differently in each C library", "use tw_sort, which is stable"},
    {"rand rand_r random drand48 erand48 lrand48 nrand48 mrand48 jrand48 arc4random arc4random_buf "
     "arc4random_uniform getrandom getentropy",
     HIDDEN_RANDOM, "use tw_random_int(tw_rng(sim), low, high), or tw_random_float"},
    {"srand srandom srand48 seed48", HIDDEN_RANDOM,
     "use tw_rng(sim), which is seeded already, or keep a tw_random_seeded in state"},
    {"time clock clock_gettime gettimeofday timespec_get ftime times getrusage localtime localtime_r mktime",
     "depends on the clock", "count ticks with tw_tick(sim), or read the date in a job"},
    {"getenv secure_getenv getpid getppid getuid getlogin gethostname getcwd sysconf setlocale strcoll "
     "tw_memory_used",
     "answers differently on another machine", "use an option, or ask in a job, whose results are recorded"},
    {"fopen fopen64 freopen open open64 openat read fread fgets fgetc getc getchar getline scanf fscanf "
     "__isoc99_scanf __isoc99_fscanf __isoc23_scanf __isoc23_fscanf stat stat64 access opendir readdir "
     "readdir64 popen system recv recvfrom",
     "reaches outside the game, where a replay finds something else",
     "use an asset, the save, a user file or a job"},
    {"pthread_create thrd_create fork", "makes the outcome depend on timing", "use a job"},
};

static bool is_listed(const char *names, const char *name) {
    for (; *names != '\0'; names += strspn(names, " *")) {
        size_t length = strcspn(names, " *");
        if (strncmp(names, name, length) == 0) {
            const char *rest = name + length;
            if (*rest == '\0' ||
                (names[length] == '*' && (strcmp(rest, "f") == 0 || strcmp(rest, "l") == 0))) {
                return true;
            }
        }
        names += length;
    }
    return false;
}

const tw_banned_call *tw_find_banned_call(const char *name) {
    for (int i = 0; i < TW_COUNT(banned); i++) {
        if (is_listed(banned[i].names, name)) {
            return &banned[i];
        }
    }
    return NULL;
}
