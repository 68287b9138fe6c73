/* Pipelines on one runner, and frames drawn with them. An adapter, a function port and a whole-frame effect
 * differ only in who writes the pipelines and the draws. */
#ifndef CONFORM_JOB_H
#define CONFORM_JOB_H

#include "conform/batch.h"

/* What the command line says of any shader. */
typedef struct {
    double seconds;
    int32_t half_bits; /* 16 or 32 */
    json_t *uniforms;  /* set last in every draw, loosely; may be NULL */
    bool is_timed;     /* 8-bit targets and textures, and nothing added to the shader */
} shader_options;

typedef struct {
    int32_t width, height;
    sdfref_area window; /* the part that is cleared, drawn and read */
    sdfref_color clear; /* premultiplied */
} frame_setup;

/* The caller sets the first group, and zeroes the rest. */
typedef struct {
    const char *path; /* the user's file */
    shader_options options;
    const char *needs; /* if sdfref wraps the user's code in its own, what that code must define */
    bool top_down;     /* GLSL's y runs down the picture */
    bool is_precise; /* Skia's sin() and its kin are replaced by ones as good as a GPU's, which are slower */
    bool is_quiet;   /* no warnings */

    runner runner;
    char device[160];
    bool clip_y_up, bottom_up;
    pipeline **pipelines;
    size_t pipeline_count, pipeline_capacity;
    texture_store textures;
    frame_setup frame;
    batch_list batches;
    json_t *warned;
} job;

/* The first starts the runner. Paths in an adapter's description start from its folder. */
bool job_add_pipeline(job *j, const char *name, json_t *description, sdfref_error *error);
void job_release(job *j);

/* `draw` is {pipeline, values, quad, scissor}. `optional` holds values for any that the shader has, or is
 * NULL. */
bool job_begin_frame(job *j, frame_setup frame, sdfref_error *error);
bool job_add_draw(job *j, const json_t *draw, const json_t *optional, sdfref_error *error);
bool job_send_frame(job *j, sdfref_error *error);

/* Draws the frame that was sent, this many times, and waits for the last. */
bool job_draw(job *j, int32_t frames, sdfref_error *error);

/* Allocates an image of the window. */
bool job_read(job *j, sdfref_image *image, sdfref_error *error);

/* Prints each warning once. */
PRINTF_LIKE(2) void job_warn(job *j, const char *format, ...);
void job_warn_of_unset(job *j);

/* Warns of each of `options.uniforms` that none of the jobs' shaders has. */
void warn_of_unknown_uniforms(job *const *jobs, size_t count);

/* In compile.c: builds the plan on the runner, which it starts if need be, and returns the runner's reply. */
json_t *compile_pipeline(job *j, pipeline_plan *plan, sdfref_error *error);

#endif
