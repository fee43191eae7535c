/* A game that runs while its author edits it. The session stands between the host and the timeline: it takes
 * in new code and assets between frames, and catches the game's crashes. There is one in a process. */
#ifndef TW_LIVE_SESSION_H
#define TW_LIVE_SESSION_H

/* Runs the last library that the file `news` names, and follows that file. The first argument is ignored, and
 * the rest are the game's flags. Returns the exit status. */
int tw_live_host_run(const char *news, int argc, char **argv);

#endif
