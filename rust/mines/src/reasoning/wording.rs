//! Steps in plain English. "This" is a step's first clue, and "that" its second.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::knowledge::{Argument, Knowledge};
use crate::graph::Tile;

/// A longer chain of consequences is harder to follow than trying the layouts oneself.
const MAX_CHAIN: usize = 6;
const ORDINALS: [&str; MAX_CHAIN] = ["first", "second", "third", "fourth", "fifth", "sixth"];

fn number(count: usize) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    WORDS
        .get(count)
        .map_or_else(|| count.to_string(), |&word| word.into())
}

/// "one mine", "two mines".
fn spelled(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        number(count),
        if count == 1 { "" } else { "s" }
    )
}

/// "tile is a mine", "two tiles are safe", to follow "its other" or "the marked".
fn verdict(count: usize, mine: bool) -> String {
    match (count, mine) {
        (1, true) => "tile is a mine".into(),
        (1, false) => "tile is safe".into(),
        _ => format!(
            "{} tiles are {}",
            number(count),
            if mine { "mines" } else { "safe" }
        ),
    }
}

/// "it", "both", "all three".
fn all_of(count: usize) -> String {
    match count {
        1 => "it".into(),
        2 => "both".into(),
        _ => format!("all {}", number(count)),
    }
}

fn all_mines(count: usize) -> String {
    format!(
        "{} {}",
        all_of(count),
        if count == 1 { "is a mine" } else { "are mines" }
    )
}

/// "two mines", or "two more mines" if the clue has some already.
fn needs(knowledge: &Knowledge, clue: Tile) -> String {
    let needed = knowledge.demand(clue).mines;
    spelled(
        needed,
        if needed < knowledge.value(clue) {
            "more mine"
        } else {
            "mine"
        },
    )
}

/// "Only one mine is left", "45 mines are left".
fn mines_left(knowledge: &Knowledge) -> String {
    let left = knowledge.counter().mines;
    match left {
        1 => "Only one mine is left".into(),
        ..=12 => format!("Only {} are left", spelled(left, "mine")),
        _ => format!("{left} mines are left"),
    }
}

/// The argument proves so many tiles `safe`, and so many `mined`.
pub fn describe(knowledge: &Knowledge, argument: &Argument, safe: usize, mined: usize) -> String {
    match (&argument.clues[..], argument.uses_counter) {
        (&[clue], false) => one_clue(knowledge, clue),
        (&[heavy, light], false) => two_clues(knowledge, heavy, light),
        ([], _) => counter_alone(knowledge),
        (&[clue], true) => clue_and_counter(knowledge, clue),
        _ => many_clues(knowledge, argument, safe, mined),
    }
}

fn one_clue(knowledge: &Knowledge, clue: Tile) -> String {
    let (value, demand) = (knowledge.value(clue), knowledge.demand(clue));
    let (hidden, safe) = (
        spelled(demand.tiles, "hidden tile"),
        verdict(demand.tiles, false),
    );
    match (value, demand.mines) {
        (0, _) => "This blank tile touches no mine, so all its neighbors are safe.".into(),
        (1, 0) => format!("This 1 already has its mine, so its other {safe}."),
        (_, 0) => format!(
            "This {value} already has {} of its mines, so its other {safe}.",
            all_of(value)
        ),
        (_, needed) if needed == value => {
            format!(
                "This {value} touches only {hidden}, so {}.",
                all_mines(needed)
            )
        }
        (_, needed) => format!(
            "This {value} needs {} and has only {} left, so {}.",
            needs(knowledge, clue),
            spelled(needed, "tile"),
            all_mines(needed)
        ),
    }
}

fn two_clues(knowledge: &Knowledge, heavy: Tile, light: Tile) -> String {
    let (this, that) = (knowledge.value(heavy), knowledge.value(light));
    let (of_heavy, of_light) = (knowledge.demand(heavy), knowledge.demand(light));
    let shared = of_heavy.safe() + of_light.mines;
    let (mined, safe) = (of_heavy.tiles - shared, of_light.tiles - shared);
    let opening = format!("This {this} needs {}", needs(knowledge, heavy));
    let satisfied = format!(
        "That {that} then has all its mines, so its other {}.",
        verdict(safe, false)
    );
    if mined == 0 {
        return format!(
            "{opening}, which must be among the tiles it shares with that {that}. {satisfied}"
        );
    }
    let at_most = match of_light.mines {
        0 => "none".into(),
        most => format!("at most {}", number(most)),
    };
    let first = format!(
        "{opening}, and {at_most} can be among the tiles it shares with that {that}, so its other {}.",
        verdict(mined, true)
    );
    match (safe, of_light.mines) {
        (0, _) => first,
        (_, 0) => format!("{first} That {that} has all its mines, so its hidden tiles are safe."),
        (_, held) => format!(
            "{first} That puts {} among the shared tiles. {satisfied}",
            number(held)
        ),
    }
}

fn counter_alone(knowledge: &Knowledge) -> String {
    match knowledge.counter().mines {
        0 => "Every mine on the board is accounted for, so all the other hidden tiles are safe."
            .into(),
        left => format!(
            "{}, with just {} to hold {}, so {}.",
            mines_left(knowledge),
            spelled(left, "tile"),
            if left == 1 { "it" } else { "them" },
            all_mines(left)
        ),
    }
}

fn clue_and_counter(knowledge: &Knowledge, clue: Tile) -> String {
    let (value, demand, counter) = (
        knowledge.value(clue),
        knowledge.demand(clue),
        knowledge.counter(),
    );
    let opening = mines_left(knowledge);
    if demand.mines == counter.mines {
        let all = all_of(counter.mines);
        return format!(
            "{opening}, and this {value} needs {all}, so every tile that does not touch it is safe."
        );
    }
    let rest = counter.mines - demand.mines;
    format!(
        "{opening}, and this {value} takes {}. That leaves {} for the {} away from this {value}, so {}.",
        if demand.mines == 0 {
            "none".into()
        } else {
            format!("exactly {}", number(demand.mines))
        },
        number(rest),
        spelled(rest, "tile"),
        all_mines(rest)
    )
}

fn many_clues(knowledge: &Knowledge, argument: &Argument, safe: usize, mined: usize) -> String {
    let clues = format!("these {} clues", number(argument.clues.len()));
    let tiles = || {
        argument
            .clues
            .iter()
            .flat_map(|&clue| knowledge.unknown_around(clue))
    };
    let needed: usize = argument
        .clues
        .iter()
        .map(|&clue| knowledge.demand(clue).mines)
        .sum();
    if argument.uses_counter && tiles().all_unique() && needed == knowledge.counter().mines {
        return format!(
            "{}, and {clues} need {} between them, since they have no hidden tile in common. \
             So every tile that they do not touch is safe.",
            mines_left(knowledge),
            all_of(needed)
        );
    }
    let outcome = match (safe, mined) {
        (safe, 0) => format!("the marked {}", verdict(safe, false)),
        (0, mined) => format!("the marked {}", verdict(mined, true)),
        (1, mined) => format!(
            "one marked tile is safe, and the other {}",
            verdict(mined, true)
        ),
        (safe, mined) => format!(
            "{} marked tiles are safe, and the other {}",
            number(safe),
            verdict(mined, true)
        ),
    };
    if argument.uses_counter {
        let them = if knowledge.counter().mines == 1 {
            "it"
        } else {
            "them"
        };
        format!(
            "{}. Try each way of placing {them} that fits {clues}: every time, {outcome}.",
            mines_left(knowledge)
        )
    } else {
        format!("Try each way of placing mines that fits {clues} at once: every time, {outcome}.")
    }
}

/// Tells a deep step as a supposition about `target` that the clues, taken one at a time, refute.
/// Also gives the clues in the order told. `None` if the step is not of that kind.
pub fn refutation(
    knowledge: &Knowledge,
    argument: &Argument,
    target: Tile,
    is_safe: bool,
) -> Option<(String, Vec<Tile>)> {
    if argument.clues.len() > MAX_CHAIN {
        return None;
    }
    let [supposed, truth] = if is_safe {
        ["a mine", "safe"]
    } else {
        ["safe", "a mine"]
    };
    let mut text = format!("Suppose the marked tile were {supposed}.");
    let mut mined = FxHashMap::from_iter([(target, is_safe)]);
    let (mut waiting, mut told) = (argument.clues.clone(), Vec::new());
    while !waiting.is_empty() {
        // For a clue: the mines that it would still need, and the tiles left for them.
        let demand = |clue| {
            let (decided, open): (Vec<_>, Vec<_>) = knowledge
                .unknown_around(clue)
                .partition(|tile| mined.contains_key(tile));
            let found = decided.iter().filter(|tile| mined[*tile]).count();
            (knowledge.demand(clue).mines as isize - found as isize, open)
        };
        let is_settled = |&clue: &Tile| matches!(demand(clue), (needed, open) if needed <= 0 || needed >= open.len() as isize);
        let clue = waiting.remove(waiting.iter().position(is_settled)?);
        let (needed, open) = demand(clue);
        let value = knowledge.value(clue);
        let alike = |clues: &[Tile]| {
            clues
                .iter()
                .filter(|&&other| knowledge.value(other) == value)
                .count()
        };
        let article = match alike(&argument.clues) {
            1 => "the".into(),
            _ => format!("the {}", ORDINALS[alike(&told)]),
        };
        told.push(clue);
        if !(0..=open.len() as isize).contains(&needed) {
            let fault = if needed < 0 {
                "have too many mines"
            } else {
                "be short of mines"
            };
            text += &format!(
                " But then {article} {value} would {fault}. So the marked tile is {truth}."
            );
            return (waiting.is_empty() && !argument.uses_counter).then_some((text, told));
        }
        let rest = if open.len() == 1 {
            "tile".into()
        } else {
            spelled(open.len(), "tile")
        };
        text += &match needed {
            0 => format!(
                " Then {article} {value} would have all its mines, leaving its other {rest} safe."
            ),
            1 => format!(" Then {article} {value} would need a mine on its last tile."),
            _ => format!(" Then {article} {value} would need mines on its last {rest}."),
        };
        mined.extend(open.into_iter().map(|tile| (tile, needed > 0)));
    }
    None
}
