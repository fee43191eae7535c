/* One program for all topics, since each would cost a link on every target. */
int test_gestures(void);
int test_match(void);
int test_pad(void);

int main(void) {
    int failed = test_gestures();
    failed += test_match();
    failed += test_pad();
    return failed;
}
