#include "cli/shaders.h"

#include "base/limits.h"

#include <stdlib.h>
#include <string.h>

static bool add_uniform(json_t *uniforms, const char *setting, sdfref_error *error) {
    const char *equals = strchr(setting, '=');
    double numbers[1024];
    const size_t count =
        equals && equals > setting ? parse_numbers(equals + 1, ",", COUNT(numbers), numbers) : 0;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = json_appended(list, json_real(numbers[i]));
    char name[256] = "";
    append_text(name, sizeof name, "%.*s", (int32_t)strcspn(setting, "="), setting);
    const bool stored = json_object_set_new(uniforms, name, list) == 0;
    return (count && stored) || BAD_INPUT(error, "--uniform: \"%.200s\" is not NAME=X,Y,...", setting);
}

bool read_shader_options(const arguments *args, shader_options *settings, sdfref_error *error) {
    int32_t is_wide = 0;
    *settings = (shader_options){.uniforms = json_object()};
    bool ok = read_timeout(args, &settings->seconds, error) &&
              flag_choice(args, FLAG_HALF, NAMES("16", "32"), &is_wide, error);
    settings->half_bits = is_wide ? 32 : 16;
    size_t position = 0;
    for (const char *setting; ok && (setting = flag_next(args, FLAG_UNIFORM, &position));)
        ok = add_uniform(settings->uniforms, setting, error);
    return ok;
}

bool follow_port(const arguments *args, const port *shader, sdfref_scene *scene, sdfref_error *error) {
    return !shader->profile ||
           (port_apply_profile(shader, scene, error) && apply_scene_flags(args, scene, error));
}

/* The words come off the end, so that a file's name may hold commas. */
static bool read_channel(const char *setting, effect_inputs *inputs, sdfref_error *error) {
    const size_t i = (size_t)(setting[0] - '0');
    if (i >= CHANNEL_COUNT || setting[1] != '=')
        return BAD_INPUT(error, "\"%.200s\" is not N=IMAGE, with N from 0 to %d", setting, CHANNEL_COUNT - 1);
    if (inputs->images[i].pixels)
        return BAD_INPUT(error, "channel %zu is given twice; --image is channel 0", i);
    char *path = format_text(error, "%s", setting + 2);
    bool ok = path != NULL;
    for (char *comma; ok && (comma = strrchr(path, ',')) && !strchr(comma, '.'); *comma = 0) {
        const int32_t filter = name_index(texture_filter_names, comma + 1),
                      wrap = name_index(texture_wrap_names, comma + 1);
        const bool flips = strcmp(comma + 1, "flip") == 0;
        inputs->samplers[i].filter = filter >= 0 ? filter : inputs->samplers[i].filter;
        inputs->samplers[i].wrap = wrap >= 0 ? wrap : inputs->samplers[i].wrap;
        inputs->upside_down[i] = inputs->upside_down[i] || flips;
        ok = filter >= 0 || wrap >= 0 || flips ||
             BAD_INPUT(error, "\"%.200s\" is none of clamp, repeat, mirror, linear, nearest, mipmap and flip",
                       comma + 1);
    }
    ok = ok && sdfref_image_read(&inputs->images[i], path, error);
    free(path);
    return ok;
}

bool read_effect_inputs(const arguments *args, effect_inputs *inputs, sdfref_error *error) {
    const char *first = flag_text(args, FLAG_IMAGE);
    int32_t size[2] = {0, 0};
    *inputs = (effect_inputs){.keeps_alpha = flag_text(args, FLAG_KEEP_ALPHA)};
    bool ok = (flag_text(args, FLAG_SIZE) || BAD_INPUT(error, "give the frame's size with --size WxH")) &&
              flag_wholes(args, FLAG_SIZE, "xX", 2, size, error) &&
              check_image_size(size[0], size[1], error) &&
              (!first || sdfref_image_read(&inputs->images[0], first, error));
    inputs->width = size[0];
    inputs->height = size[1];
    size_t position = 0;
    for (const char *setting; ok && (setting = flag_next(args, FLAG_CHANNEL, &position));)
        ok = read_channel(setting, inputs, error) || FAIL_WITHIN(error, "--channel");
    return ok;
}

void effect_inputs_release(effect_inputs *inputs) {
    for (size_t i = 0; i < CHANNEL_COUNT; i++)
        sdfref_image_free(&inputs->images[i]);
}

static size_t spread_range(const char *text, double *times) {
    /* Steps such as 0.1 do not add up exactly, and the end is meant to be included. */
    const double slack = 1e-9;
    double range[3];
    if (parse_numbers(text, ":", COUNT(range), range) != COUNT(range) || !(range[2] > 0) ||
        range[1] < range[0])
        return 0;
    const double steps = floor((range[1] - range[0]) / range[2] + slack);
    for (size_t i = 0; steps < LIMIT_FRAMES && i <= (size_t)steps; i++)
        times[i] = range[0] + (double)i * range[2];
    return steps < LIMIT_FRAMES ? (size_t)steps + 1 : 0;
}

double *read_times(const arguments *args, size_t *count, sdfref_error *error) {
    const char *text = flag_text(args, FLAG_TIME);
    double *times = allocate(LIMIT_FRAMES, sizeof *times, error);
    if (!times)
        return NULL;
    *count = !text               ? 1
             : strchr(text, ':') ? spread_range(text, times)
                                 : parse_numbers(text, ",", LIMIT_FRAMES, times);
    if (*count)
        return times;
    (void)BAD_INPUT(error,
                    "--time: \"%.200s\" is not seconds, a list such as 0,1.3,7.7, or FROM:TO:STEP that runs "
                    "forward; the limit is %d frames",
                    text, LIMIT_FRAMES);
    free(times);
    return NULL;
}
