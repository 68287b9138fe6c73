/* google-benchmark, for C. */
#ifndef BENCH_SHIM_H
#define BENCH_SHIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct timer timer;

/* Takes google-benchmark's own flags out of the arguments. For --help it calls `help`, and exits. A run that
 * is saved, or compared with a saved one, is repeated unless the flags say otherwise. */
void shim_begin(int *argc, char ***argv, void (*help)(void));
void shim_add(const char *name, void (*run)(timer *clock, void *context), void *context);
void shim_note(const char *key, const char *value);

/* Returns how many benchmarks matched the filter. `quiet` leaves out google-benchmark's own table. */
size_t shim_run(bool quiet);

/* True while another batch of this many frames is wanted. */
bool timer_wants(timer *clock, int64_t frames);
void timer_skip(timer *clock, const char *reason);
void timer_label(timer *clock, const char *label);
void timer_counter(timer *clock, const char *name, double value);

#ifdef __cplusplus
}
#endif
#endif
