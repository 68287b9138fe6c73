/* The reference against values worked out on paper. */
#include "tests/support/helpers.h"

#define BOX "'type':'rect','rect':[10,10,40,20]"

static double distance_at(const char *keys, double x, double y) {
    return sdfref_distance(lone_shape(64, "linear", keys), 0, x, y);
}
static rgba pixel_of(const char *keys, int32_t x, int32_t y) {
    return sdfref_pixel(lone_shape(64, "linear", keys), x, y);
}

Test(reference, distances_to_edges_and_corners) {
    NEAR(distance_at(BOX, 30, 20), -10, 1e-12);
    NEAR(distance_at(BOX, 7, 6), 5, 1e-12);
    NEAR(distance_at(BOX ",'radius':5", 9, 7), 5, 1e-12);
    NEAR(distance_at(BOX ",'radius':[0,0,5,0]", 48, 29), 0, 1e-12);
    NEAR(distance_at(BOX ",'grow':2", 7, 6), 3, 1e-12);
    NEAR(distance_at(BOX ",'rotate':90,'pivot':[10,10]", 0, 53), 3, 1e-12);
    NEAR(distance_at("'type':'circle','center':[20,20],'radius':10", 25, 32), 3, 1e-12);
    NEAR(distance_at("'type':'segment','from':[0,0],'to':[30,40],'width':4", 33, 44), 5, 1e-12);
    NEAR(distance_at("'type':'segment','from':[0,0],'to':[30,40],'width':4,'cap':'round'", 33, 44), 3, 1e-12);
}

/* At (20 cos t, 10 sin t) with cos t = 0.6 the normal is along (3, 8). */
Test(reference, distance_to_an_ellipse_is_along_its_normal) {
    const char *ellipse = BOX ",'radius':[[20,10],[20,10],[20,10],[20,10]]";
    for (int32_t d = -3; d <= 9; d += 3)
        NEAR(distance_at(ellipse, 42 + d * 3 / sqrt(73), 28 + d * 8 / sqrt(73)), d, 1e-9);
    /* On the long axis, within the evolute, it is b sqrt(1 - x^2 / (a^2 - b^2)). */
    NEAR(distance_at(ellipse, 40, 20), -10 * sqrt(1 - 100.0 / 300), 1e-6);
}

/* Along +x the reach is 0.97 and its slope -0.56; straight down, at 7 x 90 degrees, a lobe is at its crest.
 */
Test(reference, knob) {
    const char *knob = "'type':'knob','center':[30,30],'radius':20";
    NEAR(distance_at(knob, 49.7, 30), 0.3 / sqrt(1 + pow(0.56 / 0.97, 2)), 1e-12);
    NEAR(distance_at(knob, 30, 52), 2, 1e-12);
    NEAR(distance_at(knob, 30, 10), 20 - 20 * 0.89, 1e-12);
}

Test(reference, radii_shrink_by_one_factor) {
    /* The left side holds 20 of the 30 + 10 asked for, so the radii are 15, 4, 4 and 5. */
    const char *keys = BOX ",'radius':[30,8,8,10]";
    NEAR(distance_at(keys, 10, 10), 15 * (sqrt(2) - 1), 1e-12);
    NEAR(distance_at(keys, 50, 10), 4 * (sqrt(2) - 1), 1e-12);
    NEAR(distance_at(BOX ",'radius':[18,0,0,0]", 10, 10), 18 * (sqrt(2) - 1), 1e-12);
    NEAR(distance_at(BOX ",'radius':[[9,0],0,0,0]", 10, 10), 0, 1e-12);
}

Test(reference, ramps) {
    const char *edge = "'type':'rect','rect':[10.25,10,40,40],'radius':4";
    NEAR(sdfref_pixel(lone_shape(64, "linear", edge), 10, 30).a, 0.75, 1e-12);
    NEAR(sdfref_pixel(lone_shape(64, "smoothstep", edge), 10, 30).a, 27.0 / 32, 1e-12);
    NEAR(pixel_of(BOX ",'feather':6", 11, 20).a, 27.0 / 32, 1e-12);
    NEAR(pixel_of(BOX ",'feather':6,'invert':true", 11, 20).a, 5.0 / 32, 1e-12);
}

Test(reference, the_warp_article_dims_an_aligned_edge_to_171) {
    const sdfref_image image = drawn(NULL, lone_shape(64, "warp-article", BOX ",'radius':4"), SDFREF_RGBA8);
    cr_expect_eq(image_address(&image, 30, 10)[0], 171);
    cr_expect_eq(image_address(&image, 30, 11)[0], 255);
}

Test(reference, hard_edges_keep_ties_at_the_top_and_left) {
    const sdfref_scene *scene = lone_shape(8, "wayfire", "'type':'rect','rect':[1.5,1.5,3,3]");
    for (int32_t i = 0; i < 6; i++) {
        NEAR(sdfref_pixel(scene, i, 2).a, i >= 1 && i <= 3, 0);
        NEAR(sdfref_pixel(scene, 2, i).a, i >= 1 && i <= 3, 0);
    }
}

Test(reference, decimal_rounding_decides_no_tie) {
    for (int32_t tenths = 1; tenths < 60; tenths++) {
        const sdfref_scene *scene =
            lone_shape(16, "wayfire", text("'type':'rect','rect':[2.5,0,%g,9]", 1 + tenths / 10.0));
        NEAR(sdfref_pixel(scene, 2, 2).a, 1, 0);
        scene = lone_shape(16, "wayfire",
                           text("'type':'rect','rect':[%g,0,%g,9]", 7.5 - tenths / 10.0, tenths / 10.0));
        NEAR(sdfref_pixel(scene, 7, 2).a, 0, 0);
    }
}

Test(reference, borders) {
    /* Here o = 0.75 and i = 0.25, so the colour is red / 4 + (half blue over red) / 2. */
    const rgba c = pixel_of(
        "'type':'rect','rect':[10.25,10,40,20],'fill':'#f00','border':{'width':0.5,'paint':[0,0,1,0.5]}", 10,
        20);
    NEAR(color_error(c, (rgba){0.5, 0, 0.25, 0.75}), 0, 1e-9);
    const char *sides =
        BOX ",'fill':'black','border':{'width':[4,1,1,8],'colors':['#f00','white','white','#00f']}";
    NEAR(pixel_of(sides, 15, 12).r, 1, 0);
    NEAR(pixel_of(sides, 14, 12).b, 1, 0);
    NEAR(pixel_of(sides, 18, 14).r, 0, 0);
    NEAR(distance_at(BOX ",'border':{'width':4,'paint':'white','align':'center'}", 5, 4), 5, 1e-12);
    NEAR(distance_at(BOX ",'radius':2,'border':{'width':3,'paint':'white','align':'outside'}", 6, 4), 5,
         1e-12);
}

static rgba gradient_at(const char *keys, double x) {
    return sdfref_fill_color(
        lone_shape(64, "linear", text(BOX ",'fill':{'type':'linear','from':[10,0],'to':[50,0],%s}", keys)), 0,
        x, 0);
}

Test(reference, gradients) {
#define GREYS "'stops':[[0,'black'],[1,'white']]"
    NEAR(gradient_at(GREYS, 20).r, 0.25, 1e-12);
    NEAR(gradient_at(GREYS, 60).r, 1, 0);
    NEAR(gradient_at(GREYS ",'extend':'repeat'", 0).r, 0.75, 1e-12);
    NEAR(gradient_at(GREYS ",'extend':'reflect'", 60).r, 0.75, 1e-12);
    NEAR(gradient_at(GREYS ",'space':'linear'", 30).r, 1.055 * pow(0.5, 1 / 2.4) - 0.055, 1e-12);
    NEAR(gradient_at(GREYS ",'space':'oklab'", 30).r, 1.055 * pow(0.125, 1 / 2.4) - 0.055, 1e-8);
    NEAR(color_error(gradient_at("'stops':[[0,'#f00'],[1,[0,0,1,0.5]]]", 30),
                     (rgba){2.0 / 3, 0, 1.0 / 3, 0.75}),
         0, 1e-9);
    NEAR(gradient_at("'stops':[[0,'black'],[0.5,'black'],[0.5,'white'],[1,'black']]", 30).r, 1, 0);
    const sdfref_scene *radial =
        lone_shape(64, "linear",
                   BOX ",'fill':{'type':'radial','units':'box','center':[0.5,0.5],'radius':0.5," GREYS "}");
    NEAR(sdfref_gradient_position(radial, 0, 36, 24), 0.5, 1e-12);
}

Test(reference, only_srgb_gradients_run_past_their_ends) {
    for (size_t i = 0; i < 2; i++) {
        const char *keys = text(BOX ",'fill':{'type':'linear','from':[10,0],'to':[20,0],'space':'%s',"
                                    "'stops':[[0,[0.2,0,0]],[1,[0.4,0,0]]]}",
                                i ? "oklab" : "srgb");
        NEAR(sdfref_fill_color(lone_shape(64, "warp-article", keys), 0, 30, 0).r, i ? 0.4 : 0.6, 1e-7);
    }
}

Test(reference, a_straight_shadow_edge_is_an_error_function) {
    const char *wide = "'type':'rect','rect':[-200,-200,230,400],'fill':'transparent'";
    NEAR(pixel_of(text("%s,'shadows':[{'sigma':2,'offset':[3,0],'spread':1.5,'color':'white'}]", wide), 36, 9)
             .a,
         0.158655253931, 1e-9);
    NEAR(pixel_of(text("%s,'shadows':[{'sigma':2,'color':'white'}]", wide), 29, 9).a, 0, 0);
    NEAR(pixel_of(text("%s,'shadows':[{'sigma':2.25,'color':'white','inset':true}]", wide), 25, 9).a,
         0.022750131948, 1e-9);
    NEAR(pixel_of(text("%s,'shadows':[{'sigma':0.29,'offset':[3.25,0],'color':'white'}]", wide), 33, 9).a,
         0.25, 1e-12);
    /* At the centre of a disc the mass is 1 - exp(-r^2 / 2 sigma^2). */
    NEAR(pixel_of("'type':'circle','center':[10.5,10.5],'radius':6,'shadows':[{'sigma':4,'offset':[30,0],'"
                  "color':'white'}]",
                  40, 10)
             .a,
         1 - exp(-36.0 / 32), 1e-6);
}

Test(reference, compositing) {
    sdfref_scene *scene = scene_of("{'size':[4,4],'background':'black','shapes':["
                                   "{'type':'rect','rect':[0,0,4,4],'fill':[1,0,0,0.5],'z':1},"
                                   "{'type':'rect','rect':[0,0,4,4],'fill':'#0f0','opacity':0.5,'clip':[{'"
                                   "type':'rect','rect':[-9,-9,10.5,20]}]},"
                                   "{'type':'rect','rect':[0,0,4,4],'fill':'white','visible':false}]}");
    NEAR(color_error(sdfref_pixel(scene, 1, 1), (rgba){0.5, 0.125, 0, 1}), 0, 1e-9);
    MUST(sdfref_scene_set_option(scene, "blend_space", "linear", &error));
    NEAR(sdfref_pixel(scene, 1, 1).r, 1.055 * pow(0.5, 1 / 2.4) - 0.055, 1e-12);
}

Test(reference, outlines_with_no_area_draw_nothing) {
    const char *const empty[] = {"'type':'rect','rect':[3.5,1,0,6]",
                                 "'type':'circle','center':[3.5,3.5],'radius':0",
                                 "'type':'rect','rect':[1,1,5,5],'grow':-2.5",
                                 "'type':'segment','from':[3.5,3.5],'to':[3.5,3.5],'width':4"};
    for (size_t i = 0; i < COUNT(empty); i++)
        NEAR(pixel_of(empty[i], 3, 3).a, 0, 0);
    NEAR(pixel_of("'type':'rect','rect':[3.5,3.5,0,0],'grow':2", 3, 3).a, 1, 0);
}

Test(reference, images_filter_premultiplied_texels) {
    uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 0};
    sdfref_scene *scene = scene_of("{'size':[4,1],'shapes':[]}");
    sdfref_image_paint paint = {0};
    MUST(sdfref_scene_add_texture(
        scene, &(sdfref_image){.pixels = texels, .width = 2, .height = 1, .straight = true}, &paint.texture,
        &error));
    const sdfref_shape shape = {.geometry = {.rect = {0, 0, 4, 1}},
                                .fill = {.type = SDFREF_PAINT_IMAGE, .image = &paint}};
    MUST(sdfref_scene_add(scene, &shape, &error));
    NEAR(color_error(sdfref_pixel(scene, 1, 0), (rgba){0.75, 0, 0, 0.75}), 0, 1e-9);
    const struct {
        sdfref_image_paint paint;
        rgba color;
    } variants[] = {{{.filter = SDFREF_FILTER_NEAREST}, {1, 0, 0, 1}},
                    {{.opaque = true}, {0.75, 0.25, 0, 1}},
                    {{.source = {1, 0, 1, 1}}, {0, 0, 0, 0}},
                    {{.has_tint = true, .tint = {0, 0, 1, 1}}, {0, 0, 0.75, 0.75}}};
    for (size_t i = 0; i < COUNT(variants); i++) {
        paint = variants[i].paint;
        MUST(sdfref_scene_replace(scene, 0, &shape, NULL, &error));
        NEAR(color_error(sdfref_pixel(scene, 1, 0), variants[i].color), 0, 1e-9);
    }
}
