/* Pixels that a shader's own rounding decides, as in fract(sin(x) * 43758.5453). No two GPUs agree on them,
 * so a faithful port need not. They are found by drawing each shader again with its rounding nudged. */
#ifndef CONFORM_INSTABILITY_H
#define CONFORM_INSTABILITY_H

#include "conform/effect.h"
#include "oracle/judge.h"

/* One side of a comparison: a frame, and the shader that drew it, if one did. */
typedef struct {
    sdfref_image image;
    effect *shader;
} effect_frame;

/* Judges two frames of one time. Release the result with sdfref_verdict_destroy. */
judgement *judge_frames(const effect_frame *expected, const effect_frame *actual, double time,
                        judge_params params, sdfref_error *error);

#endif
