//! One thread's part of a batch: many drafts at once in lanes where that pays, else one by one.
//! Either way gives the same boards.

use pulp::Arch;

use super::dealer::Dealer;
use super::draft::Draft;
use super::lanes::{LANES, Lanes};
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::work::{Budget, RowQueue};

/// A sweep costs the same however few lanes are in use, so this many drafts are quicker one by one.
/// A large board takes more sweeps for each stall.
fn few_drafts(graph: &Graph) -> usize {
    (40 + graph.len() / 64).min(LANES / 2)
}

/// Where a board's mines and its first click go.
pub type Row<'r> = (&'r mut [bool], &'r mut i64);

pub struct BatchWorker<'g, 'f, 'r> {
    pub dealer: Dealer<'g>,
    /// The index in the stream of the batch's first board.
    pub first: u64,
    pub queue: RowQueue<'f, Row<'r>>,
    pub budget: Budget<'g>,
}

impl<'r> BatchWorker<'_, '_, 'r> {
    pub fn deal_all(mut self, arch: Arch) -> Result<()> {
        // A request that cannot be met fails on this one, in the time of one board.
        if let Some((index, mut row)) = self.next_row() {
            self.deal_alone(index, &mut row)?;
        }
        if self.queue.expected >= 2 * few_drafts(self.dealer.graph())
            && let Some(lanes) = self.dealer.lanes(arch)
        {
            self.deal_in_lanes(lanes)?;
        }
        while let Some((index, mut row)) = self.next_row() {
            self.deal_alone(index, &mut row)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn next_row(&mut self) -> Option<(u64, Row<'r>)> {
        let (number, row) = self.queue.next()?;
        Some((self.first + number as u64, row))
    }

    fn deal_alone(&mut self, index: u64, row: &mut Row) -> Result<()> {
        let budget = &mut self.budget;
        let dealt = budget
            .renew()
            .map_err(Error::advising_patience)
            .and_then(|()| self.dealer.deal(index, budget));
        let (mines, start) = dealt.map_err(|error| naming_board(error, index))?;
        mines.write_mask(row.0);
        *row.1 = start.into();
        self.queue.count_one_done();
        Ok(())
    }

    fn deal_in_lanes(&mut self, mut lanes: Lanes) -> Result<()> {
        let (mut drafts, mut places, mut at_rest) = (Vec::new(), Vec::new(), Vec::new());
        while drafts.len() < LANES
            && let Some((index, row)) = self.next_row()
        {
            let mut draft = Draft::new(self.dealer.graph());
            self.dealer.begin(&mut draft, index)?;
            drafts.push(draft);
            places.push((index, row));
        }
        while drafts.len() > few_drafts(self.dealer.graph()) {
            lanes.advance(&mut drafts, &mut at_rest);
            let mut any_is_done = false;
            for &lane in at_rest.iter().rev() {
                let (draft, (index, row)) = (&mut drafts[lane], &mut places[lane]);
                match self.dealer.go_on_from_lanes(draft, &mut self.budget) {
                    Ok(false) => continue,
                    Ok(true) => self.deliver(draft, row)?,
                    // The time was shared with the other lanes. Only alone can a board overrun it.
                    Err(Error::Timeout(_)) => self.deal_alone(*index, row)?,
                    Err(error) => return Err(naming_board(error, *index)),
                }
                any_is_done = true;
                if let Some((index, row)) = self.next_row() {
                    self.dealer.begin(draft, index)?;
                    places[lane] = (index, row);
                } else {
                    drafts.swap_remove(lane);
                    places.swap_remove(lane);
                }
            }
            if any_is_done && let Err(Error::Canceled) = self.budget.renew() {
                return Err(Error::Canceled);
            }
        }
        for (mut draft, (index, mut row)) in drafts.into_iter().zip(places) {
            let budget = &mut self.budget;
            let finished = (budget.renew()).and_then(|()| self.dealer.finish(&mut draft, budget));
            finished.map_err(|error| naming_board(self.dealer.advise(error, &draft), index))?;
            self.deliver(&draft, &mut row)?;
        }
        Ok(())
    }

    fn deliver(&mut self, draft: &Draft, row: &mut Row) -> Result<()> {
        self.dealer.audit(draft)?;
        draft.mines.write_mask(row.0);
        *row.1 = draft.start.into();
        self.queue.count_one_done();
        Ok(())
    }
}

fn naming_board(error: Error, index: u64) -> Error {
    let named = |cause| format!("board {index} was not dealt: {cause}");
    match error {
        Error::Timeout(cause) => Error::Timeout(named(cause)),
        Error::Impossible(cause) => Error::Impossible(named(cause)),
        other => other,
    }
}
