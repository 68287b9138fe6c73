#include "scene/profile.h"

#include "scene/features.h"
#include "scene/model.h"

const option_info option_table[OPTION_COUNT] = {
    {"ramp",
     "how distance becomes coverage",
     {"linear", "smoothstep", "area", "hard", "warp-article", "smoothstep-wide", "smoothstep-inside",
      "smoothstep-outside"}},
    {"ramp_where", "which edges are antialiased", {"all", "rounded", "corners", "unless-plain"}},
    {"quad_outset", "pixels by which the drawn quad exceeds the rect", {"unlimited", "0", "0.5", "1"}},
    {"distance", "the distance formula", {"true", "quadrant", "first-order", "mean-radius"}},
    {"radius_fit", "what becomes of radii that are too large", {"css", "none", "half-side"}},
    {"inner_radius",
     "the corners of a border's inner outline",
     {"css", "same", "per-axis", "clamped", "top-bottom", "offset"}},
    {"border_combine",
     "how fill and border make one colour",
     {"partition", "straight-mix", "over", "straight-over", "mix", "two-draws", "ring"}},
    {"interpolation", "the alpha in which stops are mixed", {"premultiplied", "straight"}},
    {"gradient_ease", "the curve between two stops", {"none", "smoothstep"}},
    {"gradient_clamp", "whether a gradient stops changing at its ends", {"on", "off"}},
    {"shadow_model", "the blur", {"gaussian", "wallace", "wallace-top-left", "smoothstep", "distance"}},
    {"blend_space", "the values that are composited", {"srgb", "linear"}},
    {"target", "the precision kept between draws", {"float", "unorm8"}},
    {"scope", "whether the ramp holds beyond plain rects", {"all", "rects"}},
};

enum {
    SHADER_BASICS =
        FEATURE_RADIUS | FEATURE_CORNER_RADII | FEATURE_BORDER | FEATURE_GRADIENT | FEATURE_OPACITY,
    WARP_FEATURES = SHADER_BASICS | FEATURE_BORDER_SIDES | FEATURE_BORDER_GRADIENT,
};

/* A released row never changes: a newer upstream gets a new name. */
const profile profile_table[PROFILE_COUNT] = {
    {"linear",
     "coverage is clamp(0.5 - d, 0, 1) of the true distance",
     {{.ramp = RAMP_LINEAR}},
     ALL_FEATURES},
    {"smoothstep", "coverage is 1 - smoothstep(-0.5, 0.5, d)", {{.ramp = RAMP_SMOOTHSTEP}}, ALL_FEATURES},
    {"exact", "coverage is the area of the pixel inside the outline", {{.ramp = RAMP_AREA}}, ALL_FEATURES},
    {"warp-article",
     "the formulas of Warp's article on rectangles, faults included",
     {{.ramp = RAMP_WARP_ARTICLE,
       .ramp_where = WHERE_ROUNDED,
       .quad_outset = QUAD_0,
       .distance = DISTANCE_QUADRANT,
       .radius_fit = FIT_NONE,
       .inner_radius = INNER_SAME,
       .border_combine = COMBINE_STRAIGHT_MIX,
       .interpolation = INTERPOLATE_STRAIGHT,
       .gradient_clamp = GRADIENT_UNCLAMPED,
       .scope = SCOPE_RECTS}},
     WARP_FEATURES},
    {"wayfire",
     "hard edges and unfitted radii, as in Wayfire's article on rounded corners",
     {{.ramp = RAMP_HARD, .distance = DISTANCE_QUADRANT, .radius_fit = FIT_NONE, .scope = SCOPE_RECTS}},
     FEATURE_RADIUS | FEATURE_IMAGE | FEATURE_OPACITY},
    {"warp",
     "the Warp terminal's rect shader",
     {{.ramp_where = WHERE_ROUNDED,
       .quad_outset = QUAD_0,
       .distance = DISTANCE_QUADRANT,
       .radius_fit = FIT_NONE,
       .inner_radius = INNER_TOP_BOTTOM,
       .border_combine = COMBINE_OVER,
       .interpolation = INTERPOLATE_STRAIGHT,
       .gradient_clamp = GRADIENT_UNCLAMPED,
       .shadow_model = SHADOW_WALLACE,
       .scope = SCOPE_RECTS}},
     WARP_FEATURES | FEATURE_SHADOW},
    {"zed",
     "Zed's GPUI quad and shadow shaders",
     {{.ramp_where = WHERE_UNLESS_PLAIN,
       .quad_outset = QUAD_0,
       .distance = DISTANCE_MEAN_RADIUS,
       .radius_fit = FIT_HALF_SIDE,
       .inner_radius = INNER_PER_AXIS,
       .border_combine = COMBINE_STRAIGHT_OVER,
       .interpolation = INTERPOLATE_STRAIGHT,
       .shadow_model = SHADOW_WALLACE,
       .scope = SCOPE_RECTS}},
     SHADER_BASICS | FEATURE_BORDER_SIDES | FEATURE_GRADIENT_SPACE | FEATURE_SHADOW},
    {"iced",
     "iced's wgpu quad shaders",
     {{.quad_outset = QUAD_HALF,
       .distance = DISTANCE_QUADRANT,
       .radius_fit = FIT_HALF_SIDE,
       .inner_radius = INNER_OFFSET,
       .border_combine = COMBINE_MIX,
       .gradient_ease = EASE_SMOOTHSTEP,
       .shadow_model = SHADOW_SMOOTHSTEP,
       .scope = SCOPE_RECTS}},
     SHADER_BASICS | FEATURE_GRADIENT_STOPS | FEATURE_SHADOW},
    {"bevy",
     "Bevy UI's node and box shadow shaders",
     {{.quad_outset = QUAD_0,
       .distance = DISTANCE_FIRST_ORDER,
       .radius_fit = FIT_HALF_SIDE,
       .inner_radius = INNER_CLAMPED,
       .border_combine = COMBINE_TWO_DRAWS,
       .interpolation = INTERPOLATE_STRAIGHT,
       .shadow_model = SHADOW_WALLACE,
       .scope = SCOPE_RECTS}},
     WARP_FEATURES | FEATURE_ELLIPTICAL | FEATURE_GRADIENT_STOPS | FEATURE_GRADIENT_SPACE | FEATURE_RADIAL |
         FEATURE_SHADOW | FEATURE_ROTATE | FEATURE_IMAGE},
    {"niri",
     "niri's border and shadow shaders",
     {{.ramp = RAMP_SMOOTHSTEP,
       .ramp_where = WHERE_CORNERS,
       .quad_outset = QUAD_0,
       .inner_radius = INNER_PER_AXIS,
       .border_combine = COMBINE_RING,
       .shadow_model = SHADOW_WALLACE_TOP_LEFT,
       .scope = SCOPE_RECTS}},
     SHADER_BASICS | FEATURE_BORDER_GRADIENT | FEATURE_GRADIENT_SPACE | FEATURE_SHADOW},
};

const profile *profile_find(const char *name, sdfref_error *error) {
    const char *names[PROFILE_COUNT + 1] = {0};
    for (size_t i = 0; i < PROFILE_COUNT; i++)
        names[i] = profile_table[i].name;
    int32_t index;
    return choose_name(names, name, &index, error) ? &profile_table[index] : NULL;
}

bool options_set(options *set, const char *option, const char *value, sdfref_error *error) {
    const char *names[OPTION_COUNT + 1] = {0};
    for (size_t i = 0; i < OPTION_COUNT; i++)
        names[i] = option_table[i].name;
    const int32_t id = name_index(names, option);
    if (id < 0)
        return BAD_INPUT(error, "%.200s: unknown option; the nearest is \"%s\"", option,
                         nearest_name(names, option));
    int32_t index;
    if (!choose_name(option_table[id].values, value, &index, error))
        return FAIL_WITHIN(error, "%s", option);
    set->values[id] = (uint8_t)index;
    return true;
}

options options_for_others(options set) {
    set.ramp_where = WHERE_ALL;
    set.quad_outset = QUAD_UNLIMITED;
    set.distance = DISTANCE_TRUE;
    set.radius_fit = FIT_CSS;
    set.inner_radius = INNER_CSS;
    set.border_combine = COMBINE_PARTITION;
    if (set.scope == SCOPE_RECTS)
        set.ramp = RAMP_LINEAR;
    return set;
}

options options_for_shape(options set, const sdfref_geometry *geometry) {
    if (geometry->type != SDFREF_RECT || geometry->grow != 0 || geometry->feather > 0 || geometry->invert)
        return options_for_others(set);
    if (set.ramp == RAMP_AREA) {
        /* An area needs an outline that is a real shape. */
        set.distance = DISTANCE_TRUE;
        set.inner_radius = INNER_CSS;
        if (set.radius_fit == FIT_NONE)
            set.radius_fit = FIT_CSS;
    }
    return set;
}

bool sdfref_scene_set_profile(sdfref_scene *scene, const char *name, sdfref_error *error) {
    const profile *found = profile_find(name, error);
    if (!found)
        return FAIL_WITHIN(error, "profile");
    scene->profile = found;
    scene->options = found->options;
    return true;
}

bool sdfref_scene_set_option(sdfref_scene *scene, const char *option, const char *value,
                             sdfref_error *error) {
    return options_set(&scene->options, option, value, error);
}
