#include "language_test.h"

int main(void) {
    return test_phrases() + test_files() + test_games() + test_shown() != 0;
}
