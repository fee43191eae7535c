/* Carries out a game's requests for the player's files. The profile hears of those that fail. */
#ifndef TW_LOCAL_FILE_REQUESTS_H
#define TW_LOCAL_FILE_REQUESTS_H

#include "local/profile.h"

/* Only a player's run has any. */
bool tw_has_user_files(tw_driver driver, const tw_game *game);
void tw_serve_file_write(const tw_sim *sim, const tw_effect *write, tw_profile *profile);
/* The answer goes to the simulation's inbox. Unless `may_read`, it is that there is no such file. */
void tw_serve_file_read(tw_sim *sim, const char *path, bool may_read, tw_profile *profile);

#endif
