/* The suite catches faults: each row changes one line of the GLSL port. */
#include "tests/support/helpers.h"

#define RAMP "clamp(0.5 - d, 0.0, 1.0)"
#define COLOR "fill * inner + (border + fill * (1.0 - border.a)) * (outer - inner)"
#define RESULT "return color * r.opacity;"
#define POINT "vec2 v = p - r.pivot;"
#define BLUR "blurred(shifted, spreadOutline, s.sigma)"
#define STOPS "mix(premultiply(toSpace(first, r.space)), premultiply(toSpace(second, r.space)), share)"

/* A row that has a reported bug's name must also fail that bug's own scene. */
static const struct {
    const char *cause, *from, *to, *bug;
} MUTATIONS[] = {
    {"border-combine", COLOR, "border * (outer - inner) + fill * inner * (1.0 - border.a * (outer - inner))",
     "seam"},
    {"border-combine", COLOR, "border * (outer - inner) + fill * outer * (1.0 - border.a * (outer - inner))",
     "fill-leak"},
    {"double-premultiply", RESULT, "return vec4(color.rgb * outer, color.a) * r.opacity;", "dark-rim"},
    {"border-width", "min(coverage(p, innerOutline, r), outer)", "r.borderWidths == vec4(0.0) ? outer : 0.0",
     "flooded-border"},
    {"aa-ramp", RAMP, "clamp(0.5 - d / r.scale, 0.0, 1.0)", "scaled-ramp"},
    {"radius-fit", "min(1.0, min(room.x, room.y))", "1.0", "huge-radius"},
    {"aa-ramp", RAMP, "(p.x < r.origin.x + r.size.x / 2.0 ? b.rx.x : b.rx.y) > 0.0 ? " RAMP " : step(d, 0.0)",
     "mixed-corners"},
    {"half-precision", POINT, "vec2 v = unpackHalf2x16(packHalf2x16(p)) - r.pivot;", "far-from-origin"},
    {"nan", "s.sigma < 0.3 ?", "s.sigma < 0.0 ?", "zero-sigma"},
    {"shadow-sigma", BLUR, "blurred(shifted, spreadOutline, 2.0 * s.sigma)", "sigma-doubled"},
    {"gradient-space", "encode(space == 1 ? c.rgb : light)", "decode(max(space == 1 ? c.rgb : light, 0.0))",
     "oklab-gamma"},
    {"straight-interpolation", STOPS,
     "premultiply(mix(toSpace(first, r.space), toSpace(second, r.space), share))", "dark-fade"},
    {"nan", "size < 1e-6", "size < 0.0", "zero-length-gradient"},
    {"aa-ramp", RAMP, "1.0 - smoothstep(-0.5, 0.5, d)", "hairline"},
    {"aa-ramp", RAMP, "1.0 - smoothstep(-1.0, 1.0, d)", NULL},
    {"aa-ramp", RAMP, "1.0 - smoothstep(0.0, 1.0, d)", NULL},
    {"aa-ramp", RAMP, "d < 0.0 ? 1.0 : 0.0", NULL},
    {"offset", POINT, "vec2 v = floor(p) - r.pivot;", NULL},
    {"offset", POINT, "vec2 v = p + vec2(0.25, -1.0) - r.pivot;", NULL},
    {"swap-rb", "return vec4(c.rgb * c.a, c.a);", "return vec4(c.bgr * c.a, c.a);", NULL},
    {"missing-premultiply", RESULT,
     "return vec4(color.rgb / max(color.a, 1e-9) * outer, color.a * r.opacity);", NULL},
    {"double-premultiply", RESULT, "return premultiply(color * r.opacity);", NULL},
    {"corner-order", "r.radiiX, r.radiiY);", "r.radiiX.xywz, r.radiiY.xywz);", NULL},
    {"corner-order", "r.radiiX, r.radiiY);", "r.radiiX.wzyx, r.radiiY.wzyx);", NULL},
    {"border-order", "moved(outerOutline, -r.borderWidths)", "moved(outerOutline, -r.borderWidths.wxyz)",
     NULL},
    {"border-width", "moved(outerOutline, -r.borderWidths)", "moved(outerOutline, -r.borderWidths / r.scale)",
     NULL},
    {"inner-radius", "moved(outerOutline, -r.borderWidths)",
     "Box(outerOutline.low + r.borderWidths.wx, outerOutline.high - r.borderWidths.yz, outerOutline.rx, "
     "outerOutline.ry)",
     NULL},
    {"gradient-clamp", "share = clamp(share, 0.0, 1.0);", "", NULL},
    {"gradient-ease", "share = clamp(share, 0.0, 1.0);", "share = smoothstep(0.0, 1.0, share);", NULL},
    {"gradient-space", "float t = gradientPosition(p, r);", "float t = gradientPosition(p, r); r.space = 0;",
     NULL},
    {"shadow-sigma", BLUR, "blurred(shifted, spreadOutline, s.sigma * 0.7071068)", NULL},
    {"shadow-model", BLUR, "massBelow(vec2(-boxDistance(shifted, spreadOutline) / s.sigma)).x", NULL},
    {"shadow-offset", "p - s.offset", "p + s.offset", NULL},
    {"shadow-spread", "vec4(s.spread)", "vec4(0.0)", NULL},
    {"rotation-sign", "radians(r.rotation)", "radians(-r.rotation)", NULL},
    {"quad-outset", "return isEmpty(b) ? 0.0 : ramp;",
     "return isEmpty(b) || max(b.low, min(p, b.high)) != p ? 0.0 : ramp;", NULL},
};

static bool scene_fails(const json_t *run, const char *name) {
    const json_t *scenes = json_object_get(run, "scenes");
    for (size_t i = 0; i < json_array_size(scenes); i++)
        if (strcmp(field_text(json_array_get(scenes, i), "name"), name) == 0)
            return strcmp(field_text(json_array_get(scenes, i), "status"), "fail") == 0;
    return false;
}

Test(mutations, all_fail_and_four_in_five_get_the_right_cause_first) {
    const char *port = contents_of("fixtures/ports/rect.frag");
    size_t right = 0;
    for (size_t i = 0; i < COUNT(MUTATIONS); i++) {
        const char *at = strstr(port, MUTATIONS[i].from);
        cr_assert(at, "the port has no \"%s\"", MUTATIONS[i].from);
        file_with("mutant.frag",
                  text("%.*s%s%s", (int)(at - port), port, MUTATIONS[i].to, at + strlen(MUTATIONS[i].from)));
        const run_result r = shell("$sdfref conform $T/mutant.frag --json");
        EXITS(r, 1);
        const json_t *run = parsed(r.out);
        cr_expect(!MUTATIONS[i].bug || scene_fails(run, text("case-%s", MUTATIONS[i].bug)), "case-%s passes",
                  MUTATIONS[i].bug);
        if (strcmp(first_cause(run), MUTATIONS[i].cause) == 0)
            right++;
        else
            fprintf(stderr, "mutation %zu: %s came first, not %s\n", i, first_cause(run), MUTATIONS[i].cause);
    }
    fprintf(stderr, "%zu of %zu mutations got the right cause first\n", right, COUNT(MUTATIONS));
    cr_expect(COUNT(MUTATIONS) >= 30 && 5 * right >= 4 * COUNT(MUTATIONS));
}
