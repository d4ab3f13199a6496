//! The best move in any view, with its reason in words.

use super::analysis::{Analysis, rounded};
use super::endgame::Breadth;
use super::guess::{Basis, Guess, Wins, count, endgame, guess, pocket};
use super::lookahead::{Lookahead, Prospect};
use super::supposing::PartCounts;
use crate::error::{Error, Result, ensure, if_in_reach};
use crate::explain::{Step, explain};
use crate::graph::Tile;
use crate::phrases::{counted, with_commas};
use crate::position::Position;
use crate::work::Budget;

/// A guess whose score is this share of the best one's is as good, for all that a score can tell.
const AS_GOOD: f64 = 0.995;

#[derive(Debug, Clone, PartialEq)]
pub struct Advice {
    pub tile: Tile,
    pub safety: f64,
    pub text: String,
    /// Under best play, where the whole game was searched.
    pub win_chance: Option<f64>,
}

/// How some guess compares with the advice.
#[derive(Debug, Clone, PartialEq)]
pub struct Rating {
    pub best: Advice,
    pub is_as_good: bool,
    /// With best play after it, where the whole game was searched.
    pub win_chance: Option<f64>,
}

pub fn best_move(position: &Position, budget: &mut Budget) -> Result<Advice> {
    let proof = explain(position, None, None, budget)?;
    if let Some(last) = proof.last() {
        let analysis = if_in_reach(Analysis::new(position, budget))?;
        let win_chance = analysis.map(|analysis| win_chance(&analysis, budget));
        let advice = Advice {
            tile: last.safe[0],
            safety: 1.0,
            text: why_safe(last, proof.len() > 1),
            win_chance: win_chance.transpose()?.flatten(),
        };
        return Ok(unless_untouched(advice, position));
    }
    let analysis = Analysis::new(position, budget)?;
    ensure!(
        !analysis.undecided.is_empty(),
        "there is no move to make: every hidden tile is a mine"
    );
    let advice = advice(&analysis, guess(&analysis, budget)?);
    Ok(unless_untouched(advice, position))
}

/// Keeping the first click clear makes every tile safer in the same proportion, so the best guess
/// is also the best first click.
fn unless_untouched(advice: Advice, position: &Position) -> Advice {
    if !position.view().iter().all(|seen| seen.is_hidden()) {
        return advice;
    }
    Advice {
        tile: advice.tile,
        safety: 1.0,
        text: "The first click is never a mine, and this one is the likeliest to lead on.".into(),
        win_chance: None,
    }
}

/// Compares opening `tile` with the best move. `None` unless both are guesses.
pub fn rate_guess(position: &Position, tile: Tile, budget: &mut Budget) -> Result<Option<Rating>> {
    let analysis = Analysis::new(position, budget)?;
    if !analysis.is_undecided(tile) || analysis.moves().any(|it| analysis.risk(it) == 0.0) {
        return Ok(None);
    }
    let best = guess(&analysis, budget)?;
    let compared = count(&analysis, budget)?.map(|count| compare(&count, best, tile, budget));
    let compared = compared.map(if_in_reach).transpose()?.flatten();
    let is_as_safe = rounded(analysis.risk(tile)) <= rounded(analysis.risk(best.tile));
    let (is_as_good, win_chance) = compared.unwrap_or((is_as_safe, None));
    Ok(Some(Rating {
        best: advice(&analysis, best),
        is_as_good: is_as_good || tile == best.tile,
        win_chance,
    }))
}

fn compare(
    count: &PartCounts,
    best: Guess,
    tile: Tile,
    budget: &mut Budget,
) -> Result<(bool, Option<f64>)> {
    match best.basis {
        Basis::Endgame(Wins { wins, layouts }) => {
            let own = endgame(count, Breadth::Full, budget)?.wins_after(tile, budget)?;
            return Ok((own == wins, Some(own as f64 / layouts as f64)));
        }
        Basis::Playout(Wins { wins, .. }) => {
            let own = endgame(count, Breadth::Safest, budget)?.wins_after(tile, budget)?;
            return Ok((own as f64 >= wins as f64 * AS_GOOD, None));
        }
        Basis::Safest => return Err(Error::TooTangled),
        _ => {}
    }
    // A pocket may be played at any time, so the best move in one is always as good as any.
    if let Some(index) = (0..count.parts.len()).find(|&index| count.is_in_part(tile, index))
        && let Some(mut pocket) = if_in_reach(pocket(count, index, budget))?
    {
        let (_, wins) = pocket.best(budget)?;
        return Ok((pocket.wins_after(tile, budget)? == wins, None));
    }
    let lookahead = Lookahead::new(count, budget)?;
    Ok((lookahead.rivals_best(tile, AS_GOOD, budget)?, None))
}

fn win_chance(analysis: &Analysis, budget: &mut Budget) -> Result<Option<f64>> {
    if analysis.undecided.is_empty() {
        return Ok(Some(1.0));
    }
    let Some(count) = count(analysis, budget)? else {
        return Ok(None);
    };
    if_in_reach(
        endgame(&count, Breadth::Full, budget).and_then(|mut endgame| {
            let (_, wins) = endgame.best(budget)?;
            Ok(wins as f64 / endgame.layouts() as f64)
        }),
    )
}

fn why_safe(step: &Step, rests_on_mines: bool) -> String {
    let grounds = match (step.clues.len(), step.uses_counter) {
        (0, _) => "the number of mines left".into(),
        (clues, false) => counted(clues, "clue"),
        (clues, true) => format!("{} and the number of mines left", counted(clues, "clue")),
    };
    let given = match rests_on_mines {
        true => ", given the mines that other clues prove",
        false => "",
    };
    format!("This tile is certainly safe. That follows from {grounds}{given}.")
}

/// For a chance that is not certain, so it never says 0% or 100%.
fn percent(chance: f64) -> String {
    match chance {
        ..0.01 => "under 1%".into(),
        ..=0.99 => format!("{:.0}%", 100.0 * chance),
        _ => "over 99%".into(),
    }
}

fn advice(analysis: &Analysis, Guess { tile, basis }: Guess) -> Advice {
    let safety = analysis.safety(tile).min(1f64.next_down());
    let safeties = analysis.undecided.iter().map(|&it| analysis.safety(it));
    let highest = safeties.fold(0.0, f64::max);
    let odds = match (percent(safety), percent(highest)) {
        (own, _) if rounded(safety) >= rounded(highest) => format!("{own} safe, and none is safer"),
        (own, best) if own == best => format!("{own} safe, nearly as safe as any"),
        (own, best) => format!("{own} safe, though another is {best}"),
    };
    let (reason, win_chance) = match basis {
        Basis::Endgame(Wins { wins, layouts }) => (
            format!(
                "With best play it wins in {} of the {} layouts that fit, and no tile wins in more.",
                with_commas(wins),
                with_commas(layouts)
            ),
            Some(wins as f64 / layouts as f64),
        ),
        Basis::Pocket(Wins { wins, layouts }) => (
            format!(
                "No clue from elsewhere can ever help in its pocket, so waiting gains nothing. \
                 Starting here clears the pocket in {} of its {} layouts, and no start does better.",
                with_commas(wins),
                with_commas(layouts)
            ),
            None,
        ),
        Basis::Playout(Wins { wins, layouts }) => (
            format!(
                "Played out in all the {} layouts that fit, with the safest useful tile at every \
                 later move, it does best: it wins in {}.",
                with_commas(layouts),
                with_commas(wins)
            ),
            None,
        ),
        Basis::Lookahead(prospect) => (why_promising(prospect, safety), None),
        Basis::Safest => (
            "The position is too large to look further ahead.".into(),
            None,
        ),
    };
    Advice {
        tile,
        safety,
        text: format!("This tile is {odds}. {reason}"),
        win_chance,
    }
}

fn why_promising(prospect: Prospect, safety: f64) -> String {
    /// A smaller gain from settling fifty-fifties is not worth a mention.
    const NOTABLE_RELIEF: f64 = 1.02;
    if prospect.is_unavoidable {
        return "It can be a mine only in a 50/50 that no clue will ever settle, so waiting gains \
                nothing, and its number may help elsewhere."
            .into();
    }
    let mut reason = String::from("It has the best outlook for the next few moves");
    reason += &match prospect.progress / safety {
        0.0 => ".".into(),
        0.999_999.. => ": if it is safe, it always proves another tile safe.".into(),
        share => format!(
            ": if it is safe, it proves another tile safe {} of the time.",
            percent(share)
        ),
    };
    if prospect.relief > NOTABLE_RELIEF {
        reason += " It also heads off a possible 50/50.";
    }
    reason
}
