/* A runner: a process that compiles and draws users' shaders, so that a crash or a hang there ends only it.
 */
#ifndef CONFORM_RUNNER_H
#define CONFORM_RUNNER_H

#include "base/process.h"
#include "runners/message.h"

typedef enum {
    RUNNER_GLES,
    RUNNER_GL,
    RUNNER_WEBGPU,
    RUNNER_SKIA,
    RUNNER_ADAPTER,
    RUNNER_STARTER
} runner_kind;

typedef struct {
    runner_kind kind;
    peer process;
    char *program;
    bool was_missing; /* it failed because it, or something that it needs, is not installed */
} runner;

/* Runners are in the folder `runners` beside the program. runner_stop is safe after a failure. */
bool runner_start(runner *r, runner_kind kind, double seconds, sdfref_error *error);
void runner_stop(runner *r);
static inline bool runner_lives(const runner *r) { return r->process.id != 0; }

typedef struct {
    json_t *fields; /* runner_ask takes these, which are NULL if memory ran out */
    const void *bytes;
    size_t size;
    const char *more; /* further messages, already written out; may be NULL */
} request;

/* Fails if the runner dies, hangs, lacks something or says that it failed. `reply` may be NULL. */
bool runner_ask(runner *r, request question, message *reply, sdfref_error *error);

#endif
