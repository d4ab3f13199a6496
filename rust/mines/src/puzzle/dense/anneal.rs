//! Opens and closes tiles, mutes and unmutes them and moves mines, and keeps mostly the changes that
//! make a puzzle denser.

use super::bits::Bits;
use super::player::{Course, Draft, Player};
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::rng::Rng;
use crate::solver::Logic;
use crate::work::Budget;

// What a draft costs: for each stall that is missing, each tile too many that is open or in a
// routine run, and each too few that is decided at a stall.
const MISSING_STALL: usize = 70;
const CROWDING: usize = 25;
const OVERRUN: usize = 15;
const ROUTINE: usize = 12;
/// A change that costs so much more is half as likely to be kept.
const HEAT: usize = 6;

// Of a hundred changes. The others open or close tiles.
const MINE_MOVES: usize = 45;
const MUTINGS: usize = 15;

/// After so many changes for each tile with no new low, the search begins again.
const FRUITLESS_CHANGES: usize = 1000;
/// A search for deep stalls makes so many for each tile with `pair` logic, which is far quicker.
const WARMING_CHANGES: usize = 40;
/// After the judge has refused a draft, so many changes lead away from it.
const CHANGES_AFTER_REFUSAL: usize = 200;

#[derive(Clone, Copy)]
pub struct Goal {
    pub level: Logic,
    pub reveals: bool,
    /// The stalls of the level that a puzzle must have, and those that it should.
    pub least_stalls: usize,
    pub stalls: usize,
    /// After so much of the player's effort, the best draft with the least stalls will do.
    pub patience: usize,
}

impl Goal {
    /// It is 0 if the stalls are there, little is open at the start, at least half of the rest is
    /// decided at stalls, and no routine run is long.
    fn cost(&self, tiles: usize, course: &Course) -> usize {
        let most_open = if self.reveals {
            tiles / 4
        } else {
            2 * tiles / 5
        };
        let crowding = CROWDING * course.open.saturating_sub(most_open);
        if self.level == Logic::Single {
            return crowding;
        }
        let half = (tiles - course.open.min(most_open)).div_ceil(2);
        crowding
            + MISSING_STALL * self.stalls.saturating_sub(course.stalls.of(self.level))
            + OVERRUN * course.overruns
            + ROUTINE * half.saturating_sub(course.at_stalls)
    }
}

pub struct Annealer<'a, const WORDS: usize> {
    pub graph: &'a Graph,
    pub goal: Goal,
    pub player: Player<WORDS>,
    pub rng: Rng,
    /// The most that any draft had. It outlasts a timeout.
    pub most_stalls: &'a mut usize,
}

/// A draft that the level solves.
#[derive(Clone, Copy)]
struct Rated<const WORDS: usize> {
    draft: Draft<WORDS>,
    stalls: usize,
    cost: usize,
}

impl<const WORDS: usize> Annealer<'_, WORDS> {
    /// `scatter` gives random mines. `judge` is given the mines, the open tiles and those that show
    /// a number, and has the last word.
    pub fn run<Made>(
        &mut self,
        mut scatter: impl FnMut(&mut Rng, &mut Budget) -> Result<Bits<WORDS>>,
        mut judge: impl FnMut([Bits<WORDS>; 3], &mut Budget) -> Result<Option<Made>>,
        budget: &mut Budget,
    ) -> Result<Made> {
        let (goal, mut best) = (self.goal, None::<Rated<WORDS>>);
        loop {
            budget.check()?;
            let mines = scatter(&mut self.rng, budget)?;
            let Some(mut now) = self.begin(mines, budget)? else {
                continue;
            };
            let (mut lowest, mut fruitless, mut pause) = (now.cost, 0, 0usize);
            while fruitless < FRUITLESS_CHANGES * self.graph.len() {
                (fruitless, pause) = (fruitless + 1, pause.saturating_sub(1));
                now = self.step(now, &goal, budget)?;
                if now.cost < lowest {
                    (lowest, fruitless) = (now.cost, 0);
                }
                *self.most_stalls = now.stalls.max(*self.most_stalls);
                let is_better = best.is_none_or(|best| now.cost < best.cost);
                if pause == 0 && now.stalls >= goal.least_stalls && is_better {
                    best = Some(now);
                }
                let is_late = self.player.effort > goal.patience;
                if let Some(chosen) = best.take_if(|best| best.cost == 0 || is_late) {
                    let draft = self.tidied(chosen, budget)?;
                    let [open, numbered] = self.player.start(&draft);
                    if let Some(made) = judge([draft.mines, open, numbered], budget)? {
                        return Ok(made);
                    }
                    pause = CHANGES_AFTER_REFUSAL;
                }
            }
        }
    }

    /// With every safe tile open. `None` if even that does not tell the mines.
    fn begin(&mut self, mines: Bits<WORDS>, budget: &mut Budget) -> Result<Option<Rated<WORDS>>> {
        let (open, mute, goal) = (Bits::of(self.graph.tiles()), Bits::NONE, self.goal);
        let draft = Draft { mines, open, mute };
        if goal.level < Logic::Deep {
            return Ok(self.rate(draft, &goal));
        }
        let by_pairs = Goal {
            level: Logic::Pair,
            stalls: 2 * goal.stalls,
            ..goal
        };
        let Some(mut now) = self.rate(draft, &by_pairs) else {
            return Ok(None);
        };
        for _ in 0..WARMING_CHANGES * self.graph.len() {
            now = self.step(now, &by_pairs, budget)?;
        }
        Ok(self.rate(now.draft, &goal))
    }

    fn rate(&mut self, draft: Draft<WORDS>, goal: &Goal) -> Option<Rated<WORDS>> {
        self.player.play(&draft, goal.level).map(|course| Rated {
            draft,
            stalls: course.stalls.of(goal.level),
            cost: goal.cost(self.graph.len(), &course),
        })
    }

    fn step(
        &mut self,
        now: Rated<WORDS>,
        goal: &Goal,
        budget: &mut Budget,
    ) -> Result<Rated<WORDS>> {
        let (changed, effort) = (self.changed(now.draft), self.player.effort);
        let next = self.rate(changed, goal);
        budget.spend(1 + (self.player.effort - effort) / 256)?;
        let halvings = self.rng.bits().leading_zeros() as usize;
        let most = now.cost + HEAT * halvings + self.rng.below(HEAT);
        Ok(next.filter(|next| next.cost <= most).unwrap_or(now))
    }

    fn changed(&mut self, mut draft: Draft<WORDS>) -> Draft<WORDS> {
        let (mines, roll) = (draft.mines, self.rng.below(100));
        let safe = self.pick(|tile| !mines.contains(tile));
        if roll < MINE_MOVES && !mines.is_empty() {
            let from = self.pick(|tile| mines.contains(tile));
            let around = self.graph.neighbors(from);
            let near = around.get(self.rng.below(2 * around.len())).copied();
            let to = near.filter(|&near| !mines.contains(near)).unwrap_or(safe);
            for set in [&mut draft.mines, &mut draft.open, &mut draft.mute] {
                if set.contains(from) != set.contains(to) {
                    *set = *set ^ Bits::of([from, to]);
                }
            }
        } else if roll < MINE_MOVES + MUTINGS && self.goal.reveals {
            draft.mute = draft.mute ^ Bits::one(safe);
        } else {
            // At times two tiles trade places, which leaves as many open.
            let other = self.pick(|tile| !mines.contains(tile));
            let trades = draft.open.contains(other) != draft.open.contains(safe) && roll % 2 == 0;
            draft.open = draft.open ^ Bits::of([safe, if trades { other } else { safe }]);
        }
        draft
    }

    fn pick(&mut self, is_wanted: impl Fn(Tile) -> bool) -> Tile {
        loop {
            let tile = self.rng.below(self.graph.len()) as Tile;
            if is_wanted(tile) {
                return tile;
            }
        }
    }

    /// Unmutes and closes each tile for which that costs nothing.
    fn tidied(&mut self, mut best: Rated<WORDS>, budget: &mut Budget) -> Result<Draft<WORDS>> {
        let goal = self.goal;
        for is_mute in [true, false] {
            let Draft { mines, open, mute } = best.draft;
            for tile in (if is_mute { mute } else { open } - mines).iter() {
                budget.check()?;
                let mut draft = best.draft;
                let set = if is_mute {
                    &mut draft.mute
                } else {
                    &mut draft.open
                };
                *set = *set - Bits::one(tile);
                let is_as_good =
                    |it: &Rated<WORDS>| it.cost <= best.cost && it.stalls >= goal.least_stalls;
                best = self.rate(draft, &goal).filter(is_as_good).unwrap_or(best);
            }
        }
        Ok(best.draft)
    }
}
