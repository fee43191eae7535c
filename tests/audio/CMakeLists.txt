tickwell_add_test(resample test_resample.c measure.c)
