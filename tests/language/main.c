#include "language_test.h"

int main(void) {
    return test_phrases() != 0;
}
