#ifndef TW_LOCAL_DRIVER_H
#define TW_LOCAL_DRIVER_H

/* Who plays a run, which decides what it may do to the player's files. */
typedef enum tw_driver {
    TW_DRIVER_PLAYER,   /* It reads and writes them all. */
    TW_DRIVER_SCRIPT,   /* Only an options file that it is given. */
    TW_DRIVER_MONKEY,   /* It only reads that. */
    TW_DRIVER_RECORDING /* None: it has the recorded player's. */
} tw_driver;

#endif
