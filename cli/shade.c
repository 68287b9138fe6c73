#include "cli/shaders.h"

#include <stdlib.h>

/* A float file keeps a NaN, for `compare` to find; any other would hide it, so it is counted. */
static void store(const sdfref_image *drawn, const sdfref_image *image) {
    size_t broken = 0;
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++) {
            const rgba c = image_load(drawn, x, y);
            broken += isnan(c.a) != 0;
            image_store(image, x, y, isnan(c.a) && image->format != SDFREF_RGBA_F32 ? (rgba){0, 0, 0, 1} : c);
        }
    if (broken)
        fprintf(stderr, "sdfref: warning: the shader gave NaN at %zu pixels\n", broken);
}

static outcome run(const arguments *args, sdfref_error *error) {
    sdfref_image image = {0}, drawn = {0};
    sdfref_optional time = {0};
    shader_options settings = {0};
    effect_inputs inputs = {0};
    effect shader = {0};
    bool ok = output_format(args, &image, error) && flag_number(args, FLAG_TIME, &time, error) &&
              read_shader_options(args, &settings, error) && read_effect_inputs(args, &inputs, error) &&
              effect_open(&shader, args->operands[0], settings, &inputs, error) &&
              effect_draw(&shader, time.value, 0, &drawn, error);
    image.width = inputs.width;
    image.height = inputs.height;
    ok = ok && sdfref_image_allocate(&image, error);
    if (ok) {
        warn_of_unknown_uniforms((job *[]){&shader.job}, 1);
        store(&drawn, &image);
    }
    ok = ok && sdfref_image_write(&image, flag_text(args, FLAG_OUTPUT), error);
    effect_close(&shader);
    effect_inputs_release(&inputs);
    json_decref(settings.uniforms);
    sdfref_image_free(&image);
    sdfref_image_free(&drawn);
    return ok ? DONE : FAILED;
}

const command shade_command = {
    .name = "shade",
    .operands = "SHADER --size WxH -o IMAGE",
    .summary = "Draw a whole-frame shader: Shadertoy's mainImage, or AGSL's main",
    .examples =
        "  sdfref shade ripple.frag --size 640x360 --time 2 -o glsl.png\n"
        "  sdfref shade ripple.agsl --size 640x360 --time 2 --uniform iTint=1,0.5,0,1 -o agsl.png\n"
        "  sdfref shade clouds.frag --size 640x360 --channel 1=noise.png,repeat,nearest -o clouds.png\n",
    .flags = EFFECT_FLAGS | WITH(OUTPUT) | WITH(DEPTH),
    .least_operands = 1,
    .most_operands = 1,
    .run = run};
