/* The little that is read from a shader's text, where no compiler will say it. */
#ifndef RUNNERS_SHADER_TEXT_H
#define RUNNERS_SHADER_TEXT_H

#include "base/support.h"

#include <jansson.h>

/* Turns comments into spaces, in place. Every other character keeps its position and its line. */
void blank_comments(char *text);

/* The length of the identifier or number that starts here; 0 if none does. */
size_t word_length(const char *text);

/* Where `word` first stands as a whole word, or NULL. */
const char *find_word(const char *text, const char *word);

/* Maps each name that GLSL declares outside functions, members too, to the statement that declares it. A
 * driver lists only those that the shader uses. NULL if memory runs out. */
json_t *glsl_declarations(const char *text);

#endif
