/* The live host runs a game while its author edits it. It stands between the app and the timeline: it takes
 * in new code and assets between frames, and catches the game's crashes. There is one in a process. */
#ifndef TW_LIVE_HOST_H
#define TW_LIVE_HOST_H

/* Runs the last library that the file `feed` names, and follows that file. The first argument is ignored, and
 * the rest are the game's flags. Returns the exit status. */
int tw_live_host_run(const char *feed, int argc, char **argv);

#endif
