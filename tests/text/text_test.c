/* Usage: test_text [measures|kinds] */
#include "desk.h"

int main(int argc, char **argv) {
    if (argc > 1) {
        return strcmp(argv[1], "measures") == 0 ? test_measures() : test_kinds();
    }
    return test_measures() + test_kinds() + test_bmfont() + test_markup() + test_carets();
}
