// Put before every shader. Lengths are in device pixels unless a comment says otherwise.

uniform vec2 framebuffer;
uniform sampler2D symbols;

vec4 texel(sampler2D data, int index) {
    return texelFetch(data, ivec2(index % ROW, index / ROW), 0);
}

// The corner of the unit square that a vertex stands for, at six vertices a quad.
vec2 quad_corner(int vertex) {
    int i = vertex % 6;
    return vec2(i == 1 || i == 2 || i == 4, i == 2 || i == 4 || i == 5);
}

vec4 clip_position(vec2 from_top_left) {
    return vec4((from_top_left / framebuffer * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

// How much of a pixel is covered, at a distance outside an edge.
float coverage(float outside) {
    return clamp(0.5 - outside, 0.0, 1.0);
}

// The distance outside a symbol. It and the point are in the symbol's own units, with y up.
float symbol_distance(float index, vec2 point) {
    vec2 within = clamp(point, -0.98 * SYMBOL_EXTENT, 0.98 * SYMBOL_EXTENT);
    vec2 uv = 0.5 + 0.5 * within / SYMBOL_EXTENT;
    float inner = textureLod(symbols, vec2(uv.x, (index + uv.y) / SYMBOL_COUNT), 0.0).r;
    return inner + distance(point, within);
}
