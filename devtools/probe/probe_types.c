/* Compiled with a game under `tickwell check`, which learns the names of the engine's own fields from this
 * file's debug information. Nothing links it. */
#include "sim/process.h"
#include "sim/state.h"

void tw_probe_types(const tw_engine_state *engine, const tw_process_state *process);

void tw_probe_types(const tw_engine_state *engine, const tw_process_state *process) {
    (void)engine;
    (void)process;
}
