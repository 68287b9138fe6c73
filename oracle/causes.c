#include "oracle/causes.h"

#include "scene/features.h"

#include <string.h>

#define DESCRIBE(target, ...)                                                                                \
    ((target).detail ? append_text((target).detail, (target).detail_size, __VA_ARGS__) : (void)0)

#define OPTION(name) (&option_table[OPTION_##name])

static option_id id_of(const option_info *option) { return (option_id)(option - option_table); }

static bool describe_option(guess_target target, option_id id, const options *before) {
    char text[VALUE_TEXT_SIZE];
    DESCRIBE(target, "drawn with %s=%s", option_table[id].name, option_text(&target.how->options, id, text));
    return !same_option(&target.how->options, before, id);
}

static bool set_option(guess_target target, option_id id, int32_t value) {
    const options before = target.how->options;
    option_set_text(&target.how->options, id, option_value(id, (size_t)value), NULL);
    return describe_option(target, id, &before);
}

static bool try_option(const guess *g, guess_target target) {
    return set_option(target, g->option, g->variant);
}

/* Radii that do not fit look different in a shader that considers only the nearest corner, as most do. */
static bool try_radius_rule(const guess *g, guess_target target) {
    if (g->variant % 2)
        option_set_text(&target.how->options, OPTION_distance, "quadrant", NULL);
    return set_option(target, g->option, g->variant / 2);
}

/* The ends that shaders commonly give a ramp, in each unit. */
static const double RAMP_ENDS[][2] = {{-0.5, 0.5}, {-1, 1}, {-1, 0}, {0, 1}, {-0.75, 0.75}};

static int32_t name_count(const char *const *names) {
    int32_t count = 0;
    while (names[count])
        count++;
    return count;
}

static int32_t value_count(option_id id) { return (int32_t)option_value_count(id); }

enum { RAMP_FACTORS = 4 };

static int32_t usual_ramp_variants(void) {
    return value_count(OPTION_ramp) + value_count(OPTION_ramp_where) + RAMP_FACTORS;
}

static int32_t ramp_variants(void) {
    return usual_ramp_variants() +
           name_count(ramp_curve_names) * name_count(ramp_unit_names) * (int32_t)COUNT(RAMP_ENDS);
}

static bool widen_ramp(guess_target target, int32_t choice) {
    const double factors[RAMP_FACTORS] = {target.scene->scale, 2, 0.5, sqrt(2)}, factor = factors[choice];
    edge_ramp ramp = target.how->options.written.ramp;
    ramp.start *= factor;
    ramp.end *= factor;
    DESCRIBE(target, "the ramp is %.3g times as wide%s", factor,
             choice ? "" : ", as if measured in logical pixels");
    return factor != 1 && option_set_ramp(&target.how->options, OPTION_ramp, ramp, NULL);
}

static bool build_ramp(guess_target target, int32_t choice) {
    const int32_t curves = name_count(ramp_curve_names), spans = COUNT(RAMP_ENDS);
    const double *ends = RAMP_ENDS[choice / curves % spans];
    const edge_ramp ramp = {(ramp_curve)(choice % curves), (ramp_unit)(choice / curves / spans), ends[0],
                            ends[1]};
    const options before = target.how->options;
    return curve_has_ends(ramp.curve) && (ramp.unit != UNIT_LOGICAL || target.scene->scale != 1) &&
           option_set_ramp(&target.how->options, OPTION_ramp, ramp, NULL) &&
           describe_option(target, OPTION_ramp, &before);
}

/* The named ramps; the places where one holds; the ramp made wider; then each curve, pair of ends and unit.
 */
static bool try_ramp(const guess *g, guess_target target) {
    int32_t choice = g->variant;
    if (choice < value_count(OPTION_ramp))
        return set_option(target, OPTION_ramp, choice);
    choice -= value_count(OPTION_ramp);
    if (choice < value_count(OPTION_ramp_where))
        return set_option(target, OPTION_ramp_where, choice);
    choice -= value_count(OPTION_ramp_where);
    return choice < RAMP_FACTORS ? widen_ramp(target, choice) : build_ramp(target, choice - RAMP_FACTORS);
}

static bool has_own_cause(option_id id) {
    bool found = id == OPTION_ramp || id == OPTION_ramp_where;
    for (size_t i = 0; i < CAUSE_KIND_COUNT; i++)
        found = found || cause_table[i].option == &option_table[id];
    return found;
}

/* The variants of the cause `option` are the values of all options without a cause of their own, in turn.
 * Returns the option of `*variant`, which becomes its value; OPTION_COUNT once past the last. */
static option_id other_option(int32_t *variant) {
    option_id id = 0;
    for (; id < OPTION_COUNT; id++) {
        const int32_t values = has_own_cause(id) ? 0 : value_count(id);
        if (*variant < values)
            break;
        *variant -= values;
    }
    return id;
}

static bool permute(uint8_t order[4], int32_t number, const char *const names[4], guess_target target) {
    uint8_t left[4] = {0, 1, 2, 3};
    DESCRIBE(target, "%s, %s, %s, %s take the values of", names[0], names[1], names[2], names[3]);
    for (int32_t i = 0, rest = number; i < 4; rest /= 4 - i, i++) {
        const int32_t pick = rest % (4 - i);
        order[i] = left[pick];
        memmove(left + pick, left + pick + 1, (size_t)(3 - pick));
        DESCRIBE(target, "%s %s", i ? "," : "", names[order[i]]);
    }
    return number != 0;
}

static bool try_corners(const guess *g, guess_target target) {
    return permute(target.how->corners, g->variant, (const char *const[]){"tl", "tr", "br", "bl"}, target);
}

static bool try_sides(const guess *g, guess_target target) {
    return permute(target.how->sides, g->variant, (const char *const[]){"top", "right", "bottom", "left"},
                   target);
}

static bool try_border_width(const guess *g, guess_target target) {
    const double factors[] = {1 / target.scene->scale, 2, 0.5, 1e6};
    target.how->border_factor = factors[g->variant];
    if (g->variant == 3)
        DESCRIBE(target, "the border fills the whole shape");
    else
        DESCRIBE(target, "borders are %.3g times as wide", factors[g->variant]);
    return factors[g->variant] != 1;
}

static bool try_gradient_space(const guess *g, guess_target target) {
    target.how->gradient_space = g->variant;
    DESCRIBE(target, "stops are mixed in %s",
             (const char *const[]){"sRGB", "linear light", "Oklab"}[g->variant]);
    return true;
}

static bool try_sigma(const guess *g, guess_target target) {
    target.how->sigma_factor = g->amounts[0];
    DESCRIBE(target, "sigma is %.3g times the scene's", g->amounts[0]);
    return g->amounts[0] != 1 && g->amounts[0] > 0.1 && g->amounts[0] < 4.5;
}

static bool try_shadow_offset(const guess *g, guess_target target) {
    static const vec directions[] = {{-1, -1}, {1, -1}, {0, 0}};
    target.how->shadow_direction = directions[g->variant];
    DESCRIBE(target, "shadow offsets are %s",
             (const char *const[]){"reversed", "reversed in y", "ignored"}[g->variant]);
    return true;
}

static bool try_spread(const guess *g, guess_target target) {
    target.how->spread_factor = (const double[]){0, -1, 2, 0.5}[g->variant];
    DESCRIBE(target, "spread is %s",
             (const char *const[]){"ignored", "reversed", "doubled", "halved"}[g->variant]);
    return true;
}

static bool try_flag(bool *flag, const char *words, guess_target target) {
    *flag = true;
    DESCRIBE(target, "%s", words);
    return true;
}

static bool try_rotation(const guess *g, guess_target target) {
    (void)g;
    return try_flag(&target.how->reverse_rotation, "shapes turn anticlockwise", target);
}

static bool try_flip_y(const guess *g, guess_target target) {
    (void)g;
    return try_flag(&target.how->flip_y, "the image is upside down", target);
}

static bool try_flip_x(const guess *g, guess_target target) {
    (void)g;
    return try_flag(&target.how->flip_x, "the image is mirrored left to right", target);
}

static bool try_swap(const guess *g, guess_target target) {
    (void)g;
    return try_flag(&target.how->swap_rb, "red and blue are swapped", target);
}

static bool try_half(const guess *g, guess_target target) {
    target.how->half_positions = g->variant != 2;
    target.how->half_geometry = g->variant != 0;
    DESCRIBE(target, "%s are rounded to 16-bit floats",
             (const char *const[]){"positions", "positions and rects", "rects"}[g->variant]);
    return true;
}

static bool try_alpha(const guess *g, guess_target target, int32_t power) {
    static const char *const sources[] = {"the finished pixel's alpha", "each draw's alpha",
                                          "the paint's alpha", "coverage"};
    const bool first = target.how->alpha_power == 0;
    target.how->alpha_power = power;
    target.how->alpha_source = (alpha_source)g->variant;
    DESCRIBE(target, power > 0 ? "colour is multiplied twice by %s" : "colour is not multiplied by %s",
             sources[g->variant]);
    return first && (target.scene || g->variant == ALPHA_OF_IMAGE);
}

static bool try_missing_alpha(const guess *g, guess_target target) { return try_alpha(g, target, -1); }
static bool try_double_alpha(const guess *g, guess_target target) { return try_alpha(g, target, 1); }

static bool try_offset(const guess *g, guess_target target) {
    /* An image says nothing of what lies between its pixels. */
    const vec by = target.scene ? (vec){g->amounts[0], g->amounts[1]}
                                : (vec){round(g->amounts[0]), round(g->amounts[1])};
    target.how->offset = by;
    DESCRIBE(target, "shifted by (%+.3g, %+.3g) px", by.x + 0.0, by.y + 0.0);
    return by.x != 0 || by.y != 0;
}

static bool try_scale(const guess *g, guess_target target) {
    target.how->zoom = g->amounts[0];
    DESCRIBE(target, "drawn at scale %.5g, not %.5g", target.scene->scale * g->amounts[0],
             target.scene->scale);
    return g->amounts[0] != 1 && g->amounts[0] > 1.0 / 64 && g->amounts[0] < 64;
}

static bool try_profile(const guess *g, guess_target target) {
    const formula frame = target.how->options.written;
    options *changed = &target.how->options;
    *changed = target.profiles[g->variant];
    option_set_text(changed, OPTION_blend_space, option_value(OPTION_blend_space, frame.blend_space), NULL);
    option_set_text(changed, OPTION_target, option_value(OPTION_target, frame.target), NULL);
    DESCRIBE(target, "this is the formula of profile %s", profile_table[g->variant].name);
    return !same_options(changed, &target.scene->options);
}

static const double OFFSETS[][2] = {{0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}, {-0.5, 0.5},
                                    {0.5, 0},   {-0.5, 0},    {0, 0.5},    {0, -0.5}};
static const double SCALES[][2] = {{2}, {0.5}, {1.25}, {0.8}, {1.5}, {2.0 / 3}, {3}, {1.0 / 3}, {4}, {0.25}};
static const double SIGMAS[][2] = {{2}, {0.5}, {1.4142135623730951}, {0.7071067811865476}, {3}, {1.0 / 3}};

const cause_kind cause_table[] = {
    {"nan", "Guard each division, square root and pow against zero sizes and lengths.", NULL,
     .for_images = true},
    {"corner-order", "Radii run clockwise from the top left, with y down.", try_corners, 24,
     .features = FEATURE_CORNER_RADII},
    {"border-order", "Sides run top, right, bottom, left, with y down.", try_sides, 24,
     .features = FEATURE_BORDER_SIDES | FEATURE_BORDER_COLORS},
    {"radius-fit",
     "Scale all radii by one factor: the least of each side's length over the sum of its radii.",
     try_radius_rule, 2, .option = OPTION(radius_fit)},
    {"inner-radius", "Each inner radius is max(0, outer - width), for x and y apart.", try_radius_rule, 2,
     .option = OPTION(inner_radius)},
    {"border-combine", "Make one colour: fill * inner + (border over fill) * (outer - inner).", try_option, 1,
     .option = OPTION(border_combine)},
    {"border-width", "Inset each side by its own width, in device pixels.", try_border_width, 4,
     .features = FEATURE_BORDER},
    {"straight-interpolation", "Premultiply the stops before mixing them.", try_option, 1,
     .option = OPTION(interpolation)},
    {"gradient-clamp", "Clamp the position to the first and last stops.", try_option, 1,
     .option = OPTION(gradient_clamp)},
    {"gradient-ease", "Mix stops linearly, with no smoothstep.", try_option, 1,
     .option = OPTION(gradient_ease)},
    {"gradient-space", "Convert stops to the gradient's space, mix, and convert back.", try_gradient_space, 3,
     .features = FEATURE_GRADIENT},
    {"shadow-sigma", "Sigma is half of a CSS blur radius, and erf takes x / (sigma * sqrt(2)).", try_sigma,
     COUNT(SIGMAS), .features = ANY_SHADOW, .fitted = 1, .likely = SIGMAS},
    {"shadow-offset", "Move the shadow by its offset, with y down.", try_shadow_offset, 3,
     .features = ANY_SHADOW},
    {"shadow-spread", "Move each side out by the spread, and add it to radii above 0.", try_spread, 4,
     .features = ANY_SHADOW},
    {"shadow-model",
     "Integrate the Gaussian over the shape, or judge with the profile whose approximation you mean.",
     try_option, 1, .option = OPTION(shadow_model)},
    {"rotation-sign", "Angles are clockwise with y down, so turn the sample point by minus the angle.",
     try_rotation, 1, .features = FEATURE_ROTATE},
    {"distance", "Use the true distance to every corner, or judge with the profile whose formula you mean.",
     try_option, 1, .option = OPTION(distance)},
    {"quad-outset", "Enlarge the quad by a pixel on each side, so that it holds the whole ramp.", try_option,
     1, .option = OPTION(quad_outset)},
    {"aa-ramp", "Use the profile's ramp on distances in device pixels, or judge with the ramp that you mean.",
     try_ramp},
    {"option", "If that is the formula that you mean, judge with --set, or keep it in a profile.",
     try_option},
    {"swap-rb", "Read the buffer in its own channel order: RGBA or BGRA.", try_swap, 1, .for_images = true},
    {"flip-y", "The origin is the top left: flip the rows, or pass --origin bottom-left.", try_flip_y, 1,
     .for_images = true},
    {"flip-x", "x grows to the right: check the projection and any output transform.", try_flip_x, 1,
     .for_images = true},
    {"missing-premultiply",
     "Multiply colour by alpha once; if only the file is straight, pass --alpha straight.", try_missing_alpha,
     3, .for_images = true},
    {"double-premultiply",
     "Blend premultiplied colour with ONE, not SRC_ALPHA; if only the file is premultiplied, pass --alpha "
     "premultiplied.",
     try_double_alpha, 4, .for_images = true},
    {"blend-space", "Match the framebuffer's sRGB setting, or judge with --set blend_space.", try_option, 1,
     .option = OPTION(blend_space)},
    {"half-precision", "Keep positions in 32-bit floats: highp, or float in place of half.", try_half,
     .variants = 3},
    {"target", "Draw into a float target, or judge with --set target=unorm8.", try_option, 1,
     .option = OPTION(target)},
    {"offset", "Sample at pixel centres, and check the viewport and any crop.", try_offset, COUNT(OFFSETS),
     .for_images = true, .fitted = 2, .likely = OFFSETS},
    {"scale", "Multiply every length by the scene's scale, once.", try_scale, COUNT(SCALES), .fitted = 1,
     .likely = SCALES},
    {"blank",
     "Nothing was drawn: check the viewport, culling and blending, and wait for the draw before reading.",
     NULL, .for_images = true},
    {"profile", "If that is the formula that you mean, judge with --profile.", try_profile,
     .variants = PROFILE_COUNT},
};
_Static_assert(COUNT(cause_table) == CAUSE_KIND_COUNT, "the header gives the number of rows");

const cause_kind *cause_named(const char *id) {
    const cause_kind *kind = cause_table;
    while (strcmp(kind->id, id) != 0)
        kind++;
    return kind;
}

int32_t cause_variants(const cause_kind *kind) {
    if (kind->apply == try_ramp)
        return ramp_variants();
    if (kind != cause_named("option"))
        return kind->option ? kind->variants * value_count(id_of(kind->option)) : kind->variants;
    int32_t count = 0;
    for (option_id id = 0; id < OPTION_COUNT; id++)
        count += has_own_cause(id) ? 0 : value_count(id);
    return count;
}

uint32_t guess_features(const guess *g) {
    return g->option < OPTION_COUNT ? option_table[g->option].features : g->kind->features;
}

guess guess_of(const cause_kind *kind, int32_t variant) {
    guess g = {kind, variant, .option = kind->option ? id_of(kind->option) : OPTION_COUNT};
    if (kind == cause_named("option"))
        g.option = other_option(&g.variant);
    g.is_rare =
        kind == cause_named("option") || (kind->apply == try_ramp && variant >= usual_ramp_variants());
    if (kind->likely)
        memcpy(g.amounts, kind->likely[variant], sizeof g.amounts);
    return g;
}
