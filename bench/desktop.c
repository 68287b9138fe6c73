/* The `desktop` workload: a wallpaper, textured windows, two terminals of glyphs, a synthesiser and a dock.
 */
#include "bench/random.h"
#include "bench/workloads.h"
#include "image/image.h"

#include <sdfref/render.h>

enum { GLYPH_WIDTH = 10, GLYPH_HEIGHT = 18, GLYPHS = 96, COLUMNS = 160, LINES = 125, TITLE = 44 };

typedef struct {
    sdfref_scene *scene;
    generator random;
    sdfref_error *error;
    bool ok;
} builder;

static const sdfref_color WHITE = {1, 1, 1, 1}, PANEL = {0.11, 0.12, 0.15, 1}, ACCENT = {0.35, 0.7, 1, 1};

static void add(builder *b, sdfref_shape shape) {
    b->ok = b->ok && sdfref_scene_add(b->scene, &shape, b->error);
}
static sdfref_color faded(sdfref_color c, double alpha) { return (sdfref_color){c.r, c.g, c.b, alpha}; }

static sdfref_geometry box(double x, double y, double width, double height, double radius) {
    return (sdfref_geometry){.rect = {x, y, width, height, SDFREF_RADII(radius)}};
}

static sdfref_geometry disc(double x, double y, double radius) {
    return (sdfref_geometry){.type = SDFREF_CIRCLE, .circle = {{x, y}, radius}};
}

static sdfref_geometry line(sdfref_point from, sdfref_point to, double width) {
    return (sdfref_geometry){.type = SDFREF_SEGMENT, .segment = {from, to, width, SDFREF_CAP_ROUND}};
}

#define GRADIENT(kind, first, second, ...)                                                                   \
    (sdfref_paint) {                                                                                         \
        .type = (kind), .gradient = &(sdfref_gradient) {                                                     \
            .stops = (const sdfref_stop[]){{0, (first)}, {1, (second)}}, .stop_count = 2,                    \
            .units = SDFREF_UNITS_BOX, __VA_ARGS__                                                           \
        }                                                                                                    \
    }

static sdfref_point grid_point(builder *b, int32_t glyph) {
    const double x = glyph * GLYPH_WIDTH + 2 + 3 * random_below(&b->random, 3);
    return (sdfref_point){x, 4 + 3.4 * random_below(&b->random, 4)};
}

static void draw_glyphs(builder *b) {
    for (int32_t glyph = 0; glyph < GLYPHS; glyph++)
        for (int32_t stroke = 0; stroke < 3; stroke++) {
            const sdfref_point from = grid_point(b, glyph), to = grid_point(b, glyph);
            add(b, (sdfref_shape){.geometry = line(from, to, 1.4), .fill = {.color = WHITE}});
        }
}

static void draw_photos(builder *b) {
    const sdfref_area frame = sdfref_scene_frame(b->scene);
    add(b, (sdfref_shape){.geometry = box(0, 0, frame.width, frame.height, 0),
                          .fill = {.color = {0.95, 0.95, 0.96, 1}}});
    for (int32_t y = 24; y < frame.height; y += 190)
        for (int32_t x = 24; x < frame.width; x += 270) {
            const sdfref_color first = random_color(&b->random, 1), second = random_color(&b->random, 1);
            add(b, (sdfref_shape){.geometry = box(x, y, 246, 166, 12),
                                  .fill = GRADIENT(SDFREF_PAINT_LINEAR, first, second, .to = {1, 1})});
        }
}

/* Textures are drawn by the reference. */
static size_t make_texture(builder *b, int32_t width, int32_t height, void (*draw)(builder *)) {
    sdfref_image image = {.width = width, .height = height};
    builder inner = {sdfref_scene_create(&(sdfref_scene_params){.width = width, .height = height}, b->error),
                     b->random, b->error, b->ok};
    size_t texture = 0;
    if (inner.scene)
        draw(&inner);
    b->random = inner.random;
    b->ok = inner.scene && inner.ok && sdfref_image_allocate(&image, b->error) &&
            sdfref_render_reference(inner.scene, &image, NULL, b->error) &&
            sdfref_scene_add_texture(b->scene, &image, &texture, b->error);
    sdfref_image_free(&image);
    sdfref_scene_destroy(inner.scene);
    return texture;
}

/* Returns the outline of the content, below the title bar. */
static sdfref_geometry add_window(builder *b, double x, double y, double width, double height,
                                  sdfref_paint fill) {
    static const sdfref_color lights[] = {{1, 0.37, 0.34, 1}, {1, 0.74, 0.18, 1}, {0.16, 0.78, 0.25, 1}};
    const sdfref_shadow shadows[] = {{.offset = {0, 2}, .sigma = 3, .color = {0, 0, 0, 0.3}},
                                     {.offset = {0, 16}, .sigma = 24, .color = {0, 0, 0, 0.45}}};
    const sdfref_geometry content = {
        .rect = {x, y + TITLE, width, height, {{0, 0}, {0, 0}, {14, 14}, {14, 14}}}};
    add(b, (sdfref_shape){.geometry = box(x, y, width, height + TITLE, 14),
                          .fill = {.color = {0.17, 0.18, 0.22, 1}},
                          .border = &(sdfref_border){.widths = SDFREF_WIDTHS(1),
                                                     .paint = {.color = faded(WHITE, 0.25)},
                                                     .align = SDFREF_ALIGN_OUTSIDE},
                          .shadows = shadows,
                          .shadow_count = 2});
    add(b, (sdfref_shape){.geometry = content, .fill = fill});
    for (int32_t i = 0; i < 3; i++)
        add(b, (sdfref_shape){.geometry = disc(x + 26 + 26 * i, y + TITLE / 2.0, 8),
                              .fill = {.color = lights[i]}});
    return content;
}

/* Glyphs sit on whole rows at fractional x, and the pane cuts the last line and column. */
static void add_terminal(builder *b, double x, double y, int32_t lines, size_t atlas) {
    const sdfref_geometry pane =
        add_window(b, x, y, COLUMNS * 9.6 + 8, lines * GLYPH_HEIGHT, (sdfref_paint){.color = PANEL});
    sdfref_image_paint mask = {
        .texture = atlas, .source = {0, 0, GLYPH_WIDTH, GLYPH_HEIGHT}, .has_tint = true, .tint = WHITE};
    for (int32_t row = 0; row < lines; row++)
        for (int32_t column = 0; column < COLUMNS; column++) {
            mask.source.x = GLYPH_WIDTH * random_below(&b->random, GLYPHS);
            if (random_chance(&b->random, 0.1))
                mask.tint = random_chance(&b->random, 0.6) ? WHITE : ACCENT;
            add(b, (sdfref_shape){.geometry = box(x + 12 + column * 9.6, y + TITLE + 6 + row * GLYPH_HEIGHT,
                                                  GLYPH_WIDTH, GLYPH_HEIGHT, 0),
                                  .fill = {.type = SDFREF_PAINT_IMAGE, .image = &mask},
                                  .clips = &pane,
                                  .clip_count = 1});
        }
}

static void add_knob(builder *b, double x, double y) {
    const double angle = random_between(&b->random, -135, 135);
    const sdfref_shadow shadow = {.offset = {3, 5}, .sigma = 5, .color = {0, 0, 0, 0.7}};
    sdfref_geometry pointer = line((sdfref_point){x, y - 12}, (sdfref_point){x, y - 26}, 3);
    pointer.rotate = angle;
    pointer.has_pivot = true;
    pointer.pivot = (sdfref_point){x, y};
    add(b, (sdfref_shape){.geometry = disc(x, y, 40),
                          .fill = {.color = {0.05, 0.05, 0.06, 1}},
                          .shadows = &shadow,
                          .shadow_count = 1});
    add(b, (sdfref_shape){
               .geometry = {.type = SDFREF_KNOB, .knob = {.center = {x, y}, .radius = 34}, .rotate = angle},
               .fill = GRADIENT(SDFREF_PAINT_RADIAL, faded(WHITE, 0.5), PANEL, .center = {0.5, 0.5},
                                .radius = 0.5)});
    add(b, (sdfref_shape){.geometry = pointer, .fill = {.color = WHITE}});
}

static void add_synthesiser(builder *b, double x, double y) {
    add_window(b, x, y, 720, 430, (sdfref_paint){.color = {0.2, 0.2, 0.23, 1}});
    const sdfref_geometry screen = box(x + 24, y + 68, 672, 130, 10);
    const sdfref_border bevel = {.widths = {3, 1, 1, 3},
                                 .has_colors = true,
                                 .colors = {PANEL, faded(WHITE, 0.4), faded(WHITE, 0.4), PANEL}};
    add(b,
        (sdfref_shape){
            .geometry = screen,
            .fill = GRADIENT(SDFREF_PAINT_LINEAR, PANEL, faded(ACCENT, 0.3), .to = {0.05, 0},
                             .extend = SDFREF_EXTEND_REFLECT),
            .border = &bevel,
            .shadows = &(sdfref_shadow){.offset = {0, 3}, .sigma = 6, .color = {0, 0, 0, 0.8}, .inset = true},
            .shadow_count = 1});
    sdfref_point from = {x + 20, y + 133};
    for (int32_t i = 1; i <= 40; i++) {
        const sdfref_point to = {from.x + 17, y + random_between(&b->random, 90, 176)};
        add(b,
            (sdfref_shape){
                .geometry = line(from, to, 2), .fill = {.color = ACCENT}, .clips = &screen, .clip_count = 1});
        from = to;
    }
    const sdfref_color pink = {1, 0.3, 0.6, 1};
    add(b,
        (sdfref_shape){
            .geometry = {.rect = {x + 24, y + 212, 672, 20, {{24, 10}, {24, 10}, {24, 10}, {24, 10}}}},
            .fill = GRADIENT(SDFREF_PAINT_LINEAR, ACCENT, pink, .to = {1, 0}, .space = SDFREF_SPACE_OKLAB)});
    for (int32_t row = 0; row < 2; row++)
        for (int32_t column = 0; column < 6; column++)
            add_knob(b, x + 80 + 112 * column, y + 296 + 108 * row);
}

static void add_dock(builder *b, size_t photos) {
    const sdfref_geometry dock = box(2150.5, 2030.25, 1100, 110, 28);
    sdfref_geometry masks[] = {dock, disc(2700, 2300, 240)}, glow = disc(2400, 2020, 60);
    masks[0].grow = -3;
    masks[1].invert = true;
    glow.feather = 90;
    add(b, (sdfref_shape){.geometry = dock, .fill = {.color = WHITE}, .opacity = SDFREF_SET(0.2)});
    add(b, (sdfref_shape){
               .geometry = glow, .fill = {.color = faded(WHITE, 0.5)}, .clips = masks, .clip_count = 2});
    for (int32_t i = 0; i < 11; i++) {
        const sdfref_image_paint icon = {
            .texture = photos, .source = {24 + 270 * (i % 4), 24 + 190 * (i / 4), 166, 166}, .opaque = true};
        sdfref_geometry tile = box(2172 + 97.5 * i, 2044, 82, 82, 20);
        tile.rotate = i == 4 ? 12 : 0;
        add(b,
            (sdfref_shape){.geometry = tile,
                           .fill = {.type = SDFREF_PAINT_IMAGE, .image = &icon},
                           .shadows = &(sdfref_shadow){.offset = {0, 3}, .sigma = 4, .color = {0, 0, 0, 0.4}},
                           .shadow_count = 1});
    }
}

bool add_desktop(sdfref_scene *scene, sdfref_error *error) {
    builder b = {scene, {7}, error, true};
    const size_t atlas = make_texture(&b, GLYPHS * GLYPH_WIDTH, GLYPH_HEIGHT, draw_glyphs);
    const size_t photos = make_texture(&b, 1104, 784, draw_photos),
                 more_photos = make_texture(&b, 1374, 594, draw_photos);
    const sdfref_color dusk = {0.1, 0.12, 0.35, 1}, dawn = {0.75, 0.35, 0.45, 1};
    add(&b, (sdfref_shape){.geometry = box(0, 0, FRAME_WIDTH, FRAME_HEIGHT, 0),
                           .fill = GRADIENT(SDFREF_PAINT_LINEAR, dusk, dawn, .to = {1, 1})});
    add_window(
        &b, 1760.5, 1290.25, 1104, 640,
        (sdfref_paint){.type = SDFREF_PAINT_IMAGE,
                       .image = &(sdfref_image_paint){.texture = photos, .source = {0, 0, 1104, 640}}});
    add_window(
        &b, 120.25, 1430.5, 1374, 594,
        (sdfref_paint){.type = SDFREF_PAINT_IMAGE, .image = &(sdfref_image_paint){.texture = more_photos}});
    add_terminal(&b, 180.3, 110, LINES / 2 + 3, atlas);
    add_terminal(&b, 2040.6, 80, LINES / 2 - 2, atlas);
    add_synthesiser(&b, 2980.5, 1380.25);
    add_dock(&b, photos);
    return b.ok;
}
