/* What both schedules draw, against the reference. */
#include "conform/suite.h"
#include "opencl/launch.h"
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

ON_BOTH(folded_layers) { expect_match(device, layered_scene()); }

/* Layers at the very limits of kernels/smooth.cl: steep, of uneven alpha, and near their radial centres. */
ON_BOTH(curved_sheets) {
    sdfref_scene *scene = scene_of("{'size':[200,130],'background':'#fff','shapes':[]}");
    generator g = {6};
    for (int32_t i = 0; i < 70; i++) {
        const double alpha = random_between(&g, 0.02, 0.2), x = random_between(&g, -200, -100),
                     y = random_between(&g, -60, 200);
        const sdfref_stop stops[] = {
            {0, {1, 0, 0, alpha}}, {0.9, {0, 0.5, 0.6, 1.5 * alpha}}, {1, {0, 1, 0, alpha}}};
        const sdfref_gradient ramp = {{x, y}, {x + 400, y + 90}, {x, y}, 400, stops, 2 + (size_t)(i % 2)};
        const sdfref_paint fill = {i % 3 ? SDFREF_PAINT_RADIAL : SDFREF_PAINT_LINEAR, .gradient = &ramp};
        MUST(sdfref_scene_add(scene, &(sdfref_shape){.geometry = {.rect = {-9, -9, 300, 300}}, .fill = fill},
                              &error));
    }
    const sdfref_image image = drawn(device, scene, SDFREF_RGBA_F32),
                       truth = drawn(NULL, scene, SDFREF_RGBA_F64);
    NEAR(worst_error(&image, &truth), 0, 0.07 + 0.12);
}

/* Layers that bend, and that are clipped to the gamut, at rates from those that always fold to those that
 * never do. */
ON_BOTH(sheets_of_other_colour_spaces) {
    generator g = {7};
    for (int32_t i = 0; i < 12; i++) {
        sdfref_scene *scene = scene_of("{'size':[640,33],'background':'#fff','shapes':[]}");
        const sdfref_color first = random_color(&g, 0.9), second = random_color(&g, i % 3 ? 0.9 : 0.6);
        const sdfref_stop stops[] = {{0, first}, {1, {round(second.r), round(second.g), second.b, second.a}}};
        const sdfref_gradient ramp = {.from = {600 - 400 * i, 0},
                                      .to = {620, 0},
                                      .stops = stops,
                                      .stop_count = 2,
                                      .space = i % 4 ? SDFREF_SPACE_OKLAB : SDFREF_SPACE_LINEAR};
        MUST(sdfref_scene_add(scene,
                              &(sdfref_shape){.geometry = {.rect = {-9, -9, 700, 300}},
                                              .fill = {SDFREF_PAINT_LINEAR, .gradient = &ramp}},
                              &error));
        const sdfref_image image = drawn(device, scene, SDFREF_RGBA_F32),
                           truth = drawn(NULL, scene, SDFREF_RGBA_F64);
        NEAR(worst_error(&image, &truth), 0, 0.07 + 0.15);
    }
}

/* The widest corners that are blurred as blobs, and then some with nodes. A tail of 3.5 sigmas costs 0.06
 * LSB. */
ON_BOTH(notches_of_turned_shadows) {
    static const char *const radii[] = {"9", "[[9,3],0,[5,9],2]", "9.1", "20", "0"};
    for (size_t i = 0; i < COUNT(radii); i++) {
        const sdfref_scene *scene = lone_shape(90, "linear",
                                               text("'type':'rect','rect':[4,9,44,40],'radius':%s,'rotate':"
                                                    "25,'shadows':[{'sigma':9,'offset':[30,20]}]",
                                                    radii[i]));
        NEAR(float_error(device, scene), 0, 0.06 + 0.03);
        cr_expect_eq(packed_draws(device)->flags & DRAW_BODY, i == 1 ? DRAW_BODY : 0);
    }
}

/* From the narrowest corner that has no nodes; the last has both kinds. */
ON_BOTH(wide_notches_of_tight_shadows) {
    static const char *const radii[] = {"24.1", "32", "[30,3,0,0]"};
    for (size_t i = 0; i < COUNT(radii); i++) {
        const sdfref_scene *scene = lone_shape(
            80, "linear",
            text("'type':'rect','rect':[-93,8.3,64,64],'radius':%s,'shadows':[{'sigma':1,'offset':[100,0]}]",
                 radii[i]));
        NEAR(float_error(device, scene), 0, 0.06 + 0.04);
        cr_expect_eq(highest_tier(&device->scene), TIER_BODIES);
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

/* From one texel to several for each pixel, up to the very last texel of the last texture. */
ON_BOTH(scaled_images) {
    static const char *const sources[] = {"767,191,1,1", "30,60,9,7", "20,50,190,40", "10,40,210,60",
                                          "0,0,768,192"},
                             *const more[] = {"", ",'opaque':true", ",'tint':'#f80c'", ",'filter':'nearest'"};
    for (size_t i = 0; i < COUNT(sources) * COUNT(more); i++)
        expect_match(
            device,
            lone_shape(
                48, "linear",
                text("'type':'rect','rect':[2.3,1.6,43,41],'radius':6,'opacity':0.9,'fill':{'type':'image',"
                     "'path':'atlas.png','source':[%s]%s}",
                     sources[i / COUNT(more)], more[i % COUNT(more)])));
}

/* Valid whether it is straight or premultiplied. */
static sdfref_color faded(generator *g) {
    const sdfref_color c = random_color(g, random_between(g, 0, 1));
    return (sdfref_color){c.r * c.a, c.g * c.a, c.b * c.a, c.a};
}

ON_BOTH(scaled_images_of_16_bits_or_in_linear_light) {
    for (uint32_t i = 0; i < 32; i++) {
        generator g = {i + 1};
        sdfref_scene *scene =
            scene_of(text("{'size':[48,48],'background':'#345','profile':{'blend_space':'%s'},'shapes':[]}",
                          i & 1 ? "linear" : "srgb"));
        sdfref_image texels = blank_image(i % 3 ? 9 : 200, 30, i & 2 ? SDFREF_RGBA8 : SDFREF_RGBA16);
        texels.straight = i & 4;
        for (int32_t k = 0; k < texels.width * texels.height; k++)
            image_store(&texels, k % texels.width, k / texels.width, faded(&g));
        const sdfref_image_paint paint = {.opaque = i & 8, .filter = i & 16 ? SDFREF_FILTER_NEAREST : 0};
        const sdfref_shape shape = {.geometry = {.rect = {2.31, 1.63, 43, 41, SDFREF_RADII(6)}},
                                    .fill = {SDFREF_PAINT_IMAGE, .image = &paint}};
        MUST(sdfref_scene_add_texture(scene, &texels, &(size_t){0}, &error) &&
             sdfref_scene_add(scene, &shape, &error));
        expect_match(device, scene);
        cr_expect_eq(highest_tier(&device->scene), TIER_PAINTS);
    }
}

/* A tile takes them in several batches. With no room for their tables, each pixel works out its own terms. */
ON_BOTH(many_shadows_in_one_tile) {
    sdfref_scene *scene = scene_of("{'size':[70,50],'shapes':[]}");
    for (int32_t i = 0; i < 90; i++) {
        const sdfref_shadow shadow = {{3, 2}, 1 + i % 5, 0, {i % 2, 0, 1, 0.05}};
        const sdfref_rect rect = {i * 7 % 40, i * 5 % 25, 24, 20, {{9, 9}, {4, 4}, {0, 0}, {i % 7, i % 7}}};
        MUST(sdfref_scene_add(
            scene, &(sdfref_shape){.geometry = {.rect = rect}, .shadows = &shadow, .shadow_count = 1},
            &error));
    }
    const size_t limits[] = {device->link.part_limit, 1 << 16, device->link.part_limit};
    for (size_t i = 0; i < COUNT(limits); i++) {
        device->link.part_limit = limits[i];
        expect_match(device, scene);
        cr_expect_eq(device->scene.table_count, i == 1 ? 0 : scene->shape_count);
    }
}

Test(tiled, tiles_are_handed_to_the_tier_that_they_need) {
    sdfref_device *device = open_device("tiled");
    /* Far apart, the tiles of a tier are found from its list. */
    expect_match(
        device,
        scene_of("{'size':[640,480],'shapes':[{'type':'knob','center':[30,30],'radius':9,'fill':'#ff0'},"
                 "{'type':'knob','center':[600,440],'radius':20,'fill':'#0ff'}]}"));
    expect_match(device, scene_of_every_tier());
    for (size_t tier = 0; tier < TIER_COUNT; tier++)
        cr_expect_gt(device->scene.load.of_tier[tier].visits, 0, "tier %zu", tier);
    cr_expect(device->scene.load.dressed.visits > 0 && device->plan.variant.dress == DRESS_NONE);
    cr_expect(launch_for(device, (sdfref_area){0, 0, 640, 480}).flags & LAUNCH_HANDS_ON);
}

static sdfref_image window_drawn(sdfref_device *device, const sdfref_scene *scene, sdfref_area window) {
    const sdfref_image image = blank_image(scene->frame.width, scene->frame.height, SDFREF_RGBA_F32);
    MUST(sdfref_device_draw(device, &image, &(sdfref_render_params){&window, 1}, &error));
    return image;
}

/* A small scene mostly starts in its highest tier, which leaves the handing on untried. */
Test(tiled, any_scene_may_start_in_the_lowest_tier) {
    sdfref_device *device = open_device("tiled");
    for (uint64_t seed = 0; seed < 400; seed++) {
        sdfref_area window;
        sdfref_scene *scene = random_scene(seed, &window);
        if (!window.x && !window.y) {
            MUST(sdfref_device_upload(device, scene, &error));
            const sdfref_image planned = window_drawn(device, scene, window);
            device->plan.tiers |= 1U << TIER_CARDS;
            MUST(programs_build(&device->link, device->programs, device->plan.tiers, device->plan.variant,
                                &error));
            const sdfref_image handed = window_drawn(device, scene, window);
            cr_expect_leq(worst_difference(&planned, &handed), 0.5, "seed %d", (int32_t)seed);
        }
        sdfref_scene_destroy(scene);
    }
}

ON_BOTH(one_frame_compiles_one_program) {
    device->draws_one_frame = true;
    expect_match(device, scene_of_every_tier());
    size_t built = 0;
    for (size_t i = 0; i < PROGRAM_COUNT; i++)
        built += device->programs[i].program != NULL;
    cr_expect_eq(built, 1);
    for (uint64_t seed = 0; seed < 40; seed++)
        cr_expect(cross_check(device, seed, false, &(cross_figures){0}, &error), "%s", error.message);
}

/* The border lets some of the fill through, and the shape's opacity scales both. */
ON_BOTH(painted_borders_in_the_lowest_tier) {
    static const char *const borders[] = {
        "'paint':{'type':'linear','from':[0,0],'to':[30,9],'stops':[[0,'#f008'],[0.4,'#0f0'],[1,'#00f2']]}",
        "'colors':['#f008','#0f0','#00f4','#0000']"};
    static const char *const fills[] = {
        "'#48c'", "'#0000'", "{'type':'radial','center':[9,9],'radius':20,'stops':[[0,'#fff'],[1,'#0808']]}"};
    static const double opacities[] = {1, 0.4, 1e-40};
    for (size_t i = 0; i < COUNT(borders) * COUNT(fills); i++)
        for (size_t k = 0; k < COUNT(opacities); k++) {
            const sdfref_scene *scene =
                scene_of(text("{'size':[32,32],'shapes':[{'type':'rect','rect':[1.3,1.6,29,29],'radius':7,"
                              "'fill':%s,'opacity':%g,'border':{'width':3.5,%s}}]}",
                              fills[i % COUNT(fills)], opacities[k], borders[i / COUNT(fills)]));
            NEAR(float_error(device, scene), 0, 0.01);
            cr_expect_eq(highest_tier(&device->scene), TIER_CARDS);
        }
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

ON_BOTH(linear_light_needs_no_higher_tier) {
    static const struct {
        const char *fill;
        int32_t tier;
    } cases[] = {
        {"'#48c8'", TIER_CARDS},
        {"{'type':'linear','from':[4,4],'to':[25,9],'stops':[[0,'#f028'],[1,'#0f88']]},'opacity':0.7",
         TIER_CARDS},
        {"{'type':'linear','from':[4,4],'to':[25,9],'stops':[[0,'#f028'],[1,'#0f8']]}", TIER_PAINTS},
        {"{'type':'image','path':'atlas.png'}", TIER_PAINTS}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const sdfref_scene *scene = scene_of(text(
            "{'size':[32,32],'background':'#123','profile':{'blend_space':'linear'},'shapes':[{'type':'rect',"
            "'rect':[1.3,1.6,29,29],'radius':7,'border':{'width':2,'paint':'#f008'},'fill':%s}]}",
            cases[i].fill));
        NEAR(float_error(device, scene), 0, 0.1);
        cr_expect_eq(highest_tier(&device->scene), cases[i].tier, "%s", cases[i].fill);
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

/* The lowest tier knows no turns, and must still hand on each tile that such a draw touches. */
Test(tiled, turned_cards_in_clips_are_handed_on) {
    static const char *const fills[] = {"#0000", "#fff"};
    sdfref_device *device = open_device("tiled");
    for (size_t i = 0; i < COUNT(fills); i++) {
        expect_match(device, lone_shape(640, "linear",
                                        text("'type':'rect','rect':[20,60,160,80],'rotate':30,'fill':'%s','"
                                             "border':{'width':2,'paint':'#f00'},"
                                             "'clip':[{'type':'rect','rect':[0,0,150,200]}]",
                                             fills[i])));
        cr_expect_eq(first_tier(device->plan), TIER_CARDS);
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

ON_BOTH(glyph_masks_at_every_phase) {
    sdfref_scene *scene = scene_of("{'size':[130,60],'shapes':[{'type':'rect','rect':[0,0,1,1],'fill':{'type'"
                                   ":'image','path':'atlas.png'}}]}");
    for (int32_t i = 0; i < 8; i++) {
        const sdfref_image_paint mask = {
            .source = {28 + 24 * i, 60, 3 + 2 * i, 20}, .has_tint = true, .tint = {1, 0.5, 0, 0.9}};
        const sdfref_rect rect = {i * 15.25, 2 + i * 4.5, mask.source.width, mask.source.height};
        MUST(sdfref_scene_add(
            scene,
            &(sdfref_shape){.geometry = {.rect = rect}, .fill = {.type = SDFREF_PAINT_IMAGE, .image = &mask}},
            &error));
    }
    expect_match(device, scene);
}
