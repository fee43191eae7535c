/* Ctrl+C, and the system's other requests to end, for a program that wants to end in good order. */
#ifndef TW_PLATFORM_INTERRUPT_H
#define TW_PLATFORM_INTERRUPT_H

void tw_os_catch_interrupts(void);
/* How many have come since. */
int tw_os_interrupts(void);

#endif
