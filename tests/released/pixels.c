/* The pixels of every profile and option value, on the scenes of suite 1.
 *
 * A line of pixels.txt is a profile or a setting, and a fingerprint for each group of scenes: the sum of all
 * channels, in LSB, each times a fixed weight between 1 and 2 in size. Unlike a checksum it forgives the last
 * bits of another libm, yet it moves when one channel of one pixel moves by a thousandth of an LSB. The test
 * leaves what it found in the build folder, as pixels.txt. */
#include "conform/suite.h"
#include "tests/support/helpers.h"

static const double MOST_DRIFT = 5e-4;

static const char *const GROUPS[] = {"rect",  "radius",     "border", "gradient", "shadow",  "rotate",
                                     "scale", "degenerate", "case",   "circle",   "segment", "knob",
                                     "grow",  "feather",    "invert", "clip",     "image"};

static double next_weight(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX generator */
    const double size = 1 + (double)(*state >> 40 & 0xFFFF) / 0x10000;
    return *state >> 63 ? size : -size;
}

static double fingerprint(const sdfref_scene *scene, uint64_t *state) {
    const sdfref_area frame = sdfref_scene_frame(scene);
    sdfref_image image = {.width = frame.width, .height = frame.height, .format = SDFREF_RGBA_F64};
    MUST(sdfref_image_allocate(&image, &error) && sdfref_render_reference(scene, &image, NULL, &error));
    const double *channels = image.pixels;
    double sum = 0;
    for (size_t i = 0; i < 4 * area_size(frame); i++)
        sum += 255 * channels[i] * next_weight(state);
    sdfref_image_free(&image);
    return sum;
}

static void follow(sdfref_scene *scene, const char *setting) {
    const char *value = strchr(setting, '=');
    MUST(sdfref_scene_set_profile(scene, value ? "linear" : setting, &error));
    if (value)
        MUST(
            sdfref_scene_set_option(scene, text("%.*s", (int)(value - setting), setting), value + 1, &error));
}

static double group_fingerprint(const suite *scenes, const char *group, const char *setting) {
    enum { MOST_PIXELS = 1 << 18 }; /* the four 4K scenes are left out */
    uint64_t state = 1;
    double sum = 0;
    for (const suite_scene *entry = scenes->scenes; entry < scenes->scenes + scenes->count; entry++)
        if (strncmp(entry->name, group, strlen(group)) == 0 &&
            area_size(sdfref_scene_frame(entry->scene)) <= MOST_PIXELS) {
            follow(entry->scene, setting);
            sum += fingerprint(entry->scene, &state);
        }
    return sum;
}

Test(released, pixels_of_every_profile_and_option_value) {
    suite scenes;
    MUST(suite_load(&scenes, 1, scratch("."), &error));
    FILE *found = fopen(BUILD_FOLDER "/pixels.txt", "we");
    cr_assert(found);
    char *pins = (char *)contents_of("tests/released/pixels.txt");
    size_t formulas = 0;
    for (char *line; (line = strsep(&pins, "\n")) && *line; formulas++) {
        const char *setting = strsep(&line, " ");
        fputs(setting, found);
        for (size_t i = 0; i < COUNT(GROUPS); i++) {
            const double pinned = line ? strtod(line, &line) : NAN;
            const double sum = group_fingerprint(&scenes, GROUPS[i], setting);
            cr_expect(fabs(sum - pinned) <= MOST_DRIFT, "%s has changed on the scenes %s*", setting,
                      GROUPS[i]);
            fprintf(found, " %.4f", sum);
        }
        fputc('\n', found);
    }
    cr_expect(formulas >= 49);
    fclose(found);
    suite_release(&scenes);
}
