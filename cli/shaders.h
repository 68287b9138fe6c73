/* Flags for users' shaders: ports and whole-frame effects. */
#ifndef CLI_SHADERS_H
#define CLI_SHADERS_H

#include "cli/command.h"
#include "conform/effect.h"
#include "conform/port.h"

#define SHADER_FLAGS (WITH(TIMEOUT) | WITH(UNIFORM) | WITH(HALF))
#define EFFECT_FLAGS (SHADER_FLAGS | WITH(SIZE) | WITH(TIME) | WITH(IMAGE) | WITH(CHANNEL) | WITH(KEEP_ALPHA))

/* Release `uniforms` with json_decref, also after a failure. */
bool read_shader_options(const arguments *args, shader_options *settings, sdfref_error *error);

/* Gives a scene the profile that the port names, unless --profile names another. --set applies on top of
 * either. */
bool follow_port(const arguments *args, const port *shader, sdfref_scene *scene, sdfref_error *error);

/* effect_inputs_release is safe after a failure. */
bool read_effect_inputs(const arguments *args, effect_inputs *inputs, sdfref_error *error);
void effect_inputs_release(effect_inputs *inputs);

/* The times of --time, or 0 alone. Release with free(). */
double *read_times(const arguments *args, size_t *count, sdfref_error *error);

/* `sdfref compare`, when either operand is a shader. */
outcome compare_effects(const arguments *args, judge_params params, sdfref_error *error);

#endif
