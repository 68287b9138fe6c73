/* A frame's draws, merged as a renderer would merge them, in the form that runners take. */
#ifndef CONFORM_BATCH_H
#define CONFORM_BATCH_H

#include "conform/binding.h"
#include "conform/pipeline.h"

/* A part of the frame's bytes. */
typedef struct {
    size_t offset, size;
} byte_range;

typedef struct {
    char *name;
    pipeline_plan plan;
    input_table table;
    int32_t id; /* the runner's */
    binding defaults, current, batched;
    byte_range *last; /* what its last batch in this frame stored: its buffers, then indices, vertices and
                         instances */
    bool was_drawn;
} pipeline;
enum { RANGES_BESIDE_BUFFERS = 3 };

typedef struct {
    byte_list bytes, scratch, instances;
    char *text; /* a message for each batch */
    size_t text_size, count;
    FILE *stream;

    pipeline *open; /* whose `batched` holds the batch in hand, or NULL */
    batch_rule rule;
    uint32_t draws;
    sdfref_area scissor;
} batch_list;

bool batches_begin(batch_list *list, sdfref_error *error);
void batches_release(batch_list *list);

/* Adds the pipeline's `current` values. */
bool batches_add(batch_list *list, pipeline *p, sdfref_area scissor, sdfref_error *error);

/* After this, `bytes`, `text` and `count` are whole. */
bool batches_end(batch_list *list, sdfref_error *error);

#endif
