/* Whole scenes on both schedules, against the reference: random ones, fixtures, and those that have shown
 * faults. */
#include "conform/suite.h"
#include "tests/support/random_scene.h"
#include "tests/support/schedules.h"

/* The red of one pixel in each reported bug's scene. */
static const struct {
    const char *name;
    int32_t x, y, red;
    const char *profile;
} CASES[] = {
    {"case-seam", 15, 15, 0, "linear"},
    {"case-fill-leak", 15, 10, 0, "linear"},
    {"case-dark-rim", 15, 10, 255, "linear"},
    {"case-flooded-border", 32, 32, 0, "linear"},
    {"case-scaled-ramp", 8, 32, 255, "linear"},
    {"case-huge-radius", 32, 16, 255, "linear"},
    {"case-mixed-corners", 32, 8, 128, "linear"},
    {"case-far-from-origin", 3015, 2010, 139, "linear"},
    {"case-zero-sigma", 24, 44, 0, "linear"},
    {"case-sigma-doubled", 104, 100, 33, "linear"},
    {"case-oklab-gamma", 50, 4, 99, "linear"},
    {"case-dark-fade", 50, 4, 255, "linear"},
    {"case-zero-length-gradient", 32, 32, 255, "linear"},
    {"case-hairline", 20, 8, 64, "exact"},
};

static void reported_bugs(sdfref_device *device) {
    suite scenes;
    size_t found = 0;
    MUST(suite_load(&scenes, 1, scratch("."), &error));
    for (const suite_scene *entry = scenes.scenes; entry < scenes.scenes + scenes.count; entry++)
        for (size_t i = 0; i < COUNT(CASES); i++) {
            if (strcmp(entry->name, CASES[i].name) != 0)
                continue;
            MUST(sdfref_scene_set_profile(entry->scene, CASES[i].profile, &error));
            const sdfref_image image = drawn(device, entry->scene, SDFREF_RGBA8);
            cr_expect(abs(*image_address(&image, CASES[i].x, CASES[i].y) - CASES[i].red) <= 1, "%s",
                      entry->name);
            found++;
        }
    cr_expect_eq(found, COUNT(CASES));
    suite_release(&scenes);
}

Test(reference, reported_bugs) { reported_bugs(NULL); }
ON_BOTH(reported_bugs_stay_fixed) { reported_bugs(device); }

ON_BOTH(random_scenes) {
    cross_figures figures = {0};
    for (uint64_t seed = 0; seed < 400; seed++)
        cr_expect(cross_check(device, seed, false, &figures, &error), "%s; replay it with build/cross-check",
                  error.message);
    cr_expect(figures.jump_pixels < figures.pixels / 1000);
}

/* In these, hard edges, texel boundaries or a faint seam of border colours run through centres. */
ON_BOTH(ties) {
    static const int32_t numbers[] = {3830, 10493, 11539, 12053, 15419, 22814};
    EXITS(shell("cp tests/released/ties/* $T && gunzip $T/*.gz"), 0);
    for (size_t i = 0; i < COUNT(numbers); i++) {
        sdfref_scene *scene = sdfref_scene_load(scratch(text("ties-%d.json", numbers[i])), &error);
        MUST(scene);
        cr_expect(cross_check_scene(device, scene, scene->frame, &(cross_figures){0}, &error), "ties-%d: %s",
                  numbers[i], error.message);
        sdfref_scene_destroy(scene);
    }
}

ON_BOTH(fixtures) {
    const run_result r = shell("$sdfref check fixtures/*.json --scale 1.25 --json");
    EXITS(r, 0);
    cr_expect_str_eq(field_text(parsed(r.out), "schedule"), device->link.banded ? "banded" : "tiled");
    cr_expect(field_number(parsed(r.out), "passed") >= 5);
}

/* A wide border puts the inner outline wholly on one side of the quadrants' split. */
ON_BOTH(an_inner_outline_beyond_the_split) {
    expect_match(device,
                 lone_shape(64, "wayfire",
                            "'type':'rect','rect':[4,4,56,56],'border':{'width':[2,2,2,44],'paint':'#f00'}"));
}

/* A row and a column of centres lie on the split, past which the large corner is cut off. Both outlines must
 * put them on the same side. */
ON_BOTH(centres_on_the_split_of_the_quadrants) {
    for (int32_t i = 0; i < 60; i++) {
        const char *keys = text("'type':'rect','rect':[%d,%d,%d,%d],'radius':[40,0,0,0],'border':{'width':%f,"
                                "'paint':'#00f'}",
                                i % 4, i / 4 % 4, 5 + 2 * (i % 7), 5 + 2 * (i % 5), 0.1 + 0.0171 * i);
        cr_expect_leq(float_error(device, lone_shape(24, "warp-article", keys)), 0.01, "%s", keys);
    }
}

/* The border fills the box, however far that is then grown, so the fill has no core. */
ON_BOTH(a_turned_shape_that_is_all_border) {
    expect_match(
        device,
        lone_shape(
            48, "linear",
            "'type':'rect','rect':[14,23,20,1],'rotate':30,'grow':12,'border':{'width':1,'paint':'#f00'}"));
}

/* A straight mix reads the colour of a paint whose alpha is 0. Here a diagonal of centres lies on such a
 * stop, where the reference rounds to either side. */
ON_BOTH(centres_on_a_clear_stop) {
    static const char *const stops[] = {"[0,'#f000'],[0.3,'#f8f']", "[0.7,'#f8f'],[1,'#f000']"};
    for (size_t i = 0; i < 8; i++) {
        const char *ramp =
            text("{'type':'linear','from':[12,9],'to':[%s],'extend':'%s','stops':[%s]}",
                 i & 4 ? "3684.28,-3663.28" : "19.7,1.3", i & 2 ? "reflect" : "repeat", stops[i & 1]);
        const sdfref_scene *scene = scene_of(text(
            "{'size':[18,18],'scale':3,'profile':{'base':'warp-article','interpolation':'premultiplied'},"
            "'shapes':[{'type':'rect','rect':[1,1,9,9],'fill':%s,'border':{'width':2.5,'paint':'#0f0'}},"
            "{'type':'rect','rect':[11,8,7,7],'fill':'#00f','border':{'width':2.5,'paint':%s}}]}",
            ramp, ramp));
        cr_expect(cross_check_scene(device, scene, scene->frame, &(cross_figures){0}, &error), "%s: %s", ramp,
                  error.message);
    }
}

/* The mix and the shadow both take much of the pixels on the left edge, and no channel may wrap round. */
ON_BOTH(a_draw_that_covers_more_than_a_pixel) {
    expect_match(
        device,
        scene_of("{'size':[16,16],'profile':{'base':'warp-article','shadow_cutout':'seamless'},"
                 "'shapes':[{'type':'rect','rect':[4.1,2,9,9],'radius':2,'fill':'#f0f','border':{'width':0.4,"
                 "'paint':'#f0f'},"
                 "'shadows':[{'spread':2,'color':'#f00'},{'offset':[6,3],'color':'#0f0','inset':true}]}]}"));
}

ON_BOTH(many_shapes_in_one_tile) {
    sdfref_scene *scene = scene_of("{'size':[37,21],'shapes':[]}");
    generator g = {3};
    for (int32_t i = 0; i < 20000; i++) {
        const double x = random_between(&g, 0, 30), y = random_between(&g, 0, 15);
        const sdfref_color color = random_color(&g, 0.002);
        MUST(sdfref_scene_add(
            scene,
            &(sdfref_shape){.geometry = {.rect = {x, y, 6, 5, SDFREF_RADII(2)}}, .fill = {.color = color}},
            &error));
    }
    expect_match(device, scene);
    expect_match(device, scene_of("{'size':[1,1],'background':'#1238','shapes':[]}"));
}
