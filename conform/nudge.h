/* A shader's text, edited so that a uniform moves its rounding errors. */
#ifndef CONFORM_NUDGE_H
#define CONFORM_NUDGE_H

#include "base/support.h"

/* The relative error to add, as a uniform's name. */
#define NUDGE_UNIFORM "sdfref_nudge"

/* For GLSL and SkSL alike. A function `main` becomes sdfref_main, if `renames_main`. Release with free(). */
char *nudged_text(const char *text, bool renames_main, sdfref_error *error);

#endif
