/* A pipeline as an adapter describes it (docs/adapters.md), checked and with its defaults filled in. */
#ifndef CONFORM_PIPELINE_H
#define CONFORM_PIPELINE_H

#include "conform/language.h"
#include "scene/json.h"

enum { STAGE_VERTEX, STAGE_FRAGMENT, STAGE_COUNT };
extern const char *const stage_names[STAGE_COUNT + 1];

/* How draws that follow each other become one. */
typedef enum { BATCH_AUTO, BATCH_INSTANCES, BATCH_VERTICES, BATCH_NONE } batch_rule;

typedef struct {
    json_t *pieces; /* as source.h takes them; NULL for the vertex stage of a quad */
    json_t *defines;
    const char *entry; /* NULL for the only one */
} stage_plan;

/* Its text points into the description. */
typedef struct {
    json_t *description;
    language language;
    bool states_language;
    const char *path; /* its last file, which names it in messages */
    stage_plan stages[STAGE_COUNT];
    json_t *live[STAGE_COUNT]; /* what compiling has learnt of each stage's #if branches; see source.h */
    json_t *folders, *packages, *blend;
    const json_t *constants, *values;
    const char *version, *instance_array;
    uint32_t vertex_count, index_count;
    uint32_t *indices; /* of triangles, whatever the topology was */
    batch_rule batch;
} pipeline_plan;

/* Paths start from the folder that holds `file`, or from the working folder if it is NULL. pipeline_release
 * is safe after a failure. */
bool pipeline_read(pipeline_plan *plan, json_t *description, const place *at, const char *file,
                   sdfref_error *error);
void pipeline_release(pipeline_plan *plan);

#endif
