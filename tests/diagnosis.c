/* Each cause is found in a picture from an independent renderer, and none is named without reason. */
#include "bench/random.h"
#include "oracle/causes.h"
#include "tests/support/faulty.h"
#include "tests/support/helpers.h"

static sdfref_image faulty(const char *faults, bool as_png) {
    sdfref_image image = blank_image(FAULTY_WIDTH, FAULTY_HEIGHT, SDFREF_RGBA_F32), read = {0};
    draw_with_faults(text(" %s ", faults), &image);
    if (!as_png)
        return image;
    MUST(sdfref_image_write(&image, scratch("faulty.png"), &error) &&
         sdfref_image_read(&read, scratch("faulty.png"), &error));
    image = blank_image(FAULTY_WIDTH, FAULTY_HEIGHT, read.format);
    image.straight = true;
    image_copy(&read, &image);
    sdfref_image_free(&read);
    return image;
}

/* The ids and details of the best explanation, or "pass". */
static const char *diagnosis(const sdfref_scene *scene, const sdfref_image *image,
                             const sdfref_compare_params *params) {
    sdfref_verdict *v = sdfref_compare(scene, image, params, &error);
    MUST(v);
    const char *ids = v->pass ? "pass" : "", *details = "";
    for (size_t i = 0; i < v->cause_count && v->causes[i].explanation == 0; i++) {
        ids = text("%s%s%s", ids, i ? " " : "", v->causes[i].id);
        details = text("%s %s", details, v->causes[i].detail);
    }
    sdfref_verdict_destroy(v);
    return text("%s:%s", ids, details);
}

static void expect_diagnosis(const char *faults, const char *expected) {
    for (size_t as_png = 0; as_png < 2; as_png++) {
        const sdfref_image image = faulty(faults, as_png);
        const char *found = diagnosis(scene_of(FAULTY_SCENE), &image, NULL);
        cr_expect(strncmp(found, expected, strlen(expected)) == 0, "%s as %s gave \"%s\"", faults,
                  as_png ? "PNG" : "floats", found);
    }
}

Test(diagnosis, the_sound_renderer_passes) { expect_diagnosis("", "pass"); }

Test(diagnosis, every_cause) {
    for (const cause_kind *kind = cause_table; kind < cause_table + CAUSE_KIND_COUNT; kind++)
        if (kind != cause_named("nan"))
            expect_diagnosis(kind->id, text("%s:", kind->id));
}

Test(diagnosis, there_is_room_for_every_guess) {
    int32_t guesses = 0;
    for (size_t i = 0; i < CAUSE_KIND_COUNT; i++)
        guesses += cause_variants(&cause_table[i]);
    cr_expect_leq(guesses, MOST_GUESSES);
}

/* No row of cause_table names these. */
Test(diagnosis, ramps_and_quirks_come_from_the_list_of_options) {
    static const char *const settings[][2] = {{"ramp", "smoothstep:-0.75:0.75"},
                                              {"ramp", "linear:-1:0:fwidth"},
                                              {"inner_ramp", "hard"},
                                              {"snap", "edges"},
                                              {"shadow_spread", "scaled"},
                                              {"gradient_transfer", "encoded-twice"}};
    for (size_t i = 0; i < COUNT(settings); i++) {
        sdfref_scene *varied = scene_of(FAULTY_SCENE);
        MUST(sdfref_scene_set_option(varied, settings[i][0], settings[i][1], &error));
        const sdfref_image image = drawn(NULL, varied, SDFREF_RGBA8);
        HOLDS(diagnosis(scene_of(FAULTY_SCENE), &image, NULL),
              text(": drawn with %s=%s", settings[i][0], settings[i][1]));
    }
}

/* A PNG cannot hold NaN: there it is black, and rightly unexplained. */
Test(diagnosis, not_a_number) {
    const sdfref_image alone = faulty("nan", false), both = faulty("nan swap-rb", false),
                       stored = faulty("nan", true);
    HOLDS(diagnosis(scene_of(FAULTY_SCENE), &alone, NULL), "nan: 3 pixels");
    HOLDS(diagnosis(scene_of(FAULTY_SCENE), &both, NULL), "nan swap-rb:");
    cr_expect_str_eq(diagnosis(scene_of(FAULTY_SCENE), &stored, NULL), ":");
}

Test(diagnosis, amounts_and_variants_are_named) {
    expect_diagnosis("offset", "offset: shifted by (+0.3, -0.7) px");
    expect_diagnosis("far-offset", "offset: shifted by (-7, +4.5) px");
    expect_diagnosis("scale", "scale: drawn at scale 1.04");
    expect_diagnosis("shadow-sigma", "shadow-sigma: sigma is 1.37");
    expect_diagnosis("aa-ramp", "aa-ramp: drawn with ramp=smoothstep");
    expect_diagnosis("profile", "profile: this is the formula of profile iced");
}

Test(diagnosis, two_causes_at_once) {
    static const char *const pairs[] = {
        "swap-rb flip-y",      "aa-ramp offset",      "corner-order straight-interpolation",
        "shadow-sigma flip-y", "shadow-sigma offset", "radius-fit rotation-sign",
        "flip-y offset",       "inner-radius scale"};
    for (size_t i = 0; i < COUNT(pairs); i++)
        expect_diagnosis(pairs[i], text("%s:", pairs[i]));
}

Test(diagnosis, unrelated_damage_has_no_cause) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        generator g = {seed};
        const sdfref_image image = faulty(seed % 4 == 3 ? "aa-ramp" : "", seed % 2);
        const int32_t side = seed < 4 ? 1 : 2 + random_below(&g, 30), left = random_below(&g, 90),
                      top = random_below(&g, 60);
        for (int32_t y = top; y < top + side; y++)
            for (int32_t x = left; x < left + side; x++)
                image_store(&image, x, y,
                            mix(image_load(&image, x, y), random_color(&g, 1), seed < 8 ? 1 : 0.05));
        cr_expect_str_eq(diagnosis(scene_of(FAULTY_SCENE), &image, NULL), ":", "seed %d", (int32_t)seed);
    }
}

/* A small shift would bring this one edge within the tolerance, by making all the others worse. */
Test(diagnosis, a_loose_tolerance_invents_no_offset) {
    const sdfref_scene *scene = lone_shape(64, "linear", "'type':'rect','rect':[8.5,10.5,48,40]");
    const sdfref_image image =
        drawn(NULL, lone_shape(64, "linear", "'type':'rect','rect':[8.5,10.5,48,40.22]"), SDFREF_RGBA_F32);
    cr_expect_str_eq(diagnosis(scene, &image, &(sdfref_compare_params){.edge_tolerance = SDFREF_SET(40)}),
                     ":");
}

Test(diagnosis, an_image_of_another_scale) {
    sdfref_scene *scene = scene_of(FAULTY_SCENE);
    MUST(sdfref_scene_set_scale(scene, 2, &error));
    const sdfref_image image = faulty("", true);
    HOLDS(diagnosis(scene, &image, NULL), "scale: drawn at scale 1, not 2");
}

Test(diagnosis, between_two_images) {
    const sdfref_image sound = faulty("", true), flipped = faulty("flip-y swap-rb", true);
    sdfref_verdict *v = sdfref_compare_images(&sound, &flipped, NULL, &error);
    MUST(v);
    cr_assert_eq(v->cause_count, 2);
    cr_expect_str_eq(v->causes[1].id, "flip-y");
    sdfref_verdict_destroy(v);
}
