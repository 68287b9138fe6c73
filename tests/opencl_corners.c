/* Superellipse corners on both schedules, where random scenes seldom reach. */
#include "opencl/launch.h"
#include "reference/vector.h"
#include "tests/support/random_scene.h"
#include "tests/support/schedules.h"

static const double SHAPES[] = {0, 0.02, 0.5, 0.9, 1.1, 1.5, 2, 3, 6, 20};

/* The largest radius of each size of fan, with a border whose own corner is far sharper than the ramp. */
ON_BOTH(shaped_cards_take_fans) {
    static const double radii[] = {4.2, 78, 780};
    for (size_t i = 0; i < COUNT(radii) * COUNT(SHAPES); i++) {
        const double r = radii[i % COUNT(radii)], shape = SHAPES[i / COUNT(radii)];
        const double near = 20.3 - r * (1 - exp2(-1 / exp2(shape)));
        const sdfref_scene *scene =
            lone_shape(40, "linear",
                       text("'type':'rect','rect':[%f,%f,1600,1600],'radius':%f,'corner_shape':%f,"
                            "'border':{'width':3.9,'paint':'#000'}",
                            near, near, r, shape));
        NEAR(float_error(device, scene), 0, 0.12);
        cr_expect_eq(packed_draws(device)->flags & (DRAW_BODY | CARD_SHAPED), CARD_SHAPED);
        cr_expect(device->plan.variant.dress == DRESS_ALL && highest_tier(&device->scene) == TIER_CARDS);
    }
    expect_match(device, lone_shape(40, "linear",
                                    "'type':'rect','rect':[2,2,30,30],'radius':9,'corner_shape':[1,1,1,32]"));
    cr_expect_eq(device->plan.variant.dress, DRESS_NONE);
}

static const sdfref_scene *rect_under(int32_t side, const char *rules, const char *keys) {
    sdfref_scene *scene = lone_shape(side, "linear", text("'type':'rect',%s", keys));
    MUST(sdfref_scene_set_profile(scene, json("%s", rules), &error));
    return scene;
}

/* From the least radius that needs no fan, for the inner outline too, up to the largest of a card. */
ON_BOTH(squircle_cards_need_no_fan) {
    static const char *const profiles[] = {"linear", "smoothstep", "{'blend_space':'linear'}"};
    for (uint64_t seed = 0; seed < 300; seed++) {
        generator g = {seed * 0x9E3779B97F4A7C15U};
        const double least = seed % 3 == 2 ? 3 : 2, feather = seed % 5 ? 0 : 4, border = seed & 1 ? 1.5 : 0;
        const double r = border + least * greater(feather, 1) * (seed % 7 ? 1.001 : seed % 3 == 2 ? 4 : 60);
        const double corner = 8 - r * (1 - exp2(-0.25));
        const char *keys =
            text("'rect':[%f,%f,990,990],'radius':%f,'corner_shape':2,'feather':%f,'border':{'width':%f,'"
                 "paint':'#000'}",
                 corner + random_between(&g, 0, 1), corner + random_between(&g, 0, 1), r, feather, border);
        cr_expect_leq(float_error(device, rect_under(20, profiles[seed % 3], keys)), 0.07, "%s", keys);
        cr_expect((packed_draws(device)->flags & CARD_SHAPED) && device->scene.data_count < FAN_RUNS * 8,
                  "%s", keys);
    }
}

/* Rounding grows with the radius. The window shows the arc on the diagonal, or where it leaves a side, of the
 * top left corner or the bottom right. A larger corner takes chords. */
ON_BOTH(true_areas_come_from_tables_of_notches) {
    static const char *const profiles[] = {"exact", "{'base':'exact','blend_space':'linear'}"};
    for (size_t i = 0; i < 8 * COUNT(SHAPES); i++) {
        const double shape = SHAPES[i / 8], r = i % 8 == 7 ? EXACT_RADIUS + 1 : EXACT_RADIUS;
        const double diagonal = r * (1 - exp2(-1 / exp2(shape))), x = i & 2 ? diagonal : 3,
                     y = i & 2 ? diagonal : 0.9 * r;
        const sdfref_scene *scene = rect_under(
            48, profiles[i % 2],
            text("'rect':[%f,%f,600,600],'radius':%f,'corner_shape':%f,'border':{'width':2.6,'paint':'#000'}",
                 24.3 - (i & 4 ? 600 - x : x), 24.6 - (i & 4 ? 600 - y : y), r, shape));
        NEAR(float_error(device, scene), 0, 0.12);
        cr_expect_eq(highest_tier(&device->scene) == TIER_ANY, r > EXACT_RADIUS);
    }
}

/* Beyond a square corner, the distance is that to its point: of the outer outline, and of an inner one that
 * the border has left no radius. */
ON_BOTH(a_card_with_four_kinds_of_corner) {
    static const char *const profiles[] = {"linear", "exact"};
    for (size_t i = 0; i < COUNT(profiles); i++) {
        const sdfref_scene *scene = lone_shape(
            32, profiles[i],
            "'type':'rect','rect':[1.8,1.8,28.4,28.4],'radius':[0,2,9,13],'corner_shape':[2,3,1,0.5],"
            "'border':{'width':3,'paint':'#f00'}");
        NEAR(float_error(device, scene), 0, 0.12);
        cr_expect_eq(packed_draws(device)->flags & (DRAW_BODY | CARD_SHAPED), CARD_SHAPED);
    }
}

/* A formula by quadrants cuts such a corner off at the middle. The last is flat, and so reaches past its box.
 */
ON_BOTH(corners_that_reach_the_middle_of_a_side) {
    static const char *const profiles[] = {"linear", "exact", "{'distance':'quadrant'}"};
    static const char *const keys[] = {"'radius':[9,9,0,0]",
                                       "'radius':[12,0,12,0]",
                                       "'radius':[5.5,5.5,0,0],'border':{'width':1,'paint':'#f00'}",
                                       "'radius':[9,9,0,0],'shadows':[{'sigma':2,'color':'#f00'}]",
                                       "'radius':[10,2,0,1],'corner_shape':2",
                                       "'radius':[6,0,0,0],'corner_shape':0"};
    for (size_t i = 0; i < COUNT(profiles) * COUNT(keys); i++) {
        const char *rules = profiles[i % COUNT(profiles)], *key = keys[i / COUNT(profiles)];
        const sdfref_scene *scene = rect_under(32, rules, text("'rect':[4.05,8.4,22,12],%s", key));
        cr_expect_leq(float_error(device, scene), 0.12, "%s, %s", rules, key);
        cr_expect(!(packed_draws(device)->flags & DRAW_BODY) || strstr(rules, "quadrant"), "%s, %s", rules,
                  key);
    }
}

static double any_scale(generator *g, double least, double most) {
    return least * pow(most / least, random_between(g, 0, 1));
}

/* A rect of up to 16,384 pixels, of which the window shows a point of one corner's ramp: up to thousands of
 * pixels outside the arc, or deep within it. */
static const sdfref_scene *far_corner(uint64_t seed) {
    static const char *const profiles[] = {"linear", "exact", "{'ramp':'hard'}", "{'blend_space':'linear'}"};
    generator g = {seed * 0x9E3779B97F4A7C15U};
    sdfref_scene *scene = scene_of("{'size':[8,8],'background':'#000','shapes':[]}");
    MUST(sdfref_scene_set_profile(scene, json("%s", profiles[seed % COUNT(profiles)]), &error));
    const double rx = any_scale(&g, 4, 8000), ry = random_chance(&g, 0.5) ? rx : any_scale(&g, 1, 8000);
    const double k = SHAPES[random_below(&g, COUNT(SHAPES))], shapes[] = {k, k, k, k};
    sdfref_shape shape = {.geometry = {.corner_shape = shapes, .has_pivot = true, .pivot = {4, 4}},
                          .fill = {.color = {1, 1, 1, 1}}};
    sdfref_geometry *box = &shape.geometry;
    box->rotate = random_chance(&g, 0.5) ? random_between(&g, 0, 360) : 90 * random_below(&g, 4);
    box->feather = random_chance(&g, 0.3) ? any_scale(&g, 1, 3000) : 0;
    box->grow =
        random_chance(&g, 0.5) ? random_between(&g, -lesser(rx, ry), lesser(rx, 8000 - greater(rx, ry))) : 0;
    const vec ray = turn_of(random_between(&g, 0, 90));
    const vec normal = random_chance(&g, 0.5)
                           ? ray
                           : scaled((vec){ray.x * ry, ray.y * rx}, 1 / length(multiply(ray, (vec){ry, rx})));
    const vec at = add(multiply((vec){rx, ry}, arc_support(exp2(k), multiply((vec){rx, ry}, normal))),
                       scaled(normal, box->grow + box->feather * random_between(&g, -0.4, 0.4)));
    box->rect =
        (sdfref_rect){4 - rx - at.x, 4 - ry - at.y, 2 * rx, 2 * ry, {{rx, ry}, {rx, ry}, {rx, ry}, {rx, ry}}};
    const sdfref_shadow shadow = {
        .sigma = any_scale(&g, 0.3, 100), .color = {1, 0, 0, 1}, .inset = seed % 3 == 0};
    shape.shadows = &shadow;
    shape.shadow_count = random_chance(&g, 0.3);
    MUST(sdfref_scene_add(scene, &shape, &error));
    return scene;
}

static void cross_check_seeds(sdfref_device *device, const sdfref_scene *(*scene_for)(uint64_t),
                              uint64_t count) {
    for (uint64_t seed = 0; seed < count; seed++) {
        const sdfref_scene *scene = scene_for(seed);
        cr_expect(cross_check_scene(device, scene, scene->frame, &(cross_figures){0}, &error), "seed %d: %s",
                  (int32_t)seed, error.message);
    }
}

ON_BOTH(shaped_corners_far_from_their_arcs) { cross_check_seeds(device, far_corner, 100); }

/* A core that allowed only for round corners would hide the backdrop beyond these. The last is too large for
 * the notch that a draw's flags hold. */
ON_BOTH(flat_corners_have_smaller_cores) {
    static const char *const keys[] = {"'rect':[1,1,98,98],'radius':49,'corner_shape':0",
                                       "'rect':[1,1,98,98],'radius':49,'corner_shape':0.4,'rotate':10",
                                       "'rect':[1,1,98,98],'radius':[[70,40],0,9,9],'corner_shape':[0,1,2,3]",
                                       "'rect':[-90,-90,600,600],'radius':300,'corner_shape':0"};
    for (size_t i = 0; i < COUNT(keys); i++)
        expect_match(device, lone_shape(100, "linear", text("'type':'rect',%s", keys[i])));
}

/* A card's inner radius is the outer less the border, and this one's is not. */
ON_BOTH(an_even_border_across_a_bevel) {
    static const char *const keys[] = {"", ",'feather':3"};
    for (size_t i = 0; i < COUNT(keys); i++)
        expect_match(device,
                     scene_of(text("{'size':[32,32],'profile':{'bevel_offset':'even'},'shapes':[{'type':'"
                                   "rect','rect':[2,2,28,28],"
                                   "'radius':12,'corner_shape':0,'border':{'width':4,'paint':'#f00'}%s}]}",
                                   keys[i])));
}

ON_BOTH(opposite_bevels_leave_nothing) {
    const sdfref_scene *scene =
        lone_shape(16, "linear", "'type':'rect','rect':[2,2,12,12],'radius':[12,0,12,0],'corner_shape':0");
    const sdfref_image image = drawn(device, scene, SDFREF_RGBA8),
                       nothing = blank_image(16, 16, SDFREF_RGBA8);
    cr_expect(same_bytes(&image, &nothing));
}

/* The shadow lies clear of its shape, and a tail of 3.5 sigmas costs 0.06 LSB. Past 96 sigmas it has chords.
 */
ON_BOTH(shadows_of_shaped_corners) {
    static const double sigmas[] = {40, 8, 2, 1, 0.5, 0.49};
    for (size_t i = 0; i < COUNT(sigmas) * COUNT(SHAPES); i++) {
        const double sigma = sigmas[i % COUNT(sigmas)];
        const sdfref_scene *scene = lone_shape(32, "linear",
                                               text("'type':'rect','rect':[-196,2.3,120,120],'radius':48,'"
                                                    "corner_shape':%f,'shadows':[{'sigma':%f,"
                                                    "'offset':[198,0],'color':'#000'}]",
                                                    SHAPES[i / COUNT(sigmas)], sigma));
        NEAR(float_error(device, scene), 0, 0.06 + (sigma < 0.5 ? 0.12 : 0.03));
        cr_expect_eq(device->scene.table_count, sigma >= 0.5);
    }
}

/* As above, upright and turned. */
ON_BOTH(grown_superellipses_and_their_shadows_take_fans_and_nodes) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        generator g = {seed * 0x9E3779B97F4A7C15U};
        const double sigma = any_scale(&g, 0.7, 20), grow = any_scale(&g, 0.05, 8),
                     shape = any_scale(&g, 1.02, 12), radius = any_scale(&g, 0.3, 16);
        const char *box = text("'radius':[%f,0,0,0],'corner_shape':%f,'rotate':%d,'pivot':[14,14]", radius,
                               shape, seed % 4 ? 0 : 20);
        NEAR(float_error(device, rect_under(32, "linear",
                                            text("'rect':[10.2,10.7,40,40],'grow':%f,%s",
                                                 seed % 2 ? grow : -grow, box))),
             0, 0.12);
        cr_expect_lt(highest_tier(&device->scene), TIER_ANY);
        const char *keys = text("'rect':[-190,10.7,90,90],'grow':%f,%s,'shadows':[{'sigma':%f,'offset':[200."
                                "2,0],'color':'#000'}]",
                                grow, box, sigma);
        cr_expect_leq(float_error(device, rect_under(32, "linear", keys)), 0.06 + 0.03, "%s", keys);
        cr_expect_lt(highest_tier(&device->scene), TIER_ANY, "%s", keys);
    }
}

/* Random scenes seldom have a rect whose only oddity is its corners, which is what a card takes. */
static const sdfref_scene *any_corners(uint64_t seed) {
    static const char *const profiles[] = {"linear",
                                           "exact",
                                           "css",
                                           "smoothstep",
                                           "{'distance':'quadrant'}",
                                           "{'radius_fit':'half-side'}",
                                           "{'radius_fit':'none'}"};
    static const double shapes[] = {1, 1, 1, 2, 2, 0, 0.5, 4};
    static const char *const extras[] = {"",
                                         "",
                                         "",
                                         ",'rotate':20",
                                         ",'feather':3",
                                         ",'grow':1.5",
                                         ",'shadows':[{'sigma':1.5,'color':'#f00'}]",
                                         ",'clip':[{'type':'rect','rect':[4,4,16,30],'radius':3}]"};
    generator g = {seed * 0x9E3779B97F4A7C15U};
    const bool same_radii = random_chance(&g, 0.3), same_shapes = random_chance(&g, 0.6);
    double r[4], k[4], box[4];
    for (size_t i = 0; i < 4; i++) {
        r[i] = i && same_radii ? r[0] : random_chance(&g, 0.3) ? 0 : any_scale(&g, 0.3, 20);
        k[i] = i && same_shapes ? k[0] : shapes[random_below(&g, COUNT(shapes))];
        box[i] = i < 2 ? random_between(&g, 1, 5) : random_between(&g, 1, 18);
    }
    const double border = random_chance(&g, 0.5) ? any_scale(&g, 0.2, 5) : 0;
    return rect_under(24, profiles[seed % COUNT(profiles)],
                      text("'rect':[%f,%f,%f,%f],'radius':[%f,%f,%f,%f],'corner_shape':[%f,%f,%f,%f],"
                           "'border':{'width':%f,'paint':'#00f'}%s",
                           box[0], box[1], box[2], box[3], r[0], r[1], r[2], r[3], k[0], k[1], k[2], k[3],
                           border, extras[random_below(&g, COUNT(extras))]));
}

ON_BOTH(random_corners_of_small_rects) { cross_check_seeds(device, any_corners, 1500); }

/* A thick side leaves such corners within a border. The window holds the tip, which is sharper than the ramp.
 */
ON_BOTH(thin_ellipses_stay_in_the_lowest_tier) {
    static const char *const profiles[] = {"linear", "smoothstep"};
    for (uint64_t seed = 0; seed < 600; seed++) {
        generator g = {seed * 0x9E3779B97F4A7C15U};
        const double along = any_scale(&g, 0.1, 1000),
                     tip = seed % 3 ? random_between(&g, 0.01, 0.8) : any_scale(&g, 1e-9, 0.1);
        const double across = sqrt(along * tip), rx = seed & 2 ? along : across,
                     ry = seed & 2 ? across : along;
        const sdfref_scene *scene =
            rect_under(12, profiles[seed % 2],
                       text("'rect':[%f,%f,1100,1100],'radius':[[%g,%g],0,0,0]",
                            random_between(&g, 2, 3) - (seed & 2 ? 0 : greater(rx - 6, 0)),
                            random_between(&g, 2, 3) - (seed & 2 ? greater(ry - 6, 0) : 0), rx, ry));
        cr_expect_leq(float_error(device, scene), along < EXACT_RADIUS ? 0.05 : 0.1, "seed %d",
                      (int32_t)seed);
        cr_expect_eq(highest_tier(&device->scene), TIER_CARDS);
    }
}

/* As above, in widths of the ramp. */
ON_BOTH(feathered_ellipses_stay_in_the_lowest_tier) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        generator g = {seed * 0x9E3779B97F4A7C15U};
        const double feather = any_scale(&g, 2, 300), rx = any_scale(&g, 1, 1000),
                     ry = any_scale(&g, 1, 1000), angle = random_between(&g, 0, M_PI / 2);
        const double x = 12 + rx * (cos(angle) - 1) + feather * random_between(&g, -0.4, 0.2),
                     y = 12 + ry * (sin(angle) - 1) + feather * random_between(&g, -0.4, 0.2);
        const char *keys =
            text("'rect':[%f,%f,1100,1100],'radius':[[%f,%f],0,0,0],'feather':%f", x, y, rx, ry, feather);
        cr_expect_leq(float_error(device, rect_under(24, "linear", keys)), 0.05, "%s", keys);
        cr_expect_lt(highest_tier(&device->scene), TIER_PAINTS);
    }
}

/* From tips that are just as wide as the ramp, as an uneven border leaves them. A sharper one takes chords.
 */
ON_BOTH(stretched_superellipses_take_fans) {
    for (uint64_t seed = 0; seed < 600; seed++) {
        generator g = {seed * 0x9E3779B97F4A7C15U};
        const double shape = random_between(&g, 1.01, 4), power = exp2(shape),
                     stretch = any_scale(&g, 1.01, 4);
        const double tip = seed % 5 ? any_scale(&g, 0.51, 0.9) : 0.49;
        const double longer = lesser(tip * (power - 1) / exp2(0.5 - 1 / power) * stretch * stretch *
                                         (seed % 5 == 1 ? 9 : 1),
                                     250),
                     shorter = longer / stretch;
        const double rx = seed & 2 ? longer : shorter, ry = seed & 2 ? shorter : longer;
        const vec at = multiply((vec){rx, ry}, arc_support(power, turn_of(random_between(&g, 0, 90))));
        const sdfref_scene *scene =
            rect_under(12, "linear",
                       text("'rect':[%f,%f,300,300],'radius':[[%f,%f],0,0,0],'corner_shape':%f",
                            6 + at.x - rx, 6 + at.y - ry, rx, ry, shape));
        cr_expect_leq(float_error(device, scene), 0.12, "seed %d", (int32_t)seed);
        cr_expect_eq(highest_tier(&device->scene), seed % 5 ? TIER_PAINTS : TIER_ANY, "seed %d",
                     (int32_t)seed);
    }
}

/* Icons and windows: a clip, an image, an inset shadow and an uneven border. */
ON_BOTH(shaped_bodies_need_no_higher_tier_than_round_ones) {
    static const char *const profiles[] = {"linear", "css"};
    static const char *const keys[] = {
        "'clip':[{'type':'rect','rect':[4,4,24,24],'radius':9,'corner_shape':2}]",
        "'radius':9,'corner_shape':2,'fill':{'type':'image','path':'atlas.png'}",
        "'radius':9,'corner_shape':2,'shadows':[{'sigma':2,'color':'#f00','inset':true}]",
        "'radius':9,'corner_shape':2,'border':{'width':[2,2,2,12],'paint':'#f00'}"};
    for (size_t i = 0; i < COUNT(profiles) * COUNT(keys); i++) {
        const char *key = keys[i / COUNT(profiles)];
        expect_match(device, lone_shape(32, profiles[i % COUNT(profiles)],
                                        text("'type':'rect','rect':[2.2,2.7,28,28],%s", key)));
        cr_expect_lt(highest_tier(&device->scene), TIER_ANY, "%s", key);
    }
}

ON_BOTH(only_scenes_that_have_them_pay_for_superellipses_and_conics) {
    static const char *const keys[] = {
        "'radius':5,'corner_shape':2",
        "'fill':{'type':'conic','center':[9,9],'stops':[[0,'#f00'],[1,'#00f']]}"};
    for (size_t i = 0; i < COUNT(keys); i++) {
        sdfref_scene *scene =
            scene_of(text("{'size':[20,20],'shapes':[{'type':'rect','rect':[1,1,9,9],'radius':3,"
                          "'fill':'#0f0'},{'type':'rect','rect':[3,3,15,15],%s}]}",
                          keys[i]));
        expect_match(device, scene);
        cr_expect_eq(device->plan.variant.dress, DRESS_ALL);
        MUST(sdfref_scene_remove(scene, 1, &error));
        expect_match(device, scene);
        cr_expect_eq(device->plan.variant.dress, DRESS_NONE);
    }
}

/* The first batch has more than a packer remembers the tables of, and each comes round again. The later ones
 * have few, which they take over from each other. */
ON_BOTH(many_corner_shapes_in_several_batches) {
    static const char *const profiles[] = {"linear", "exact"};
    sdfref_scene *scene = scene_of("{'size':[160,160],'shapes':[]}");
    for (int32_t i = 0; i < 256; i++) {
        const double k = i % (i < 64 ? KNOWN_ARCS + 3 : 3) / 5.0, x = i % 16 * 10, y = floor(i / 16.0) * 10;
        const sdfref_shape shape = {.geometry = {.rect = {x, y, 9.5, 9.5, SDFREF_RADII(4.5)},
                                                 .corner_shape = (const double[]){k, k, k, i % 3 ? k : 2}},
                                    .fill = {.color = {1, 1, 1, 1}}};
        MUST(sdfref_scene_add(scene, &shape, &error));
    }
    for (size_t i = 0; i < COUNT(profiles); i++) {
        MUST(sdfref_scene_set_profile(scene, profiles[i], &error));
        NEAR(float_error(device, scene), 0, 0.12);
    }
}

Test(banded, the_p_norm_is_refused_by_name) {
    const sdfref_scene *scene = scene_of("{'size':[8,8],'profile':{'distance':'p-norm'},'shapes':[]}");
    cr_expect_not(sdfref_device_upload(open_device("banded"), scene, &error));
    HOLDS(error.message, "distance=p-norm");
}
