struct SdfRect {
    vec2 origin;
    vec2 size;
    vec4 radiiX;
    vec4 radiiY;
    vec4 borderWidths;
    mat4 borderColors;
    int fillKind;
    vec4 fill;
    vec2 gradientFrom;
    vec2 gradientTo;
    int stopCount;
    vec4 stopOffsets;
    mat4 stopColors;
    int space;
    int extend;
    vec2 pivot;
    float rotation;
    float opacity;
    float scale;
};

struct SdfShadow {
    vec2 offset;
    float sigma;
    float spread;
    vec4 color;
};
