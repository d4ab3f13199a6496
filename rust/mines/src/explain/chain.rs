//! Follows a supposition or a case, one or two constraints at a time.

use itertools::Itertools;

use super::line::Line;
use super::sketch::{Marks, Sketch, Weights};

/// The cell of the tile that a step is about.
pub const TARGET: usize = 0;

pub struct Chains<'s> {
    sketch: &'s Sketch,
    /// The sums that a link may be, the simplest first.
    links: Vec<Vec<(usize, isize)>>,
}

impl<'s> Chains<'s> {
    pub fn new(sketch: &'s Sketch, with_pairs: bool) -> Self {
        let all = 0..sketch.constraints();
        let singles = all.clone().cartesian_product([-1, 1]);
        let mut links: Vec<_> = singles.map(|term| vec![term]).collect();
        if with_pairs {
            let pairs = all.permutations(2);
            links.extend(pairs.map(|pair| vec![(pair[0], 1), (pair[1], -1)]));
        }
        Self { sketch, links }
    }

    /// A chain with no link to spare, which ends in a clash or with the target marked as `goal`.
    pub fn from(&self, start: &Marks, goal: bool) -> Option<Vec<Line>> {
        let (mut marks, mut chain) = (start.clone(), Vec::<&Weights>::new());
        while marks[TARGET] != Some(goal) {
            let slack = |link: &Weights| self.sketch.slack(link, &marks);
            let (singles, pairs) = self.links.split_at(2 * self.sketch.constraints());
            let link = [singles, pairs].into_iter().find_map(|links| {
                let is_news = |link: &Weights| self.sketch.pencil(link, &mut marks.clone());
                let clash = links.iter().find(|link| slack(link) < 0);
                clash.or_else(|| links.iter().find(|link| slack(link) == 0 && is_news(link)))
            })?;
            chain.push(link);
            if slack(link) < 0 {
                break;
            }
            self.sketch.pencil(link, &mut marks);
        }
        for index in (0..chain.len()).rev() {
            let link = chain.remove(index);
            if self.told(&chain, start, goal).is_none() {
                chain.insert(index, link);
            }
        }
        self.told(&chain, start, goal)
    }

    /// The chain as lines, or `None` if it does not hold or does not reach the goal.
    fn told(&self, chain: &[&Weights], start: &Marks, goal: bool) -> Option<Vec<Line>> {
        let (mut marks, mut lines) = (start.clone(), Vec::new());
        for link in chain {
            let (slack, sum) = (
                self.sketch.slack(link, &marks),
                self.sketch.sum(link, &marks),
            );
            // A constraint that is broken has to be told by itself.
            let is_broken = |needs, open| !(0..=open as isize).contains(&needs);
            if link.len() > 1 && sum.terms().any(|term| is_broken(term.needs, term.open)) {
                return None;
            }
            if slack < 0 {
                lines.push(Line::Clash(sum));
                return Some(lines);
            }
            if slack > 0 || !self.sketch.pencil(link, &mut marks) {
                return None;
            }
            lines.push(Line::Follows(sum));
        }
        (marks[TARGET] == Some(goal)).then_some(lines)
    }
}
