/* Scene files. */
#ifndef SCENE_JSON_H
#define SCENE_JSON_H

#include "scene/validate.h"

#include <jansson.h>

/* The spellings of the public enums, in their order. */
extern const char *const geometry_type_names[];
extern const char *const cap_names[];
extern const char *const paint_type_names[];
extern const char *const space_names[];
extern const char *const extend_names[];
extern const char *const units_names[];
extern const char *const filter_names[];
extern const char *const align_names[];

/* Parses JSON as people save it. A failure names the line, the path and the cause. */
json_t *json_parse_text(const char *text, size_t length, sdfref_error *error);

/* Image paths start from the folder that holds `file`. */
sdfref_scene *scene_from_json(const json_t *root, const char *file, sdfref_error *error);

bool parse_css_color(const char *text, sdfref_color *color);

/* Each reads a value that may be absent (NULL), and then leaves the result alone. */
bool read_number(const json_t *value, const place *at, double *number, sdfref_error *error);
bool read_whole(const json_t *value, const place *at, int32_t *number, sdfref_error *error);
bool read_numbers(const json_t *value, const place *at, size_t count, double *numbers, sdfref_error *error);
bool read_point(const json_t *value, const place *at, sdfref_point *point, sdfref_error *error);
bool read_flag(const json_t *value, const place *at, bool *flag, sdfref_error *error);
bool read_string(const json_t *value, const place *at, const char **text, sdfref_error *error);
bool read_choice(const json_t *value, const place *at, const char *const *names, int32_t *index,
                 sdfref_error *error);
bool read_color(const json_t *value, const place *at, sdfref_color *color, sdfref_error *error);
bool read_list(const json_t *value, const place *at, size_t limit, size_t *count, sdfref_error *error);

/* Checks that `object` is one, with the first `required` of `keys`, and no key beyond `keys` and `more`. */
bool check_keys(const json_t *object, const place *at, const char *const *keys, size_t required,
                const char *const *more, sdfref_error *error);

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The value and place of a key, as the first two arguments of the readers above. */
#define FIELD(object, at, name) json_object_get(object, name), KEY(at, name)

#endif
