/* The shading languages, and the runner that each needs. */
#ifndef CONFORM_LANGUAGE_H
#define CONFORM_LANGUAGE_H

#include "conform/runner.h"

typedef enum {
    LANGUAGE_GLSL,
    LANGUAGE_VULKAN_GLSL,
    LANGUAGE_HLSL,
    LANGUAGE_WGSL,
    LANGUAGE_WESL,
    LANGUAGE_AGSL,
    LANGUAGE_SKSL,
    LANGUAGE_COUNT
} language;

typedef struct {
    const char *name;
    const char *extensions[10];
    runner_kind runner; /* GLSL with a desktop version takes RUNNER_GL */
    bool has_preprocessor;
    bool through_spirv;
    bool clip_y_up; /* y = 1 in clip space is the top of the picture */
    bool bottom_up; /* so is the fragment with the greatest y */
} language_info;

extern const language_info language_table[LANGUAGE_COUNT];

bool language_of_file(const char *path, language *found, sdfref_error *error);
bool language_named(const char *name, language *found, sdfref_error *error);

#endif
