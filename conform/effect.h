/* A whole-frame shader: Shadertoy's mainImage in GLSL, or main in AGSL and SkSL. */
#ifndef CONFORM_EFFECT_H
#define CONFORM_EFFECT_H

#include "conform/job.h"

enum { CHANNEL_COUNT = 4 };

typedef struct {
    sdfref_image images[CHANNEL_COUNT]; /* without pixels if not given */
    texture_binding samplers[CHANNEL_COUNT];
    bool upside_down[CHANNEL_COUNT];
    int32_t width, height;
    bool keeps_alpha;
} effect_inputs;

typedef struct {
    job job;
    language language;
    const effect_inputs *inputs;
    bool has_nudged; /* its second pipeline, which is compiled when first needed */
} effect;

bool is_effect_file(const char *path);

/* effect_close is safe after a failure, and warns of inputs that were never set. */
bool effect_open(effect *e, const char *path, shader_options settings, const effect_inputs *inputs,
                 sdfref_error *error);
void effect_close(effect *e);

/* Allocates floats that are upright, clamped and premultiplied, with any NaN kept. Nudge 0 is the shader as
 * written; each from 1 to NUDGE_COUNT rounds its arithmetic another way, as another GPU might. */
enum { NUDGE_COUNT = 8 };
bool effect_draw(effect *e, double time, size_t nudge, sdfref_image *image, sdfref_error *error);

#endif
