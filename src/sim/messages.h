/* The messages that the engine itself sends to a simulation. Their names and contents are in recordings, so
 * they can't change. Each call adds one to a frame, and returns false if memory is short. */
#ifndef TW_SIM_MESSAGES_H
#define TW_SIM_MESSAGES_H

#include <tickwell/asset.h>
#include <tickwell/controls.h>
#include <tickwell/process.h>

#include "sim/frame.h"

/* An option's name, a zero, and its new value. */
#define TW_OPTION_MESSAGE "tickwell.option"
/* The version of the game that wrote a save, as four bytes, and then its values. */
#define TW_SAVE_MESSAGE "tickwell.save"
/* A captured control, as four bytes. */
#define TW_CAPTURE_MESSAGE "tickwell.control"
/* The id of the scene whose assets are now in memory. */
#define TW_PRELOADED_MESSAGE "tickwell.preloaded"
/* A tw_user_file_head, and then the file. */
#define TW_USER_FILE_MESSAGE "tickwell.user_file"
/* A tw_listed_slot for each of the player's slots, in order of name. */
#define TW_SLOT_LIST_MESSAGE "tickwell.slots"
/* A tw_slot_answer, and then the slot's file. */
#define TW_SLOT_MESSAGE "tickwell.slot"
/* From nobody, in `start`: the run is a match. From a player: their name, as they take their seat. */
#define TW_ROOM_MESSAGE "tickwell.room"
/* A tw_job_report, and then the result if there is one. */
#define TW_JOB_MESSAGE "tickwell.job"

/* Its size leaves the contents aligned. */
typedef struct tw_user_file_head {
    tw_id path;
    uint32_t found;
    uint32_t unused[2];
} tw_user_file_head;

typedef struct tw_job_report {
    tw_process process;
    float progress;
    uint32_t status;
    uint32_t has_result;
} tw_job_report;

/* Whether a message's player may send it in a match. */
bool tw_may_send(const tw_message *message, bool is_host);

/* A message from the machine as a whole, and not from one of its players. */
bool tw_send(tw_frame *frame, const char *name, const void *data, size_t size);
bool tw_send_with_head(tw_frame *frame, const char *name, const void *head, size_t head_size, tw_bytes body);
bool tw_send_option(tw_frame *frame, int player, const char *name, const char *text);
bool tw_send_save(tw_frame *frame, uint32_t version, tw_bytes values);
/* `contents` has NULL bytes if there is no such file. */
bool tw_send_user_file(tw_frame *frame, const char *path, tw_bytes contents);

#endif
