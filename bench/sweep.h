/* The sweep: workloads with one ordinary change to every shape, named like cards+top-corners. */
#ifndef BENCH_SWEEP_H
#define BENCH_SWEEP_H

#include <sdfref/scene.h>

typedef struct draft draft;

typedef struct {
    const char *name;
    const char *workloads; /* that it is made on, each between spaces */
    void (*change)(draft *shape);
    const char *profile; /* or NULL */
} sweep_row;

/* The list ends with a NULL name. */
extern const sweep_row sweep_rows[];

bool scene_vary(sdfref_scene *scene, const char *name, sdfref_error *error);

#endif
