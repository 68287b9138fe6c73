/* Ports on their real compilers, and other renderers through --run and --images. */
#include "tests/support/helpers.h"

#define PORT_HEADER "// sdfref-port: 1\n// sdfref-features: none\n"

static const json_t *conform(int code, const char *arguments) {
    const run_result r = shell("$sdfref conform %s --json", arguments);
    EXITS(r, code);
    return parsed(r.out);
}

static bool names_cause(const json_t *run, const char *id) {
    const json_t *causes = json_object_get(run, "causes");
    for (size_t i = 0; i < json_array_size(causes); i++)
        if (strcmp(field_text(json_array_get(causes, i), "id"), id) == 0)
            return true;
    return false;
}

Test(ports, glsl) { cr_expect(field_number(conform(0, "fixtures/ports/rect.frag"), "passed") >= 100); }
Test(ports, agsl) { cr_expect(field_number(conform(0, "fixtures/ports/rect.agsl"), "passed") >= 100); }
Test(ports, wgsl) { cr_expect(field_number(conform(0, "fixtures/ports/rect.wgsl"), "passed") >= 100); }

Test(ports, the_warp_article) {
    conform(0, "fixtures/ports/warp-article.frag --profile warp-article");
    const json_t *run = conform(1, "fixtures/ports/warp-article.frag");
    cr_expect(names_cause(run, "aa-ramp") && names_cause(run, "radius-fit") &&
              names_cause(run, "straight-interpolation"));
    cr_expect_str_eq(field_text(json_object_get(run, "closest_profile"), "name"), "warp-article");
    NEAR(field_number(run, "unexplained"), 0, 0);
}

Test(ports, errors_carry_the_users_lines_and_nan_shows) {
    static const char *const languages[][3] = {
        {"frag", "vec4 sdfRect(vec2 p, SdfRect r) { return vec4(edge(p.x) * sqrt(-r.scale)); }",
         "float edge(float x) {\n\nreturn %s; }"},
        {"agsl", "float4 sdfRect(float2 p, SdfRect r) { return float4(edge(p.x) * sqrt(-r.scale)); }",
         "float edge(float x) {\n\nreturn %s; }"},
        {"wgsl", "fn sdfRect(p: vec2f, r: SdfRect) -> vec4f { return vec4f(edge(p.x) * sqrt(-r.scale)); }",
         "fn edge(x: f32) -> f32 {\n\nreturn %s; }"}};
    for (size_t i = 0; i < COUNT(languages); i++) {
        const char *port =
            file_with(text("port.%s", languages[i][0]),
                      text("\xEF\xBB\xBF" PORT_HEADER "#include \"my lib.txt\"\r\n%s\r\n", languages[i][1]));
        file_with("my lib.txt", text(languages[i][2], "missing"));
        const run_result r = shell("$sdfref conform %s", port);
        EXITS(r, 2);
        HOLDS(r.err, "my lib.txt:3:");
        HOLDS(r.err, "missing");
        file_with("my lib.txt", text(languages[i][2], "x"));
        cr_expect_str_eq(first_cause(conform(1, text("%s --only rect-aligned", port))), "nan", "%s",
                         languages[i][0]);
    }
}

Test(ports, derivatives) {
    const char *port =
        file_with("port.frag", "#version 300 es\n" PORT_HEADER "vec4 sdfRect(vec2 p, SdfRect r) {\n"
                               "vec2 q = abs(p - r.origin - r.size / 2.0) - r.size / 2.0;\n"
                               "return r.fill * clamp(0.5 - max(q.x, q.y) / dFdy(p.y), 0.0, 1.0); }");
    conform(0, text("%s --only rect-aligned", port));
}

Test(ports, a_glsl_effect_and_its_agsl_port_agree) {
    const char *frame = "--size 160x100 --time 2 --image fixtures/client-buffer.png";
    EXITS(shell("$sdfref shade fixtures/shaders/ripple.frag %s -o $T/g.png && $sdfref shade "
                "fixtures/shaders/ripple.agsl %s --uniform iTint=1,0.6,0.2,1 -o $T/a.png &&"
                "$sdfref compare $T/g.png $T/a.png",
                frame, frame),
          0);
    HOLDS(shell("$sdfref shade fixtures/shaders/ripple.agsl %s -o $T/a.png", frame).err, "iTint is not set");
    EXITS(shell("$sdfref compare $T/g.png $T/a.png"), 1);
}

Test(ports, shade_is_upright_clamped_and_opaque) {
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

Test(ports, cairo_and_chromium) {
    const char *loose =
        "--profile exact --tolerance 2 --edge-tolerance 40 --only radius-medium,gradient-diagonal";
    conform(0, text("%s --run \"$B/cairo-draw {scene} {out}\"", loose));
    if (shell("command -v chromium-headless-shell || test -n \"$CI\"").code != 0)
        cr_skip_test("chromium-headless-shell is not installed");
    conform(0,
            text("%s --edge-shift 0.75 --run 'node fixtures/renderers/chromium.mjs {scene} {out}'", loose));
}

/* The command is copied, so that the runners beside it can be taken away or replaced. */
Test(conform, a_missing_crashing_or_hanging_runner) {
    EXITS(shell("mkdir $T/runners && cp $sdfref $T && cp $B/runners/*.mjs $T/runners"), 0);
    run_result r = shell("$T/sdfref conform fixtures/ports/rect.frag");
    EXITS(r, 3);
    HOLDS(r.err, "apt-get install");
    r = shell("$T/sdfref conform fixtures/ports/rect.wgsl");
    EXITS(r, 3);
    HOLDS(r.err, "npm install --prefix");
    static const char *const faults[][2] = {{"kill -SEGV $$", "signal 11"}, {"sleep 600", "time limit"}};
    for (size_t i = 0; i < COUNT(faults); i++) {
        file_with("runners/glsl", text("#!/bin/sh\n%s\n", faults[i][0]));
        r = shell("chmod +x $T/runners/glsl; $T/sdfref conform fixtures/ports/rect.frag --timeout 2 --json");
        EXITS(r, 3);
        HOLDS(r.err, faults[i][1]);
        cr_expect(field_number(parsed(r.out), "errors") >= 100 &&
                  json_is_false(json_object_get(parsed(r.out), "pass")));
    }
}

Test(conform, run_splits_words_and_uses_no_shell) {
    file_with(
        "my tool",
        "#!/bin/sh\n[ \"$1\" = 'a b;$HOME' ] && exec $sdfref render \"$2\" --backend reference -o \"$3\"\n");
    EXITS(shell("chmod +x \"$T/my tool\"; mkdir \"$T/t m p\"; export TMPDIR=\"$T/t m p\";"
                "$sdfref conform --only image,knob --profile exact --run \"'$T/my tool' 'a b;\\$HOME' "
                "{scene} {out}\" && rmdir \"$TMPDIR\""),
          0);
    HOLDS(shell("$sdfref conform --only rect-aligned --run 'true {out}'").out, "wrote no image");
    EXITS(shell("$sdfref conform --only rect-aligned --run 'false {out}'"), 3);
    EXITS(shell("$sdfref conform --run '/no/such/program {out}'"), 3);
}

Test(conform, captures_shards_skips_and_known_failures) {
    EXITS(shell("$sdfref suite $T/s --skip far,case-far-from-origin --profile smoothstep && grep -q "
                "smoothstep $T/s/rect-aligned.json"),
          0);
    const char *captures = "--images $T/s/expected --skip far,case-far-from-origin";
    const json_t *run = conform(0, text("%s --profile smoothstep --tolerance 0", captures));
    cr_expect(field_number(run, "passed") == 150 && field_number(run, "skipped") == 4);
    double judged = 0;
    for (int32_t shard = 1; shard <= 3; shard++)
        judged +=
            field_number(conform(0, text("%s --profile smoothstep --shard %d/3", captures, shard)), "passed");
    NEAR(judged, 150, 0);

    HOLDS(shell("$sdfref conform %s --only 'radius-s*,radius-pill'", captures).out,
          "2 scenes fail, all explained by aa-ramp");
    file_with("known.txt", "\xEF\xBB\xBF# the ramp\r\nradius-small\r\nrect-aligned\r\n");
    NEAR(field_number(
             conform(0, text("%s --only radius-small,rect-aligned --expect-fail $T/known.txt", captures)),
             "expected_failures"),
         1, 0);
    conform(1, text("%s --only radius-small,radius-pill --expect-fail $T/known.txt", captures));
    conform(1, "--images $T/s/expected --only far-right");
    conform(1, text("%s --only knob --features radius --junit $T/r.xml", captures));
    cr_expect_str_eq(
        shell("xmllint --xpath 'concat(count(//skipped), count(//failure))' $T/r.xml | tr -d '\\n'").out,
        "21");
}

/* A released version of the suite never changes. */
Test(conform, released_scenes_are_fixed) {
    cr_expect_str_eq(shell("cksum <conform/suite-1.json").out, "2730428832 34541\n");
}
