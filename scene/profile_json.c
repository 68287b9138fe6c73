/* A profile as users write it. */
#include "scene/json.h"

bool read_profile(const json_t *value, const place *at, sdfref_scene *scene, sdfref_error *error) {
    if (!value)
        return true;
    if (json_is_string(value))
        return sdfref_scene_set_profile(scene, json_string_value(value), error);
    const char *base = "linear", *names[OPTION_COUNT + 1] = {0};
    for (size_t i = 0; i < OPTION_COUNT; i++)
        names[i] = option_table[i].name;
    bool ok = check_keys(value, at, NAMES("base"), 0, names, error) &&
              read_string(FIELD(value, at, "base"), &base, error) &&
              sdfref_scene_set_profile(scene, base, error);
    for (size_t i = 0; ok && i < OPTION_COUNT; i++) {
        const json_t *setting = json_object_get(value, names[i]);
        int32_t index = scene->options.values[i];
        if (i == OPTION_QUAD_OUTSET && json_is_number(setting)) {
            const double outset = json_number_value(setting);
            index = outset == 0 ? QUAD_0 : outset == 0.5 ? QUAD_HALF : QUAD_1;
            ok = index != QUAD_1 || outset == 1 ||
                 BAD_AT(error, KEY(at, names[i]), "must be 0, 0.5, 1 or \"unlimited\"");
        } else {
            ok = read_choice(setting, KEY(at, names[i]), option_table[i].values, &index, error);
        }
        scene->options.values[i] = (uint8_t)index;
    }
    return ok;
}

json_t *profile_json(const sdfref_scene *scene) {
    json_t *settings = json_pack("{ss}", "base", scene->profile->name);
    bool ok = settings != NULL;
    for (size_t i = 0; ok && i < OPTION_COUNT; i++)
        ok = scene->options.values[i] == scene->profile->options.values[i] ||
             json_object_set_new(settings, option_table[i].name,
                                 json_string(option_table[i].values[scene->options.values[i]])) == 0;
    if (ok && json_object_size(settings) > 1)
        return settings;
    json_decref(settings);
    return ok ? json_string(scene->profile->name) : NULL;
}
