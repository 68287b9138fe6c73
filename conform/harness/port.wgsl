struct SdfRect {
    origin: vec2f,
    size: vec2f,
    radiiX: vec4f,
    radiiY: vec4f,
    borderWidths: vec4f,
    borderColors: mat4x4f,
    fillKind: i32,
    fill: vec4f,
    gradientFrom: vec2f,
    gradientTo: vec2f,
    stopCount: i32,
    stopOffsets: vec4f,
    stopColors: mat4x4f,
    space: i32,
    extend: i32,
    pivot: vec2f,
    rotation: f32,
    opacity: f32,
    scale: f32,
}

struct SdfShadow {
    offset: vec2f,
    sigma: f32,
    spread: f32,
    color: vec4f,
}

@group(0) @binding(0) var<uniform> sdfref_data: array<vec4f, 19>;

@vertex
fn sdfref_vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn sdfref_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let d = sdfref_data;
    let r = SdfRect(
        d[1].xy, d[1].zw, d[2], d[3], d[4], mat4x4f(d[5], d[6], d[7], d[8]),
        i32(d[9].x), d[12], d[10].xy, d[10].zw, i32(d[9].y), d[11], mat4x4f(d[12], d[13], d[14], d[15]),
        i32(d[9].z), i32(d[9].w), d[16].xy, d[16].z, d[16].w, d[0].w);
    let p = position.xy + d[0].xy;
    if (d[0].z == 0.0) {
        return sdfRect(p, r);
    }
    return sdfref_shadow(p, r, SdfShadow(d[17].xy, d[17].z, d[17].w, d[18]));
}

