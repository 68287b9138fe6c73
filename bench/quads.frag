#version 300 es
precision highp float;
flat in vec4 vBox, vForm, vRamp, vFirst, vSecond, vBorder;
out vec4 color;

float boxDistance(vec2 p) {
    vec2 q = abs(p) - vBox.zw + vForm.x;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - vForm.x;
}

// Abramowitz and Stegun 7.1.27.
vec2 errorFunction(vec2 x) {
    vec2 a = abs(x), base = 1.0 + a * (0.278393 + a * (0.230389 + a * (0.000972 + a * 0.078108)));
    return sign(x) * (1.0 - 1.0 / (base * base * base * base));
}

// The usual shadow: exact across each of four rows within three sigmas.
float blurred(vec2 p, float sigma) {
    vec2 rows = clamp(p.y + vec2(-3.0, 3.0) * sigma, -vBox.w, vBox.w);
    float height = (rows.y - rows.x) / 4.0, sum = 0.0;
    for (float i = 0.5; i < 4.0; i++) {
        float y = rows.x + i * height, rise = max(abs(y) - vBox.w + vForm.x, 0.0), z = (y - p.y) / sigma;
        float reach = vBox.z - vForm.x + sqrt(max(vForm.x * vForm.x - rise * rise, 0.0));
        vec2 ends = errorFunction((p.x + vec2(-reach, reach)) * 0.70710678 / sigma);
        sum += 0.5 * (ends.y - ends.x) * exp(-0.5 * z * z);
    }
    return sum * height * 0.39894228 / sigma;
}

void main() {
    vec2 p = gl_FragCoord.xy - vBox.xy;
    if (vForm.z > 0.0) {
        color = vFirst * blurred(p, vForm.z) * clamp(0.5 + boxDistance(p + vRamp.xy), 0.0, 1.0);
        return;
    }
    float d = boxDistance(p), outer = clamp(0.5 - d, 0.0, 1.0), ring = outer - clamp(0.5 - d - vForm.y, 0.0, 1.0);
    vec4 fill = mix(vFirst, vSecond, clamp(vRamp.x + dot(vRamp.yz, p), 0.0, 1.0));
    color = fill * (outer - ring * vBorder.a) + vBorder * ring;
}
