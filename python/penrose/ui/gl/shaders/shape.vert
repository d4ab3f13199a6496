uniform vec4 rect;   // x, y, width, height
uniform vec4 style;  // corner radius, outline width or 0, blur, symbol or -1

out vec2 point;  // From the middle of the rectangle.

void main() {
    point = (quad_corner(gl_VertexID) - 0.5) * (rect.zw + 2.0 * style.z);
    gl_Position = clip_position(rect.xy + 0.5 * rect.zw + point);
}
