uniform vec4 sdfref_data[19];

vec4 sdfref_draw(vec2 position) {
    SdfRect r = SdfRect(
        sdfref_data[1].xy, sdfref_data[1].zw, sdfref_data[2], sdfref_data[3], sdfref_data[4],
        mat4(sdfref_data[5], sdfref_data[6], sdfref_data[7], sdfref_data[8]),
        int(sdfref_data[9].x), sdfref_data[12], sdfref_data[10].xy, sdfref_data[10].zw,
        int(sdfref_data[9].y), sdfref_data[11],
        mat4(sdfref_data[12], sdfref_data[13], sdfref_data[14], sdfref_data[15]),
        int(sdfref_data[9].z), int(sdfref_data[9].w),
        sdfref_data[16].xy, sdfref_data[16].z, sdfref_data[16].w, sdfref_data[0].w);
    vec2 p = position + sdfref_data[0].xy;
    if (sdfref_data[0].z == 0.0) {
        return sdfRect(p, r);
    }
    SdfShadow s = SdfShadow(sdfref_data[17].xy, sdfref_data[17].z, sdfref_data[17].w, sdfref_data[18]);
    return sdfref_shadow(p, r, s);
}
