// One quad a tile. Whatever is the same all over a tile is worked out here.

uniform sampler2D places;  // center x and y, room (negative if it is cramped), sheen
uniform sampler2D boxes;   // low x and y, high x and y, from the center
uniform sampler2D shapes;  // first side / ROW, first side % ROW, side count, tint
uniform sampler2D states;  // face, number, time of change, highlight
uniform sampler2D notes;   // role, hatches, percent or -1, whether it is behind the frontier
uniform sampler2D bookkeeping; // flags around, pen or 0, whether it is flagged, pins' hatches
// For the quads past the last tile: a tile, a shift in x and y, and whether it is only a label.
uniform sampler2D echoes;

uniform float tiles;
uniform vec2 eye;          // The point of the board that appears at `middle`.
uniform vec2 middle;
uniform float zoom;
uniform float scale;
uniform float now;
uniform float upward;      // 1, or -1 to draw upside down.
uniform vec4 aids;         // dim finished clues, mark overflagged ones, count down, show pencil marks
uniform vec4 wave;         // x, y, start, seconds per unit; or all 0 unless the game is won
uniform vec2 overhang;     // A number's least size, and the most that may be over its tile's room.
uniform float marks_over_odds;
uniform float shows_pins;
uniform float labels_apart;  // Whether cramped tiles leave their labels to quads of their own.

uniform vec4 tints[TINTS];
uniform vec4 clue_colors[CLUE_COLORS];
uniform vec4 face_fills[FACES];
uniform vec4 face_inks[FACES];
uniform vec4 face_joints[FACES];
uniform vec3 face_details[FACES];  // symbol or -1, relief, inset
uniform vec4 role_fills[ROLES];
uniform vec4 role_inks[ROLES];
uniform vec4 role_outlines[ROLES];
uniform vec2 role_details[ROLES];  // symbol or -1, outline width
uniform vec4 paper;
uniform vec4 finished_ink;
uniform vec4 pen_inks[PENS];
uniform vec4 pen_edge;
uniform vec4 hatch_colors[HATCHES];
uniform vec4 under_hatches;
uniform vec4 odds_colors[3];
uniform vec4 odds_ink;
uniform vec4 highlight_washes[HIGHLIGHTS];
uniform vec4 highlight_outlines[HIGHLIGHTS];
uniform float highlight_widths[HIGHLIGHTS];

out vec2 point;  // From the tile's center, in board units.
flat out ivec2 side_span;
flat out vec4 fill;     // color, relief
flat out vec4 ink;
flat out vec4 joint;
flat out vec4 outline;
flat out vec4 label;    // first symbol or -1, second or -1, size in board units, outline width
flat out ivec3 extras;  // hatches, whether a percent sign follows the number, whether it is open
flat out vec4 backing;  // Right around the label.
flat out vec4 finish;   // opacity, inset, added weight of the label, radius of a disk behind it

const float PERCENT_SIGN_ROOM = 19.0;
const float ECHO_OPACITY = 0.42;
const float BOLD = 0.025;

void main() {
    int tile = gl_VertexID / 6;
    bool is_echo = tile >= int(tiles);
    vec4 echo = is_echo ? texel(echoes, tile - int(tiles)) : vec4(0.0);
    if (is_echo) tile = int(echo.x);
    bool only_label = echo.w > 0.0;
    is_echo = is_echo && !only_label;
    vec4 place = texel(places, tile) + vec4(echo.yz, 0.0, 0.0);
    vec4 box = texel(boxes, tile);
    vec4 shape = texel(shapes, tile);
    vec4 state = texel(states, tile);
    int face = int(state.x), number = int(state.y), highlight = int(state.w);
    float opacity = !is_echo ? 1.0 : highlight > 0 ? 2.0 * ECHO_OPACITY : ECHO_OPACITY;
    vec4 note = texel(notes, tile);
    int role = int(note.x), percent = int(note.z);
    bool has_odds = percent >= 0 && role == ROLE_NONE
        && (face == FACE_HIDDEN || (face == FACE_FLAG && percent < 100));
    if (has_odds && face == FACE_HIDDEN && percent % 100 == 0) {
        role = percent == 0 ? ROLE_SAFE : ROLE_MINE;
        has_odds = false;
    }
    bool is_behind = has_odds && face == FACE_HIDDEN && note.w > 0.0;
    has_odds = has_odds && !is_behind;
    vec4 kept = texel(bookkeeping, tile);
    int pencil = face == FACE_HIDDEN && int(note.x) <= ROLE_DIMMED ? int(kept.y * aids.w) : 0;
    if (percent >= 0 && !is_behind && marks_over_odds == 0.0) pencil = 0;

    // How far the wave of a win has passed over this tile.
    float passed = (now - wave.z - wave.w * distance(place.xy, wave.xy)) / CREST_SECONDS;
    passed = wave.w > 0.0 ? clamp(passed, 0.0, 1.0) : 0.0;
    bool is_open = face == FACE_REVEALED || face == FACE_MUTE;
    float restored = is_open ? smoothstep(0.0, 0.5, passed) : 0.0;

    float age = clamp((now - state.z) / FADE_SECONDS, 0.0, 1.0);
    float shown = age * (2.0 - age);
    float covered = shown * (1.0 - restored);
    float relief = mix(1.0, face_details[face].y, covered);
    int lower = int(shape.w);
    vec3 tint = mix(tints[lower % TINTS], tints[(lower + 1) % TINTS], fract(shape.w)).rgb;
    vec3 color = mix(tint, face_fills[face].rgb, face_fills[face].a * covered);
    color = mix(color, vec3(1.0), 1.4 * passed * (1.0 - passed));
    if (is_behind) color = mix(color, paper.rgb, 0.5);
    if (has_odds && face == FACE_HIDDEN) {
        int half_way = percent / 50;
        color = mix(odds_colors[half_way], odds_colors[half_way + 1], fract(note.z / 50.0)).rgb;
    }
    vec4 cover = role_fills[role];
    int hatches = cover.a > 0.0 ? 0 : int(shows_pins > 0.0 ? kept.w : note.y);
    if (hatches > 0 && is_open) {
        color = hatch_colors[int(log2(float(hatches)) + 0.01)].rgb;
    } else if (hatches > 0 && !has_odds) {
        color = mix(tint, under_hatches.rgb, 0.8);
    }
    color *= 1.0 + 0.075 * relief * place.w;
    color = mix(color, cover.rgb, cover.a);
    if (role == ROLE_DIMMED) relief *= 1.0 - cover.a;
    // A highlight needs more strength to show on a bright, raised tile.
    vec4 wash = highlight_washes[highlight];
    fill = vec4(mix(color, wash.rgb, wash.a * (1.0 + relief * (1.0 - wash.a))), relief);
    vec4 pen = highlight_outlines[highlight];
    float pen_width = highlight_widths[highlight];
    if (role_outlines[int(note.x)].a > 0.0 && highlight < HIGHLIGHT_HOVER) {
        pen = role_outlines[role];
        pen_width = role_details[role].y;
    }
    outline = vec4(mix(fill.rgb, pen.rgb, mix(pen.a, 1.0, relief)), pen.a > 0.0);
    joint = outline.a > 0.0 ? outline : face_joints[face] * vec4(1.0, 1.0, 1.0, covered);
    if (role == ROLE_DIMMED && outline.a == 0.0) joint.rgb = mix(joint.rgb, cover.rgb, cover.a);

    ink = face_inks[face];
    vec2 glyphs = vec2(face_details[face].x, -1.0);
    float radius = 0.70;  // Of the circle that holds the label, at size 1.
    if (has_odds) {
        number = percent;
        if (face == FACE_HIDDEN) ink = odds_ink;
    }
    if (hatches > 0 && face != FACE_HIDDEN) ink = is_open ? pen_edge : face_fills[FACE_FLAG];
    if (role_inks[role].a > 0.0) ink = role_inks[role];
    if (role_details[role].x >= 0.0) glyphs.x = role_details[role].x;
    bool is_number = number >= 0;
    backing = vec4(fill.rgb, (only_label && is_number) || hatches > 0);
    float disk = 0.0;
    if (face == FACE_REVEALED && is_number) {
        int left = number - int(kept.x);
        if (aids.z > 0.0) number = left;
        if (left < 0 && aids.y > 0.0) {
            ink = face_inks[FACE_EXPLODED];
            backing = face_fills[FACE_EXPLODED];
            disk = 1.0;
        } else if (left == 0 && aids.x > 0.0 && hatches == 0) {
            ink = finished_ink;
        }
    }
    if (pencil > 0) {
        has_odds = is_number = false;
        glyphs.x = FIRST_PEN + pencil - 1;
        ink = pen_inks[pencil - 1];
        backing = pen_edge;
    }
    // One digit alone would read as a clue.
    bool has_sign = percent < 10 || zoom * abs(place.z) >= PERCENT_SIGN_ROOM * scale;
    extras = ivec3(hatches, has_odds && has_sign, is_open);
    if (is_number) {
        if (ink.a == 0.0) ink = clue_colors[(abs(number) + CLUE_COLORS - 1) % CLUE_COLORS];
        glyphs = number < 10 ? vec2(number, -1.0) : vec2(number / 10, number % 10);
        // There is no room for a third glyph, so below -9 the sign stands alone.
        if (number < 0) glyphs = vec2(MINUS_SIGN, number > -10 ? -number : -1);
        radius = glyphs.y < 0.0 ? 0.68 : 0.93;
        if (has_odds) radius = extras.y > 0 && percent >= 10 ? 1.22 : 0.98;
    }
    // Large tiles get larger labels, but only a little, so that a board reads evenly.
    float room = abs(place.z);
    // The smallest tiles give up their margin, or their clues could not be read.
    float share = mix(1.10, 0.80, smoothstep(0.14, 0.36, room));
    float size = min(share * room / radius, 0.24 + 0.25 * room);
    if (!is_number) size = min((face == FACE_FLAG ? 0.86 : max(share, 0.86)) * room / radius, 1.3 * size);
    if (pencil > 0) size *= 0.85;
    if (is_number || pencil > 0) size = max(size, min(overhang.x, overhang.y * room));
    ink = mix(ink, vec4(pen_edge.rgb, 0.6), restored);
    float strength = shown * smoothstep(1.0, 3.0, size * zoom);
    if (role == ROLE_DIMMED) strength *= 1.1 - cover.a;
    ink.a *= strength;
    backing.a *= strength * (1.0 - restored);
    float width = pen_width * scale * clamp(zoom / (36.0 * scale), 0.6, 1.5);
    if (labels_apart > 0.0 && place.z < 0.0 && !only_label) glyphs.x = -1.0;
    label = vec4(glyphs, size * mix(0.6, 1.0, shown), width);
    float inset = face_details[face].z * covered * scale * smoothstep(8.0, 20.0, zoom / scale);
    finish = vec4(opacity, inset, has_odds ? BOLD : 0.0, disk * (radius + 0.14));

    if (only_label) {
        // It has no sides, which is how the fragment shader knows it.
        shape.z = 0.0;
        box = glyphs.x < 0.0 ? vec4(1.0, 1.0, -1.0, -1.0) / zoom
            : vec4(-1.0, -1.0, 1.0, 1.0) * (size * (radius + 0.2) + 2.0 * scale / zoom);
    }
    side_span = ivec2(int(shape.x) * ROW + int(shape.y), int(shape.z));
    point = mix(box.xy - 1.0 / zoom, box.zw + 1.0 / zoom, quad_corner(gl_VertexID));
    gl_Position = clip_position(middle + (place.xy - eye + point) * vec2(zoom, -zoom));
    gl_Position.y *= upward;
}
