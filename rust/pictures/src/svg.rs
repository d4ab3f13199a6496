//! Pictures of tilings and boards. They use no ids or style sheets, which would clash in a page.

use std::fmt::Write;

use penrose_mines::board::Totals;
use penrose_mines::phrases::{counted, kind_noun, with_commas};
use penrose_mines::position::Contradiction;
use penrose_mines::puzzle::Puzzle;
use penrose_mines::{Board, Budget, Result, Seen, TileState, ensure};
use penrose_tilings::{Measures, Point, Polygon, Tiling, median};

use crate::paper::{BLACK, Color, INK, MUTED, PAPER};

/// Coordinates are whole numbers, in units that give a typical tile this much room about its center.
const ROOM: f64 = 200.0;
const EDGE: u32 = 14;
const PIXELS_PER_UNIT: f64 = 12.0 / ROOM;
const LONGEST_PIXELS: f64 = 1600.0;
/// How tall the digits of common sans-serif fonts are, and how wide, for a font size of 1.
const DIGIT_HEIGHT: f64 = 0.72;
const DIGIT_WIDTH: f64 = 0.66;
/// A ball with eight spikes, of radius 10.
const MINE: &str =
    "M-6 0A6 6 0 0 0 6 0A6 6 0 0 0-6 0M-9 0H9M0-9V9M-6.2-6.2 6.2 6.2M-6.2 6.2 6.2-6.2";

/// Writing to a string cannot fail.
macro_rules! put {
    ($($arguments:tt)+) => {{ let _ = write!($($arguments)+); }};
}

pub fn of_tiling(tiling: &Tiling, budget: &mut Budget) -> Result<String> {
    draw(
        tiling,
        &vec![Seen::HIDDEN; tiling.graph().len()],
        None,
        &Totals::Unknown,
        Style::Game,
        budget,
    )
}

pub fn of_view(
    tiling: &Tiling,
    board: &Board,
    view: &[Seen],
    budget: &mut Budget,
) -> Result<String> {
    check_clues(tiling, view)?;
    draw(tiling, view, None, &totals(board), Style::Game, budget)
}

pub fn of_solution(tiling: &Tiling, board: &Board, budget: &mut Budget) -> Result<String> {
    let (mines, clues) = (board.minefield().mines(), board.minefield().clues());
    let seen = |(&mine, &clue): (&bool, &u8)| match mine {
        true => Seen::HIDDEN,
        false => Seen::showing(clue),
    };
    let view: Vec<Seen> = mines.iter().zip(clues).map(seen).collect();
    draw(
        tiling,
        &view,
        Some(mines),
        &totals(board),
        Style::Game,
        budget,
    )
}

/// Its start, or its `solution`. One for paper is in black and white.
pub fn of_puzzle(
    tiling: &Tiling,
    puzzle: &Puzzle,
    solution: bool,
    budget: &mut Budget,
) -> Result<String> {
    let (mut view, minefield) = (puzzle.view().to_vec(), puzzle.minefield());
    if solution && !puzzle.is_paper() {
        (minefield.tiles_with(false)).for_each(|tile| view[tile as usize] = puzzle.shown(tile));
    }
    let style = if puzzle.is_paper() {
        Style::Pencil
    } else {
        Style::Game
    };
    let answer = solution.then(|| minefield.mines());
    draw(tiling, &view, answer, &puzzle.totals(), style, budget)
}

fn check_clues(tiling: &Tiling, view: &[Seen]) -> Result<()> {
    for (tile, seen) in tiling.graph().tiles().zip(view) {
        let (clue, neighbors) = (
            seen.clue().unwrap_or(0),
            tiling.graph().neighbors(tile).len(),
        );
        ensure!(
            usize::from(clue) <= neighbors,
            "this view cannot be drawn: {}",
            Contradiction::ClueTooHigh {
                tile,
                clue,
                neighbors
            }
        );
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// Hidden tiles are tinted, so a zero can be left blank.
    Game,
    /// Black on white, with zeros printed.
    Pencil,
}

fn totals(board: &Board) -> Totals {
    Totals::Mines(board.minefield().mine_count())
}

/// For each kind that has a total and a tile: its number, its color, and the words for its total.
fn legend(totals: &Totals, style: Style) -> Vec<(u8, Color, String)> {
    let Totals::ByKind(kinds, mines) = totals else {
        return Vec::new();
    };
    let present = kinds.all().filter(|kind| kinds.of_tiles.contains(kind));
    let entry = |(place, kind): (usize, u8)| {
        let (mines, name) = (mines[usize::from(kind)], kinds.names[usize::from(kind)]);
        let words = format!("{} in the {}s", with_commas(mines), kind_noun(name));
        (kind, Color::of_kind(place, style == Style::Pencil), words)
    };
    present.enumerate().map(entry).collect()
}

fn rounded(value: f64) -> i64 {
    value.round_ties_even() as i64
}

/// A tiling's place on the page, where y runs down.
struct Page {
    measures: Measures,
    scale: f64,
    margin: i64,
    width: i64,
    height: i64,
}

impl Page {
    fn new(measures: Measures) -> Self {
        let scale = ROOM / median(measures.room.clone());
        let extent = [0, 1].map(|axis| (measures.high[axis] - measures.low[axis]) * scale);
        let margin = rounded(ROOM.max(extent[0].max(extent[1]) / 60.0));
        let [width, height] = extent.map(|side| rounded(side) + 2 * margin);
        Self {
            measures,
            scale,
            margin,
            width,
            height,
        }
    }

    fn place(&self, [x, y]: Point) -> [i64; 2] {
        [x - self.measures.low[0], self.measures.high[1] - y]
            .map(|way| rounded(way * self.scale) + self.margin)
    }

    /// A tile's center and its room. Marks in the largest tiles would otherwise dwarf the rest.
    fn spot(&self, tile: usize) -> ([i64; 2], f64) {
        let room = (self.measures.room[tile] * self.scale).min(3.0 * ROOM);
        (self.place(self.measures.centers[tile]), room)
    }

    fn put_tile(&self, svg: &mut String, rings: &[Polygon], fill: Color) {
        let (opening, mut before, closing) = match rings {
            [_] => ("<polygon points=\"", "", ""),
            _ => ("<path fill-rule=\"evenodd\" d=\"", "M", "Z"),
        };
        svg.push_str(opening);
        for ring in rings {
            for &corner in ring {
                let [x, y] = self.place(corner);
                put!(svg, "{before}{x},{y}");
                before = " ";
            }
            svg.push_str(closing);
            before = "M";
        }
        put!(svg, "\" fill=\"{fill}\"/>\n");
    }

    fn put_clue(&self, svg: &mut String, tile: usize, digits: &str, color: Color) {
        let ([x, y], room) = self.spot(tile);
        // The corners of the box around the digits stay inside the circle that fits in the tile.
        let diagonal = (digits.len() as f64 * DIGIT_WIDTH).hypot(DIGIT_HEIGHT);
        let size = ((1.8 / diagonal).min(1.5) * room).ceil();
        // Not every viewer knows `dominant-baseline`, so the baseline itself is moved.
        let baseline = y + rounded(size * DIGIT_HEIGHT / 2.0);
        put_text(svg, digits, [x, baseline], size as i64, color);
    }

    fn put_mine(&self, svg: &mut String, tile: usize) {
        let ([x, y], room) = self.spot(tile);
        let size: f64 = format!("{:.2e}", room * 0.08).parse().unwrap_or(1.0);
        put!(
            svg,
            "<path transform=\"translate({x} {y}) scale({size})\" d=\"{MINE}\"/>\n"
        );
    }
}

fn put_text(svg: &mut String, words: &str, [x, y]: [i64; 2], size: i64, color: Color) {
    let words = escaped(words);
    put!(
        svg,
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{color}\">{words}</text>\n"
    );
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

fn draw(
    tiling: &Tiling,
    view: &[Seen],
    mines: Option<&[bool]>,
    totals: &Totals,
    style: Style,
    budget: &mut Budget,
) -> Result<String> {
    let page = Page::new(Measures::new(tiling, budget)?);
    let ink = if style == Style::Game { INK } else { BLACK };
    // The caption says that a grid wraps, since nothing else in the picture shows it.
    let wraps = tiling.spec().wraps().then_some("wraps around");
    let total = totals.mines().map(|mines| counted(mines, "mine"));
    let caption = &Vec::from_iter(total.as_deref().into_iter().chain(wraps)).join(", ");
    let (width, margin, legend) = (page.width, page.margin, legend(totals, style));
    let longest = legend
        .iter()
        .map(|it| it.2.len())
        .fold(caption.len(), usize::max);
    let caption_size =
        (longest > 0).then(|| rounded(1.5 * margin as f64).min(width / longest as i64));
    let below = |size| size + margin / 2 + legend.len() as i64 * size * 3 / 2;
    let height = page.height + caption_size.map_or(0, below);
    let zoom = PIXELS_PER_UNIT.min(LONGEST_PIXELS / width.max(height) as f64);
    let [across, down] = [width, height].map(|side| (side as f64 * zoom).ceil());
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
         width=\"{across}\" height=\"{down}\" role=\"img\" \
         font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\">\n\
         <title>{}, {} tiles</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n\
         <g stroke=\"{ink}\" stroke-width=\"{EDGE}\" stroke-linejoin=\"round\">\n",
        escaped(tiling.spec().name()),
        with_commas(view.len())
    );
    for (tile, &seen) in view.iter().enumerate() {
        let rings = page.measures.rings(tiling.mesh()?, tile as u32);
        budget.spend(rings.iter().map(Vec::len).sum())?;
        let kind = tiling.mesh()?.kinds[tile];
        let of_kind = legend.iter().find(|it| it.0 == kind && seen.is_hidden());
        let fill = match (of_kind, style) {
            (Some(entry), _) => entry.1,
            (_, Style::Game) => Color::of_tile(&page.measures.tints, tile, seen),
            (_, Style::Pencil) => PAPER,
        };
        page.put_tile(&mut svg, &rings, fill);
    }
    svg += "</g>\n<g font-weight=\"bold\">\n";
    for (tile, seen) in view.iter().enumerate() {
        budget.spend(1)?;
        match (style, seen.state()) {
            (_, TileState::Hidden) | (Style::Game, TileState::Clue(0)) => {}
            (Style::Game, TileState::Clue(clue)) => {
                page.put_clue(&mut svg, tile, &clue.to_string(), Color::of_clue(clue))
            }
            (Style::Game, TileState::Mute) => page.put_clue(&mut svg, tile, "?", MUTED),
            (Style::Pencil, TileState::Mute) => page.put_clue(&mut svg, tile, "?", ink),
            (Style::Pencil, TileState::Clue(clue)) => {
                page.put_clue(&mut svg, tile, &clue.to_string(), ink)
            }
        }
    }
    svg += "</g>\n";
    if let Some(mines) = mines {
        put!(
            svg,
            "<g fill=\"{ink}\" stroke=\"{ink}\" stroke-width=\"1.8\" stroke-linecap=\"round\">\n"
        );
        for tile in (0..mines.len()).filter(|&tile| mines[tile]) {
            budget.spend(1)?;
            page.put_mine(&mut svg, tile);
        }
        svg += "</g>\n";
    }
    if let Some(size) = caption_size {
        put_text(
            &mut svg,
            caption,
            [width / 2, page.height + size / 2],
            size,
            ink,
        );
        let left = (width - rounded(0.55 * (size * longest as i64) as f64)) / 2;
        for (line, (_, color, words)) in (1..).zip(&legend) {
            let baseline = page.height + size / 2 + line * size * 3 / 2;
            put!(
                svg,
                "<g text-anchor=\"start\">\n<rect x=\"{}\" y=\"{}\" width=\"{size}\" \
                 height=\"{size}\" fill=\"{color}\" stroke=\"{ink}\" stroke-width=\"{EDGE}\"/>\n",
                left - size / 2,
                baseline - size * 7 / 8
            );
            put_text(&mut svg, words, [left + size, baseline], size, ink);
            svg += "</g>\n";
        }
    }
    Ok(svg + "</svg>\n")
}
