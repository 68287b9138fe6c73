/* Sheets, images, masks and painted borders on both schedules, against the reference. */
#include "tests/support/random_scene.h"
#include "tests/support/schedules.h"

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
