//! Pictures of tilings and boards. They use no ids or style sheets, which would clash in a page.

mod marks;
mod sheet;

use std::fmt::Write;

use penrose_mines::board::Totals;
use penrose_mines::phrases::{counted, kind_noun, with_commas};
use penrose_mines::position::Contradiction;
use penrose_mines::puzzle::Puzzle;
use penrose_mines::{Board, Budget, Result, Seen, TileState, ensure};
use penrose_tilings::{Measures, Tiling};

use crate::paper::{BLACK, Color, EXPLODED, INK, MUTED, PAPER};
pub use marks::Marks;
use marks::RING;
use sheet::{ROOM, Sheet, Slot, escaped, put, put_text, rounded};

const EDGE: u32 = 14;
const PIXELS_PER_UNIT: f64 = 12.0 / ROOM;
const LONGEST_PIXELS: f64 = 1600.0;
/// How wide an average letter is, for a font size of 1.
const LETTER_WIDTH: f64 = 0.55;

/// With no view, every tile is hidden.
pub fn of_position(
    tiling: &Tiling,
    view: Option<&[Seen]>,
    totals: &Totals,
    marks: &Marks,
    budget: &mut Budget,
) -> Result<String> {
    let hidden = vec![Seen::HIDDEN; view.map_or(tiling.graph().len(), |_| 0)];
    check_clues(tiling, view.unwrap_or_default())?;
    draw(
        tiling,
        view.unwrap_or(&hidden),
        marks,
        totals,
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
    of_position(
        tiling,
        Some(view),
        &totals(board),
        &Marks::default(),
        budget,
    )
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
        &Marks::of_mines(mines),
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
    let answer = Marks::of_mines(if solution { minefield.mines() } else { &[] });
    draw(tiling, &view, &answer, &puzzle.totals(), style, budget)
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

/// In lines of at most so many letters, unless one word has more.
fn wrapped(text: &str, letters: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < letters => put!(line, " {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

fn draw(
    tiling: &Tiling,
    view: &[Seen],
    marks: &Marks,
    totals: &Totals,
    style: Style,
    budget: &mut Budget,
) -> Result<String> {
    let sheet = Sheet::new(Measures::new(tiling, budget)?);
    let ink = if style == Style::Game { INK } else { BLACK };
    // The caption says that a grid wraps, since nothing else in the picture shows it.
    let wraps = tiling.spec().wraps().then_some("wraps around");
    let total = totals.mines().map(|mines| counted(mines, "mine"));
    let caption = &Vec::from_iter(total.as_deref().into_iter().chain(wraps)).join(", ");
    let (width, margin, legend) = (sheet.width, sheet.margin, legend(totals, style));
    let longest = legend
        .iter()
        .map(|it| it.2.len())
        .fold(caption.len(), usize::max);
    let caption_size =
        (longest > 0).then(|| rounded(1.5 * margin as f64).min(width / longest as i64));
    let below = |size| size + margin / 2 + legend.len() as i64 * size * 3 / 2;
    let above_text = sheet.height + caption_size.map_or(0, below);
    let text_size = (width / 45).max(margin * 3 / 4);
    let lines = wrapped(
        &marks.text,
        (width as f64 / (LETTER_WIDTH * text_size as f64)) as usize,
    );
    let line_height = text_size * 7 / 5;
    let height =
        above_text + lines.len() as i64 * line_height + i64::from(!lines.is_empty()) * margin / 2;
    // Notes are small, and need a larger picture.
    let zoom = (PIXELS_PER_UNIT * if marks.has_notes() { 1.75 } else { 1.0 })
        .min(LONGEST_PIXELS / width.max(height) as f64);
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
        let rings = sheet.measures.rings(tiling.mesh()?, tile as u32);
        budget.spend(rings.iter().map(Vec::len).sum())?;
        let kind = tiling.mesh()?.kinds[tile];
        let of_kind = legend.iter().find(|it| it.0 == kind && seen.is_hidden());
        let fill = match (marks.fill(tile, seen), of_kind, style) {
            (Some(fill), ..) => fill,
            (_, Some(entry), _) => entry.1,
            (.., Style::Game) => Color::of_tile(&sheet.measures.tints, tile, seen),
            (.., Style::Pencil) => PAPER,
        };
        sheet.put_tile(&mut svg, &rings, fill);
    }
    svg += "</g>\n<g font-weight=\"bold\">\n";
    let mut signs = String::new();
    for (tile, &seen) in view.iter().enumerate() {
        budget.spend(1)?;
        let (sign, mut notes) = (marks.sign(tile, seen), marks.notes(tile));
        let mut words = match (style, seen.state()) {
            (_, TileState::Hidden) => marks.chance(tile).map(|chance| (chance, ink)),
            (Style::Game, TileState::Clue(0)) if marks.letter(tile).is_none() => None,
            (Style::Game, TileState::Clue(clue @ 1..)) => {
                Some((clue.to_string(), Color::of_clue(clue)))
            }
            (_, TileState::Clue(clue)) => Some((clue.to_string(), ink)),
            (Style::Game, TileState::Mute) => Some(("?".into(), MUTED)),
            (Style::Pencil, TileState::Mute) => Some(("?".into(), ink)),
        };
        if sign.is_some()
            && let Some((chance, _)) = words.take()
            && marks.is_in_doubt(tile)
        {
            notes.push(chance);
        }
        let main = if notes.is_empty() {
            Slot::Whole
        } else {
            Slot::Main
        };
        if !notes.is_empty() {
            // On an open tile, a label in the middle would look like its clue.
            let is_alone = seen.is_hidden() && words.is_none() && sign.is_none();
            let slot = if is_alone { Slot::Label } else { Slot::Note };
            sheet.put_words(&mut svg, tile, slot, &notes.join(" "), ink);
        }
        if let Some((words, color)) = words {
            sheet.put_words(&mut svg, tile, main, &words, color);
        }
        let ring = marks.marked.contains(&(tile as u32)).then_some(RING);
        for sign in sign.into_iter().chain(ring) {
            sheet.put_sign(&mut signs, tile, main, sign);
        }
    }
    svg += "</g>\n";
    if !signs.is_empty() {
        put!(
            svg,
            "<g fill=\"{ink}\" stroke=\"{ink}\" stroke-width=\"1.8\" stroke-linecap=\"round\">\n{signs}</g>\n"
        );
    }
    for &tile in &marks.outlined {
        put!(
            svg,
            "<g stroke=\"{EXPLODED}\" stroke-width=\"{}\" stroke-linejoin=\"round\">\n",
            3 * EDGE
        );
        sheet.put_tile(
            &mut svg,
            &sheet.measures.rings(tiling.mesh()?, tile),
            "none",
        );
        svg += "</g>\n";
    }
    for (at, line) in (0..).zip(&lines) {
        let baseline = above_text + text_size + at * line_height;
        put_text(&mut svg, line, [width / 2, baseline], text_size, ink);
    }
    if let Some(size) = caption_size {
        put_text(
            &mut svg,
            caption,
            [width / 2, sheet.height + size / 2],
            size,
            ink,
        );
        let left = (width - rounded(LETTER_WIDTH * (size * longest as i64) as f64)) / 2;
        for (line, (_, color, words)) in (1..).zip(&legend) {
            let baseline = sheet.height + size / 2 + line * size * 3 / 2;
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
