/* An engine is one way to make, or to move, a frame. */
#ifndef BENCH_ENGINE_H
#define BENCH_ENGINE_H

#include "image/image.h"
#include "opencl/launch.h"

/* One engine on one scene. */
typedef struct {
    sdfref_scene *scene;
    sdfref_device *device; /* NULL unless the engine needs one */
    sdfref_image frame;    /* RGBA8 in host memory */
    int32_t batch;         /* frames for each call of `draw`; 1 unless `open` sets it */
    double bytes;          /* that the engine holds for a frame, if it says */
    bool has_own_profile;  /* `scene` is drawn in another profile than the workload's */
    char label[200];       /* what does the drawing */
    void *state;
} session;

typedef enum {
    PICTURE_NONE,    /* it makes no picture of the scene */
    PICTURE_CHECKED, /* it must be within 1 LSB of the reference */
    PICTURE_PEER     /* its error is only reported */
} picture_kind;

typedef struct {
    const char *name;
    const char *workloads; /* that it runs on, each between spaces; NULL for the six main ones */
    picture_kind picture;
    bool needs_device;
    const char *profile; /* in place of the scene's */
    /* SDFREF_ERROR_UNSUPPORTED from `open` skips the workload. Only `draw` is required. */
    bool (*open)(session *s, sdfref_error *error);
    bool (*draw)(session *s, sdfref_error *error);
    bool (*fetch)(session *s, sdfref_error *error); /* brings the last frame drawn into `frame` */
    void (*close)(session *s);
} engine;

extern const engine opencl_engine, exact_engine, floor_engine, naive_engine, binning_engine, shading_engine;
extern const engine frame_engine, pinned_engine, edit_engine, build_engine, refill_engine;
extern const engine upload_engine, readback_engine, pipeline_engine, damage_engine;
extern const engine reference_engine, cairo_engine, gl_engine, port_engine;

/* Compiles the port that the engine `port` draws with, and returns the name of its device. The port's own
 * profile judges its picture, unless `overrides_profile`. port_engine_end is always safe. */
const char *port_engine_begin(const char *path, bool overrides_profile, sdfref_error *error);
void port_engine_end(void);

#define SKIP(error, ...) FAIL(error, SDFREF_ERROR_UNSUPPORTED, __VA_ARGS__)

/* For engines that would take minutes, at about this many seconds a frame. */
static inline bool is_quick_enough(double seconds, sdfref_error *error) {
    return seconds < 30 || SKIP(error, "it would take minutes");
}

/* The sum of the areas of the shapes' bounds. */
double covered_pixels(const sdfref_scene *scene);

enum { MOST_REPETITIONS = 64 };

/* Seconds for a frame, in each repetition, sorted. */
typedef struct {
    double seconds[MOST_REPETITIONS];
    size_t count;
} timings;

void timings_add(timings *times, double seconds);

/* What one benchmark came to. */
typedef struct {
    const engine *engine;
    const char *workload;
    double seconds; /* for a frame, in the fastest repetition; 0 if it did not run */
    timings times;
    double pixels, bytes, max_error;
    int64_t frames;
    bool checked;
    char note[200];
} result;

void print_table(const result *results, size_t count);

#endif
