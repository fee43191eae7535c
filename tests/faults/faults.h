/* Makes one of the engine's calls to the C library fail. */
#ifndef TEST_FAULTS_H
#define TEST_FAULTS_H

typedef enum fault_kind { FAULT_MEMORY, FAULT_FILE } fault_kind;

/* The call of that kind after `skipped` others will fail. */
void arm_fault(fault_kind kind, long skipped);
/* Returns the name of the function that failed, or NULL if there were too few calls. */
const char *disarm_fault(void);

#endif
