/* Whole-frame shaders: their inputs, their precision, and one against another. */
#include "tests/support/helpers.h"

static rgba pixel_of(const char *name, int32_t x, int32_t y) {
    sdfref_image image = {0};
    MUST(sdfref_image_read(&image, scratch(name), &error));
    const rgba color = image_load(&image, x, y);
    sdfref_image_free(&image);
    return color;
}

/* The shader is white if `claim` holds. Returns what was printed. */
static const char *expect_claim(const char *extension, const char *declarations, const char *claim,
                                const char *flags) {
    const char *path =
        file_with(text("claim.%s", extension),
                  strcmp(extension, "frag") == 0
                      ? text("%s\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(%s); }", declarations, claim)
                      : text("%s\nfloat4 main(float2 p) { return float4(%s); }", declarations, claim));
    const run_result r = shell("$sdfref shade %s --size 4x2 -o $T/claim.npy %s", path, flags);
    EXITS(r, 0);
    cr_expect(pixel_of("claim.npy", 0, 0).r == 1, "it is not so that %s", claim);
    return r.err;
}

Test(effects, a_glsl_effect_and_its_agsl_port_agree) {
    const char *frame = "--size 160x100 --time 2 --image fixtures/client-buffer.png";
    EXITS(shell("$sdfref shade fixtures/shaders/ripple.frag %s -o $T/g.png && $sdfref shade "
                "fixtures/shaders/ripple.agsl %s --uniform iTint=1,0.6,0.2,1 -o $T/a.png &&"
                "$sdfref compare $T/g.png $T/a.png",
                frame, frame),
          0);
    HOLDS(shell("$sdfref shade fixtures/shaders/ripple.agsl %s -o $T/a.png", frame).err, "iTint is not set");
    EXITS(shell("$sdfref compare $T/g.png $T/a.png"), 1);
}

Test(effects, shade_is_upright_clamped_and_opaque) {
    file_with("a.frag",
              "void mainImage(out vec4 c, in vec2 p) { c = vec4(p.y / iResolution.y, 2.0, iTime, 0.5); }");
    file_with("a.agsl", "uniform float3 iResolution; uniform float iTime;\nhalf4 main(float2 p) { return "
                        "half4(1 - p.y / iResolution.y, 2, iTime, 0.5); }");
    const rgba expected[] = {
        {0.75, 1, 0.25, 1}, {0.375, 0.5, 0.125, 0.5}, {0.75, 1, 0.25, 1}, {0.75, 1, 0.25, 0.5}};
    for (size_t i = 0; i < 4; i++) {
        EXITS(shell("$sdfref shade $T/a.%s --size 3x2 --time 0.25 -o $T/a.npy %s", i < 2 ? "frag" : "agsl",
                    i % 2 ? "--keep-alpha" : ""),
              0);
        sdfref_image image = {0};
        MUST(sdfref_image_read(&image, scratch("a.npy"), &error));
        NEAR(color_error(image_load(&image, 0, 0), expected[i]), 0, 0.01);
        sdfref_image_free(&image);
    }
}

Test(effects, shadertoys_inputs) {
    expect_claim(
        "frag", "",
        "iFrame == 150 && iFrameRate == 60.0 && abs(iTimeDelta * 60.0 - 1.0) < 1e-6 && iDate.w == 2.5 && "
        "iSampleRate == 44100.0 && iChannelTime[3] == 2.5 && HW_PERFORMANCE == 1 && iResolution == vec3(4, "
        "2, 1)",
        "--time 2.5");
    expect_claim("frag", "uniform float iFrame; const float iDate = 3.0;\n#define HW_PERFORMANCE 0",
                 "iFrame == 60.0 && iDate == 3.0", "--time 1");
    expect_claim(
        "agsl", "uniform int iFrame; uniform float2 iChannelResolution[4]; uniform float4 iDate;",
        "iFrame == 60 && iChannelResolution[2].x > 0 && iChannelResolution[1].x == 0 && iDate.w == 1",
        "--time 1 --channel 2=fixtures/atlas.png");
}

Test(effects, channels_wrap_and_filter) {
    uint8_t texels[2][2][4] = {{{255, 0, 0, 255}, {0, 255, 0, 0}}, {{0, 0, 255, 255}, {255, 255, 255, 255}}};
    MUST(sdfref_image_write(&(sdfref_image){.pixels = texels, .width = 2, .height = 2, .straight = true},
                            scratch("a,b.png"), &error));
    expect_claim("frag", "",
                 "texture(iChannel0, vec2(1.3, 0.75)) == vec4(0, 1, 0, 0) && texture(iChannel1, vec2(1.45, "
                 "0.75)) == vec4(1, 0, 0, 1) && "
                 "texture(iChannel2, vec2(1.75, 0.25)) == vec4(1, 0, 0, 1) && textureLod(iChannel3, "
                 "vec2(0.1), 1.0).r == 0.5",
                 "--image $T/a,b.png --channel 1=$T/a,b.png,repeat,nearest --channel "
                 "2=$T/a,b.png,mirror,flip --channel 3=$T/a,b.png,mipmap");
    expect_claim("agsl", "uniform shader iImage2;", "iImage2.eval(float2(2.9, 1.1)) == half4(0, 0, 1, 1)",
                 "--channel 1=$T/a,b.png,repeat,nearest");
    HOLDS(shell("$sdfref shade $T/claim.frag --size 4x2 -o $T/x.png --channel 0=$T/a,b.png,tile").err,
          "\"tile\" is none of");
}

Test(effects, every_type_of_uniform) {
    const char *warnings = expect_claim(
        "frag",
        "uniform int k[3]; uniform mat2 m[2]; uniform uvec2 u; uniform bvec2 b; uniform mat3x2 t; uniform "
        "float spare;\n"
        "struct Light { vec2 at; float gain[2]; }; uniform Light lights[2]; layout(std140) uniform Block { "
        "mat3 turn; } block;",
        "k[0] + k[1] + k[2] == 321 && m[0][0][0] == 1.0 && m[1][1][0] == 7.0 && u == uvec2(4, 4000000000u) "
        "&& b == bvec2(false, true) && "
        "t[2] == vec2(5, 6) && lights[1].at.y == 9.0 && lights[1].gain[1] == 2.0 && block.turn[1][2] == 6.0",
        "--uniform k=1,20,300 --uniform m=1,2,3,4,5,6,7,8 --uniform u=4,4000000000 --uniform b=0,1 --uniform "
        "t=1,2,3,4,5,6 --uniform spare=1 "
        "--uniform 'lights[1].at=8,9' --uniform 'lights[1].gain[1]=2' --uniform "
        "block.turn=1,2,3,4,5,6,7,8,9");
    cr_expect_str_empty(warnings);
    warnings = expect_claim("frag", "uniform vec3 tint;", "tint == vec3(1, 2, 0)",
                            "--uniform tint=1,2 --uniform tnit=1");
    HOLDS(warnings, "it takes 3 numbers, but was given 2");
    HOLDS(warnings, "no input \"tnit\"; it has: tint");
}

Test(effects, skias_functions_are_as_good_as_a_gpus) {
    static const char *const calls[] = {"sin(40 * x)",       "cos(40 * x)",     "asin(x) / 2",
                                        "acos(x) / 4",       "atan(9 * x) / 2", "atan(x, -0.5) / 4",
                                        "exp(4 * x) / 55",   "exp2(x) / 2",     "log(x + 1.5)",
                                        "log2(x + 1.5) / 2", "pow(abs(x), 2.2)"};
    enum { WIDTH = 256 };
    char choice[1024] = "";
    for (size_t i = 0; i < COUNT(calls); i++)
        append_text(choice, sizeof choice, "p.y < %zu ? %s : ", i + 1, calls[i]);
    file_with(
        "a.sksl",
        text("float4 main(float2 p) { float x = p.x / 128 - 1; return float4(0.5 + 0.5 * (%s0)); }", choice));
    EXITS(shell("$sdfref shade $T/a.sksl --size %dx%zu -o $T/a.npy", WIDTH, COUNT(calls)), 0);
    for (int32_t column = 0; column < WIDTH; column++) {
        const double x = (column + 0.5) / 128 - 1;
        const double truths[] = {sin(40 * x),     cos(40 * x),        asin(x) / 2,      acos(x) / 4,
                                 atan(9 * x) / 2, atan2(x, -0.5) / 4, exp(4 * x) / 55,  exp2(x) / 2,
                                 log(x + 1.5),    log2(x + 1.5) / 2,  pow(fabs(x), 2.2)};
        for (size_t i = 0; i < COUNT(calls); i++)
            cr_assert(fabs(2 * pixel_of("a.npy", column, (int32_t)i).r - 1 - truths[i]) < 1e-6, "%s at %g",
                      calls[i], x);
    }
}

/* Between 2048 and 4096 a half steps by 2. */
Test(effects, half_is_rounded_wherever_it_is_stored) {
    const char *functions =
        "uniform float x; float takes(half a) { return a; } half gives(float a) { return a; }\n"
        "float assigns(float a) { half2 b, c; c.y = a; return c.y; } float adds(float a) { half b = 0; if (a "
        "> 0) b += a; return b; }\n"
        "float keeps(float a) { float b = a; return b; }";
    const char *all = "takes(x) + gives(x) + assigns(x) + adds(x) + half2(x).x + keeps(x)";
    HOLDS(expect_claim("agsl", functions, text("%s == 6 * 3000 + 0.5", all), "--uniform x=3000.5"),
          "`half` (a, b, c)");
    cr_expect_str_empty(
        expect_claim("agsl", functions, text("%s == 6 * 3000.5", all), "--uniform x=3000.5 --half 32"));
}

Test(effects, android_13_gives_a_warning) {
    HOLDS(expect_claim("agsl", "#version 300", "true", ""), "claim.agsl:1: Android 13 would refuse this");
    const char *loops =
        "float sum(float2 p) { float s = 0; for (int i = 0; i < 65; i++) for (int j = 0; j < 65; j++)\n"
        "s += sqrt(p.x + float(i)) * sqrt(p.y * float(j)) + length(p - float2(i, j)); return s; }";
    HOLDS(expect_claim("agsl", loops, "sum(p) > 0", ""), "program is too large (CanvasKit 0.33.0");
    cr_expect_str_empty(expect_claim("sksl", "#version 300", "true", ""));
}

/* The two hashes round differently on purpose, as two compilers may. */
static const json_t *compare_grain(int code, const char *flip, const char *grain, const char *more) {
    file_with("a.frag", "#define hash(p) fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453)\n"
                        "void mainImage(out vec4 c, vec2 p) { c = vec4(p / iResolution.xy * 0.6, 0.2 + 0.1 * "
                        "sin(iTime), 1) + 0.2 * hash(p); }");
    file_with(
        "b.sksl",
        text("uniform float2 iResolution; uniform float iTime;\nfloat4 main(float2 q) { float2 p = %s;\n"
             "float h = fract(sin((p.x + p.y * (78.233 / 12.9898)) * 12.9898) * 43758.5453);\n"
             "return float4(p / iResolution * 0.6, 0.2 + 0.1 * sin(iTime), 1) + %s; }",
             flip, grain));
    const run_result r = shell("$sdfref compare $T/a.frag $T/b.sksl --size 96x64 --json %s", more);
    EXITS(r, code);
    return parsed(r.out);
}

Test(effects, amplified_rounding_is_excused_and_nothing_else) {
    const char *upright = "float2(q.x, iResolution.y - q.y)";
    const json_t *run = compare_grain(0, upright, "0.2 * h",
                                      "--time 0:0.3:0.1 --junit $T/r.xml --html $T/r.html --diff $T/d.png");
    cr_expect(field_number(run, "passed") == 4 && field_number(run, "unstable_pixels") > 96 * 64);
    HOLDS(contents_of(scratch("r.xml")), "time 0.3");
    cr_expect_str_eq(first_cause(compare_grain(1, "q", "0.2 * h", "")), "flip-y");
    compare_grain(1, upright, "0.2 * h + 0.04", "");
    compare_grain(1, upright, "0.1", "");
    compare_grain(1, upright, "0.4 * h - 0.1", "");
}

Test(effects, a_faint_change_shows_in_noise_that_both_sides_compute_alike) {
    const char *shader = "void mainImage(out vec4 c, vec2 p) { c = vec4(1, %s, 1, 1) * fract(sin(dot(floor(p "
                         "/ 8.0), vec2(127.1, 311.7)) + 99.1) * 43758.5453); }";
    file_with("a.frag", text(shader, "0.5"));
    file_with("b.frag", text(shader, "0.53"));
    EXITS(shell("$sdfref compare $T/a.frag $T/b.frag --size 32x16"), 1);
}

Test(effects, frames_that_differ_fail_alone) {
    file_with("a.frag", "void mainImage(out vec4 c, vec2 p) { c = vec4(p.x / 8.0, iTime / 8.0, "
                        "mod(dot(floor(p), vec2(1)), 2.0), 1); }");
    file_with("b.frag", "void mainImage(out vec4 c, vec2 p) { c = vec4(p.x / 8.0, iTime / 8.0, "
                        "mod(dot(floor(p), vec2(1)) + step(5.0, iTime), 2.0), 1); }");
    const run_result r = shell("$sdfref compare $T/a.frag $T/b.frag --size 8x8 --time 0,1.3,7.7");
    EXITS(r, 1);
    HOLDS(r.out, "FAIL time 7.7");
    HOLDS(r.out, "2 of 3 frames match\n");
    EXITS(shell("$sdfref shade $T/a.frag --size 8x8 --time 2 -o $T/a.png && $sdfref compare $T/a.frag "
                "$T/a.png --size 8x8 --time 2"),
          0);
    static const char *const misuses[] = {
        "$T/a.frag $T/a.png --size 8x8 --time 1,2", "$T/a.frag $T/b.frag --size 8x8 --time 2:1:1",
        "$T/a.frag $T/b.frag", "$T/a.png $T/a.png --time 1", "$T/a.frag $T/b.frag --size 8x8 --scale 2"};
    for (size_t i = 0; i < COUNT(misuses); i++)
        EXITS(shell("$sdfref compare %s", misuses[i]), 2);
}
