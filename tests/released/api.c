/* The C API as it was released. A line here changes only if a promise is broken, so add lines and edit none.
 * Reserved space is left out, since a later release may give it a meaning. */
#include "tests/support/helpers.h"

#define HOLD(fact) _Static_assert(fact, #fact)
#define SIZE(type, bytes) HOLD(sizeof(sdfref_##type) == (bytes))
#define MEMBER(type, member, offset, bytes)                                                                  \
    HOLD(offsetof(sdfref_##type, member) == (offset) &&                                                      \
         sizeof(__typeof__(((sdfref_##type *)0)->member)) == (bytes))

SIZE(error, 2048);
MEMBER(error, status, 0, 4);
MEMBER(error, message, 4, 2044);
SIZE(point, 16);
MEMBER(point, x, 0, 8);
MEMBER(point, y, 8, 8);
SIZE(color, 32);
MEMBER(color, r, 0, 8);
MEMBER(color, g, 8, 8);
MEMBER(color, b, 16, 8);
MEMBER(color, a, 24, 8);
SIZE(area, 16);
MEMBER(area, x, 0, 4);
MEMBER(area, y, 4, 4);
MEMBER(area, width, 8, 4);
MEMBER(area, height, 12, 4);
SIZE(optional, 16);
MEMBER(optional, set, 0, 1);
MEMBER(optional, value, 8, 8);
SIZE(image, 56);
MEMBER(image, pixels, 0, 8);
MEMBER(image, width, 8, 4);
MEMBER(image, height, 12, 4);
MEMBER(image, stride, 16, 8);
MEMBER(image, format, 24, 4);
MEMBER(image, straight, 28, 1);
MEMBER(image, bottom_up, 29, 1);
MEMBER(image, other_profile, 30, 1);
SIZE(rect, 96);
MEMBER(rect, x, 0, 8);
MEMBER(rect, y, 8, 8);
MEMBER(rect, width, 16, 8);
MEMBER(rect, height, 24, 8);
MEMBER(rect, radii, 32, 64);
SIZE(circle, 24);
MEMBER(circle, center, 0, 16);
MEMBER(circle, radius, 16, 8);
SIZE(segment, 48);
MEMBER(segment, from, 0, 16);
MEMBER(segment, to, 16, 16);
MEMBER(segment, width, 32, 8);
MEMBER(segment, cap, 40, 4);
SIZE(knob, 64);
MEMBER(knob, center, 0, 16);
MEMBER(knob, radius, 16, 8);
MEMBER(knob, lobes, 24, 4);
MEMBER(knob, depth, 32, 16);
MEMBER(knob, base, 48, 16);
SIZE(geometry, 160);
MEMBER(geometry, type, 0, 4);
MEMBER(geometry, invert, 4, 1);
MEMBER(geometry, has_pivot, 5, 1);
MEMBER(geometry, rect, 8, 96);
MEMBER(geometry, circle, 8, 24);
MEMBER(geometry, segment, 8, 48);
MEMBER(geometry, knob, 8, 64);
MEMBER(geometry, rotate, 104, 8);
MEMBER(geometry, pivot, 112, 16);
MEMBER(geometry, grow, 128, 8);
MEMBER(geometry, feather, 136, 8);
SIZE(stop, 40);
MEMBER(stop, offset, 0, 8);
MEMBER(stop, color, 8, 32);
SIZE(gradient, 120);
MEMBER(gradient, from, 0, 16);
MEMBER(gradient, to, 16, 16);
MEMBER(gradient, center, 32, 16);
MEMBER(gradient, radius, 48, 8);
MEMBER(gradient, stops, 56, 8);
MEMBER(gradient, stop_count, 64, 8);
MEMBER(gradient, space, 72, 4);
MEMBER(gradient, extend, 76, 4);
MEMBER(gradient, units, 80, 4);
SIZE(image_paint, 96);
MEMBER(image_paint, texture, 0, 8);
MEMBER(image_paint, source, 8, 16);
MEMBER(image_paint, filter, 24, 4);
MEMBER(image_paint, opaque, 28, 1);
MEMBER(image_paint, has_tint, 29, 1);
MEMBER(image_paint, tint, 32, 32);
SIZE(paint, 64);
MEMBER(paint, type, 0, 4);
MEMBER(paint, color, 8, 32);
MEMBER(paint, gradient, 40, 8);
MEMBER(paint, image, 48, 8);
SIZE(border, 272);
MEMBER(border, widths, 0, 32);
MEMBER(border, paint, 32, 64);
MEMBER(border, has_colors, 96, 1);
MEMBER(border, colors, 104, 128);
MEMBER(border, align, 232, 4);
SIZE(shadow, 88);
MEMBER(shadow, offset, 0, 16);
MEMBER(shadow, sigma, 16, 8);
MEMBER(shadow, spread, 24, 8);
MEMBER(shadow, color, 32, 32);
MEMBER(shadow, inset, 64, 1);
SIZE(shape, 320);
MEMBER(shape, name, 0, 8);
MEMBER(shape, geometry, 8, 160);
MEMBER(shape, fill, 168, 64);
MEMBER(shape, border, 232, 8);
MEMBER(shape, shadows, 240, 8);
MEMBER(shape, shadow_count, 248, 8);
MEMBER(shape, clips, 256, 8);
MEMBER(shape, clip_count, 264, 8);
MEMBER(shape, opacity, 272, 16);
MEMBER(shape, z, 288, 8);
MEMBER(shape, hidden, 296, 1);
SIZE(scene_params, 96);
MEMBER(scene_params, width, 0, 8);
MEMBER(scene_params, height, 8, 8);
MEMBER(scene_params, scale, 16, 8);
MEMBER(scene_params, background, 24, 32);
MEMBER(scene_params, profile, 56, 8);
SIZE(render_params, 56);
MEMBER(render_params, damage, 0, 8);
MEMBER(render_params, damage_count, 8, 8);
MEMBER(render_params, transform, 16, 4);
SIZE(device_info, 368);
MEMBER(device_info, name, 0, 128);
MEMBER(device_info, platform, 128, 128);
MEMBER(device_info, driver, 256, 64);
MEMBER(device_info, gpu, 320, 1);
MEMBER(device_info, cpu, 321, 1);
MEMBER(device_info, compute_units, 324, 4);
MEMBER(device_info, memory, 328, 8);
SIZE(compare_params, 136);
MEMBER(compare_params, tolerance, 0, 16);
MEMBER(compare_params, edge_tolerance, 16, 16);
MEMBER(compare_params, edge_shift, 32, 8);
MEMBER(compare_params, fuzzy, 40, 8);
MEMBER(compare_params, crop, 48, 16);
MEMBER(compare_params, ignore, 64, 8);
MEMBER(compare_params, ignore_count, 72, 8);
MEMBER(compare_params, skip_diagnosis, 80, 1);
SIZE(statistics, 56);
MEMBER(statistics, pixels, 0, 8);
MEMBER(statistics, failing_pixels, 8, 8);
MEMBER(statistics, max_error, 16, 8);
MEMBER(statistics, mean_error, 24, 8);
MEMBER(statistics, rms_error, 32, 8);
SIZE(cause, 224);
MEMBER(cause, id, 0, 8);
MEMBER(cause, fix, 8, 8);
MEMBER(cause, detail, 16, 160);
MEMBER(cause, residual, 176, 8);
MEMBER(cause, explanation, 184, 4);
MEMBER(verdict, pass, 0, 1);
MEMBER(verdict, wrong_size, 1, 1);
MEMBER(verdict, total, 8, 56);
MEMBER(verdict, psnr, 64, 8);
MEMBER(verdict, ignored_pixels, 72, 8);
MEMBER(verdict, non_finite_pixels, 80, 8);
MEMBER(verdict, regions, 88, 8);
MEMBER(verdict, region_count, 96, 8);
MEMBER(verdict, worst_x, 104, 4);
MEMBER(verdict, worst_y, 108, 4);
MEMBER(verdict, worst_expected, 112, 32);
MEMBER(verdict, worst_actual, 144, 32);
MEMBER(verdict, worst_region, 176, 4);
MEMBER(verdict, worst_shape, 184, 8);
MEMBER(verdict, worst_shape_name, 192, 8);
MEMBER(verdict, causes, 200, 8);
MEMBER(verdict, cause_count, 208, 8);
MEMBER(verdict, warnings, 216, 8);
MEMBER(verdict, warning_count, 224, 8);
MEMBER(verdict, unmodelled, 232, 8);
MEMBER(verdict, unmodelled_count, 240, 8);
HOLD(SDFREF_OK == 0 && SDFREF_ERROR_INPUT == 1 && SDFREF_ERROR_IO == 2 && SDFREF_ERROR_MEMORY == 3 &&
     SDFREF_ERROR_UNSUPPORTED == 4 && SDFREF_ERROR_DEVICE == 5);
HOLD(SDFREF_RGBA8 == 0 && SDFREF_BGRA8 == 1 && SDFREF_RGBX8 == 2 && SDFREF_BGRX8 == 3 && SDFREF_RGBA16 == 4 &&
     SDFREF_RGBA_F16 == 5 && SDFREF_RGBA_F32 == 6 && SDFREF_RGBA_F64 == 7);
HOLD(SDFREF_RECT == 0 && SDFREF_CIRCLE == 1 && SDFREF_SEGMENT == 2 && SDFREF_KNOB == 3);
HOLD(SDFREF_CAP_BUTT == 0 && SDFREF_CAP_ROUND == 1);
HOLD(SDFREF_SPACE_SRGB == 0 && SDFREF_SPACE_LINEAR == 1 && SDFREF_SPACE_OKLAB == 2);
HOLD(SDFREF_EXTEND_PAD == 0 && SDFREF_EXTEND_REPEAT == 1 && SDFREF_EXTEND_REFLECT == 2);
HOLD(SDFREF_UNITS_SCENE == 0 && SDFREF_UNITS_BOX == 1);
HOLD(SDFREF_FILTER_LINEAR == 0 && SDFREF_FILTER_NEAREST == 1);
HOLD(SDFREF_PAINT_COLOR == 0 && SDFREF_PAINT_LINEAR == 1 && SDFREF_PAINT_RADIAL == 2 &&
     SDFREF_PAINT_IMAGE == 3);
HOLD(SDFREF_ALIGN_INSIDE == 0 && SDFREF_ALIGN_CENTER == 1 && SDFREF_ALIGN_OUTSIDE == 2);
HOLD(SDFREF_TRANSFORM_NONE == 0 && SDFREF_TRANSFORM_90 == 1 && SDFREF_TRANSFORM_180 == 2 &&
     SDFREF_TRANSFORM_270 == 3 && SDFREF_TRANSFORM_FLIP_X == 4 && SDFREF_TRANSFORM_FLIP_Y == 5 &&
     SDFREF_TRANSFORM_FLIP_90 == 6 && SDFREF_TRANSFORM_FLIP_270 == 7);
HOLD(SDFREF_REGION_BACKGROUND == 0 && SDFREF_REGION_INTERIOR == 1 && SDFREF_REGION_EDGE == 2 &&
     SDFREF_REGION_CORNER == 3 && SDFREF_REGION_BORDER == 4 && SDFREF_REGION_SHADOW == 5);

/* A function whose type has changed cannot be declared again. */
const char *sdfref_version(void);
bool sdfref_image_allocate(sdfref_image *image, sdfref_error *error);
bool sdfref_image_read(sdfref_image *image, const char *path, sdfref_error *error);
bool sdfref_image_write(const sdfref_image *image, const char *path, sdfref_error *error);
sdfref_color sdfref_image_pixel(const sdfref_image *image, int32_t x, int32_t y);
void sdfref_image_free(sdfref_image *image);
sdfref_scene *sdfref_scene_create(const sdfref_scene_params *params, sdfref_error *error);
sdfref_scene *sdfref_scene_load(const char *path, sdfref_error *error);
sdfref_scene *sdfref_scene_parse(const char *json, size_t length, const char *folder, sdfref_error *error);
void sdfref_scene_destroy(sdfref_scene *scene);
bool sdfref_scene_add(sdfref_scene *scene, const sdfref_shape *shape, sdfref_error *error);
bool sdfref_scene_add_texture(sdfref_scene *scene, const sdfref_image *image, size_t *texture,
                              sdfref_error *error);
bool sdfref_scene_set_profile(sdfref_scene *scene, const char *name, sdfref_error *error);
bool sdfref_scene_set_option(sdfref_scene *scene, const char *option, const char *value, sdfref_error *error);
bool sdfref_scene_set_scale(sdfref_scene *scene, double scale, sdfref_error *error);
sdfref_area sdfref_scene_frame(const sdfref_scene *scene);
size_t sdfref_scene_shape_count(const sdfref_scene *scene);
const sdfref_shape *sdfref_scene_shape(const sdfref_scene *scene, size_t index);
sdfref_area sdfref_transform_area(const sdfref_scene *scene, sdfref_transform transform, sdfref_area area);
bool sdfref_render_reference(const sdfref_scene *scene, const sdfref_image *target,
                             const sdfref_render_params *params, sdfref_error *error);
bool sdfref_device_list(sdfref_device_info *list, size_t capacity, size_t *count, sdfref_error *error);
sdfref_device *sdfref_device_open(const char *which, sdfref_error *error);
const sdfref_device_info *sdfref_device_describe(const sdfref_device *device);
void sdfref_device_close(sdfref_device *device);
bool sdfref_device_upload(sdfref_device *device, const sdfref_scene *scene, sdfref_error *error);
bool sdfref_device_draw(sdfref_device *device, const sdfref_image *target, const sdfref_render_params *params,
                        sdfref_error *error);
bool sdfref_render_opencl(sdfref_device *device, const sdfref_scene *scene, const sdfref_image *target,
                          const sdfref_render_params *params, sdfref_error *error);
bool sdfref_device_submit(sdfref_device *device, const sdfref_scene *scene, sdfref_error *error);
bool sdfref_device_collect(sdfref_device *device, sdfref_image *frame, sdfref_error *error);
double sdfref_distance(const sdfref_scene *scene, size_t shape, double x, double y);
double sdfref_coverage(const sdfref_scene *scene, size_t shape, double x, double y);
double sdfref_gradient_position(const sdfref_scene *scene, size_t shape, double x, double y);
sdfref_color sdfref_fill_color(const sdfref_scene *scene, size_t shape, double x, double y);
sdfref_color sdfref_pixel(const sdfref_scene *scene, int32_t x, int32_t y);
bool sdfref_hit_test(const sdfref_scene *scene, double x, double y, size_t *shape);
sdfref_area sdfref_shape_bounds(const sdfref_scene *scene, size_t shape);
size_t sdfref_shape_opaque_region(const sdfref_scene *scene, size_t shape, sdfref_area areas[3]);
bool sdfref_scene_replace(sdfref_scene *scene, size_t shape, const sdfref_shape *replacement,
                          sdfref_area damage[2], sdfref_error *error);
sdfref_verdict *sdfref_compare(const sdfref_scene *expected, const sdfref_image *actual,
                               const sdfref_compare_params *params, sdfref_error *error);
sdfref_verdict *sdfref_compare_images(const sdfref_image *expected, const sdfref_image *actual,
                                      const sdfref_compare_params *params, sdfref_error *error);
void sdfref_verdict_destroy(sdfref_verdict *verdict);
char *sdfref_verdict_json(const sdfref_verdict *verdict, sdfref_error *error);
char *sdfref_explain_json(const sdfref_scene *scene, int32_t x, int32_t y, sdfref_error *error);

Test(released, the_shared_library_exports_every_function) {
    static const char *const names[] = {"version",
                                        "image_allocate",
                                        "image_read",
                                        "image_write",
                                        "image_pixel",
                                        "image_free",
                                        "scene_create",
                                        "scene_load",
                                        "scene_parse",
                                        "scene_destroy",
                                        "scene_add",
                                        "scene_add_texture",
                                        "scene_set_profile",
                                        "scene_set_option",
                                        "scene_set_scale",
                                        "scene_frame",
                                        "scene_shape_count",
                                        "scene_shape",
                                        "transform_area",
                                        "render_reference",
                                        "device_list",
                                        "device_open",
                                        "device_describe",
                                        "device_close",
                                        "device_upload",
                                        "device_draw",
                                        "render_opencl",
                                        "device_submit",
                                        "device_collect",
                                        "distance",
                                        "coverage",
                                        "gradient_position",
                                        "fill_color",
                                        "pixel",
                                        "hit_test",
                                        "shape_bounds",
                                        "shape_opaque_region",
                                        "scene_replace",
                                        "compare",
                                        "compare_images",
                                        "verdict_destroy",
                                        "verdict_json",
                                        "explain_json"};
    const run_result r = shell("nm -D --defined-only $B/libsdfref.so.1");
    EXITS(r, 0);
    for (size_t i = 0; i < COUNT(names); i++)
        cr_expect(strstr(r.out, text(" T sdfref_%s\n", names[i])), "sdfref_%s is gone", names[i]);
}
