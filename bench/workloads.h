/* The built-in scenes. docs/performance.md describes them. */
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include <sdfref/scene.h>

enum { FRAME_WIDTH = 3840, FRAME_HEIGHT = 2160 };

extern const char *const workload_names[];

/* A name may go on with + and a variation (sweep.h). */
sdfref_scene *workload_create(const char *name, sdfref_error *error);
bool add_desktop(sdfref_scene *scene, sdfref_error *error);

#endif
