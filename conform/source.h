/* One stage's text: its files joined, with what they include, and where each line came from. */
#ifndef CONFORM_SOURCE_H
#define CONFORM_SOURCE_H

#include "conform/language.h"

typedef struct {
    const json_t *pieces;  /* each a path, or {"text": ...} with a "name" unless sdfref wrote it */
    const json_t *folders; /* in which to look for included files; may be NULL */
    const json_t *defines; /* may be NULL */
    const json_t *live;    /* the source's questions that the compiler has answered with yes; may be NULL */
    language language;
    const char *version;         /* of GLSL, in place of the text's own; may be NULL */
    const char *default_version; /* for GLSL that states none */
    bool hoists_extensions;      /* sdfref's own code comes first, but #extension must come before any */
} source_recipe;

typedef struct {
    const char *file; /* NULL for sdfref's own code */
    uint32_t number;
} source_place;

/* Only the compiler knows which branch of an #if it takes. So there an #include is not opened at first, nor
 * an #extension moved: it becomes this #error, with its position in `questions`. If the compiler stops there,
 * the text is joined again with that question among the recipe's `live`. */
#define SOURCE_QUESTION "sdfref_question_"

typedef struct {
    char *text;
    source_place *places; /* one for each line */
    size_t line_count;
    char version[64]; /* what follows #version */
    source_place version_place;
    json_t *questions, *files;
} source;

/* source_release is safe after a failure. */
bool source_join(source *joined, const source_recipe *recipe, sdfref_error *error);
void source_release(source *joined);

/* Lines count from 1. */
source_place source_place_of(const source *joined, int64_t number);

/* The first line of the user's on which this word stands outside comments; `file` is NULL if there is none.
 */
source_place source_find(const source *joined, const char *word);

bool version_is_desktop(const char *version);

#endif
