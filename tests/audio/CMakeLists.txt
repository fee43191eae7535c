tickwell_add_test(resample test_resample.c measure.c)
tickwell_add_test(mixer test_mixer.c measure.c)
tickwell_add_test(audio test_audio.c measure.c LABELS threads)
tickwell_add_test(audio_flood test_flood.c measure.c)
