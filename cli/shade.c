#include "cli/command.h"
#include "conform/shader.h"

#include <stdlib.h>
#include <string.h>

static const char SHADERTOY_BEFORE[] =
    GLSL_PREAMBLE "uniform vec3 iResolution;\nuniform float iTime;\nuniform vec4 iMouse;\n"
                  "uniform sampler2D iChannel0;\nuniform vec3 iChannelResolution[4];\n";
static const char SHADERTOY_AFTER[] =
    GLSL_PRECISION "out vec4 sdfref_color;\nvoid main() {\n"
                   "    vec4 color = vec4(0, 0, 0, 1);\n    mainImage(color, gl_FragCoord.xy);\n"
                   "    sdfref_color = color;\n}\n";

static bool add_uniform(json_t *uniforms, const char *setting, sdfref_error *error) {
    const char *equals = strchr(setting, '=');
    double numbers[1024];
    const size_t count =
        equals && equals > setting ? parse_numbers(equals + 1, ",", COUNT(numbers), numbers) : 0;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = json_appended(list, json_real(numbers[i]));
    const bool stored = json_object_setn_new(uniforms, setting, strcspn(setting, "="), list) == 0;
    return (count && stored) || BAD_INPUT(error, "--uniform: \"%.200s\" is not NAME=X,Y,...", setting);
}

static json_t *draws_json(const arguments *args, const sdfref_image *frame, const sdfref_image *picture,
                          sdfref_error *error) {
    sdfref_optional time = {0};
    if (!flag_number(args, FLAG_TIME, &time, error))
        return NULL;
    json_t *uniforms =
        json_pack("{s[iii] s[f] s[] s[iii] s[iii]}", "iResolution", frame->width, frame->height, 1, "iTime",
                  time.value, "iMouse", "iImageResolution", picture->width, picture->height, 1,
                  "iChannelResolution", picture->width, picture->height, 1);
    json_t *draws =
        json_pack("[{si si so}]", "width", frame->width, "height", frame->height, "uniforms", uniforms);
    bool ok = draws || OUT_OF_MEMORY(error);
    size_t position = 0;
    for (const char *setting; ok && (setting = flag_next(args, FLAG_UNIFORM, &position));)
        ok = add_uniform(uniforms, setting, error);
    if (ok)
        return draws;
    json_decref(draws);
    return NULL;
}

/* A float file keeps a NaN, for `compare` to find; any other would hide it, so it is counted. */
static void finish(const sdfref_image *drawn, const sdfref_image *image, bool keep_alpha) {
    size_t broken = 0;
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++) {
            rgba c = image_load_stored(drawn, x, y);
            c.a = keep_alpha ? c.a : 1;
            const bool is_number = !isnan(c.r) && !isnan(c.g) && !isnan(c.b) && !isnan(c.a);
            broken += !is_number;
            c = drawn->straight ? premultiplied(clamped(c)) : clamped(c);
            image_store(image, x, y,
                        is_number || image->format != SDFREF_RGBA_F32 ? c : (rgba){NAN, NAN, NAN, NAN});
        }
    if (broken)
        fprintf(stderr, "sdfref: warning: the shader gave NaN at %zu pixels\n", broken);
}

static bool shade(const arguments *args, shader_job job, sdfref_image *image, sdfref_error *error) {
    const bool shadertoy = job.source->language == LANGUAGE_GLSL;
    if (job.source->language == LANGUAGE_WGSL)
        return BAD_INPUT(
            error, "shade runs GLSL with mainImage, and AGSL or SkSL with main; WGSL has no such convention");
    job.before = shadertoy ? SHADERTOY_BEFORE : "";
    job.after = shadertoy ? SHADERTOY_AFTER : "";
    job.needs = shadertoy ? "void mainImage(out vec4 color, in vec2 position), and no main."
                          : "half4 main(float2 position).";
    /* Shadertoy's colours are straight with y up, and Skia's premultiplied with y down. */
    sdfref_image drawn = {.width = image->width,
                          .height = image->height,
                          .format = SDFREF_RGBA_F32,
                          .straight = shadertoy,
                          .bottom_up = shadertoy};
    FILE *pixels = NULL;
    const bool ok = sdfref_image_allocate(image, error) && sdfref_image_allocate(&drawn, error) &&
                    shader_run(&job, &pixels, error) &&
                    (read_draw(pixels, &drawn) ||
                     FAIL(error, SDFREF_ERROR_DEVICE, "the runner drew only part of the frame"));
    if (ok)
        finish(&drawn, image, flag_text(args, FLAG_KEEP_ALPHA));
    if (pixels)
        fclose(pixels);
    sdfref_image_free(&drawn);
    return ok;
}

static outcome run(const arguments *args, sdfref_error *error) {
    const char *picture_path = flag_text(args, FLAG_IMAGE);
    sdfref_image image = {0}, picture = {0};
    shader source = {0};
    shader_job job = {.source = &source, .image = picture_path ? &picture : NULL};
    int32_t size[2] = {0, 0};
    bool ok = output_format(args, &image, error) && read_timeout(args, &job.seconds, error) &&
              (flag_text(args, FLAG_SIZE) || BAD_INPUT(error, "give the frame's size with --size WxH")) &&
              flag_wholes(args, FLAG_SIZE, "xX", 2, size, error) &&
              shader_load(&source, args->operands[0], error) &&
              (!picture_path || sdfref_image_read(&picture, picture_path, error));
    image.width = size[0];
    image.height = size[1];
    job.draws = ok ? draws_json(args, &image, &picture, error) : NULL;
    char *workspace = job.draws ? workspace_create(error) : NULL;
    job.workspace = workspace;
    ok = workspace && shade(args, job, &image, error) &&
         sdfref_image_write(&image, flag_text(args, FLAG_OUTPUT), error);
    workspace_remove(workspace);
    json_decref(job.draws);
    shader_release(&source);
    sdfref_image_free(&image);
    sdfref_image_free(&picture);
    return ok ? DONE : FAILED;
}

const command shade_command = {
    .name = "shade",
    .operands = "SHADER --size WxH -o IMAGE",
    .summary = "Draw a whole-frame shader: Shadertoy's mainImage, or AGSL's main",
    .examples = "  sdfref shade ripple.frag --size 640x360 --time 2 -o glsl.png\n"
                "  sdfref shade ripple.agsl --size 640x360 --time 2 --uniform iTint=1,0.5,0,1 -o agsl.png\n",
    .flags = WITH(OUTPUT) | WITH(SIZE) | WITH(TIME) | WITH(IMAGE) | WITH(UNIFORM) | WITH(KEEP_ALPHA) |
             WITH(DEPTH) | WITH(TIMEOUT),
    .least_operands = 1,
    .most_operands = 1,
    .run = run};
