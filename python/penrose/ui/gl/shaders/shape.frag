uniform vec4 rect;
uniform vec4 style;
uniform vec4 color;

in vec2 point;
out vec4 result;

void main() {
    float radius = style.x, width = style.y, blur = style.z, symbol = style.w;
    vec2 past = abs(point) - 0.5 * rect.zw + radius;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
    if (symbol >= 0.0) {
        float size = 0.5 * min(rect.z, rect.w) / SYMBOL_EXTENT;
        outside = symbol_distance(symbol, point / vec2(size, -size)) * size;
    }
    float alpha = blur > 0.0 ? 1.0 - smoothstep(-blur, blur, outside) : coverage(outside);
    if (width > 0.0) alpha -= coverage(outside + width);
    result = vec4(color.rgb, color.a * alpha);
}
