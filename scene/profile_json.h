/* Profiles as users write them: a name, a FILE.json, or an object { "base": NAME, "option": value, ... }. */
#ifndef SCENE_PROFILE_JSON_H
#define SCENE_PROFILE_JSON_H

#include "scene/profile.h"

#include <jansson.h>
#include <sdfref/scene.h>

/* `spec` is a name, a path that ends in .json, or an object's text. Paths start from the folder that holds
 * `beside`, or from the working folder if that is NULL. A failure leaves the scene as it was. */
bool scene_use_profile(sdfref_scene *scene, const char *spec, const char *beside, sdfref_error *error);

/* The same for a string or an object, such as a scene file's "profile". NULL changes nothing. */
bool scene_read_profile(sdfref_scene *scene, const json_t *value, const char *beside, sdfref_error *error);

/* The file that the scene's options came from, or else its profile's name. */
const char *profile_label(const sdfref_scene *scene);

/* The value of a scene file's "profile"; NULL if memory runs out. */
json_t *profile_json(const sdfref_scene *scene);

/* An object with what `set` changes in `base`; NULL if memory runs out. */
json_t *options_json(const options *set, const profile *base);

#endif
