/* HLSL and Vulkan's GLSL reach OpenGL through glslang and SPIRV-Cross. */
#ifndef CONFORM_SPIRV_H
#define CONFORM_SPIRV_H

#include "conform/source.h"

/* Whether GLSL uses what only Vulkan has. */
bool is_for_vulkan(const source *text);

/* Returns {"text": GLSL, "names": {name there: name as written}}, or {"refused": [...]} as a runner would.
 * `stage` is "vertex" or "fragment". The object `locations` goes from the first to the second. */
json_t *translate_stage(const source *text, language from, const char *stage, const char *entry,
                        json_t *locations, double seconds, sdfref_error *error);

/* Gives a runner's reply the names that the user wrote. */
bool restore_names(json_t *reply, const json_t *names, sdfref_error *error);

#endif
