/* True areas, knobs, ovals, turns and clips on both schedules, against the reference. */
#include "tests/support/random_scene.h"
#include "tests/support/schedules.h"

/* Blocks reach past a draw's bounds, so bounds alone cannot stand in for a mask on whole pixels. */
ON_BOTH(a_card_cut_on_whole_pixels) {
    expect_match(
        device,
        lone_shape(
            32, "linear",
            "'type':'rect','rect':[2,2,28,28],'radius':4,'clip':[{'type':'rect','rect':[5,6,13,15]}]"));
}

/* A pixel at the end of a pill reaches two corners, and one in a tiny circle all four. */
ON_BOTH(exact_pills) {
    static const char *const pills[] = {"[2.3,3.6,1.2,1.2]", "[2.3,3.5,20,2]",
                                        "[4.5,3.2,4,20],'border':{'width':1,'paint':'#f00'}"};
    for (size_t i = 0; i < COUNT(pills); i++) {
        const sdfref_scene *scene =
            lone_shape(32, "exact", text("'type':'rect','radius':99,'rect':%s", pills[i]));
        const sdfref_image image = drawn(device, scene, SDFREF_RGBA_F32),
                           truth = drawn(NULL, scene, SDFREF_RGBA_F64);
        NEAR(worst_error(&image, &truth), 0, 0.05);
        cr_expect_not(packed_draws(device)->flags & DRAW_BODY);
    }
}

/* Its edges are measured from a corner of its bounds, which is far from these pixels. */
ON_BOTH(a_long_turned_card) {
    const sdfref_scene *scene = scene_of("{'size':[30000,40],'shapes':[{'type':'segment','from':[3.3,4.1],"
                                         "'to':[29990.7,30.2],'width':5,'cap':'round','fill':'white'}]}");
    cross_figures figures = {0};
    MUST(cross_check_scene(device, scene, (sdfref_area){29900, 0, 100, 40}, &figures, &error));
    NEAR(figures.worst_floats, 0, 0.01);
    cr_expect_not(packed_draws(device)->flags & DRAW_BODY);
}

/* The thinnest has both of its sides in one pixel. Two clips make a body of it, and an ellipse needs shards.
 */
ON_BOTH(true_areas_of_turned_boxes) {
    static const double turns[] = {1e-4, 3, 30, 45, 89.9, 90, 110, 180, 200, 300}, heights[] = {0.3, 1.2, 9};
    static const char *const keys[] = {
        "0",
        "99",
        "[4,0,1,0.2]",
        "3,'border':{'width':0.1,'paint':'#f00'}",
        "[0,9,0,2],'border':{'width':0.1,'paint':'#f00'}",
        ("2,'clip':[{'type':'circle','center':[9,9],'radius':9},{'type':'rect',"
         "'rect':[3,3,19,19],'radius':4,'rotate':5}]"),
        "[[4,2],0,0,0]"};
    for (size_t k = 0; k < COUNT(keys); k++)
        for (size_t i = 0; i < COUNT(turns) * COUNT(heights); i++) {
            const char *all = text("'type':'rect','rect':[3.3,11.2,18,%f],'rotate':%f,'radius':%s",
                                   heights[i % COUNT(heights)], turns[i / COUNT(heights)], keys[k]);
            cr_expect_leq(float_error(device, lone_shape(28, "exact", all)), 0.02, "%s", all);
            cr_expect_eq(highest_tier(&device->scene) == TIER_ANY, k + 1 == COUNT(keys), "%s", all);
        }
}

/* Rounding grows with the radius, and most where the arc runs along a row or a column. */
ON_BOTH(true_areas_of_the_widest_turned_corners) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        generator g = {seed * 0x9E3779B97F4A7C15U};
        const double r = seed % 2 ? 32 : 128, corner = random_between(&g, 1, 2);
        const sdfref_scene *scene = scene_of(
            text("{'size':[%f,%f],'background':'#000','profile':{'base':'exact','blend_space':'%s'},"
                 "'shapes':[{'type':'rect','rect':[%f,%f,%f,%f],'radius':%f,'rotate':%f,'fill':'#fff'}]}",
                 2 * r + 6, 2 * r + 6, seed % 2 ? "linear" : "srgb", corner, corner, 2 * r + 1, 2 * r, r,
                 random_between(&g, 0, 360)));
        NEAR(float_error(device, scene), 0, 0.1);
        cr_expect_eq(highest_tier(&device->scene), TIER_LAYERS);
    }
}

/* Up to the largest that one float holds, and past that. The window lies on the outline. */
ON_BOTH(knobs_in_one_float) {
    int32_t plain = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        generator g = {seed * 0x9E3779B97F4A7C15U};
        const double radius = pow(1500, random_between(&g, 0.2, 1)), depth = random_between(&g, 0, 0.3),
                     angle = random_between(&g, 0, 2 * M_PI);
        const int32_t lobes = (int32_t)pow(64, random_between(&g, 0, 1));
        const double reach = radius * lesser(0.9 - depth * sin(lobes * angle), 1);
        const char *keys = text("'type':'knob','center':[%f,%f],'radius':%f,'lobes':%d,'depth':%f,'base':0.9,"
                                "'feather':%d,'border':{'width':%f,'paint':'#f00'}",
                                8 - reach * cos(angle), 8 - reach * sin(angle), radius, lobes, depth,
                                seed % 4 ? 0 : 3, random_between(&g, 0, 4));
        cr_expect_leq(float_error(device, lone_shape(16, seed % 2 ? "linear" : "smoothstep", keys)), 0.12,
                      "%s", keys);
        plain += highest_tier(&device->scene) == TIER_BODIES;
    }
    cr_expect(plain > 200 && plain < 380, "%d", plain);
}

ON_BOTH(odd_clips_and_long_bevels_have_cores) {
    static const char *const clipped = "'type':'rect','rect':[0,0,96,96],'clip':[{'type':'rect','rect':[8.3,%"
                                       "d,80,%d],'radius':14,'rotate':%f%s}]";
    const char *const keys[] = {
        text(clipped, 28, 40, 5.0, ""),
        text(clipped, 28, 40, 40.0, ",'feather':9"),
        text(clipped, 8, 80, 45.0, ",'corner_shape':0"),
        text(clipped, 28, 40, 90.0, ",'grow':-3"),
        text(clipped, 28, 40, 180.0, ",'grow':3"),
        text(clipped, 60, 30, 0.0, ",'invert':true"),
        text(clipped, -9, 30, 12.0, ",'invert':true,'feather':6"),
        "'type':'rect','rect':[1,36,94,24],'radius':[[47,12],9,0,[30,12]],'corner_shape':0",
        ("'type':'rect','rect':[0,0,96,96],'clip':[{'type':'knob','center':[48,48],'radius':46,'lobes':12,'"
         "depth':0.2,'feather':3}]")};
    for (size_t i = 0; i < COUNT(keys); i++) {
        expect_match(device, lone_shape(96, "exact", keys[i]));
        const ushort4 core = packed_draws(device)->core;
        cr_expect_gt((core.z - core.x) * (core.w - core.y), 200, "%s", keys[i]);
    }
}

/* A block that is wrongly left out, or wrongly taken for the core, is far off. */
ON_BOTH(knobs_and_large_ellipses_have_ovals) {
    static const char *const profiles[] = {"linear", "css", "{'ramp':'linear:-3:2'}", "{'radius_fit':'none'}",
                                           "{'inner_radius':'same'}"};
    static const char *const extras[] = {"", "", ",'feather':9", ",'grow':5", ",'grow':-4"};
    for (uint64_t seed = 0; seed < 300; seed++) {
        generator g = {seed * 0x9E3779B97F4A7C15U};
        double n[8];
        for (size_t i = 0; i < COUNT(n); i++)
            n[i] = random_between(&g, 0, 1);
        const char *figure_keys =
            seed % 4 == 0 ? text("'type':'knob','center':[%f,%f],'radius':%f,'depth':%f,'rotate':%f,'border':"
                                 "{'width':%f",
                                 96 * n[0], 96 * n[1], 32 + 30 * n[2], 0.2 * n[3], 90 * n[4], 3 * n[5])
                          : text("'type':'rect','rect':[%f,%f,%f,%f],'radius':[[45,%f],[45,24],[%f,24],[45,"
                                 "22]],'border':{'width':[%f,1,0,%f]",
                                 20 * n[0] - 10, 40 * n[1], 90 + 30 * n[2], 54 + 30 * n[3], 24 + 6 * n[4],
                                 seed % 3 ? 45 : 20 * n[5], 9 * n[6], 9 * n[7]);
        sdfref_scene *scene = lone_shape(
            96, "linear", text("%s,'paint':'#f00'}%s", figure_keys, extras[random_below(&g, COUNT(extras))]));
        MUST(sdfref_scene_set_profile(scene, json("%s", profiles[seed % COUNT(profiles)]), &error));
        cr_expect(cross_check_scene(device, scene, scene->frame, &(cross_figures){0}, &error), "seed %d: %s",
                  (int32_t)seed, error.message);
        cr_expect_eq(packed_draws(device)->flags >> NOTCH_SHIFT, OVAL_NOTCH, "seed %d", (int32_t)seed);
    }
}

/* The last two have no one radius, and are bodies. */
ON_BOTH(a_card_or_its_clip_may_be_turned) {
    static const char *const profiles[] = {"linear", "smoothstep"};
    static const char *const clips[] = {"'radius':0", "'radius':9", "'radius':99", "'radius':[9,2,2,2]",
                                        "'radius':9,'corner_shape':2"};
    static const double turns[][2] = {{0, 5}, {0, 90}, {0, 180}, {30, 0}, {200, -61}};
    for (size_t i = 0; i < COUNT(clips) * COUNT(turns); i++) {
        const double *turn = turns[i % COUNT(turns)];
        const char *keys =
            text("'type':'rect','rect':[12.3,15.6,70,60],'radius':[6,6,0,3],'rotate':%f,'border':{'width':2,'"
                 "paint':'#f00'},%s"
                 "'clip':[{'type':'rect','rect':[19.2,20.1,68,50],'rotate':%f,%s}]",
                 turn[0], i % 3 ? "" : "'shadows':[{'sigma':3}],", turn[1], clips[i / COUNT(turns)]);
        cr_expect_leq(float_error(device, lone_shape(96, profiles[i % 2], keys)), 0.12, "%s", keys);
        const draw_data *front = packed_draws(device) + device->scene.draw_count - 1;
        cr_expect_eq(front->flags & (DRAW_BODY | CARD_CLIPPED),
                     i / COUNT(turns) < 3 ? CARD_CLIPPED : DRAW_BODY, "%s", keys);
    }
}

ON_BOTH(a_long_card_keeps_its_clip) {
    const sdfref_scene *scene =
        scene_of("{'size':[30000,40],'shapes':[{'type':'rect','rect':[1,1,29998,38],'fill':'white',"
                 "'clip':[{'type':'rect','rect':[3.3,4.1,29987.4,30.2],'radius':9}]}]}");
    cross_figures figures = {0};
    for (int32_t x = 0; x < 30000; x += 29960)
        MUST(cross_check_scene(device, scene, (sdfref_area){x, 0, 40, 40}, &figures, &error));
    NEAR(figures.worst_floats, 0, 0.01);
    cr_expect_not(packed_draws(device)->flags & DRAW_BODY);
}
